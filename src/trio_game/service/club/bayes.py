"""A player's strength as a Gaussian belief, updated on who was the one winner.

A side's chance to win is the softmax of the sides' strengths. See docs/ratings.md.
"""

from collections.abc import Sequence
from math import exp, fsum, hypot, log, pi, sqrt
from typing import NamedTuple

from trio_game.bots.scale import ANCHORS as ANCHORS
from trio_game.bots.scale import slope
from trio_game.rules import Rules


class Rating(NamedTuple):
    """A deviation of 0 marks a bot, whose rating never moves."""

    mean: float
    deviation: float


START = Rating(1300.0, 250.0)

_DRIFT = 6.0  # Added to the deviation, in quadrature, before each game: people learn.
_SETTLED = 90.0
_SURE = 10.0  # No lead counts for more log-odds than this, so every result moves a rating.
_GRID = [(step / 2, exp(-step * step / 8) / sqrt(8 * pi)) for step in range(-16, 17)]  # N(0, 1)


def updated(rules: Rules, ratings: Sequence[Rating], winner: int) -> list[Rating]:
    """Each seat's rating after a game won by the side of seat `winner`."""
    before = [_drifted(rating) for rating in ratings]
    after, won, weight = before.copy(), rules.team_of(winner), _weight(rules)
    for side, seats in enumerate(rules.sides):
        sign = 1 if side == won else -1
        lead, doubt = _lead(rules, before, side, won)
        _, pull, narrowing = _observe(sign * lead, doubt)
        for seat in seats:
            mean, deviation = before[seat]
            share = weight * deviation**2
            variance = deviation**2 - share**2 * narrowing
            after[seat] = Rating(mean + sign * share * pull, sqrt(variance))
    return after


def forfeited(rules: Rules, ratings: Sequence[Rating], seat: int) -> Rating:
    """The worst loss that the seat could have had by staying."""
    return min(updated(rules, ratings, side[0])[seat] for side in rules.sides if seat not in side)


def chances(rules: Rules, ratings: Sequence[Rating]) -> list[float]:
    """The chance of each of `rules.sides` to win."""
    before = [_drifted(rating) for rating in ratings]
    each = [_observe(*_lead(rules, before, side, side))[0] for side in range(len(rules.sides))]
    return [chance / fsum(each) for chance in each]


def nearest_level(mean: float) -> str:
    mean = min(max(mean, min(ANCHORS.values())), max(ANCHORS.values()))
    return min(ANCHORS, key=lambda level: abs(ANCHORS[level] - mean))


def is_settled(rating: Rating) -> bool:
    return rating.deviation < _SETTLED


def _drifted(rating: Rating) -> Rating:
    mean, deviation = rating
    return Rating(mean, min(hypot(deviation, _DRIFT), START.deviation)) if deviation else rating


def _weight(rules: Rules) -> float:
    """What a point of one member's rating adds to a side's log-odds."""
    return slope(len(rules.sides)) / len(rules.side(0))


def _softmax(means: Sequence[float]) -> tuple[list[float], float]:
    """The shares, and the log of the total. `fsum` gives the same bits in any seat order."""
    top = max(means)
    total = fsum(exp(mean - top) for mean in means)
    return [exp(mean - top) / total for mean in means], top + log(total)


def _lead(rules: Rules, ratings: Sequence[Rating], side: int, won: int) -> tuple[float, float]:
    """The mean and deviation of a side's log-odds against all of its rivals together."""
    weight, sides = _weight(rules), rules.sides
    means = [fsum(weight * ratings[at].mean for at in seats) for seats in sides]
    variances = [fsum((weight * ratings[at].deviation) ** 2 for at in seats) for seats in sides]
    rivals = [at for at in range(len(sides)) if at != side]
    if won != side:
        # The winner also beat the other losers, so it is likely stronger than was thought.
        for at, share in zip(rivals, _softmax([means[at] for at in rivals])[0], strict=True):
            variances[at] /= 1 + variances[at] * share * (1 - share)
            means[at] += variances[at] * ((at == won) - share)
    shares, total = _softmax([means[at] for at in rivals])
    spread = [(share, variances[at]) for at, share in zip(rivals, shares, strict=True)]
    # Among uncertain rivals, one is likely to be better than its mean.
    total += fsum(share * (1 - share) * variance for share, variance in spread) / 2
    variance = variances[side] + fsum(share**2 * variance for share, variance in spread)
    return min(max(means[side] - total, -_SURE), _SURE), sqrt(variance)


def _observe(lead: float, deviation: float) -> tuple[float, float, float]:
    """The chance that an uncertain lead wins, then the slope of its log and minus the curvature."""
    won = first = second = 0.0
    for z, mass in _GRID:
        miss = 1 / (1 + exp(lead + z * deviation))
        won += (hit := mass * (1 - miss))
        first += hit * miss
        second += hit * miss * (1 - 2 * miss)
    return won, first / won, second / won + (first / won) ** 2
