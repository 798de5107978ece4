"""One live table: its queue, its timer and its sockets. It commits, and only then tells."""

import asyncio
import logging
import math
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import replace
from typing import Any, Protocol, TypeVar

from trio_game.server import metrics
from trio_game.server.audience import Audience
from trio_game.server.client import Client
from trio_game.server.codes import Codes
from trio_game.server.settings import Settings
from trio_game.server.thinking import Bots
from trio_game.storage.store import Store, StoreError
from trio_game.storage.writes import Write
from trio_game.tables.changes import Finished, Moved
from trio_game.tables.errors import Refused
from trio_game.tables.saving import restore, save
from trio_game.tables.table import Question, Table

T = TypeVar("T")
log = logging.getLogger("trio")

_RETRY_SECONDS = 1.0
_COUNTERS = {Moved: metrics.MOVES, Finished: metrics.GAMES}


class Services(Protocol):
    settings: Settings
    store: Store
    bots: Bots
    codes: Codes
    address: str | None


class Room:
    def __init__(self, table: Table, hall: Services) -> None:
        self.table, self.hall = table, hall
        self.audience = Audience()
        # Commands take turns here, first come first served, from the check to the broadcast.
        self._queue = asyncio.Lock()
        self._timer: asyncio.TimerHandle | None = None
        self._due = math.inf
        self._not_before = 0.0
        self._tasks: set[asyncio.Task[None]] = set()
        self._thinking: dict[str, str] = {}
        self._closed = False
        self._mark_stored(save(table))

    async def run(self, command: Callable[[Table, float], T]) -> T:
        """Carry out a command. If it raises `Refused`, nothing has changed."""
        async with self._queue:
            if self._closed:
                raise Refused("not_saved")
            table = self.table
            try:
                result = command(table, time.monotonic())
                if table.changes or table.edited:
                    await self._commit()
            except Refused:
                raise
            except StoreError:
                metrics.FAILED_WRITES.inc()
                self._undo()
                raise Refused("not_saved") from None
            except Exception:
                log.exception("A command failed at a table, and was undone")
                self._undo()
                raise Refused("server_error") from None
            self._follow_up()
            return result

    async def enter(self, client: Client) -> None:
        def connect(table: Table, now: float) -> None:
            self.audience.admit(client, table, self.hall.settings.limits)
            table.connect(client.viewer, now)

        await self.run(connect)

    async def leave(self, client: Client) -> None:
        self.audience.clients.remove(client)
        if not self._closed:
            await self.run(lambda table, now: table.disconnect(client.viewer, now))

    async def sync(self, client: Client) -> None:
        def redraw(table: Table, _: float) -> None:
            client.last_screen, table.redraw = None, True

        await self.run(redraw)

    async def close(self) -> None:
        """Let a write under way finish, then cancel and await whatever holds on to this room."""
        async with self._queue:
            self._closed = True
            # Whose turn it is and who has gone are not worth a write each, but should outlast this.
            if (state := save(self.table)) != self._state:
                with suppress(StoreError):
                    await self.hall.store.write(Write(self.table.id, [], state))
        if self._timer:
            self._timer.cancel()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _commit(self) -> None:
        table, state = self.table, None
        if table.edited:
            self.hall.codes.give(table)
            state = save(table)
        changes, table.changes, table.edited = table.changes, [], False
        await self.hall.store.write(Write(table.id, changes, state))
        for change in changes:
            if counter := _COUNTERS.get(type(change)):
                counter.inc()
        if table.code and not table.seating.people:
            self.hall.codes.tables.pop(table.code, None)
        self._mark_stored(state or self._state)

    def _mark_stored(self, state: dict[str, Any]) -> None:
        self._state = state
        self._play = play = self.table.play
        self._moves = play.moves if play else 0
        self._show = play.show if play else None

    def _undo(self) -> None:
        """Go back to what is stored, which is also the last that anyone was told."""
        now, record = time.monotonic(), None
        if self._play:
            record = self._play.game.record()
            record = replace(record, moves=record.moves[: self._moves])
        self.table = table = restore(self.table.id, self._state, record, self.table.presence, now)
        if table.play:
            table.play.show = self._show
        self._mark_stored(self._state)
        self._not_before = now + _RETRY_SECONDS
        table.redraw = table.reseated = True
        self._follow_up()

    def _follow_up(self) -> None:
        table, bots = self.table, self.hall.bots
        if table.redraw:
            for question in table.questions():
                if move := bots.at_once(question):
                    table.answer(question.prompt, move)
                elif question.prompt not in self._thinking:
                    self._thinking[question.prompt] = question.level
                    self.spawn(self._think(question))
            warming = any(map(bots.warming, self._thinking.values()))
            self.audience.tell(table, self.hall.address, warming=warming)
        due = max(table.due(), self._not_before)
        if due != self._due:
            if self._timer:
                self._timer.cancel()
            self._due, self._timer = due, None
            if due != math.inf:
                delay = max(0.0, due - time.monotonic())
                self._timer = asyncio.get_running_loop().call_later(delay, self._wake)

    def _wake(self) -> None:
        self._due, self._timer = math.inf, None
        self.spawn(self._quietly(lambda table, now: table.tick(now)))

    async def _think(self, question: Question) -> None:
        move = await self.hall.bots.think(question)

        def answer(table: Table, _: float) -> None:
            del self._thinking[question.prompt]
            table.answer(question.prompt, move)

        await self._quietly(answer)

    async def _quietly(self, command: Callable[[Table, float], None]) -> None:
        try:
            await self.run(command)
        except Refused:
            # Undone and logged already; the timer tries again.
            return
