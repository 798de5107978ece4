"""Copying the whole database to one file, as it is at one moment, while a server writes on."""

import os
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path
from typing import NoReturn

import sqlalchemy as sa

from trio_game.rules import TrioError
from trio_game.storage.database import Database

# Every version's database has this table. Without it, a copy must not replace an older backup.
_MARK = "alembic_version"
_EMPTY = "no server has kept games there"


def back_up(url: str | None, folder: Path, file: Path) -> str:
    """`file` appears whole or stays as it was. Returns the database's name, with no password."""
    _check_folder(url, folder)
    database, target = Database(url, folder), Path(os.path.realpath(file))
    _check_target(target, database)
    try:
        # Only its owner can read it, since it holds the hidden cards of running games.
        handle, name = tempfile.mkstemp(".partial", f".{target.name[:50]}.", target.parent)
        os.close(handle)
        copy = Path(name)
        try:
            (_copy_sqlite if database.file else _copy_postgres)(database, copy)
            with copy.open("r+b") as written:
                os.fsync(written.fileno())
            copy.replace(target)
        finally:
            copy.unlink(missing_ok=True)
    except OSError as error:
        raise TrioError("no_backup", f"cannot write {file}: {error.strerror}") from None
    return str(database)


def _fail(database: Database | Path, cause: str) -> NoReturn:
    raise TrioError("no_backup", f"cannot back up {database}: {cause}") from None


def _check_folder(url: str | None, folder: Path) -> None:
    """`Database` would make a mistyped one."""
    if url:
        if not url.startswith("sqlite:///"):
            return
        folder = Path(url.removeprefix("sqlite:///")).parent
    if not folder.is_dir():
        _fail(folder, "there is no such folder")


def _check_target(target: Path, database: Database) -> None:
    if target.exists() and not target.is_file():
        _fail(database, f"{target} is a folder or a device: name a file")
    endings = ("", "-wal", "-shm", "-journal", ".lock", ".url")
    own = [Path(f"{database.file}{ending}") for ending in endings] if database.file else []
    # Two names can be one file, as on a disk that ignores case.
    same = target.exists() and any(file.exists() and file.samefile(target) for file in own)
    if same or target in own or Path(f"{target}-wal").exists():
        _fail(database, f"{target} belongs to a live database: name another file")


def _copy_sqlite(database: Database, copy: Path) -> None:
    assert database.file
    if not database.file.exists():
        _fail(database, _EMPTY)
    try:
        with closing(sqlite3.connect(f"{database.file.as_uri()}?mode=rw", uri=True)) as source:
            if not source.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [_MARK]).fetchall():
                _fail(database, _EMPTY)
            # This reads one snapshot. A backup in steps starts again after every write.
            source.execute("VACUUM INTO ?", [str(copy)])
    except sqlite3.Error as error:
        _fail(database, str(error))
    finally:
        Path(f"{copy}-journal").unlink(missing_ok=True)


def _copy_postgres(database: Database, copy: Path) -> None:
    from psycopg import ProgrammingError
    from psycopg.conninfo import make_conninfo

    env = {"PGCONNECT_TIMEOUT": "5", **os.environ}

    def run(tool: str, *args: str) -> str:
        if not (program := shutil.which(tool)):
            _fail(database, f"{tool} is not on the PATH: install PostgreSQL's client programs")
        done = subprocess.run(
            [program, *args], env=env, capture_output=True, encoding="utf-8", errors="replace"
        )
        if done.returncode:
            _fail(database, " ".join(done.stderr.split()) or f"{tool} was stopped")
        return done.stdout

    try:
        _, given = sa.create_engine(database.url).dialect.create_connect_args(database.url)
        # Every user of the machine can read a command line. `context` is psycopg's own.
        left_out = ("password", "sslpassword", "context")
        address = make_conninfo(**{key: given[key] for key in given if key not in left_out})
    except (ProgrammingError, sa.exc.ArgumentError) as error:
        _fail(database, str(error).strip())
    if "password" in given:
        env["PGPASSWORD"] = given["password"]
    flags = ["--format=custom", "--no-password", "--lock-wait-timeout=30s"]
    run("pg_dump", *flags, f"--file={copy}", f"--dbname={address}")
    if _MARK not in run("pg_restore", "--list", str(copy)):
        _fail(database, _EMPTY)
