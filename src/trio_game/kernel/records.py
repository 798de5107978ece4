"""NumPy records whose fields are attributes in plain Python, as they are under Numba."""

from operator import itemgetter
from typing import Any

import numpy as np


def record_type(fields: list[Any]) -> np.dtype[np.void]:
    """An aligned structured type. `np.record` would do, but is several times slower to read.

    NumPy does not align such a type inside another, so put it before any small fields.
    """
    layout = np.dtype(fields, align=True)
    element = type("Record", (np.void,), {name: _attribute(name) for name, *_ in fields})
    return np.dtype((element, layout))


def _attribute(name: str) -> property:
    def write(element: np.void, value: Any) -> None:
        element[name] = value

    return property(itemgetter(name), write)
