"""Addresses take turns at the study worker, so that one's long reviews shut out nobody else."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

from trio_game.tables.errors import Refused
from trio_game.thinking.worker import Worker

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

MAX_WAITING = 20


@dataclass
class _Queue:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    length: int = 0


# A queue lasts as long as a request stands in it.
_queues = WeakValueDictionary[tuple[Worker, str], _Queue]()


async def in_turn(worker: Worker, address: str, job: Callable[[*Ts], T], *args: *Ts) -> T:
    queue = _queues.setdefault((worker, address), _Queue())
    if queue.length >= MAX_WAITING:
        raise Refused("busy")
    queue.length += 1
    try:
        async with queue.turn:
            return await worker.run(job, *args)
    finally:
        queue.length -= 1
