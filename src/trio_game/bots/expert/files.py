"""Reading what `trio train` writes: `.npy` files of one record, which cannot hold code."""

from pathlib import Path

import numpy as np

from trio_game.kernel import Array
from trio_game.rules import TrioError


def read_record(path: Path, kind: np.dtype[np.void]) -> Array:
    try:
        # Mapped, so that a false header cannot ask for memory. This never unpickles.
        records = np.lib.format.open_memmap(path, mode="r")
    except OSError:
        raise
    except Exception:  # NumPy lets its header parser's own errors through.
        records = None
    if records is None or (records.dtype, records.shape) != (kind, (1,)):
        raise TrioError("bad_weights", f"{path} was not written by this version's `trio train`")
    return np.array(records).view(kind)
