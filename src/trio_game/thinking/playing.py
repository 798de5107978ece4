"""The worker for bots and hints. It starts on NumPy, and moves to Numba if it falls behind.

Numba is forty times as fast, but takes 130 MiB more and up to a minute to compile.
"""

import asyncio
import logging
import os
import time
from collections.abc import Callable
from contextlib import closing, suppress
from importlib.util import find_spec
from typing import TypeVar, TypeVarTuple

from trio_game._accelerator import accelerator
from trio_game.bots import COMPILED, make_bot
from trio_game.coach import advice
from trio_game.rules import SETUPS, Game
from trio_game.tables.errors import Refused
from trio_game.thinking.worker import Worker

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

log = logging.getLogger("trio")

# It is behind once it has had no rest for this long.
BEHIND_SECONDS = 30.0
_COMPILE_SECONDS = 900.0


class PlayingWorker:
    def __init__(self) -> None:
        self._worker = Worker("playing", job_seconds=10, wait_seconds=20)
        self._jobs, self._rested, self._next_try = 0, 0.0, 0.0
        self._switching: asyncio.Task[None] | None = None

    async def run(self, job: Callable[[*Ts], T], *args: *Ts) -> T:
        now = time.monotonic()
        if not self._jobs:
            self._rested = now
        elif now > max(self._rested + BEHIND_SECONDS, self._next_try) and _can_compile():
            self._next_try = now + 2 * _COMPILE_SECONDS
            self._switching = asyncio.create_task(self._switch())
        self._jobs += 1
        try:
            return await self._worker.run(job, *args)
        finally:
            self._jobs -= 1

    def close(self) -> None:
        if self._switching:
            self._switching.cancel()
        self._worker.close()

    async def _switch(self) -> None:
        """Play goes on meanwhile. A process that is replaced later starts on NumPy again."""
        spare = Worker("compiling", job_seconds=_COMPILE_SECONDS, wait_seconds=1)
        with closing(spare), suppress(Refused):
            # Twice, since a process that only reads the cache is half the size.
            await spare.run(_compile)
            spare.close()
            await spare.run(_compile)
            await self._worker.take_over(spare)
            log.warning("The bots were falling behind, and now run on Numba")


def _can_compile() -> bool:
    return find_spec("numba") is not None and not os.environ.get("TRIO_COMPILE")


def _compile() -> None:
    accelerator.prefer("always")
    for rules in SETUPS:
        game = Game.deal(rules, seed=0)
        for _ in range(8):
            if (seat := game.to_act) is not None:
                advice(view := game.view(seat))
                game.play([make_bot(level).choose(view) for level in sorted(COMPILED)][-1])
