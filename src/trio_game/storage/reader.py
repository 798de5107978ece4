"""A connection that only reads, so that no read waits for a write or holds one up."""

from collections.abc import Callable
from typing import TypeVar

import sqlalchemy as sa

from trio_game.storage.channel import Channel, failure
from trio_game.storage.database import Database

T = TypeVar("T")


class Reader:
    def __init__(self, database: Database, name: str) -> None:
        self._database = database
        self._connection: sa.Connection | None = None
        self._channel = Channel(name, lambda: self._connection)

    async def read(self, query: Callable[[sa.Connection], T]) -> T:
        return await self._channel.call(lambda: self._read(query))

    async def close(self) -> None:
        await self._channel.call(self._disconnect)
        self._channel.close()

    def _read(self, query: Callable[[sa.Connection], T]) -> T:
        # PostgreSQL may have been restarted since the last read.
        stale = self._connection is not None
        try:
            self._connection = db = self._connection or self._database.connect_to_read()
            with db.begin():
                if self._database.file:
                    # Or Python's driver would give each statement a snapshot of its own.
                    db.exec_driver_sql("BEGIN")
                return query(db)
        except Exception as error:
            self._disconnect()
            if stale and isinstance(error, sa.exc.DBAPIError) and error.connection_invalidated:
                return self._read(query)
            raise failure(error) from error

    def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            connection.close()
