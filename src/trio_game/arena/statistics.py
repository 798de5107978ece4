"""Intervals and quantiles, from counts."""

import math
from collections.abc import Mapping
from typing import NamedTuple

_Z = 1.959964


class Share(NamedTuple):
    """A share of all games, with its 95% interval."""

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
    middle = (rate + _Z**2 / (2 * size)) / (1 + _Z**2 / size)
    reach = _Z * math.sqrt(widest / size + _Z**2 / (4 * size**2)) / (1 + _Z**2 / size)
    return Share(
        rate, max(0.0, middle - reach) if rate else 0.0, 1.0 if rate == 1 else middle + reach
    )


def quantile(counts: Mapping[int, int], part: float) -> int | None:
    """The least value with that part of the counts at or below it."""
    left = part * sum(counts.values())
    for value, count in sorted(counts.items()):
        if (left := left - count) <= 0:
            return value
    return None
