"""One live table: its queue, its timer and its bots. It commits, and only then tells."""

import asyncio
import logging
import math
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Protocol, TypeVar

from trio_game.service.audience import Audience, Client
from trio_game.service.bots import Bots
from trio_game.service.codes import Codes
from trio_game.service.host import Clock
from trio_game.service.listing import Listing
from trio_game.service.store import Store, StoreError, Write
from trio_game.tables import display
from trio_game.tables.clock import TurnClock
from trio_game.tables.effects import (
    Change,
    Cued,
    Dealt,
    Effects,
    Reacted,
    SaveTable,
    Scored,
    Told,
    TurnedOut,
)
from trio_game.tables.errors import Refused
from trio_game.tables.saving import restore, save
from trio_game.tables.shapes import Cue
from trio_game.tables.table import Question, Table

T = TypeVar("T")
# Handed the table and the time. One that changes nothing worth storing may return nothing.
Command = Callable[[Table, float], Effects | None]

log = logging.getLogger("trio")

_RETRY_SECONDS = 1.0


class Shared(Protocol):
    """What all the rooms of a hall have in common."""

    store: Store
    clock: Clock
    bots: Bots
    codes: Codes
    listing: Listing
    on_scored: Callable[[str], None]
    address: str | None


def _tell(clients: list[Client], effects: Effects) -> None:
    for effect in effects:
        match effect:
            case Reacted(seat, emote):
                for client in clients:
                    client.send({"type": "reaction", "seat": seat, "emote": emote})
            case Told(code, params):
                for client in clients:
                    client.send({"type": "news", "code": code, "params": params})
            case TurnedOut(code):
                for client in clients:
                    client.refuse(Refused(code))


class Room:
    def __init__(self, table: Table, hall: Shared) -> None:
        self.table, self.hall = table, hall
        self.audience = Audience()
        # Commands take turns here, first come first served, from the check to the broadcast.
        self._queue = asyncio.Lock()
        self._timer: asyncio.Handle | None = None
        self._due = math.inf
        self._not_before = 0.0
        self._tasks: set[asyncio.Task[None]] = set()
        self._thinking: set[str] = set()
        self._closed = False
        self._mark_stored(save(table))

    async def run(self, command: Command) -> None:
        """Carry out a command. If it raises `Refused`, nothing has changed."""
        async with self._queue:
            if self._closed:
                raise Refused("not_saved")
            clock = self.table.play.clock if self.table.play else TurnClock()
            asked = dict(self.table.presence.asked)
            try:
                effects = command(self.table, self.hall.clock.now()) or []
                await self._commit(effects)
            except Refused:
                raise
            except StoreError:
                self._undo(clock, asked)
                raise Refused("not_saved") from None
            except Exception:
                log.exception("A command failed at a table, and was undone")
                self._undo(clock, asked)
                raise Refused("server_error") from None
            _tell(self.audience.clients, effects)
            self._follow_up([effect.cue for effect in effects if isinstance(effect, Cued)])

    async def run_quietly(self, command: Command) -> None:
        """For a command that nobody awaits: a failure is logged, and the timer tries again."""
        with suppress(Refused):
            await self.run(command)

    async def run_on_waits(self, command: Command) -> None:
        """For a command that can change only who is waited for, and how long. It seldom does, and
        then no screen needs drawing."""
        async with self._queue:
            before = display.waits(self.table)
            command(self.table, self.hall.clock.now())
            if display.waits(self.table) == before:
                self._set_timer()
            else:
                self._follow_up([])

    async def read(self, look: Callable[[Table, float], T]) -> T:
        """Look at the table as it is stored, and not in the middle of a write."""
        async with self._queue:
            return look(self.table, self.hall.clock.now())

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

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _commit(self, effects: Effects) -> None:
        table, state = self.table, None
        changes = [effect for effect in effects if isinstance(effect, Change)]
        if SaveTable() in effects:
            if any(isinstance(change, Dealt) for change in changes):
                table.began = self.hall.clock.unix_time()
            self.hall.codes.give(table)
            state = save(table)
        if changes or state:
            await self.hall.store.write(Write(table.id, changes, state, before=self._state))
            if table.code and not table.seating.people:
                self.hall.codes.tables.pop(table.code, None)
            self._mark_stored(state or self._state)
        for change in changes:
            if isinstance(change, Scored):
                self.hall.on_scored(change.night)

    def _mark_stored(self, state: dict[str, Any]) -> None:
        self._state = state
        self._play = play = self.table.play
        self._moves = play.moves if play else 0
        self._show = play.show if play else None

    def _undo(self, clock: TurnClock, asked: dict[str, str]) -> None:
        """Go back to what is stored, which is also the last that anyone was told."""
        now, record = self.hall.clock.now(), None
        if self._play:
            record = self._play.game.record()
            record = replace(record, moves=record.moves[: self._moves])
        self.table = table = restore(self.table.id, self._state, record, self.table.presence, now)
        table.presence.asked = asked
        if table.play:
            table.play.show, table.play.clock = self._show, clock
            table.keep_time(now)
        self._mark_stored(self._state)
        self._not_before = now + _RETRY_SECONDS
        self._follow_up([])

    def _follow_up(self, cue: Sequence[Cue]) -> None:
        """Set the bots thinking, send the screens, and set the timer."""
        table, hall = self.table, self.hall
        for question in table.questions():
            if answer := hall.bots.at_once(question):
                table.answer(question.prompt, answer)
            elif question.prompt not in self._thinking:
                self._thinking.add(question.prompt)
                self.spawn(self._think(question))
        self.audience.tell(table, hall.clock.now(), cue, address=hall.address)
        hall.listing.update(table)
        self._set_timer()

    def _set_timer(self) -> None:
        due = max(self.table.due(), self._not_before)
        if due != self._due:
            if self._timer:
                self._timer.cancel()
            self._due = due
            self._timer = None if due == math.inf else self.hall.clock.call_at(due, self._wake)

    def _wake(self) -> None:
        self._due, self._timer = math.inf, None
        self.spawn(self.run_quietly(Table.tick))

    async def _think(self, question: Question) -> None:
        found = await self.hall.bots.think(self.table.id, question)

        def answer(table: Table, _: float) -> None:
            self._thinking.remove(question.prompt)
            table.answer(question.prompt, found)

        await self.run_quietly(answer)
