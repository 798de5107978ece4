"""A cheaper `@compiled`, for functions that only compiled code calls."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

F = TypeVar("F", bound=Callable[..., Any])

as_variable = cast(Callable[[int], int], np.int64)
"""For an argument: given a literal, Numba would compile the function again for that value."""


def compiled_part(function: F) -> F:
    """No entry from Python and no counting of references, so it can neither make nor return arrays.

    It is cached as part of its callers.
    """
    options: Any = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False}
    return cast(F, numba.njit(error_model="numpy", **options)(function))
