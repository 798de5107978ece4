"""Getting moves from bots without holding up any other table."""

from trio_game.bots import COMPILED, NAMES, make_bot
from trio_game.rules import Move, View
from trio_game.service.host import Thinker
from trio_game.tables.errors import Refused
from trio_game.tables.play import Answer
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

    def at_once(self, question: Question) -> Answer | None:
        """The move of a bot that is quick enough for the event loop. Others need `think`."""
        _, level, seed, view = question
        if level in COMPILED or level in self._thinker.outside_bots:
            return None
        # An outside bot may have been seated by an earlier run, and not be offered now.
        return Answer(choose(level, seed, view)) if level in NAMES else _stand_in(question)

    async def think(self, table: str, question: Question) -> Answer:
        _, level, seed, view = question
        try:
            if level in self._thinker.outside_bots:
                return Answer(await self._thinker.ask_outside(level, table, seed, view))
            return Answer(await self._thinker.play(choose, level, seed, view))
        except Exception as error:
            self._thinker.bot_failed(level, error)
            return _stand_in(question)


def _stand_in(question: Question) -> Answer:
    return Answer(choose(STAND_IN, question.seed, question.view), stood_in=True)
