"""The clock and the place to think that a host hands the service. Each works as it is."""

import asyncio
import datetime
import logging
import time
from collections.abc import Callable
from typing import Literal, TypeVar, TypeVarTuple

from trio_game.rules import Move, View
from trio_game.tables.errors import Refused
from trio_game.tables.seating import STAND_IN

T = TypeVar("T")
Ts = TypeVarTuple("Ts")
# How long a job should take: up to about 0.2 s, 2 s, or longer.
Effort = Literal["quick", "medium", "slow"]

log = logging.getLogger("trio")


class Clock:
    def now(self) -> float:
        return time.monotonic()

    def unix_time(self) -> float:
        return time.time()

    def today(self) -> datetime.date:
        return datetime.datetime.now(datetime.UTC).date()

    def call_at(self, when: float, wake: Callable[[], None]) -> asyncio.Handle:
        return asyncio.get_running_loop().call_later(max(0, when - self.now()), wake)


class Thinker:
    """Runs each job on the spot. A job and its arguments can also be pickled, to run elsewhere."""

    outside_bots: tuple[str, ...] = ()

    async def play(self, job: Callable[[*Ts], T], *args: *Ts) -> T:
        """Work that a running game waits for: a strong bot's move, or a hint."""
        return job(*args)

    async def study(self, asker: str, effort: Effort, job: Callable[[*Ts], T], *args: *Ts) -> T:
        """Work on a record or a puzzle. A host may queue it by `asker` and `effort`."""
        return job(*args)

    async def ask_outside(self, name: str, table: str, seed: int, view: View) -> Move:
        raise Refused("no_such_bot")

    def table_closed(self, table: str) -> None:
        """Nobody has it open any more."""

    def bot_failed(self, level: str, error: Exception) -> None:
        log.warning("The bot %s failed, so %s made its move: %r", level, STAND_IN, str(error))
