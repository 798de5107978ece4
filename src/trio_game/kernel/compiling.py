"""Functions that run as they are, or compiled by Numba once the accelerator is on."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from threading import Lock
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numpy as np

from trio_game._accelerator import accelerator
from trio_game._extras import MissingExtraError

if TYPE_CHECKING:
    from trio_game.kernel.jit import Compiler

F = TypeVar("F", bound=Callable[..., Any])

as_variable = cast(Callable[[int], int], np.int64)
"""For an argument: given a literal, Numba would compile the function again for that value."""

_setting_up = Lock()


class _Compiled:
    def __init__(self, source: Callable[..., Any], plain: Callable[..., Any]) -> None:
        self.source, self._plain = source, plain

    def __call__(self, *args: Any) -> Any:
        if accelerator.on and (numba := compiler()):
            return numba.run(self.source, args)
        return self._plain(*args)


def compiled(function: F) -> F:
    """Compiled, it is free of the interpreter lock, and its code is kept in the user's cache.

    Constants are compiled in: keep them in `kernel/`, or in a file that uses this decorator.
    Numba widens small integers and NumPy does not: pass one through `np.int64` before a shift.
    """
    return cast(F, _Compiled(function, function))


def compiled_twin(plain: F) -> Callable[[F], F]:
    """The same, for loops that would be slow uncompiled: `plain` then does their work."""
    return lambda function: cast(F, _Compiled(function, plain))


def compiler() -> "Compiler | None":
    """`None` without Numba. All threads get the same one."""
    with _setting_up:
        return _compiler()


@cache
def _compiler() -> "Compiler | None":
    try:
        from trio_game.kernel.jit import Compiler
    except ImportError:
        return None
    return Compiler(_Compiled)


def require_numba() -> None:
    try:
        import_module("trio_game.kernel.jit")
    except ImportError as error:
        if isinstance(error, ModuleNotFoundError) and error.name == "numba":
            cause = "is not installed or has no wheel for this platform. Try: pip install numba"
        else:
            cause = f"cannot be imported: {error}"
        message = f"training and the vector environment need Numba, which {cause}"
        raise MissingExtraError(message) from error
    accelerator.require()
