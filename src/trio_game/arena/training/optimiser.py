"""Adam in the eigenbases of each matrix's gradients, which is known as SOAP.

Games are dear and the matrices are small, so a costlier step that learns more from each pays.
"""

import numpy as np

from trio_game.kernel import Array, Struct

_MOMENTUM, _MEMORY = 0.9, 0.99
_STEPS_PER_BASIS = 20


def moments_for(weights: np.dtype[np.void]) -> np.dtype[np.void]:
    """The record of what the optimiser keeps about those weights. It starts as zeros."""
    fields = []
    for name in weights.names or ():
        rows, columns = shape = weights[name].shape
        parts = [("mean", "<f4", shape), ("square", "<f4", shape)]
        parts += [(part, "<f4", (rows, rows)) for part in ("rows", "row_basis")]
        parts += [(part, "<f4", (columns, columns)) for part in ("columns", "column_basis")]
        fields.append((name, parts))
    return np.dtype(fields)


def climb(net: Struct, moments: Struct, gradient: dict[str, Array], rate: float, step: int) -> None:
    """Move the weights up the gradient. `step` counts from 0."""
    for name, slope in gradient.items():
        kept = moments[name]
        kept["mean"] += (1 - _MOMENTUM) * (slope - kept["mean"])
        kept["rows"] += (1 - _MEMORY) * (slope @ slope.T - kept["rows"])
        kept["columns"] += (1 - _MEMORY) * (slope.T @ slope - kept["columns"])
        if step < _STEPS_PER_BASIS or step % _STEPS_PER_BASIS == 0:
            kept["row_basis"] = np.linalg.eigh(kept["rows"])[1]
            kept["column_basis"] = np.linalg.eigh(kept["columns"])[1]
        left, right = kept["row_basis"], kept["column_basis"]
        kept["square"] += (1 - _MEMORY) * ((left.T @ slope @ right) ** 2 - kept["square"])
        spread = np.sqrt(kept["square"] / (1 - _MEMORY ** (step + 1)))
        turned = left.T @ kept["mean"] @ right / (spread + 1e-3 * spread.mean() + 1e-12)
        net[name] += rate * (left @ np.clip(turned, -1, 1) @ right.T)
