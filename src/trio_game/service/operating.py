"""What a server's operator may do. Only `trio admin` asks, so the replies are not public."""

import json
from collections.abc import Iterator
from typing import NamedTuple, Protocol

from trio_game.rules import Rules, TrioError
from trio_game.rules.errors import quoted
from trio_game.service.audience import Client
from trio_game.service.club.house import Clubhouse
from trio_game.service.codes import digits
from trio_game.service.hall import Hall
from trio_game.tables.commands import operating
from trio_game.tables.effects import Effects
from trio_game.tables.errors import Refused
from trio_game.tables.saving import phase_of
from trio_game.tables.seating import NAME_LENGTH, clean_name
from trio_game.tables.table import Table

# As much of a player's id as is shown, and has to be typed.
_SHORT = 8
_DAY = 86_400


class ListedPlayer(NamedTuple):
    id: str
    name: str | None
    games: int


class OperatorStore(Protocol):
    """Any call may raise `StoreError`."""

    async def latest_tables(self, limit: int, /) -> list[tuple[str, str, float]]:
        """The id and state of each, and when it was last used."""

    async def find_players(self, text: str, limit: int, /) -> list[ListedPlayer]:
        """Those whose name holds the text, in any case, or whose id starts with it."""

    async def players_starting(self, prefix: str, /) -> list[str]: ...
    async def rename(self, player: str, was: str, name: str, /) -> int:
        """Returns in how many places the player had that name."""

    async def set_barred(self, player: str, barred: bool, /) -> None: ...

    async def games_before(self, finished: float, /) -> list[str]:
        """Those that no table still shows."""

    async def prune(self, ids: list[str], /) -> None: ...


class Operator:
    def __init__(self, hall: Hall, store: OperatorStore, club: Clubhouse) -> None:
        self._hall, self._store, self._club = hall, store, club

    async def tables(self, limit: int) -> list[dict[str, object]]:
        hall, rows = self._hall, []
        for id, state, touched in await self._store.latest_tables(limit):
            room = hall.doors[id].room if id in hall.doors else None
            idle = 0 if room else max(0, hall.clock.unix_time() - touched)
            pages = len(room.audience.clients) if room else 0
            rows.append({"table": id, **_described(state), "pages": pages, "idle": _span(idle)})
        return rows

    async def close(self, table: str) -> None:
        """By its id or its code."""
        try:
            async with self._hall.visit(self._hall.codes.tables.get(digits(table), table)) as room:
                await room.run(operating.close)
        except Refused as error:
            if error.code == "no_such_table":
                raise _error(error.code, f"there is no table {quoted(table)}") from None
            raise

    async def players(self, text: str, limit: int) -> list[dict[str, object]]:
        return [
            {"player": id[:_SHORT], "name": name, "games": games, "barred": id in self._hall.barred}
            for id, name, games in await self._store.find_players(text, limit)
        ]

    async def rename(self, typed: str, was: str, name: str) -> str:
        """Only where the name was that one, since other people may have shared the device."""
        player = await self._player(typed)
        was = was or await self._hall.store.name_of(player) or ""
        seated = False

        def at_table(table: Table, _: float) -> Effects:
            nonlocal seated
            seated |= any((s.player, s.name) == (player, was) for s in table.seating.seats)
            return operating.rename(table, player, was, name)

        try:
            name = clean_name(name)
        except Refused:
            raise _error("bad_name", f"a name has 1 to {NAME_LENGTH} characters") from None
        await self._hall.at_tables_of(player, at_table)
        listed = await self._club.rename(player, was, name)
        if not await self._store.rename(player, was, name) and not (seated or listed):
            raise _error("no_such_player", f"they are nowhere called {quoted(was)}: check --was")
        return f"{was} is now called {name}."

    async def bar(self, typed: str) -> None:
        hall, player = self._hall, await self._player(typed)
        await self._store.set_barred(player, True)
        hall.barred.add(player)
        self._club.redraw()
        for client in self._clients():
            if client.player == player:
                client.refuse(Refused("barred"))
        await hall.at_tables_of(player, lambda table, now: operating.unseat(table, player, now))

    async def unbar(self, typed: str) -> None:
        player = await self._player(typed)
        if player not in self._hall.barred:
            raise _error("no_such_player", "that player is not barred")
        await self._store.set_barred(player, False)
        self._hall.barred.discard(player)
        self._club.redraw()

    def announce(self, minutes: int) -> int:
        """Returns how many pages were told. Those that open a table later are told then."""
        hall, clients = self._hall, [*self._clients()]
        if not minutes and hall.restarts <= hall.clock.now():
            raise _error("bad_message", "no restart is due, so none can be called off")
        hall.restarts = hall.clock.now() + 60 * minutes
        for client in clients:
            if minutes:
                hall.warn_of_restart(client)
            else:
                client.send({"type": "news", "code": "no_restart", "params": {}})
        return len(clients)

    async def prune(self, days: int, *, for_real: bool) -> int:
        ids = await self._store.games_before(self._hall.clock.unix_time() - days * _DAY)
        if for_real:
            await self._store.prune(ids)
        return len(ids)

    async def _player(self, typed: str) -> str:
        whole = len(typed) >= _SHORT
        found = await self._store.players_starting(typed.lower()) if whole else []
        if len(found) != 1:
            many = "several players have" if found else "no player has"
            message = f"{many} the id {quoted(typed)}: `trio admin players NAME` gives ids"
            raise _error("no_such_player", message)
        return found[0]

    def _clients(self) -> Iterator[Client]:
        yield from self._club.clients()
        for door in self._hall.doors.values():
            yield from door.room.audience.clients if door.room else ()


def _error(code: str, detail: str) -> TrioError:
    return TrioError(code, detail, detail=detail)


def _described(stored: str) -> dict[str, object]:
    try:
        state = json.loads(stored)
        seats = [seat for seat in state["seats"] if seat["player"]]
        people = (f"{seat['name'] or '?'} ({seat['player'][:_SHORT]})" for seat in seats)
        return {
            "code": state["code"],
            "state": phase_of(state),
            "game": str(Rules(**state["rules"])),
            "people": ", ".join(people),
        }
    except (ValueError, LookupError, TypeError):
        return {"code": None, "state": "damaged", "game": None, "people": None}


def _span(seconds: float) -> str:
    for unit, size in (("d", _DAY), ("h", 3600)):
        if seconds >= size:
            return f"{seconds // size:.0f} {unit}"
    return f"{seconds // 60:.0f} min"
