"""A process for long sums, which would stall the event loop even from a thread."""

import asyncio
import logging
import multiprocessing
import os
import signal
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from typing import Any, TypeVar, TypeVarTuple

from trio_game._accelerator import accelerator
from trio_game.rules import TrioError
from trio_game.tables.errors import Refused

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

log = logging.getLogger("trio")

# Added to a new process's first job, which has Python to start and NumPy to import.
START_SECONDS = 15.0
IDLE_SECONDS = 300.0
# A job that nobody waits for gets this long to finish, which is cheaper than a new process.
_ABANDONED_SECONDS = 1.0


class Worker:
    """Runs one job at a time. Its process starts on need, and ends if it is late or idle."""

    def __init__(self, name: str, *, job_seconds: float, wait_seconds: float) -> None:
        self.name, self.job_seconds, self.wait_seconds = name, job_seconds, wait_seconds
        self._turn = asyncio.Lock()
        self._process: _Process | None = None
        self._retirement: asyncio.TimerHandle | None = None

    async def run(self, job: Callable[[*Ts], T], *args: *Ts) -> T:
        """Raises the job's own `TrioError`, or `Refused` as `busy` or `server_error`."""
        await take_turn(self._turn, self.wait_seconds)
        if self._retirement:
            self._retirement.cancel()
        running = asyncio.create_task(self._run(partial(job, *args)))
        running.add_done_callback(self._pass_on)
        try:
            await asyncio.wait([running])
        except asyncio.CancelledError:
            running.get_loop().call_later(_ABANDONED_SECONDS, running.cancel)
            raise
        return running.result()

    async def take_over(self, other: "Worker") -> None:
        """Go on with the other's process in place of this one's."""
        async with self._turn:
            self.close()
            self._process, other._process = other._process, None

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()

    async def _run(self, job: Callable[[], T]) -> T:
        while True:
            fresh = self._process is None
            seconds = self.job_seconds + fresh * START_SECONDS
            try:
                self._process = process = self._process or _Process()
                async with asyncio.timeout(seconds):
                    result, error = await process.trade(job)
            except asyncio.CancelledError:
                self.close()
                raise
            except TimeoutError:
                log.warning("The %s worker took over %g s, and is replaced", self.name, seconds)
                self.close()
                raise Refused("busy") from None
            except (EOFError, OSError) as cause:
                log.warning("The %s worker has died, and is replaced: %r", self.name, cause)
                self.close()
                # An old process may have died long before this job.
                if fresh:
                    raise Refused("server_error") from None
            else:
                if isinstance(error, str):
                    log.error("A job failed in the %s worker\n%s", self.name, error)
                    raise Refused("server_error")
                if error:
                    raise error
                return result

    def _pass_on(self, running: asyncio.Task[Any]) -> None:
        if not running.cancelled():
            running.exception()  # Or asyncio would log that of an abandoned job.
        self._retirement = running.get_loop().call_later(IDLE_SECONDS, self.close)
        self._turn.release()


async def take_turn(turn: asyncio.Lock | asyncio.Semaphore, seconds: float) -> None:
    try:
        async with asyncio.timeout(seconds):
            await turn.acquire()
    except TimeoutError:
        raise Refused("busy") from None


class _Process:
    """Not a `ProcessPoolExecutor`, which hangs if its process is killed halfway through a reply."""

    def __init__(self) -> None:
        spawn = multiprocessing.get_context("spawn")
        self._pipe, theirs = spawn.Pipe()
        self._process = spawn.Process(target=_work, args=(theirs,), daemon=True)
        with theirs:
            self._process.start()
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="worker")

    async def trade(self, job: Callable[[], T]) -> tuple[T, TrioError | str | None]:
        def trade() -> Any:
            self._pipe.send(job)
            return self._pipe.recv()

        return await asyncio.wrap_future(self._thread.submit(trade))

    def kill(self) -> None:
        self._process.kill()
        for step in (self._pipe.close, self._process.join):
            self._thread.submit(step)
        self._thread.shutdown(wait=False)


def _work(pipe: Connection) -> None:
    accelerator.prefer("never")
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    with suppress(EOFError, OSError):  # The host has gone.
        while True:
            pipe.send(_outcome(pipe.recv()))


def _outcome(job: Callable[[], object]) -> tuple[object, TrioError | str | None]:
    try:
        return job(), None
    except TrioError as error:
        return None, error
    except Exception:
        return None, traceback.format_exc()
