"""Reading what `trio train` writes: `.npy` files of one record, which cannot hold code."""

from pathlib import Path

import numpy as np

from trio_game.kernel import Array
from trio_game.rules import TrioError


def read_record(path: Path, kind: np.dtype[np.void]) -> Array:
    with path.open("rb") as file:
        try:
            # Not `np.load`, from which a false header could ask for any amount of memory.
            np.lib.format.read_magic(file)
            shape, _, found = np.lib.format.read_array_header_1_0(file)
            fits = (shape, found) == ((1,), kind)
        except OSError:
            raise
        except Exception:  # NumPy lets its header parser's own errors through.
            fits = False
        data = file.read(kind.itemsize)
    if not fits or len(data) < kind.itemsize:
        raise TrioError("bad_weights", f"{path} was not written by this version's `trio train`")
    return np.frombuffer(bytearray(data), kind)
