"""A place to think for the hosts that can start processes: the server and the terminal."""

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from trio_game.rules import Move, View
from trio_game.service.host import Thinker
from trio_game.thinking.outside import OutsideBot
from trio_game.thinking.queueing import MAX_WAITING, in_turn
from trio_game.thinking.worker import Worker

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


class ProcessThinker(Thinker):
    def __init__(self, outside: dict[str, str]) -> None:
        """`outside` is what `read_outside_bots` gave."""
        self.outside_bots = tuple(outside)
        self._outside = {name: OutsideBot(spec) for name, spec in outside.items()}
        # Reviews and puzzles have a process of their own, so that no bot waits behind one.
        self._playing, self._studying = Worker(backlog=10_000), Worker(backlog=MAX_WAITING)

    async def play(self, job: Callable[[*Ts], T], *args: *Ts) -> T:
        return await self._playing.run(job, *args)

    async def study(self, asker: str, job: Callable[[*Ts], T], *args: *Ts) -> T:
        return await in_turn(self._studying, asker, job, *args)

    async def ask_outside(self, name: str, seed: int, view: View) -> Move:
        return await self._outside[name].choose(seed, view)

    def close(self) -> None:
        self._playing.close()
        self._studying.close()
        for bot in self._outside.values():
            bot.close()
