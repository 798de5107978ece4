"""Addresses take turns at a worker, so that one's long queue shuts out nobody else."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

from trio_game.tables.errors import Refused
from trio_game.thinking.worker import Worker, take_turn

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


@dataclass
class _Queue:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    length: int = 0


class FairQueue:
    def __init__(self, worker: Worker, *, per_address: int) -> None:
        self.worker, self._most = worker, per_address
        # A queue lasts as long as a request stands in it.
        self._queues = WeakValueDictionary[str, _Queue]()

    async def run(self, address: str, job: Callable[[*Ts], T], *args: *Ts) -> T:
        queue = self._queues.setdefault(address, _Queue())
        if queue.length >= self._most:
            raise Refused("busy")
        queue.length += 1
        try:
            await take_turn(queue.turn, self.worker.wait_seconds)
            try:
                return await self.worker.run(job, *args)
            finally:
                queue.turn.release()
        finally:
            queue.length -= 1
