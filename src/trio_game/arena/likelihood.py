"""Maximum likelihood for games with one winner, whose chances are a softmax of strengths."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

_STEPS = 200


class Fit(NamedTuple):
    """`scores[table, side]` is what a win by that side adds to the log-likelihood's gradient."""

    values: Array
    information: Array
    scores: Array


def fit(
    log_odds: Callable[[Array], Array],
    wins: Array,
    seated: NDArray[np.bool_],
    start: Sequence[float],
    prior: float = np.inf,
) -> Fit:
    """The parameters that best explain `wins[table, side]`, by Fisher scoring.

    `log_odds` gives each side's strength in the same shape, and is linear in each parameter.
    A table has only the sides that are `seated`. `prior` is each value's deviation from `start`.
    """
    values, games, unit = np.array(start, float), wins.sum(1), np.eye(len(start))
    for _ in range(_STEPS):
        now = log_odds(values)
        slopes = np.stack([log_odds(one) - now for one in values + unit], -1)
        shares = np.where(seated, now, -np.inf)
        shares = np.exp(shares - shares.max(1, keepdims=True))
        shares /= shares.sum(1, keepdims=True)
        scores = slopes - np.einsum("ts,tsv->tv", shares, slopes)[:, None]
        information = squared(scores, games[:, None] * shares) + unit / prior**2
        gradient = np.einsum("ts,tsv->v", wins, scores) - (values - start) / prior**2
        # Negative wins can bend the likelihood upwards, where a plain step would go downhill.
        curvatures, axes = np.linalg.eigh(information)
        step = axes @ (gradient @ axes / np.abs(curvatures))
        if (longest := np.abs(slopes @ step).max(initial=0)) < 1e-7:
            return Fit(values, information, scores)
        # Far from the answer, a whole step can overshoot it.
        values += step / max(1, longest)
    raise ArithmeticError("the fit did not converge")


def squared(scores: Array, weights: Array) -> Array:
    """The weighted sum of each score's outer product with itself."""
    rows = scores.reshape(-1, scores.shape[-1])
    return rows.T * weights.ravel() @ rows
