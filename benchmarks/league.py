"""How often a league's 95% intervals hold the truth, and how wide they are.

python benchmarks/league.py [simulated|played] [--leagues N]

`simulated` draws winners from known ratings. `played` cuts one long league of real bots into
short ones, and takes the long one's ratings as the truth.
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from trio_game.arena import League
from trio_game.arena.likelihood import Array
from trio_game.arena.playing import play_deals
from trio_game.arena.rating import Deal, deal_of, rate
from trio_game.bots.scale import slope

LADDER = (1500, 1060, 1325, 1610, 1650)
CLOSE = (1500, *range(1450, 1560, 10))
# How much of a game's luck all games on its deal share: with the seat, and with the bot.
TIES = {"none": (0, 0), "the seat": (0.8, 0), "the bot": (0, 0.8)}


def simulate(
    league: League, truth: Sequence[float], tie: tuple[float, float], rng: np.random.Generator
) -> Iterator[Deal]:
    """The greatest strength plus Gumbel noise wins, which gives the scale's chances exactly."""
    sides = league.sides
    for deal in range(league.deals):
        table, luck = league.table(deal), rng.gumbel(size=(sides, sides))
        if (draw := rng.random()) < tie[0]:
            luck = np.array([np.roll(luck[0], shift) for shift in range(sides)])
        elif draw < sum(tie):
            luck[:] = luck[0]
        winners = (slope(sides) * np.take(truth, table) + luck).argmax(1)
        yield deal_of(table, (table[side] for side in winners), ())


def rated(league: League, deals: Sequence[Deal]) -> Array:
    """Each bot's rating, low and high, with the first pinned and left out."""
    return np.array(rate(Counter(deals), len(league.bots), league.sides, {0: 1500})[1:])


def judged(found: Sequence[Array], truth: Sequence[float] | Array) -> tuple[float, float]:
    """The share of intervals that hold the truth, and their median half-width."""
    _, low, high = np.moveaxis(np.array(found), -1, 0)
    return float(np.mean((low <= truth) & (high >= truth))), float(np.median(high - low) / 2)


def simulated(leagues: int) -> None:
    rng = np.random.default_rng(1)
    print(f"bots  players  games  {''.join(f'{tie:>14}' for tie in TIES)}")
    for truth, players in (LADDER, 2), (LADDER, 3), (LADDER[:3], 5), (CLOSE, 4):
        for games in 50, 300, 1500:
            league = League(["sharp"] * len(truth), "nana", games=games, seed=1, players=players)
            print(f"{len(truth):4}{players:9}{league.games:7}  ", end="")
            for tie in TIES.values():
                found = [
                    rated(league, [*simulate(league, truth, tie, rng)]) for _ in range(leagues)
                ]
                print("{:8.1%} ±{:4.0f}".format(*judged(found, truth[1:])), end="", flush=True)
            print()


def played(leagues: int) -> None:
    bots, size = ["sharp", "novice", "casual", "sharp"], 36
    league = League(bots, games=3 * size * leagues, seed=1)
    deals = [
        deal_of(league.table(deal), (one.winner for one in games if one.winner is not None), ())
        for deal, games in enumerate(play_deals(league, range(league.deals), False))
    ]
    truth = rated(league, deals)[:, 0]
    print(f"{league.games:,} games: {dict(zip(bots[1:], truth.tolist(), strict=True))}")
    for each in size // 3, size, 3 * size:
        found = [rated(league, deals[at - each : at]) for at in range(each, len(deals) + 1, each)]
        print(f"{len(found)} leagues of {3 * each} games: %.3f ±%.0f" % judged(found, truth))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", nargs="?", choices=("simulated", "played"), default="simulated")
    parser.add_argument("--leagues", type=int, default=200)
    options = parser.parse_args()
    (played if options.kind == "played" else simulated)(options.leagues)
