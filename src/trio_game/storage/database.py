"""Opening a database, and holding it against every other server."""

import time
from pathlib import Path

import filelock
import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.util import CommandError

from trio_game._extras import require
from trio_game.rules import TrioError
from trio_game.storage.queries import mark_running

_LOCK_KEY = 0x7472696F  # "trio"
# PostgreSQL drops a server that has been silent this long, which frees the lock for a standby.
_SILENCE = "10s"
# How long a write waits for another program's lock.
_LOCKED_SECONDS = 2


class DatabaseError(TrioError):
    """The database cannot be used at all. The message says why, and holds no password."""


class Database:
    """The one connection that writes, for one thread at a time.

    On PostgreSQL the lock belongs to this very connection, so a server that has lost the lock has
    nothing left to write with.
    """

    def __init__(self, url: str | None, folder: Path) -> None:
        self.url = _parse(url) if url else sa.URL.create("sqlite", database=str(folder / "trio.db"))
        self.file: Path | None = None
        self.connection: sa.Connection | None = None
        if self.url.get_backend_name() == "sqlite":
            self.file = Path(self.url.database or "").resolve()
            self.file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            self._file_lock = filelock.FileLock(f"{self.file}.lock", thread_local=False)
            arguments: dict[str, object] = {"check_same_thread": False, "timeout": _LOCKED_SECONDS}
        else:
            require("psycopg", "postgres")
            # Without an encoding, a database in SQL_ASCII would hand its text over as bytes.
            arguments = {
                "connect_timeout": 5,
                "tcp_user_timeout": 15_000,
                "client_encoding": "utf8",
            }
        self._engine = sa.create_engine(
            self.url, poolclass=sa.NullPool, connect_args=arguments, hide_parameters=True
        )

    def __str__(self) -> str:
        return str(self.file or self.url.set(query={}).render_as_string(hide_password=True))

    def acquire(self) -> bool:
        """Take the database and bring it up to date, unless another server has it."""
        try:
            if self._lock_file() if self.file else self._lock_postgres():
                self._migrate()
                return True
        except sa.exc.DBAPIError as error:
            self.release()
            cause = str(error.orig).strip().splitlines()[0]
            raise DatabaseError("bad_database", f"cannot open {self}: {cause}") from None
        except CommandError:
            self.release()
            raise DatabaseError(
                "newer_database", f"{self} was written by a newer trio-game: upgrade this one"
            ) from None
        self.release()
        return False

    def connect_to_read(self) -> sa.Connection:
        connection = self._engine.connect()
        if self.file:
            return connection
        return connection.execution_options(
            isolation_level="REPEATABLE READ", postgresql_readonly=True
        )

    def held(self) -> bool:
        """Whether this server still has the database."""
        connection = self.connection
        if connection is None or connection.invalidated:
            return False
        if self.file:
            return True
        try:
            with connection.begin():
                connection.exec_driver_sql("SELECT 1")
        except sa.exc.DBAPIError:
            return False
        return True

    def release(self) -> None:
        if self.connection:
            self.connection.close()
            self.connection = None
        if self.file:
            self._file_lock.release(force=True)

    def _lock_file(self) -> bool:
        assert self.file
        try:
            self._file_lock.acquire(blocking=False)
        except filelock.Timeout:
            return False
        # It holds the hidden cards of running games.
        self.file.touch(mode=0o600)
        self.connection = connection = self._engine.connect()
        # A commit writes a whole page for each game that moved, so small pages are quicker.
        connection.exec_driver_sql("PRAGMA page_size = 1024")
        connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        connection.exec_driver_sql("PRAGMA wal_autocheckpoint = 8000")
        connection.exec_driver_sql("PRAGMA synchronous = FULL")
        # On macOS, a plain fsync leaves the data in the drive's cache.
        connection.exec_driver_sql("PRAGMA fullfsync = ON")
        # The log grows while a long read or a backup runs, and would never shrink again.
        connection.exec_driver_sql(f"PRAGMA journal_size_limit = {16 << 20}")
        connection.commit()
        return True

    def _lock_postgres(self) -> bool:
        self.connection = connection = self._engine.connect()
        with connection.begin():
            connection.exec_driver_sql("SET synchronous_commit = on")
            if (connection.dialect.server_version_info or ()) >= (14,):
                connection.exec_driver_sql(f"SET idle_session_timeout = '{_SILENCE}'")
            connection.exec_driver_sql(f"SET idle_in_transaction_session_timeout = '{_SILENCE}'")
            return bool(connection.scalar(sa.select(sa.func.pg_try_advisory_lock(_LOCK_KEY))))

    def _migrate(self) -> None:
        assert self.connection
        config = Config(attributes={"connection": self.connection})
        scripts = str(Path(__file__).parent / "migrations").replace("%", "%%")
        config.set_main_option("script_location", scripts)
        with self.connection.begin():
            if self.file:
                # Python's driver would leave table changes outside the transaction.
                self.connection.exec_driver_sql("BEGIN")
            command.upgrade(config, "head")
            mark_running(self.connection, time.time())
            if not self.file:
                self.connection.exec_driver_sql(f"SET lock_timeout = '{_LOCKED_SECONDS}s'")


def _parse(text: str) -> sa.URL:
    try:
        url = sa.make_url(text)
    except (sa.exc.ArgumentError, ValueError):
        url = None
    if url and url.get_backend_name() in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+psycopg")
    if url and url.drivername == "sqlite" and url.database not in (None, "", ":memory:"):
        return url
    raise DatabaseError(
        "bad_database", "--database takes postgresql://USER@HOST/NAME or sqlite:///FILE"
    )
