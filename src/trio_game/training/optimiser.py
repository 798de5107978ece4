"""Adam in the eigenbases of each matrix's gradients, which is known as SOAP.

Games are slow to play and the matrices are small, so it pays to spend more on each step.
"""

import numpy as np

from trio_game.kernel import Array, Struct

_BETA1, _BETA2 = 0.9, 0.99
_STEPS_PER_BASIS = 20


def optimiser_state(weights: np.dtype[np.void]) -> np.dtype[np.void]:
    """The record of the moments and eigenbases kept for those weights. It starts as zeros."""
    fields = []
    for name in weights.names or ():
        rows, columns = shape = weights[name].shape
        parts = [("mean", "<f4", shape), ("square", "<f4", shape)]
        parts += [(part, "<f4", (rows, rows)) for part in ("rows", "row_basis")]
        parts += [(part, "<f4", (columns, columns)) for part in ("columns", "column_basis")]
        fields.append((name, parts))
    return np.dtype(fields)


def optimiser_step(
    net: Struct, moments: Struct, gradients: dict[str, Array], rate: float, step: int
) -> None:
    """One step of gradient ascent. `step` counts from 0."""
    for name, grad in gradients.items():
        state = moments[name]
        state["mean"] += (1 - _BETA1) * (grad - state["mean"])
        state["rows"] += (1 - _BETA2) * (grad @ grad.T - state["rows"])
        state["columns"] += (1 - _BETA2) * (grad.T @ grad - state["columns"])
        if step < _STEPS_PER_BASIS or step % _STEPS_PER_BASIS == 0:
            state["row_basis"] = np.linalg.eigh(state["rows"])[1]
            state["column_basis"] = np.linalg.eigh(state["columns"])[1]
        left, right = state["row_basis"], state["column_basis"]
        state["square"] += (1 - _BETA2) * ((left.T @ grad @ right) ** 2 - state["square"])
        rms = np.sqrt(state["square"] / (1 - _BETA2 ** (step + 1)))
        rotated = left.T @ state["mean"] @ right / (rms + 1e-3 * rms.mean() + 1e-12)
        net[name] += rate * (left @ np.clip(rotated, -1, 1) @ right.T)
