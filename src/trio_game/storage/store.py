"""The database from the event loop. All the writes that are waiting share one commit."""

import asyncio
import time
from collections.abc import Callable, Collection, Coroutine
from typing import Any, Concatenate, Literal, ParamSpec, TypeVar

import sqlalchemy as sa

from trio_game.service.store import StoredTable, StoreError, Write
from trio_game.storage import (
    devices,
    erasing,
    gatherings,
    history,
    merging,
    operating,
    queries,
    ratings,
)
from trio_game.storage.channel import Channel, failure
from trio_game.storage.database import Database
from trio_game.storage.reader import Reader
from trio_game.storage.writes import apply

P = ParamSpec("P")
T = TypeVar("T")

# A commit costs far more than a row. When several tables write, they are this far apart.
_GATHER_SECONDS = 0.01
# A migration runs in this time too.
_ACQUIRE_SECONDS = 600.0
# A full disk may take a small write and refuse the next, so a failure counts for this long.
_FAILURE_SECONDS = 5.0


def _query(
    query: Callable[Concatenate[sa.Connection, P], T],
    kind: Literal["read", "long read", "write"] = "read",
) -> Callable[Concatenate["SqlStore", P], Coroutine[Any, Any, T]]:
    """A function of the connection as a method, which runs it in a transaction of its own."""

    async def run(store: "SqlStore", /, *args: P.args, **kwargs: P.kwargs) -> T:
        way = store._change if kind == "write" else store._readers[kind].read
        return await way(lambda db: query(db, *args, **kwargs))

    return run


class SqlStore:
    name_of = _query(queries.name_of)
    unfinished_tables = _query(queries.unfinished_tables)
    finished_tables = _query(queries.finished_tables)
    count_unfinished = _query(queries.count_unfinished)
    add_games = _query(history.add_games, "write")
    game = _query(history.game)
    games = _query(history.read, "long read")
    count = _query(history.count)
    ids_of = _query(history.ids_of, "long read")
    against_bots = _query(history.against_bots)
    games_of = _query(history.games_of)
    own_games = _query(erasing.own_games, "long read")
    tables_with = _query(erasing.tables_with, "long read")
    scores_of = _query(devices.scores_of)
    change_scores = _query(devices.change_scores, "write")
    device = _query(devices.device)
    devices_of = _query(devices.devices_of)
    see_device = _query(devices.see_device, "write")
    move_device = _query(devices.move_device, "write")
    sign_out = _query(devices.sign_out, "write")
    erase_access = _query(devices.erase_access, "write")
    key_made = _query(devices.key_made)
    key_owner = _query(devices.key_owner)
    replace_key = _query(devices.replace_key, "write")
    rating_changes = _query(ratings.changes_of)
    tries = _query(ratings.tries)
    leaders = _query(ratings.leaders, "long read")
    listed_as = _query(ratings.listed_as)
    set_listed = _query(ratings.set_listed, "write")
    gathering = _query(gatherings.one)
    gathering_by_code = _query(gatherings.by_code)
    gatherings_of = _query(gatherings.of)
    idle_gatherings = _query(gatherings.idle, "long read")
    keep_gathering = _query(gatherings.keep, "write")
    drop_gathering = _query(gatherings.drop, "write")
    night_scores = _query(gatherings.night_scores)
    latest_tables = _query(operating.latest_tables, "long read")
    find_players = _query(operating.find_players, "long read")
    players_starting = _query(operating.players_starting, "long read")
    set_barred = _query(operating.set_barred, "write")
    games_before = _query(operating.games_before, "long read")
    # For the server's upkeep.
    barred_players = _query(operating.barred_players, "long read")
    idle_games = _query(queries.idle_games, "long read")
    codes = _query(queries.codes, "long read")
    mark_running = _query(queries.mark_running, "write")
    touch = _query(queries.touch, "write")

    def __init__(self, database: Database, on_commit: Callable[[float], None]) -> None:
        """`on_commit` is told how many seconds each took."""
        self.database, self._on_commit = database, on_commit
        self._writer = Channel("write", lambda: database.connection)
        self._readers = {name: Reader(database, name) for name in ("read", "long read")}
        self._waiting: list[tuple[Write, asyncio.Future[None]]] = []
        self._flusher: asyncio.Task[None] | None = None
        self._expiring = asyncio.Lock()
        self._failing_until = 0.0

    async def held(self) -> bool:
        return await self._writer.call(self.database.held)

    async def acquire(self) -> bool:
        """Let go of the database, and try to take it anew."""
        await self._writer.call(self.database.release)
        return await self._writer.call(self.database.acquire, _ACQUIRE_SECONDS)

    async def write(self, write: Write) -> None:
        """Done once it is on disk. Raises `StoreError` if it is not."""
        done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.append((write, done))
        if self._flusher is None:
            self._flusher = asyncio.create_task(self._flush())
        await done

    async def can_save(self) -> bool:
        """Whether a move could be saved now, found by a trial."""
        try:
            await self._change(queries.try_a_move)
        except StoreError:
            return False
        return time.monotonic() >= self._failing_until

    async def table(self, id: str) -> StoredTable | None:
        # Expiry spares the tables in use, but may have passed that check for this one.
        async with self._expiring:
            pass
        return await self._readers["read"].read(lambda db: queries.table(db, id))

    async def expire(self, before: float, in_use: Collection[str]) -> list[str]:
        async with self._expiring:
            return await self._change(lambda db: queries.expire(db, before, in_use))

    async def erase(self, player: str) -> tuple[int, int]:
        deleted = nameless = 0
        while some := await self._change(lambda db: erasing.erase_some(db, player)):
            deleted, nameless = deleted + some[0], nameless + some[1]
        return deleted, nameless

    async def drop_games(self, player: str, ids: list[str]) -> None:
        await self._in_batches(ids, lambda db, some: erasing.erase_games(db, player, some))

    async def prune(self, ids: list[str]) -> None:
        await self._in_batches(ids, operating.delete_games)

    async def rename(self, player: str, was: str, name: str) -> int:
        def in_games(db: sa.Connection, some: list[str]) -> int:
            return operating.rename_in(db, player, was, name, some)

        latest = await self._change(lambda db: operating.rename(db, player, was, name))
        return latest + sum(await self._in_batches(await self.ids_of(player), in_games))

    async def merge(self, old: str, new: str) -> None:
        while await self._change(lambda db: merging.merge_some(db, old, new)):
            pass

    async def close(self) -> None:
        if self._flusher:
            await self._flusher
        await asyncio.gather(*(reader.close() for reader in self._readers.values()))
        await self._writer.call(self.database.release)
        self._writer.close()

    async def _change(self, query: Callable[[sa.Connection], T]) -> T:
        return await self._writer.call(lambda: self._transact(query))

    async def _in_batches(
        self, ids: list[str], query: Callable[[sa.Connection, list[str]], T]
    ) -> list[T]:
        change, starts = _query(query, "write"), range(0, len(ids), history.BATCH)
        return [await change(self, ids[start : start + history.BATCH]) for start in starts]

    async def _flush(self) -> None:
        def commit() -> list[StoreError | None]:
            return self._commit([write for write, _ in batch])

        while self._waiting:
            batch, self._waiting, began = self._waiting, [], time.monotonic()
            try:
                errors = await self._writer.call(commit)
            except StoreError as error:
                errors = [StoreError(str(error)) for _ in batch]
            self._on_commit(time.monotonic() - began)
            for (_, done), outcome in zip(batch, errors, strict=True):
                if done.cancelled():
                    continue
                if outcome:
                    done.set_exception(outcome)
                else:
                    done.set_result(None)
            if self._waiting or len(batch) > 1:
                await asyncio.sleep(began + _GATHER_SECONDS - time.monotonic())
        self._flusher = None

    def _commit(self, writes: list[Write]) -> list[StoreError | None]:
        try:
            self._transact(lambda db: apply(db, writes))
        except StoreError as error:
            # A locked, full or lost database fails them all; anything else may be one table's.
            if isinstance(error.__cause__, sa.exc.OperationalError):
                self._failing_until = time.monotonic() + _FAILURE_SECONDS
            elif len(writes) > 1:
                return [outcome for write in writes for outcome in self._commit([write])]
            return [StoreError(str(error)) for _ in writes]
        self._failing_until = 0.0
        return [None] * len(writes)

    def _transact(self, query: Callable[[sa.Connection], T]) -> T:
        connection = self.database.connection
        # SQLAlchemy would connect again by itself, without the lock.
        if connection is None or connection.invalidated:
            raise StoreError("this server does not hold the database")
        try:
            with connection.begin():
                return query(connection)
        except Exception as error:
            raise failure(error) from error
