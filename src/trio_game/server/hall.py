"""Every table of one server. A table is in memory only while someone has it open."""

import asyncio
import json
import logging
import re
import secrets
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from typing import Any

from trio_game.rules import TrioError
from trio_game.server.allowance import Allowances
from trio_game.server.client import Client
from trio_game.server.codes import Codes
from trio_game.server.room import Room
from trio_game.server.settings import Settings
from trio_game.server.thinking import Bots
from trio_game.server.worker import Worker
from trio_game.storage import queries
from trio_game.storage.store import Store
from trio_game.storage.writes import Write
from trio_game.tables import display
from trio_game.tables.errors import Refused
from trio_game.tables.options import Options
from trio_game.tables.presence import Presence
from trio_game.tables.saving import phase_of, restore, save
from trio_game.tables.seating import Seating
from trio_game.tables.table import Table

log = logging.getLogger("trio")


@dataclass(slots=True)
class _Door:
    """Makes sure that a table is never in memory twice, even while it loads or closes."""

    visitors: int = 0
    room: Room | None = None
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


def is_id(text: str) -> bool:
    return re.fullmatch(r"[A-Za-z0-9_-]{1,32}", text) is not None


class Hall:
    def __init__(self, settings: Settings, store: Store, build: str) -> None:
        self.settings, self.store, self.build = settings, store, build
        # Where guests can reach this server, if anywhere.
        self.address = settings.public_url
        # Whether this server holds the database.
        self.ready = False
        self.bots = Bots(settings.bots)
        # Reviews and puzzles have a process of their own, so that no bot waits behind one.
        self.study = Worker(backlog=20)
        self.codes = Codes()
        self.clients: set[Client] = set()
        self.sockets_by_address: Counter[str] = Counter()
        limits = settings.limits
        self.guesses = Allowances(limits.guesses_per_hour / 3600, limits.guesses_per_hour)
        self.openings = Allowances(limits.new_tables_per_minute / 60, limits.new_tables_per_minute)
        self.requests = Allowances(limits.requests_per_second, 5 * limits.requests_per_second)
        self.doors: dict[str, _Door] = {}

    @asynccontextmanager
    async def visit(self, id: str) -> AsyncIterator[Room]:
        door = self.doors.setdefault(id, _Door())
        door.visitors += 1
        try:
            async with door.lock:
                room = door.room = door.room or Room(await self._load(id), self)
            yield room
        finally:
            door.visitors -= 1
            if not door.visitors:
                async with door.lock:
                    if door.room and not door.visitors:
                        await door.room.close()
                        door.room = None
                if not door.visitors and self.doors.get(id) is door:
                    del self.doors[id]

    async def open_table(
        self,
        player: str,
        address: str,
        seating: Seating,
        options: Options,
        prepare: Callable[[Table, float], None],
    ) -> str:
        """Make a table, let `prepare` seat people and deal, and store it."""
        limits = self.settings.limits
        table = Table(secrets.token_urlsafe(9), seating, options, Presence(self.settings.grace))
        prepare(table, time.monotonic())
        if not self.openings[address].take():
            raise Refused("too_fast")
        total, own = await self.store.run(queries.count_unfinished, player)
        if total >= limits.tables or own >= limits.tables_per_player:
            raise Refused("too_many_tables", yours=own >= limits.tables_per_player)
        self.codes.give(table)
        await self.store.write(Write(table.id, table.changes, save(table), new=True))
        return table.id

    def summary(self, id: str, stored: str, player: str) -> dict[str, Any]:
        """A table as the front page lists it, without the cost of replaying its game."""
        with _reading(id):
            state, door = json.loads(stored), self.doors.get(id)
            if door and door.room:
                table, to_move = door.room.table, list(door.room.table.prompts())
            else:
                table = restore(id, state | {"play": None}, None, Presence(0), 0)
                to_move = state["to_move"]
            return {
                "id": id,
                "rules": table.seating.rules.to_dict(),
                "phase": phase_of(state),
                "seats": display.seats_part(table),
                "your_turn": any(seat in to_move for seat in table.seating.seats_of(player)),
            }

    async def _load(self, id: str) -> Table:
        stored = await self.store.run(queries.table, id) if is_id(id) else None
        if stored is None:
            raise Refused("no_such_table")
        with _reading(id):
            state, record = stored.read()
            table = restore(id, state, record, Presence(self.settings.grace), time.monotonic())
            table.presence.gone.update(state["gone"])
            _check_drawable(table)
        return table


@contextmanager
def _reading(id: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        # A rules error may cite an offer, and the host who reads this log may be playing.
        cause = error.code if isinstance(error, TrioError) else type(error).__name__
        log.error("Table %s is damaged (%s), and is left as it is", id, cause)
        raise Refused("table_damaged") from None


def _check_drawable(table: Table) -> None:
    """Have any damage show now, and not in the middle of a broadcast."""
    display.table_part(table, None)
    display.game_part(table)
    for player in table.seating.people:
        display.you_part(table, player, table.prompts())
