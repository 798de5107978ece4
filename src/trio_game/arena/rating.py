"""A league's ratings and their intervals. docs/ratings.md has the method."""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from trio_game.arena.likelihood import fit, squared
from trio_game.arena.statistics import Z
from trio_game.bots.scale import slope

Bots = tuple[int, ...]
# Who sat at a deal's table, who won its games, and who forfeited them.
Deal = tuple[Bots, Bots, Bots]

# Imagined wins for each bot, which keep the rating finite for one that never or always wins.
_IMAGINED_WINS = 0.5
# A deviation so wide that it only matters to a bot of which nothing is known.
_PRIOR = 1000.0


def deal_of(table: Iterable[int], winners: Iterable[int], failed: Iterable[int]) -> Deal:
    """Sorted, so that like deals are counted together."""
    return tuple(sorted(table)), tuple(sorted(winners)), tuple(sorted(failed))


def rate(
    deals: Mapping[Deal, int], bots: int, sides: int, pins: Mapping[int, float]
) -> list[tuple[float, float, float]]:
    """Each bot's rating and 95% interval. The bots in `pins` average what it gives them."""
    rows: dict[Bots, int] = {}
    evidence = [
        (kind, rows.setdefault(table, len(rows)), table.index(winner), weight)
        for kind, deal in enumerate(deals)
        for table, winner, weight in _wins(*deal)
    ]
    kind, row, side = np.array([one[:3] for one in evidence], int).reshape(-1, 3).T
    weight, times = np.array([one[3] for one in evidence]), np.array([*deals.values()], float)
    tables = np.array([table + (-1,) * (sides - len(table)) for table in rows], int)
    seated = (tables := tables.reshape(-1, sides)) >= 0
    wins = np.zeros(tables.shape)
    np.add.at(wins, (row, side), weight * times[kind])
    imagined = np.repeat(wins.sum(1, keepdims=True).clip(0), sides, 1)
    imagined *= _IMAGINED_WINS * bots / (imagined.sum() or 1)

    per_point = slope(sides)
    values, information, scores = fit(
        lambda ratings: per_point * ratings[tables], wins + imagined, seated, [0] * bots, _PRIOR
    )

    # A sandwich estimate, in which a deal is one observation, since its games are not independent.
    by_deal = np.zeros((len(deals), bots))
    np.add.at(by_deal, kind, weight[:, None] * scores[row, side])
    noise = squared(by_deal, times) + squared(scores, imagined) + np.eye(bots) / _PRIOR**2
    # The fit hides about one deal's noise for each bot, which would make a short league too sure.
    noise += information * min(1, (bots + 1) / max(1, times.sum()))
    pinned = np.eye(bots) - np.isin(np.arange(bots), [*pins]) / len(pins)
    effects = pinned @ np.linalg.inv(information)
    margins = Z * np.sqrt(np.einsum("bv,bv->b", effects @ noise, effects))
    ratings = pinned @ values + sum(pins.values()) / len(pins)
    found = np.stack([ratings, ratings - margins, ratings + margins], -1).round(1)
    return [(rating, low, high) for rating, low, high in found.tolist()]


def _wins(table: Bots, winners: Bots, failed: Bots) -> Iterator[tuple[Bots, int, int]]:
    """A deal's evidence, as a table, its winner and a weight."""
    for winner in winners:
        yield table, winner, 1
    # A forfeit says that one of the rivals won, and nothing of which. The chance of that is any
    # one rival's chance at the table, over its chance among the rivals alone.
    for bot in failed:
        rivals = tuple(rival for rival in table if rival != bot)
        yield from ((table, rivals[0], 1), (rivals, rivals[0], -1))
