"""Intervals and quantiles, from counts."""

import math
from collections.abc import Mapping
from typing import NamedTuple

Z = 1.959964


class Share(NamedTuple):
    """A share of all games, finished or not: `rate`, from 0 to 1, and its 95% interval."""

    rate: float
    low: float
    high: float


def share(hits: Mapping[int, int], deals: int, per_deal: int) -> Share:
    """A rate over deals of `per_deal` games each, where `hits[k]` deals had it happen k times.

    Games on one deal are not independent, so this is Wilson's interval for as many independent
    games as would give the variance seen between deals. Two imagined deals of the greatest
    possible variance keep a short or lopsided match from looking sure of itself.
    """
    if not deals:
        return Share(0.0, 0.0, 1.0)
    rate = sum(k * count for k, count in hits.items()) / (deals * per_deal)
    squares = sum(k * k * count for k, count in hits.items()) / per_deal**2 - deals * rate**2
    widest = rate * (1 - rate)
    size = deals * widest * (deals + 1) / (squares + 2 * widest) if widest else deals
    middle = (rate + Z**2 / (2 * size)) / (1 + Z**2 / size)
    reach = Z * math.sqrt(widest / size + Z**2 / (4 * size**2)) / (1 + Z**2 / size)
    return Share(
        rate, max(0.0, middle - reach) if rate else 0.0, 1.0 if rate == 1 else middle + reach
    )


def mean(totals: Mapping[tuple[int, int], int]) -> dict[str, float] | None:
    """A mean over games with its 95% interval, where `totals[sum, games]` deals had those."""
    deals = sum(count for (_, games), count in totals.items() if games)
    if deals < 2:
        return None
    size = sum(games * count for (_, games), count in totals.items())
    middle = sum(total * count for (total, _), count in totals.items()) / size
    squares = sum((total - middle * games) ** 2 * count for (total, games), count in totals.items())
    # Student's t, to the second order.
    t = (
        Z
        + (Z**3 + Z) / (4 * (deals - 1))
        + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * (deals - 1) ** 2)
    )
    reach = t * math.sqrt(squares * deals / (deals - 1)) / size
    return {"mean": middle, "low": max(0.0, middle - reach), "high": middle + reach}


def quantile(counts: Mapping[int, int], part: float) -> int | None:
    """The least value with that part of the counts at or below it."""
    left = part * sum(counts.values())
    for value, count in sorted(counts.items()):
        if (left := left - count) <= 0:
            return value
    return None
