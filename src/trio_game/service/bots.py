"""Getting moves from bots without holding up any other table."""

from trio_game.bots import COMPILED, NAMES, make_bot
from trio_game.rules import Move, View
from trio_game.service.host import Thinker
from trio_game.tables.errors import Refused
from trio_game.tables.seating import STAND_IN
from trio_game.tables.table import Question


def choose(level: str, seed: int, view: View) -> Move:
    return make_bot(level, seed).choose(view)


class Bots:
    def __init__(self, thinker: Thinker) -> None:
        self.names = (*NAMES, *thinker.outside_bots)
        self._thinker = thinker

    def check(self, level: str) -> None:
        if level not in self.names:
            raise Refused("no_such_bot")

    def at_once(self, question: Question) -> Move | None:
        """The move of a bot that is quick enough for the event loop. Others need `think`."""
        _, level, seed, view = question
        if level in COMPILED or level in self._thinker.outside_bots:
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
