"""All that is asked of Numba. Nothing imports this file until there is something to compile."""

import sys
from collections.abc import Callable
from pathlib import Path
from threading import Lock
from typing import Any

import numba
from numba.core import event
from numba.extending import typeof_impl

from trio_game.kernel.cache import open_cache, seal

_setting = Lock()


class Compiler(event.Listener):
    def __init__(self, marked: type) -> None:
        """`marked` is the class of our functions, each with its `source`."""
        self._folder = open_cache()
        self._dispatchers: dict[Callable[..., Any], Any] = {}
        self._announced = self._unsealed = False
        # This is how one of them can call another from compiled code.
        typeof_impl.register(marked)(lambda ours, at: typeof_impl(self.dispatcher(ours.source), at))
        event.register("numba:compile", self)  # type: ignore[no-untyped-call]

    def dispatcher(self, function: Callable[..., Any]) -> Any:
        if function not in self._dispatchers:
            return self._dispatchers.setdefault(function, _jit(function, self._folder))
        return self._dispatchers[function]

    def run(self, function: Callable[..., Any], args: tuple[Any, ...]) -> Any:
        folder = self._folder
        try:
            result = self.dispatcher(function)(*args)
        except Exception:
            if folder is None:
                raise
            # Our compiled code raises nothing, so it has not run. The disk may be full, say.
            self._folder, self._dispatchers = None, {}
            return self.run(function, args)
        if self._unsealed and folder:
            self._unsealed = False
            seal(folder)
        return result

    def on_start(self, compiling: Any) -> None:
        if compiling.data["dispatcher"].py_func not in self._dispatchers:
            return
        self._unsealed = True
        if not self._announced:
            self._announced = True
            kept = "It is kept for next time" if self._folder else "The cache cannot be written"
            print(f"trio: compiling fast code, which can take a minute. {kept}.", file=sys.stderr)

    def on_end(self, compiling: Any) -> None:
        """Too early to seal: Numba saves the code afterwards."""


def _jit(function: Callable[..., Any], folder: Path | None) -> Any:
    # Numba reads the setting as it decorates, so other people's functions keep their own folder.
    config: Any = numba.config
    with _setting:
        theirs, config.CACHE_DIR = config.CACHE_DIR, str(folder)
        try:
            return numba.njit(nogil=True, error_model="numpy", cache=bool(folder))(function)
        finally:
            config.CACHE_DIR = theirs
