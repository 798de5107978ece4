"""A place to think for the hosts that can start processes: the server and the terminal."""

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from trio_game.rules import Move, View
from trio_game.service.host import Effort, Thinker
from trio_game.thinking.outside import OutsideBot, Recipe
from trio_game.thinking.playing import PlayingWorker
from trio_game.thinking.queueing import FairQueue
from trio_game.thinking.worker import Worker

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

# The seconds that a job may take, and how many an address may have waiting.
_EFFORTS: dict[Effort, tuple[float, int]] = {
    "quick": (10, 100),
    "medium": (20, 100),
    "slow": (50, 20),
}


class ProcessThinker(Thinker):
    def __init__(self, outside: dict[str, Recipe], bot_processes: int = 1) -> None:
        """`outside` is what `read_outside_bots` gave. `bot_processes` is for each seat number."""
        self.outside_bots = tuple(outside)
        self._outside = {name: OutsideBot(bot, bot_processes) for name, bot in outside.items()}
        # A process for each kind of work, so that nothing quick waits behind something slow.
        self._playing = PlayingWorker()
        self._studying = {
            effort: FairQueue(Worker(effort, job_seconds=limit, wait_seconds=25), per_address=most)
            for effort, (limit, most) in _EFFORTS.items()
        }

    async def play(self, job: Callable[[*Ts], T], *args: *Ts) -> T:
        return await self._playing.run(job, *args)

    async def study(self, asker: str, effort: Effort, job: Callable[[*Ts], T], *args: *Ts) -> T:
        return await self._studying[effort].run(asker, job, *args)

    async def ask_outside(self, name: str, table: str, seed: int, view: View) -> Move:
        return await self._outside[name].choose(table, seed, view)

    def table_closed(self, table: str) -> None:
        for bot in self._outside.values():
            bot.table_closed(table)

    def close(self) -> None:
        self._playing.close()
        for queue in self._studying.values():
            queue.worker.close()
        for bot in self._outside.values():
            bot.close()
