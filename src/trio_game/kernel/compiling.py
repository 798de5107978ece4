"""The one way that this package compiles a function."""

import hashlib
import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from platformdirs import user_cache_path

F = TypeVar("F", bound=Callable[..., Any])

_PACKAGE = Path(__file__).parent.parent

as_variable = cast(Callable[[int], int], np.int64)
"""For an argument: given a literal, Numba would compile the function again for that value."""


def sources_hash(package: Path) -> str:
    """A hash of the kernel and of every other file that compiles something."""
    digest = hashlib.sha256(numba.__version__.encode())
    for path in sorted(package.rglob("*.py")):
        source = path.read_bytes()
        if path.parent.name == "kernel" or b"@compiled" in source:
            digest.update(hashlib.sha256(source).digest())
    return digest.hexdigest()[:16]


@cache
def _cache_folder() -> Path | None:
    # Numba looks only at a function's own file, and would serve it with stale callees.
    base = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("trio-game", appauthor=False)
    folder = Path(base) / f"compiled-{sources_hash(_PACKAGE)}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return None
    return folder if os.access(folder, os.W_OK) else None


def compiled(function: F) -> F:
    """Compile on first call, free of the interpreter lock, and keep the code in the user's cache.

    Constants are compiled in: keep them in `kernel/`, or in a file that uses this decorator.
    """
    folder = _cache_folder()
    # Numba reads the setting as it decorates, so other people's functions keep their own folder.
    config: Any = numba.config
    theirs, config.CACHE_DIR = config.CACHE_DIR, str(folder)
    try:
        return cast(F, numba.njit(nogil=True, error_model="numpy", cache=bool(folder))(function))
    finally:
        config.CACHE_DIR = theirs
