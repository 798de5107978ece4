"""Whether the review's estimates come true, in games of the real bots, which training never plays.

python benchmarks/outlook.py chances
python benchmarks/outlook.py costs
python benchmarks/outlook.py totals
"""

import argparse
import random
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from typing import TypeVar

import numpy as np

from trio_game import SETUPS, Game, Rules
from trio_game._accelerator import accelerator
from trio_game.bots import LEVELS, Bot, make_bot
from trio_game.bots.expert.outlook import chance_to_win
from trio_game.coach import review
from trio_game.coach.opinions import Advisor
from trio_game.coach.verdicts import Choice
from trio_game.kernel import Array
from trio_game.odds import Odds

T = TypeVar("T")
EXPERT = make_bot("expert")
FIRST_SEED = 10_000
"""The judge's boldness was fitted on the seeds below 2,000."""
# Games of six are slow, so they are a twentieth of the mix.
WEIGHTS = [0.15 if rules.players == 6 else 1 for rules in SETUPS]


def each_game(work: Callable[[int], T], games: int) -> Iterable[T]:
    with ProcessPoolExecutor(initializer=accelerator.prefer, initargs=("always",)) as pool:
        return list(pool.map(work, range(FIRST_SEED, FIRST_SEED + games), chunksize=25))


def play_on(game: Game, bots: list[Bot]) -> Game:
    while (seat := game.to_act) is not None:
        game.play(bots[seat].choose(game.view(seat)))
    return game


def forecasts(level: str | None, seed: int) -> list[tuple[int, float, bool]]:
    """Two seats' chances before each turn, at a table of one level or of any, and who won."""
    rng = random.Random(seed)
    (rules,) = rng.choices(SETUPS, WEIGHTS)
    bots = [make_bot(level or rng.choice(LEVELS), seed) for _ in range(rules.players)]
    game, seats, said = Game.deal(rules, seed=seed), rng.sample(range(rules.players), 2), []
    while (seat := game.to_act) is not None:
        if not game.face_up and not game.asked:
            said += [(own, chance_to_win(game.view(own))) for own in seats]
        game.play(bots[seat].choose(game.view(seat)))
    return [(seed, chance, own in game.winners) for own, chance in said]


def table(rows: Array, edges: Iterable[float]) -> None:
    """Rows of game, estimate and outcome, by band. An interval treats each game as one draw."""
    print("| band | count | estimated | measured |\n|---|---|---|---|")
    for low, high in pairwise(edges):
        game, said, came = rows[(low <= rows[:, 1]) & (rows[:, 1] < high)].T
        by_game = np.bincount(game.astype(int), came - came.mean())
        error = 196 * np.sqrt(np.sum(by_game**2)) / len(came)
        figures = f"{100 * said.mean():.1f} | {100 * came.mean():.1f} ±{error:.1f}"
        print(f"| {100 * low:.0f} to {100 * high:.0f} | {len(came):,} | {figures} |")


def chances(games: int, level: str | None) -> None:
    rows = [row for rows in each_game(partial(forecasts, level), games) for row in rows]
    table(np.array(rows), np.linspace(0, 1, 11))


def replays(seed: int) -> list[tuple[int, float, int]]:
    """Where a `casual` seat's reveal is not the expert's, both are played out on the true deal."""
    game, rows = Game.deal(Rules(), seed=seed), []
    casual, onward = make_bot("casual", seed), [EXPERT, *[make_bot("sharp", seed)] * 2]
    while (seat := game.to_act) is not None:
        view = game.view(seat)
        move = (onward[seat] if seat else casual).choose(view)
        if not seat and (other := Advisor(Choice(view, Odds.of(view))).instead_of(move)):
            ends = game.copy(), game.copy()
            ends[0].play(other["move"])
            ends[1].play(move)
            better, chosen = (0 in play_on(end, onward).winners for end in ends)
            rows.append((seed, other["gain"], better - chosen))
        game.play(move)
    return rows


def costs(games: int) -> None:
    rows = [row for rows in each_game(replays, games) for row in rows]
    table(np.array(rows), (0.005, 0.025, 0.055, 0.105, 0.205, 1))


def total(level: str, seed: int) -> float:
    """What a level's choices cost in a game among `casual`s."""
    bots = [make_bot(name, seed) for name in (level, "casual", "casual")]
    found = review(play_on(Game.deal(Rules(), seed=seed), bots).record(), 0)
    return sum(turn["cost"] for turn in found["turns"])


def totals(games: int) -> None:
    print("| level | median points lost | 5 or less | 20 or more |\n|---|---|---|---|")
    for level in LEVELS:
        lost = np.round(100 * np.array(each_game(partial(total, level), games)))
        little, much = np.mean(lost <= 5), np.mean(lost >= 20)
        print(f"| {level} | {np.median(lost):.0f} | {little:.0%} | {much:.0%} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="what", required=True)
    of_chances = commands.add_parser("chances")
    of_chances.add_argument("--games", type=int, default=6000)
    of_chances.add_argument("--level", choices=LEVELS, help="in every seat; by default, any")
    commands.add_parser("costs").add_argument("--games", type=int, default=2000)
    commands.add_parser("totals").add_argument("--games", type=int, default=200)
    options = vars(parser.parse_args())
    jobs: dict[str, Callable[..., None]] = {job.__name__: job for job in (chances, costs, totals)}
    jobs[options.pop("what")](**options)
