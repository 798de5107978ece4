"""The engines' speed on one core, beside OpenSpiel's four-player Go Fish in the same run.

python benchmarks/engine.py [--json] [--seconds S]
"""

import argparse
import itertools
import json
import random
import time
from collections.abc import Callable

import pyspiel

from trio_game import Game, Rules
from trio_game.bots.counter import self_play
from trio_game.kernel import new_games, new_seats, on_all_cores, play_randomly
from trio_game.odds import Odds

RULES = Rules("simple", 4)
GO_FISH = pyspiel.load_game("go_fish", {"players": 4})
TARGETS = {"kernel_ratio": 15.0, "rules_ratio": 0.5}
ROUNDS = 5

rng = random.Random(0)
seeds = itertools.count()


def kernel() -> int:
    return play_randomly(new_games(RULES, 200, next(seeds)), 10_000)


def kernel_all_cores() -> int:
    games = new_games(RULES, 2000, next(seeds))
    return sum(on_all_cores(lambda part: play_randomly(part, 10_000), games))


def rules() -> int:
    game, moves = Game.deal(RULES, seed=next(seeds)), 0
    while legal := game.legal_moves():
        game.play(rng.choice(legal))
        moves += 1
    return moves


def openspiel_cpp() -> int:
    """Its dealing counts as moves too, here and below, which is in its favour."""
    bots = [pyspiel.make_uniform_random_bot(seat, next(seeds)) for seat in range(4)]
    moves = 0
    for _ in range(50):
        state = GO_FISH.new_initial_state()
        pyspiel.evaluate_bots(state, bots, next(seeds))
        moves += state.move_number()
    return moves


def openspiel_python() -> int:
    state, moves = GO_FISH.new_initial_state(), 0
    while legal := state.legal_actions():
        state.apply_action(rng.choice(legal))
        moves += 1
    return moves


def counter_games() -> int:
    games = new_games(RULES, 50, next(seeds))
    self_play(games, new_seats(games))
    return len(games)


def opening_odds(players: int) -> Callable[[], int]:
    """The slowest position, since nothing is known yet."""
    views = [Game.deal(Rules("simple", players), seed=seed).view(0) for seed in range(10)]
    return lambda: len([Odds.of(view) for view in views])


def rate(work: Callable[[], int], seconds: float) -> float:
    done, start = 0, time.perf_counter()
    while (spent := time.perf_counter() - start) < seconds:
        done += work()
    return done / spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="print one line of JSON")
    parser.add_argument("--seconds", type=float, default=1.5, help="for each kind of work")
    options = parser.parse_args()
    if not options.seconds > 0:
        parser.error("--seconds must be above 0")
    works = {
        "kernel_reveals": kernel,
        "openspiel_cpp_moves": openspiel_cpp,
        "rules_moves": rules,
        "openspiel_python_moves": openspiel_python,
        "kernel_reveals_all_cores": kernel_all_cores,
        "counter_games": counter_games,
        "opening_odds_4_players": opening_odds(4),
        "opening_odds_6_players": opening_odds(6),
    }
    for work in works.values():
        work()  # Compile before timing.
    # Taking turns, and the median, keep a busy moment from landing on one side of a ratio.
    rounds = [
        {name: rate(work, options.seconds / ROUNDS) for name, work in works.items()}
        for _ in range(ROUNDS)
    ]
    rates = {name: sorted(each[name] for each in rounds)[ROUNDS // 2] for name in works}
    ratios = {
        "kernel_ratio": rates["kernel_reveals"] / rates["openspiel_cpp_moves"],
        "rules_ratio": rates["rules_moves"] / rates["openspiel_python_moves"],
    }
    if options.json:
        print(json.dumps({f"{name}_per_second": round(r) for name, r in rates.items()} | ratios))
        return
    for name, value in rates.items():
        print(f"{name:<26}{value:>14,.0f} a second")
    for name, value in ratios.items():
        print(f"{name:<26}{value:>14.2f} (target {TARGETS[name]:g})")


if __name__ == "__main__":
    main()
