"""One connection from the event loop: a thread of its own, and a deadline on each job."""

import asyncio
import logging
import socket
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

import sqlalchemy as sa

from trio_game.service.store import StoreError

T = TypeVar("T")

log = logging.getLogger("trio")

SECONDS = 10.0


class Channel:
    def __init__(self, name: str, connection: Callable[[], sa.Connection | None]) -> None:
        self._connection = connection
        self._thread = ThreadPoolExecutor(1, thread_name_prefix=name)
        self._turn = asyncio.Lock()

    async def call(self, job: Callable[[], T], seconds: float = SECONDS) -> T:
        """A late job is interrupted, and still awaited: only it knows whether it committed."""
        try:
            async with asyncio.timeout(2 * SECONDS):
                await self._turn.acquire()
        except TimeoutError:
            raise StoreError("the database is too busy") from None
        running = asyncio.get_running_loop().run_in_executor(self._thread, job)
        running.add_done_callback(self._pass_on)
        self._set_alarm(seconds)
        await asyncio.wait([running])
        return running.result()

    def close(self) -> None:
        self._thread.shutdown()

    def _pass_on(self, job: asyncio.Future[Any]) -> None:
        job.exception()  # Or asyncio would log that of a caller who has gone.
        self._alarm.cancel()
        self._turn.release()

    def _set_alarm(self, seconds: float) -> None:
        self._alarm = asyncio.get_running_loop().call_later(seconds, self._interrupt, seconds)

    def _interrupt(self, seconds: float) -> None:
        log.error("The database has not answered in %g s", seconds)
        self._set_alarm(seconds)
        connection = self._connection()
        if connection is None or connection.invalidated:
            return
        with suppress(Exception):  # The job may have closed it meanwhile.
            driver = connection.connection.driver_connection
            if isinstance(driver, sqlite3.Connection):
                driver.interrupt()
            elif driver:
                # A frozen server would not hear a request to cancel either.
                with socket.socket(fileno=socket.dup(driver.fileno())) as line:
                    line.shutdown(socket.SHUT_RDWR)


def failure(error: Exception) -> StoreError:
    """Logged in the driver's own words, without the statement, which may hold hidden cards."""
    cause = repr(str(getattr(error, "orig", None) or error).partition("\n")[0])
    log.error("The database refused: %s", cause)
    return StoreError(cause)
