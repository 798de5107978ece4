"""A process for long sums, which would stall the event loop even from a thread."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar, TypeVarTuple

from trio_game._accelerator import accelerator
from trio_game.tables.errors import Refused

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


class Worker:
    """Starts on first need, and again if it dies."""

    def __init__(self, backlog: int) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._room = backlog

    async def run(self, job: Callable[[*Ts], T], *args: *Ts) -> T:
        if self._room <= 0:
            raise Refused("busy")
        if self._pool is None:
            self._pool = self._start()
        pool = self._pool
        self._room -= 1
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, job, *args)
        except BrokenProcessPool:
            if self._pool is pool:
                self.close()
            raise Refused("busy") from None
        finally:
            self._room += 1

    def close(self) -> None:
        if pool := self._pool:
            self._pool = None
            # Not waited for: it may be deep in a long job.
            for process in self._processes:
                process.kill()
            pool.shutdown(cancel_futures=True)

    def _start(self) -> ProcessPoolExecutor:
        others, spawn = multiprocessing.active_children(), multiprocessing.get_context("spawn")
        pool = ProcessPoolExecutor(1, spawn, initializer=_follow_the_host)
        # A pool starts its process with its first job, and has no way to name or kill it.
        pool.submit(os.getpid)
        self._processes = set(multiprocessing.active_children()).difference(others)
        return pool


def _follow_the_host() -> None:
    accelerator.prefer("never")
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)

    def exit_with_it() -> None:
        if host := multiprocessing.parent_process():
            host.join()
            os._exit(0)

    threading.Thread(target=exit_with_it, daemon=True).start()
