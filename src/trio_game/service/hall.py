"""Every table of one host. A table is in memory only while someone has it open."""

import asyncio
import json
import logging
import math
import re
import secrets
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field

from trio_game.rules import TrioError
from trio_game.rules.record import MAX_MOVES
from trio_game.service.audience import Client
from trio_game.service.bots import Bots
from trio_game.service.codes import Codes
from trio_game.service.host import Clock, Thinker
from trio_game.service.listing import Listing
from trio_game.service.locks import Locks
from trio_game.service.replies.play import OpenTable
from trio_game.service.room import Command, Room
from trio_game.service.store import Store, Write
from trio_game.tables import display
from trio_game.tables.effects import Change, Effect
from trio_game.tables.errors import Refused
from trio_game.tables.options import Options
from trio_game.tables.presence import Presence
from trio_game.tables.saving import game_of, phase_of, restore, save
from trio_game.tables.screens import rules_screen
from trio_game.tables.seating import Seating
from trio_game.tables.table import Table

log = logging.getLogger("trio")


@dataclass(frozen=True, slots=True)
class TableLimits:
    sockets_per_player: int = 8
    spectators: int = 50
    tables: int = 20_000
    tables_per_player: int = 50
    tables_per_address: int = 2000
    moves_per_game: int = MAX_MOVES


@dataclass(slots=True)
class _Door:
    """Makes sure that a table is never in memory twice, even while it loads or closes."""

    visitors: int = 0
    room: Room | None = None
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


def new_id() -> str:
    return secrets.token_urlsafe(9)


def is_id(text: str) -> bool:
    return re.fullmatch(r"[A-Za-z0-9_-]{1,32}", text) is not None


@dataclass(eq=False)
class Hall:
    store: Store
    clock: Clock = field(default_factory=Clock)
    thinker: Thinker = field(default_factory=Thinker)
    # Seconds that play waits for a dropped player.
    grace: float = 60.0
    limits: TableLimits = field(default_factory=TableLimits)
    # Passed on to clients: the version of their files, and whether and where guests can join.
    build: str = ""
    guests: bool = True
    address: str | None = None
    # Whether the front page leads to the club.
    club: bool = False

    def __post_init__(self) -> None:
        self.bots, self.codes = Bots(self.thinker), Codes(self.clock.now)
        self.doors: dict[str, _Door] = {}
        # By player, held from a check of what they may be dealt until that is stored.
        self.dealing = Locks()
        self.listing = Listing()
        # Told a club night's id, once one of its tables has stored a result.
        self.on_scored: Callable[[str], None] = lambda night: None
        # The operator's doing: the players who are kept out, and when the server is to restart.
        self.barred: set[str] = set()
        self.restarts = -math.inf

    def check_welcome(self, player: str | None) -> None:
        if player in self.barred:
            raise Refused("barred")

    def warn_of_restart(self, client: Client) -> None:
        if (left := self.restarts - self.clock.now()) > 0:
            client.send(
                {"type": "news", "code": "restart", "params": {"minutes": math.ceil(left / 60)}}
            )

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
                        self.thinker.table_closed(id)
                if not door.visitors and self.doors.get(id) is door:
                    del self.doors[id]

    async def at_tables_of(self, player: str, command: Command) -> None:
        """Run it wherever the player sits, or a game of theirs is still shown."""
        for id in await self.store.tables_with(player):
            await self.at_table(id, command)

    async def at_table(self, id: str, command: Command) -> bool:
        """Run it, unless the table is gone or damaged. Returns whether it ran."""
        try:
            async with self.visit(id) as room:
                await room.run(command)
        except Refused as error:
            if error.code not in ("no_such_table", "table_damaged"):
                raise
            return False
        return True

    async def open_table(
        self,
        seating: Seating,
        options: Options,
        prepare: Callable[[Table, float], Iterable[Effect]],
        opener: str | None = None,
        *,
        id: str | None = None,
    ) -> str:
        """Make a table for the seating's host, let `prepare` seat people and deal, and store it."""
        self.check_welcome(seating.host)
        limits = self.limits
        table = Table(id or new_id(), seating, options, Presence(self.grace))
        changes = [e for e in prepare(table, self.clock.now()) if isinstance(e, Change)]
        total, own, nearby = await self.store.count_unfinished(seating.host or "", opener)
        # Where the server does the seating, one person's tables must not hold up the others.
        yours = table.terms.hosted and own >= limits.tables_per_player
        address = nearby >= limits.tables_per_address
        if yours or address or total >= limits.tables:
            raise Refused("too_many_tables", yours=yours, address=address)
        self.codes.give(table)
        table.began = self.clock.unix_time()
        await self.store.write(Write(table.id, changes, save(table), new=True, opener=opener))
        return table.id

    def summary(self, id: str, stored: str, player: str) -> OpenTable:
        """A table as the front page lists it, without the cost of replaying its game."""
        with _reading(id):
            state, door = json.loads(stored), self.doors.get(id)
            if door and door.room:
                table = door.room.table
                state = save(table)
            else:
                table = restore(id, state | {"play": None}, None, Presence(0), 0)
            yours, phase = table.seating.seats_of(player), phase_of(state)
            occasion = (state["play"] or {}).get("occasion")
            return {
                "id": id,
                "rules": rules_screen(table.seating.rules),
                "phase": phase,
                "seats": display.seats_part(table, table.seating.seats),
                "your_turn": any(seat in state["to_move"] for seat in yours),
                "yours": yours,
                "game": game_of(state) if phase == "over" else None,
                "practice": bool(state["play"] and state["play"]["practice"]),
                "hosted": table.terms.hosted,
                "occasion": {"kind": occasion[0], "id": occasion[1]} if occasion else None,
                "began": table.began,
                "progress": state.get("progress"),
            }

    async def _load(self, id: str) -> Table:
        stored = await self.store.table(id) if is_id(id) else None
        if stored is None:
            raise Refused("no_such_table")
        with _reading(id):
            state, record = stored.read()
            table = restore(id, state, record, Presence(self.grace), self.clock.now())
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
        display.you_part(table, player)
