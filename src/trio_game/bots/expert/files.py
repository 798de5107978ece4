"""Reading what `trio train` writes: `.npy` files of one record, which cannot hold code."""

from functools import cache
from pathlib import Path

import numpy as np

from trio_game.bots.expert.memory import Network
from trio_game.bots.expert.network import READER, WEIGHTS
from trio_game.kernel import Array
from trio_game.rules import TrioError

WEIGHTS_1 = np.dtype(
    [
        ("clue", "<f4", (32, 32)),
        ("tilt", "<f4", (1, 32)),
        ("context_to_number", "<f4", (120, 64)),
        ("number", "<f4", (48, 64)),
        ("context_to_outcome", "<f4", (120, 64)),
        ("pooled_to_outcome", "<f4", (64, 64)),
        ("number_to_outcome", "<f4", (64, 64)),
        ("outcome", "<f4", (32, 64)),
        ("mixed", "<f4", (64, 32)),
        ("move", "<f4", (28, 32)),
        ("score", "<f4", (1, 32)),
        ("direct", "<f4", (1, 28)),
    ]
)
"""The first version of `weights.npy`, which reads no asks and has no judge."""


def read_record(path: Path, *kinds: np.dtype[np.void]) -> Array:
    """An array of one record, of whichever of these kinds the file holds."""
    with path.open("rb") as file:
        try:
            # Not `np.load`, from which a false header could ask for any amount of memory.
            np.lib.format.read_magic(file)
            shape, _, found = np.lib.format.read_array_header_1_0(file)
        except OSError:
            raise
        except Exception:  # NumPy lets its header parser's own errors through.
            shape, found = (), np.dtype(None)
        for kind in kinds:
            if (shape, found) == ((1,), kind):
                data = file.read(kind.itemsize)
                if len(data) == kind.itemsize:
                    return np.frombuffer(bytearray(data), kind)
    raise TrioError("bad_weights", f"{path} was not written by this version's `trio train`")


def carry_over(old: Array, new: Array) -> None:
    """Copy each field of an older record into the corner of the same field of a newer one.

    The rest of that field becomes zeros, so the network computes just what it did.
    """
    if not old.dtype.names:
        new[...] = 0
        new[tuple(map(slice, old.shape))] = old
        return
    for name in old.dtype.names:
        if name in (new.dtype.names or ()):
            carry_over(old[name], new[name])
        else:  # The first version had these two parts' matrices side by side.
            carry_over(old[name], new["reader" if name in (READER.names or ()) else "policy"][name])


def read_weights(path: Path, onto: Array | None = None) -> Array:
    """An array of one `WEIGHTS` record. What an older file lacks is zeros, or kept from `onto`."""
    weights = np.zeros(1, WEIGHTS) if onto is None else onto.copy()
    carry_over(read_record(path, WEIGHTS, WEIGHTS_1), weights)
    if not np.isfinite(weights.view("<f4")).all():
        raise TrioError("bad_weights", f"{path} holds weights that are not numbers")
    return weights


@cache
def shipped() -> Network:
    return Network(read_weights(Path(__file__).with_name("weights.npy")))
