"""The engines' speed on one core, beside OpenSpiel's four-player Go Fish in the same run.

python benchmarks/engine.py [--json] [--seconds S]
"""

import itertools
import random

import numpy as np
import pyspiel
from recorded import GO_FISH, RULES, game_of, go_fish_games, sharp_moves
from timing import Ratio, Work, measure, parse_options, report

from trio_game import Game, Rules
from trio_game.bots.counter import self_play
from trio_game.kernel import (
    Array,
    action_of,
    compiled,
    new_games,
    new_seats,
    on_all_cores,
    play,
    play_randomly,
    seat_all,
)
from trio_game.odds import Odds

RATIOS = {
    "kernel_ratio": Ratio("kernel_reveals", "openspiel_cpp_moves", target=15),
    "sharp_ratio": Ratio("kernel_sharp_reveals", "openspiel_replayed_moves"),
    "rules_ratio": Ratio("rules_moves", "openspiel_python_moves", target=0.5),
}

rng = random.Random(0)
seeds = itertools.count()


def kernel() -> int:
    return play_randomly(new_games(RULES, 200, next(seeds)), 10_000)


def kernel_all_cores() -> int:
    games = new_games(RULES, 2000, next(seeds))
    return sum(on_all_cores(lambda part: play_randomly(part, 10_000), games))


@compiled
def replay(games: Array, seats: Array, actions: Array) -> int:
    """Play the games one after another, keeping every seat's knowledge, and count the moves."""
    moves = 0
    for game in games:
        seat_all(game, seats)
        while game.board.turn >= 0:
            play(game, seats, actions[moves])
            moves += 1
    return moves


def kernel_sharp() -> Work:
    """Unlike random play, which seldom takes a trio or shows a card that is news."""
    count, seed = 1000, 0
    dealt = new_games(RULES, count, seed)
    seats = new_seats(dealt[:1])[0]
    moves = [move for game in dealt for move, _ in sharp_moves(game_of(game))]
    actions = np.array([action_of(move) for move in moves])
    assert replay(dealt, seats, actions) == len(actions)
    return lambda: replay(new_games(RULES, count, seed), seats, actions)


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


def openspiel_replayed() -> Work:
    """Loading a saved game replays its moves in C++, faster than a loop in Python does."""
    games = go_fish_games(200, random.Random(0))
    saved = ["".join(f"{action}\n" for action in actions) for actions in games]
    return lambda: sum(GO_FISH.deserialize_state(text).move_number() for text in saved)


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


def opening_odds(players: int) -> Work:
    """The slowest position, since nothing is known yet."""
    views = [Game.deal(Rules("simple", players), seed=seed).view(0) for seed in range(10)]
    return lambda: len([Odds.of(view) for view in views])


def main() -> None:
    options = parse_options(__doc__)
    works = {
        "kernel_reveals": kernel,
        "openspiel_cpp_moves": openspiel_cpp,
        "kernel_sharp_reveals": kernel_sharp(),
        "openspiel_replayed_moves": openspiel_replayed(),
        "rules_moves": rules,
        "openspiel_python_moves": openspiel_python,
        "kernel_reveals_all_cores": kernel_all_cores,
        "counter_games": counter_games,
        "opening_odds_4_players": opening_odds(4),
        "opening_odds_6_players": opening_odds(6),
    }
    report(measure(works, options.seconds), RATIOS, options.json)


if __name__ == "__main__":
    main()
