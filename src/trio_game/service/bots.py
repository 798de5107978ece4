"""Getting moves from bots without holding up any other table."""

import asyncio
import logging

from trio_game.bots import COMPILED, NAMES, make_bot
from trio_game.rules import Game, Move, Rules, View
from trio_game.service.host import Thinker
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
    def __init__(self, thinker: Thinker) -> None:
        self.names = (*NAMES, *thinker.outside_bots)
        self._thinker = thinker
        self._rehearsals: dict[str, asyncio.Task[None]] = {}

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
        if level in COMPILED or level in self._thinker.outside_bots:
            self.check(level)
            return None
        # An outside bot may have been seated by an earlier run, and not be offered now.
        return choose(level if level in NAMES else STAND_IN, seed, view)

    async def think(self, question: Question) -> Move:
        _, level, seed, view = question
        try:
            if level in self._thinker.outside_bots:
                return await self._thinker.ask_outside(level, seed, view)
            return await self._thinker.play(choose, level, seed, view)
        except Exception as error:
            self._thinker.bot_failed(level, error)
            return choose(STAND_IN, seed, view)

    def close(self) -> None:
        """Before the place to think closes, which a rehearsal would report as a failure."""
        for rehearsal in self._rehearsals.values():
            rehearsal.cancel()

    async def _rehearse(self, level: str) -> None:
        try:
            await self._thinker.play(rehearse, level)
        except Exception as error:
            log.warning("The bot %s could not get ready: %r", level, str(error))
