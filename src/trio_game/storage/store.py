"""The database from the event loop: one thread, and one commit for all that is waiting."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Concatenate, ParamSpec, TypeVar

import sqlalchemy as sa

from trio_game.service.store import StoreError, Write
from trio_game.storage import history, queries
from trio_game.storage.database import Database
from trio_game.storage.writes import apply

P = ParamSpec("P")
T = TypeVar("T")

log = logging.getLogger("trio")


def _query(
    query: Callable[Concatenate[sa.Connection, P], T],
) -> Callable[Concatenate["SqlStore", P], Coroutine[Any, Any, T]]:
    """A function of the connection as a method, which runs it in a transaction of its own."""

    async def run(store: "SqlStore", /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await store.call(lambda: store._transact(lambda db: query(db, *args, **kwargs)))

    return run


class SqlStore:
    table = _query(queries.table)
    name_of = _query(queries.name_of)
    unfinished_tables = _query(queries.unfinished_tables)
    finished_tables = _query(queries.finished_tables)
    count_unfinished = _query(queries.count_unfinished)
    add_games = _query(history.add_games)
    game = _query(history.game)
    count = _query(history.count)
    ids_of = _query(history.ids_of)
    against_bots = _query(history.against_bots)
    games_of = _query(history.games_of)
    own_games = _query(history.own_games)
    tables_with = _query(history.tables_with)
    erase = _query(history.erase)
    # For the server's upkeep.
    codes = _query(queries.codes)
    mark_running = _query(queries.mark_running)
    touch = _query(queries.touch)
    expire = _query(queries.expire)

    def __init__(self, database: Database, on_commit: Callable[[float], None]) -> None:
        """`on_commit` is told how many seconds each took."""
        self.database, self._on_commit = database, on_commit
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="store")
        self._waiting: list[tuple[Write, asyncio.Future[None]]] = []
        self._flusher: asyncio.Task[None] | None = None

    async def call(self, job: Callable[[], T]) -> T:
        """Run something on the database's own thread."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, job)

    async def write(self, write: Write) -> None:
        """Done once it is on disk. Raises `StoreError` if it is not."""
        done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.append((write, done))
        if self._flusher is None:
            self._flusher = asyncio.create_task(self._flush())
        await done

    async def close(self) -> None:
        if self._flusher:
            await self._flusher
        await self.call(self.database.release)
        self._thread.shutdown()

    async def _flush(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            loop, writes = asyncio.get_running_loop(), [write for write, _ in batch]
            began = loop.time()
            errors = await loop.run_in_executor(self._thread, self._commit, writes)
            self._on_commit(loop.time() - began)
            for (_, done), error in zip(batch, errors, strict=True):
                if done.cancelled():
                    continue
                if error:
                    done.set_exception(error)
                else:
                    done.set_result(None)
        self._flusher = None

    def _commit(self, writes: list[Write]) -> list[StoreError | None]:
        try:
            self._transact(lambda db: apply(db, writes))
        except StoreError as error:
            # A locked, full or lost database fails them all; anything else may be one table's.
            if len(writes) == 1 or isinstance(error.__cause__, sa.exc.OperationalError):
                return [StoreError(str(error)) for _ in writes]
            return [outcome for write in writes for outcome in self._commit([write])]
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
            # The driver's own words, without the statement, which may hold hidden cards.
            cause = repr(str(getattr(error, "orig", None) or error).partition("\n")[0])
            log.error("The database refused: %s", cause)
            raise StoreError(cause) from error
