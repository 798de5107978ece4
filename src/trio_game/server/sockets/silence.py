"""Noticing a socket whose other end has gone quiet."""

import asyncio
import time
from collections.abc import Callable

_SECONDS = 9.0
_SECONDS_WHILE_HIDDEN = 75.0


class Silence:
    """Its timer is set again when it fires, which is far cheaper than at every message."""

    def __init__(self, give_up: Callable[[], None]) -> None:
        self._give_up, self._seconds = give_up, _SECONDS
        self.heard()
        self._check()

    def heard(self) -> None:
        self._since = time.monotonic()

    def allow(self, *, hidden: bool) -> None:
        self._seconds = _SECONDS_WHILE_HIDDEN if hidden else _SECONDS

    def stop(self) -> None:
        self._timer.cancel()

    def _check(self) -> None:
        left = self._since + self._seconds - time.monotonic()
        if left > 0:
            self._timer = asyncio.get_running_loop().call_later(min(left, _SECONDS), self._check)
        else:
            self._give_up()
