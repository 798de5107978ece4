"""The rating scale, which the club and the league share. See docs/ratings.md."""

from math import log

PINNED = "sharp"
"""The level whose rating is chosen, and from which the others are measured."""
# From `python benchmarks/ratings.py anchors`, as is `TWO_SIDES`.
ANCHORS: dict[str, float] = {
    "novice": 1060,
    "casual": 1325,
    "sharp": 1500,
    "counter": 1610,
    "expert": 1650,
}

ELO = log(10) / 400  # 400 points are odds of ten to one.
TWO_SIDES = 0.7  # With only two sides, a lead in rating counts for less.


def slope(sides: int) -> float:
    """What a point of rating adds to a side's log-odds."""
    return ELO * (TWO_SIDES if sides == 2 else 1)
