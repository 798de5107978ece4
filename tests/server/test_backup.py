"""`trio backup`, and restoring by the manual's own commands, on both databases."""

import os
import shlex
import shutil
import signal
import sqlite3
import stat
import subprocess
import threading
from contextlib import closing, contextmanager, suppress

import pytest
import sqlalchemy as sa

from tests.cli.running import trio, trio_here
from tests.release.stored import restore
from tests.server.clients import Person
from tests.server.parts import eventually, postgres
from tests.support import TRIO, Server, from_the_manual, posix_only
from trio_game.storage.database import Database

pytestmark = posix_only
PASSWORD = "se cr'et@"


@pytest.fixture(scope="module")
def cluster():
    """A PostgreSQL that asks for the password."""
    with postgres() as url:
        import psycopg

        with psycopg.connect(url, autocommit=True) as admin:
            admin.execute(f"ALTER ROLE trio PASSWORD $${PASSWORD}$$")
            [[rules]] = admin.execute("SHOW hba_file")
            admin.execute(f"COPY (SELECT 'host all all 127.0.0.1/32 scram-sha-256') TO '{rules}'")
            admin.execute("SELECT pg_reload_conf()")
            yield sa.make_url(url).set(password=PASSWORD), admin


@pytest.fixture
def url(cluster):
    """Of an empty database."""
    address, admin = cluster
    admin.execute("CREATE DATABASE club")
    yield address.set(database="club")
    admin.execute("DROP DATABASE club WITH (FORCE)")


@pytest.fixture
def data(tmp_path):
    (folder := tmp_path / "da ta?#").mkdir()
    restore("version_1.sql", folder)
    return folder


@pytest.fixture
def older(tmp_path):
    """Last night's backup, alone in its folder."""
    (tmp_path / "backups").mkdir()
    (file := tmp_path / "backups" / "trio.backup").write_text("older")
    return file


def whole(url):
    return url.render_as_string(hide_password=False)


def untouched(older):
    return (list(older.parent.iterdir()), older.read_bytes()) == ([older], b"older")


def refusal(capsys, *args):
    status, out, err = trio_here(capsys, "backup", *args)
    assert (status, out, err.count("\n"), PASSWORD in err) == (2, "", 1, False)
    return err


def stand_in_for_pg_dump(folder, monkeypatch, script):
    (folder / "pg_dump").write_text(f"#!/bin/sh\n{script}\n")
    (folder / "pg_dump").chmod(0o755)
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)


@contextmanager
def busy(server):
    """Games are played without a pause."""
    playing, done = threading.Event(), threading.Event()

    def play():
        ben = Person(server)
        while not done.is_set():
            page = ben.page(ben.table("person sharp sharp", start=True))
            page.play_out()
            page.close()
            playing.set()

    (thread := threading.Thread(target=play)).start()
    try:
        eventually(playing.is_set)
        yield
        assert thread.is_alive()
    finally:
        done.set()
        thread.join()


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_a_busy_server_is_backed_up_and_restored_over_a_later_version(kind, older, request):
    url = request.getfixturevalue("url") if kind == "postgresql" else None
    env = {"TRIO_DATABASE": whole(url)} if url else {}
    limits = "--limit=messages_per_second=100000", "--limit=new_tables_per_minute=100000"
    with Server(*limits, env=env) as server:
        ana = Person(server)
        page = ana.page(table := ana.table("person casual casual", start=True))
        page.move()
        with busy(server):
            done = trio("backup", older, env=os.environ | env | {"TRIO_DATA": str(server.data)})
        assert (done.returncode, done.stderr, "cr'et" in done.stdout) == (0, "", False)
        assert list(older.parent.iterdir()) == [older]
        assert stat.S_IMODE(older.stat().st_mode) == 0o600
        ana.table()
        # A later version has added a table that leans on an old one, and then crashed.
        engine = sa.create_engine(Database(env.get("TRIO_DATABASE"), server.data).url)
        with engine.begin() as database:
            database.exec_driver_sql("CREATE TABLE later (player TEXT REFERENCES players)")
            database.exec_driver_sql("UPDATE alembic_version SET version_num = 'later'")
        engine.dispose()
        server.kill()

        line = from_the_manual("hosting.md", "pg_restore" if url else "trio.db-wal")
        line = line.replace("/path/to/trio.backup", shlex.quote(str(older)))
        if url:
            env = {"PGHOST": url.host, "PGPORT": str(url.port), "PGUSER": url.username}
            env["PGPASSWORD"] = PASSWORD
        subprocess.run(line, shell=True, check=True, cwd=server.data, env=os.environ | env)
        server.start()
        assert len(ana.http.get("api/me").json()["tables"]) == 1
        again = ana.page(table)
        assert again.screen["game"] == page.screen["game"]
        again.move()
        assert "later" not in sa.inspect(engine).get_table_names()
        engine.dispose()


def test_a_large_file_is_copied_at_one_moment_under_constant_writes(data, older):
    with closing(sqlite3.connect(data / "trio.db", isolation_level=None)) as live:
        live.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;"
            "CREATE TABLE first (n); INSERT INTO first VALUES (0);"
            "CREATE TABLE bulk AS SELECT zeroblob(30000000);"
            "CREATE TABLE last (n); INSERT INTO last VALUES (0)"
        )
        modes = set()
        with subprocess.Popen([*TRIO, "backup", older, "--data", data], umask=0) as backup:
            while backup.poll() is None:
                live.executescript(
                    "BEGIN; UPDATE first SET n = n + 1; UPDATE last SET n = n + 1; COMMIT"
                )
                for file in older.parent.glob(".*"):
                    with suppress(FileNotFoundError):
                        modes.add(stat.S_IMODE(file.stat().st_mode))
    assert (backup.returncode, modes) == (0, {0o600})
    with closing(sqlite3.connect(older)) as copy:
        [(first, last)] = copy.execute("SELECT * FROM first, last")
        assert first == last > 0


def test_a_disk_that_fills_leaves_the_older_backup(data, older):
    command = ["sh", "-c", 'ulimit -f 8; exec "$@"', "-", *TRIO, "backup", older, "--data", data]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n"), "disk" in done.stderr) == (2, 1, True)
    assert untouched(older)


@pytest.mark.parametrize("name", ["trio.db", "trio.db-wal", "trio.db.lock", "link", "other.db"])
def test_it_never_replaces_a_live_database(data, name, capsys):
    (data / "link").symlink_to("trio.db")
    (data / "other.db-wal").touch()
    before = (data / "trio.db").read_bytes()
    assert "belongs to a live database" in refusal(capsys, data / name, "--data", data)
    assert (data / "trio.db").read_bytes() == before


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "no server has kept"), ("", "no server has kept"), ("x" * 999, "not a database")],
    ids=["missing", "empty", "damaged"],
)
def test_a_file_without_games_is_not_backed_up(tmp_path, older, capsys, content, cause):
    if content is not None:
        (tmp_path / "trio.db").write_text(content)
    assert cause in refusal(capsys, older, "--data", tmp_path)
    assert untouched(older)
    assert (tmp_path / "trio.db").exists() == (content is not None)


def test_a_wrong_path_is_named_and_not_made(data, tmp_path, older, capsys):
    typo = tmp_path / "typo"
    os.mkfifo(pipe := tmp_path / "pipe")
    for source in f"--data={typo}", f"--database=sqlite:///{typo}/trio.db":
        assert "typo: there is no such folder" in refusal(capsys, older, source)
    assert "typo/copy: No such file" in refusal(capsys, typo / "copy", "--data", data)
    for target in older.parent, pipe:
        assert "name a file" in refusal(capsys, target, "--data", data)
    assert not typo.exists()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({}, "no server has kept"),
        ({"password": "wrong"}, "password authentication failed"),
        ({"database": "typo"}, '"typo" does not exist'),
        ({"query": {"typo": "1"}}, 'invalid connection option "typo"'),
    ],
    ids=["empty", "password", "name", "option"],
)
def test_postgresql_gives_its_reason(url, older, capsys, change, cause):
    assert cause in refusal(capsys, older, "--database", whole(url.set(**change)))
    assert untouched(older)


def test_without_pg_dump_it_says_what_to_install(url, older, capsys, monkeypatch):
    monkeypatch.setenv("PATH", str(older.parent))
    assert "install PostgreSQL's client" in refusal(capsys, older, "--database", whole(url))


def test_the_password_stays_off_the_command_line(url, older, tmp_path, capsys, monkeypatch):
    script = f'echo "$@" >> {tmp_path}/seen; exec {shutil.which("pg_dump")} "$@"'
    stand_in_for_pg_dump(tmp_path, monkeypatch, script)
    for form in url, url._replace(password=None, query={"password": PASSWORD}):
        # To find the database empty, it must have got in.
        assert "no server has kept" in refusal(capsys, older, "--database", whole(form))
    seen = (tmp_path / "seen").read_text()
    assert (seen.count("club"), "et@" in seen, "et%40" in seen) == (2, False, False)


def test_being_stopped_leaves_nothing_behind(url, older, tmp_path, monkeypatch):
    stand_in_for_pg_dump(tmp_path, monkeypatch, f"touch {tmp_path}/begun; exec sleep 60")
    with subprocess.Popen([*TRIO, "backup", older, "--database", whole(url)]) as backup:
        eventually((tmp_path / "begun").exists)
        backup.send_signal(signal.SIGTERM)
    assert (backup.returncode, untouched(older)) == (130, True)
