"""Getting moves from bots without holding up any other table."""

import asyncio
import logging

from trio_game.bots import COMPILED, NAMES, make_bot
from trio_game.rules import Game, Move, Rules, View
from trio_game.server.guests import Guest
from trio_game.server.worker import Worker
from trio_game.tables.errors import Refused
from trio_game.tables.seating import STAND_IN
from trio_game.tables.table import Question

log = logging.getLogger("trio")


def choose(level: str, seed: int, view: View) -> Move:
    return make_bot(level, seed).choose(view)


def rehearse(level: str) -> None:
    """Have a bot compile what it needs, on a game of its own."""
    for rules in (Rules("simple", 4), Rules("simple", 4, teams=True)):
        game = Game.deal(rules, seed=0)
        for _ in range(6):
            game.play(choose(level, 0, game.view(game.to_act)))


class Bots:
    def __init__(self, outside: dict[str, str]) -> None:
        self.names = (*NAMES, *outside)
        self.worker = Worker(backlog=10_000)
        self._rehearsals: dict[str, asyncio.Task[None]] = {}
        self._guests = {name: Guest(spec) for name, spec in outside.items()}

    def check(self, level: str) -> None:
        """Refuse a name that is no bot's, and get a compiled one ready."""
        if level not in self.names:
            raise Refused("no_such_bot")
        if level in COMPILED and level not in self._rehearsals:
            self._rehearsals[level] = asyncio.create_task(self._rehearse(level))

    def warming(self, level: str) -> bool:
        """Whether its first move may yet be some seconds away."""
        return level in self._rehearsals and not self._rehearsals[level].done()

    def at_once(self, question: Question) -> Move | None:
        """The move of a bot that is quick enough for the event loop. Others need `think`."""
        _, level, seed, view = question
        if level in COMPILED or level in self._guests:
            self.check(level)
            return None
        # An outside bot may have been seated by an earlier run, and not be offered now.
        return choose(level if level in NAMES else STAND_IN, seed, view)

    async def think(self, question: Question) -> Move:
        _, level, seed, view = question
        try:
            if level in self._guests:
                return await self._guests[level].choose(seed, view)
            return await self.worker.run(choose, level, seed, view)
        except Exception as error:
            log.warning("The bot %s failed, so %s made its move: %r", level, STAND_IN, str(error))
            return choose(STAND_IN, seed, view)

    def close(self) -> None:
        self.worker.close()
        for guest in self._guests.values():
            guest.close()

    async def _rehearse(self, level: str) -> None:
        try:
            await self.worker.run(rehearse, level)
        except Exception as error:
            log.warning("The bot %s could not get ready: %r", level, str(error))
