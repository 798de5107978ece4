"""A store on IndexedDB. Each tab reads from its own copy of the rows, and writes through.

A table belongs to the tab that opened it last. Every write checks that in its own transaction, so
a tab that has lost a table cannot change it.
"""

import asyncio
import json
import secrets
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from trio_game.service.memory import MemoryStore, Row
from trio_game.service.store import StoredGame, StoredTable, StoreError, Write
from trio_game.tables.effects import Played
from trio_game.tables.saving import phase_of

# A finished table is only a way back to a result, and its game stays in the history.
_FINISHED_TABLES = 20


class BrowserStore(MemoryStore):
    def __init__(
        self, exchange: Callable[[str], Awaitable[str]], on_fault: Callable[[str], None]
    ) -> None:
        """`exchange` is that of `web/device/rows.js`. A fault is an error's code."""
        super().__init__()
        self._transact, self._on_fault = exchange, on_fault
        self._tab, self._revision = secrets.token_hex(8), 0
        self._turn = asyncio.Lock()

    def why_lost(self, table: str) -> str | None:
        """An error's code, unless the table is this tab's."""
        if table not in self._tables:
            return "no_such_table"
        return None if self._rows["tab"].get(table) == self._tab else "open_elsewhere"

    async def catch_up(self) -> None:
        """Learn what other tabs have written."""
        await self._keep([])

    async def table(self, id: str) -> StoredTable | None:
        await self.catch_up()
        if self.why_lost(id) == "open_elsewhere":
            await self._keep([Row("tab", id, self._tab)])
        return await super().table(id)

    async def write(self, write: Write) -> None:
        rows, held = [*self._rows_of(write)], Row("tab", write.table, self._tab)
        if write.new:
            over = [id for id, state in self._tables.items() if phase_of(state) == "over"]
            rows += [Row("table", id, None) for id in over[:-_FINISHED_TABLES]]
        rows += [Row("tab", row.id, None) for row in rows if row.kind == "table" and not row.value]
        await self._keep(rows, only_if=held if write.table and not write.new else None)

    async def _keep(self, rows: Sequence[Row], only_if: Row | None = None) -> None:
        async with self._turn:
            put, guard = [*map(_written, rows)], only_if and _written(only_if)
            asked = {"since": self._revision, "put": put, "only_if": guard}
            reply = json.loads(await self._transact(json.dumps(asked)))
            for row in reply["rows"]:
                self._remember([_read(row)])
                self._revision = row["revision"]
        if fault := reply["fault"]:
            self._on_fault(fault)
            raise StoreError(fault)


def _written(row: Row) -> dict[str, Any]:
    if isinstance(game := row.value, StoredGame):
        row = row._replace(value=game._asdict() | {"seats": [s._asdict() for s in game.seats]})
    return row._asdict()


def _read(row: dict[str, Any]) -> Row:
    kind, value = row["kind"], row["value"]
    if kind == "game" and value:
        value = StoredGame(**value)._replace(seats=tuple(Played(**s) for s in value["seats"]))
    return Row(kind, row["id"], value)
