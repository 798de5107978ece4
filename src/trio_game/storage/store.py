"""The database from the event loop: one thread, and one commit for all that is waiting."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Concatenate, ParamSpec, TypeVar

import sqlalchemy as sa

from trio_game.storage.database import Database
from trio_game.storage.writes import Write, apply

P = ParamSpec("P")
T = TypeVar("T")

log = logging.getLogger("trio")


class StoreError(Exception):
    """A read or a write did not go through."""


class Store:
    def __init__(self, database: Database, on_commit: Callable[[float], None]) -> None:
        """`on_commit` is told how many seconds each took."""
        self.database, self._on_commit = database, on_commit
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="store")
        self._waiting: list[tuple[Write, asyncio.Future[None]]] = []
        self._flusher: asyncio.Task[None] | None = None

    async def call(self, job: Callable[[], T]) -> T:
        """Run something on the database's own thread."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, job)

    async def run(
        self, query: Callable[Concatenate[sa.Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a function of the connection in a transaction of its own."""
        return await self.call(lambda: self._transact(lambda db: query(db, *args, **kwargs)))

    def write(self, write: Write) -> asyncio.Future[None]:
        """Done once it is on disk. Raises `StoreError` if it is not."""
        done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.append((write, done))
        if self._flusher is None:
            self._flusher = asyncio.create_task(self._flush())
        return done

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
