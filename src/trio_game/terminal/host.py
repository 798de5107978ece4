"""The terminal as a host of the service: one person, at one table after another."""

import asyncio
import math
import os
from collections.abc import Callable, Mapping
from contextlib import AsyncExitStack

from trio_game.bots import LEVELS
from trio_game.coach.shapes import Advice
from trio_game.rules import Game, Move, TrioError, View
from trio_game.service import records
from trio_game.service.audience import Client
from trio_game.service.bots import choose
from trio_game.service.connection import connect
from trio_game.service.hall import Hall
from trio_game.service.memory import MemoryStore
from trio_game.service.replies import Message
from trio_game.service.replies.play import Ok, Refusal
from trio_game.service.store import Write
from trio_game.tables.effects import Effects, Moved
from trio_game.tables.options import Options
from trio_game.tables.seating import STAND_IN, Seat, Seating
from trio_game.tables.table import Table
from trio_game.terminal.coaching import chances
from trio_game.terminal.saves import Saves
from trio_game.terminal.scene import Scene
from trio_game.terminal.sitting import Choices, Sitting
from trio_game.thinking import ProcessThinker
from trio_game.thinking.outside import Recipe
from trio_game.words.reviews import review_lines

_PLAYER = "terminal"


class _Store(MemoryStore):
    """Copies each move into the saved game."""

    def __init__(self, saves: Saves) -> None:
        super().__init__()
        self._saves = saves

    async def write(self, write: Write) -> None:
        await super().write(write)
        for change in write.changes:
            if isinstance(change, Moved):
                self._saves.play(Move.parse(change.move))


class _Thinker(ProcessThinker):
    """Tells the player of a bot's failures, and gives up on an outside bot at its second."""

    def __init__(self, saves: Saves, outside: dict[str, Recipe]) -> None:
        super().__init__(outside)
        self._saves = saves
        self._failed: set[str] = set()
        self.offered = list(outside)

    async def ask_outside(self, name: str, table: str, seed: int, view: View) -> Move:
        if name not in self.offered:
            return choose(STAND_IN, seed, view)
        return await super().ask_outside(name, table, seed, view)

    def bot_failed(self, level: str, error: Exception) -> None:
        stderr = str(error.params.get("stderr", "")) if isinstance(error, TrioError) else ""
        cause = "; ".join([str(error), *(line[:200] for line in stderr.strip().splitlines()[-1:])])
        details = {"bot": level, "cause": cause, "other": self._saves.words.level(STAND_IN)}
        if level not in self._failed:
            self._failed.add(level)
            self._saves.note("told.bot_failed", **details)
        elif level in self.offered:
            self.offered.remove(level)
            self._saves.note("told.bot_dropped", **details)


class Host:
    sitting: Sitting
    scene: Scene
    """The latest screen."""

    def __init__(self, saves: Saves, outside: dict[str, Recipe]) -> None:
        self.saves, self.words = saves, saves.words
        self._thinker = _Thinker(saves, outside)
        # With no end to the grace, a show stays up until the terminal says that it was seen.
        self._hall = Hall(_Store(saves), thinker=self._thinker, grace=math.inf)
        self._table = AsyncExitStack()

    @property
    def levels(self) -> list[str]:
        """The bots that a new game can have."""
        return [*LEVELS, *self._thinker.offered]

    def playable(self, choices: Choices) -> Choices:
        """With the stand-in for any bot that is not on offer."""
        return choices.seating([bot if bot in self.levels else STAND_IN for bot in choices.levels])

    def deal(self, choices: Choices, seed: int | None = None) -> Sitting:
        return self.saves.start(Sitting.deal(self.playable(choices), seed))

    async def sit(self, sitting: Sitting, options: Options, show: Callable[[Scene], None]) -> None:
        """Open a table on the game that `saves` holds. `show` gets each of its screens."""
        self.sitting, record = sitting, sitting.record()
        teller, rules = sitting.teller(self.words), record.rules
        levels = sitting.choices.levels
        seats = [Seat(_PLAYER, aid=sitting.choices.aid), *(Seat(level=level) for level in levels)]
        for level in sorted(set(levels).difference(self._hall.bots.names)):
            self.saves.note("told.bot_missing", bot=level, other=self.words.level(STAND_IN))

        self._replies = asyncio.Queue[Ok | Refusal]()

        def deal(table: Table, now: float) -> Effects:
            return table.deal(Game.from_record(record), now, seed=sitting.seed)

        def receive(message: Message) -> None:
            if message["type"] == "screen" and message["game"]:
                self.scene = Scene(message, teller)
                show(self.scene)
            elif (message["type"] == "ok" or message["type"] == "error") and message["id"]:
                self._replies.put_nowait(message)

        id = await self._hall.open_table(Seating(rules, seats, _PLAYER), options, deal)
        connecting = connect(self._hall, id, Client(_PLAYER, receive))
        self._connection = await self._table.enter_async_context(connecting)
        self._table.push_async_callback(self.send, "leave")

    async def send(self, type: str, **keys: object) -> None:
        """A command of `docs/protocol.md`. One that comes too late is refused, to no harm."""
        await self._connection.handle({"type": type, **keys})

    async def move(self, move: Move) -> None:
        await self.send("move", prompt=self.scene.own["prompt"], move=str(move))

    async def ask_coach(self, question: str) -> tuple[list[str], str | None]:
        """The lines of a `hint`, the `chances` or the `review`, and the move that a hint names."""
        scene = self.scene
        if question == "review":
            return await self._review(), None
        advice = await self._advice()
        if question == "chances":
            return list(chances(scene, advice)), None
        hint = advice["hint"]
        return ([scene.teller.say(hint["reason"])], hint["move"]) if hint else ([], None)

    async def _advice(self) -> Advice:
        """One question at a time, so the next reply is its answer."""
        await self.send("advice", seat=0, id=1)
        reply = await self._replies.get()
        if reply["type"] == "error":
            raise self._worded(reply["code"], reply["params"])
        return reply["advice"]

    async def _review(self) -> list[str]:
        """The lines of `trio review`, once the game is over."""
        result = self.scene.game["result"]
        if not result or not result["id"]:
            raise TrioError("not_over", self.words("refusal.not_over"))
        try:
            game = await records.finished(self._hall, result["id"], _PLAYER)
            review = await records.review(self._hall, _PLAYER, game)
        except TrioError as error:
            raise self._worded(error.code, error.params) from None
        return list(review_lines(self.scene.teller, review))

    def _worded(self, code: str, params: Mapping[str, object]) -> TrioError:
        return TrioError(code, self.words(f"error.{code}", **params))

    async def leave(self) -> None:
        """Before `saves` takes another game, so that no late move is copied into that."""
        await self._table.aclose()

    async def close(self) -> None:
        await self.leave()
        self._thinker.close()

    def die(self, number: int, _: object = None) -> None:
        """End at once, for this signal, which reaches no outside bot. Every move is saved."""
        self._thinker.close()
        os._exit(128 + number)
