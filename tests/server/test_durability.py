"""Crashes, failed writes, damage, locks and expiry, on both databases."""

import json
import random
import signal
import sqlite3
import subprocess
import threading
import time
from collections import Counter

import pytest
import sqlalchemy as sa
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from websockets.exceptions import WebSocketException

from tests.server.clients import Person, friends
from tests.server.databases import opened, stored_moves
from tests.server.parts import eventually, status
from tests.support import TRIO, Server, free_port, posix_only
from trio_game import SETUPS, Game, Rules
from trio_game.service.store import StoredGame
from trio_game.storage import history
from trio_game.storage.database import Database
from trio_game.storage.schema import histories, metadata, totals
from trio_game.tables.effects import Played

UNLIMITED = "--limit=messages_per_second=100000"
TABLES_OF_VERSION_3 = {
    "players",
    "tables",
    "table_players",
    "games",
    "moves",
    "game_seats",
    "uptime",
}


class Busy:
    """One device with three seats, moving as fast as it is acknowledged."""

    def __init__(self, server, seed):
        self.person, self.rng = Person(server), random.Random(seed)
        self.new_table()

    def new_table(self):
        self.table = self.person.table("person person person", start=True)
        self.acknowledged, self.in_flight = [], None

    def play(self, moving):
        try:
            page = self.person.page(self.table)
            if self.in_flight:
                # It may or may not have been stored: sending it again must leave just one.
                assert page.refused("move", **self.in_flight) in (None, "stale", "no_game")
                self.acknowledged.append(self.in_flight["move"])
                self.in_flight = None
            while seat := page.prompted:
                self.in_flight = {"prompt": seat["prompt"], "move": self.rng.choice(seat["legal"])}
                page.do("move", **self.in_flight)
                self.acknowledged.append(self.in_flight["move"])
                self.in_flight = None
                moving.set()
        except (OSError, WebSocketException):
            return


@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
def test_twenty_kills_under_load_lose_and_double_no_acknowledged_move(database):
    rng, total, caught = random.Random(1), 0, 0
    with Server("--database", database, UNLIMITED) as server:
        tables = [Busy(server, seed) for seed in range(6)]
        for _ in range(20):
            moving = threading.Event()
            threads = [threading.Thread(target=busy.play, args=[moving]) for busy in tables]
            for thread in threads:
                thread.start()
            assert moving.wait(30)
            time.sleep(rng.uniform(0, 0.12))
            server.kill()
            for thread in threads:
                thread.join()
            server.start()
            for busy in tables:
                unsure = [busy.in_flight["move"]] if busy.in_flight else []
                caught += len(unsure)
                moves = stored_moves(database, busy.table)
                assert moves in (busy.acknowledged, busy.acknowledged + unsure)
                if not (page := busy.person.page(busy.table)).prompted:
                    total += len(moves)
                    busy.new_table()
                page.close()
    assert total + sum(len(busy.acknowledged) for busy in tables) > 100
    assert caught > 20


def test_a_failed_write_is_refused_and_told_to_nobody(database):
    with Server("--database", database) as server:
        table, _, [ana, ben, _] = friends(server)
        before, prompt = ben.fresh(), ana.prompted["prompt"]
        with opened(database) as db:
            db.exec_driver_sql("ALTER TABLE moves RENAME TO elsewhere")
        assert ana.refused("move", prompt=prompt, move="table 0") == "not_saved"
        assert ben.fresh() == before
        assert not any(message.get("cue") for message in ben.heard)
        with opened(database) as db:
            db.exec_driver_sql("ALTER TABLE elsewhere RENAME TO moves")
        ana.do("move", prompt=prompt, move="table 1")
        assert stored_moves(database, table) == ["table 1"]


def test_one_damaged_table_stops_no_other():
    damage = [
        "UPDATE tables SET state = '{' WHERE id = :id",
        "UPDATE tables SET state = '[]' WHERE id = :id",
        "UPDATE tables SET state = replace(state, '\"fast\"', '7') WHERE id = :id",
        "UPDATE moves SET move = 'table 77' WHERE game = (SELECT game FROM tables WHERE id = :id)",
        "DELETE FROM moves WHERE number = 1 AND game = (SELECT game FROM tables WHERE id = :id)",
        "DELETE FROM games WHERE id = (SELECT game FROM tables WHERE id = :id)",
    ]
    with Server() as server:
        ana = Person(server)
        sound, *others = [ana.table("person person person", start=True) for _ in range(7)]
        for table in others:
            page = ana.page(table)
            page.move()
            page.move()
        server.stop()
        with sqlite3.connect(server.data / "trio.db") as db:
            for statement, table in zip(damage, others, strict=True):
                db.execute(statement, {"id": table})
        server.start()
        assert [ana.page(table).refusal for table in others] == ["table_damaged"] * 6
        listed = {table["id"] for table in ana.http.get("api/me").json()["tables"]}
        # Those whose seats can still be read are listed, and say what is wrong when opened.
        assert listed == {sound, *others[3:]}
        ana.page(sound).move()


def test_the_migrations_make_the_schema(database, tmp_path):
    held = Database(database, tmp_path)
    assert held.acquire()
    assert not Database(database, tmp_path).acquire()
    assert compare_metadata(MigrationContext.configure(held.connection), metadata) == []
    held.release()


def test_the_second_migration_fills_in_each_games_setup_and_passes_over_damage(database, tmp_path):
    record = json.dumps(Game.deal(Rules("spicy", 6, teams=True), seed=0).record().to_dict())
    games = [{"id": f"{n:04}", "record": "{" if n == 7 else record} for n in range(1010)]
    with opened(database) as db:
        config = Config(attributes={"connection": db})
        config.set_main_option("script_location", "trio_game.storage:migrations")
        command.upgrade(config, "1")
        db.execute(sa.text("INSERT INTO games VALUES (:id, :record, 1, FALSE)"), games)
    held = Database(database, tmp_path)
    assert held.acquire()
    held.release()
    with opened(database) as db:
        rows = db.exec_driver_sql("SELECT mode, players, teams FROM games").all()
    assert Counter(map(tuple, rows)) == {("spicy", 6, True): 1009, (None, None, None): 1}


def test_the_fourth_migration_counts_a_history_as_it_is_counted_in_play(database, tmp_path):
    rng, games = random.Random(4), []
    for number in range(120):
        rules = rng.choice(SETUPS)
        winners = rng.choice(rules.sides)
        seats = tuple(
            Played(who, who, None, at in winners, rng.random() < 0.3)
            if (who := rng.choice(["Ana", "Ben", "casual", "sharp", "novice"])).istitle()
            else Played(None, "Kiwi", who, at in winners, False)
            for at in range(rules.players)
        )
        record = Game.deal(rules, seed=0).record().to_json()
        games.append(StoredGame(str(number), rng.randrange(50), rng.random() < 0.2, record, seats))

    def counted():
        with opened(database) as db:
            return [set(db.execute(sa.select(table))) for table in (histories, totals)]

    def migrate():
        held = Database(database, tmp_path)
        assert held.acquire()
        held.release()

    migrate()
    with opened(database) as db:
        history.add_games(db, games)
    in_play = counted()
    with opened(database) as db:
        for statement in (
            *(f"DROP TABLE {name}" for name in metadata.tables.keys() - TABLES_OF_VERSION_3),
            "DROP INDEX ix_tables_opener",
            "DROP INDEX ix_tables_game",
            "ALTER TABLE tables DROP COLUMN opener",
            "CREATE INDEX ix_game_seats_player ON game_seats (player)",
            "UPDATE alembic_version SET version_num = '3'",
        ):
            db.exec_driver_sql(statement)
    migrate()
    assert counted() == in_play
    assert len(in_play[1]) == 8


def test_a_postgresql_database_in_sql_ascii_keeps_any_name(cluster):
    with opened(cluster, isolation_level="AUTOCOMMIT") as db:
        db.exec_driver_sql("CREATE DATABASE bytes ENCODING 'SQL_ASCII' TEMPLATE template0")
    with Server("--database", cluster.removesuffix("postgres") + "bytes") as server:
        ana = Person(server)
        ana.page(ana.table()).do("rename", seat=0, name="Zoë 七")
        assert ana.http.get("api/me").json()["name"] == "Zoë 七"


def test_sqlite_is_asked_to_flush_the_drives_cache(tmp_path):
    held = Database(None, tmp_path)
    assert held.acquire()
    assert held.connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1
    held.release()


def serve(*flags):
    line = [*TRIO, "serve", "--no-browser", "--port=0", *map(str, flags)]
    return subprocess.run(line, capture_output=True, text=True, timeout=60)


def test_a_second_server_on_sqlite_points_to_the_first():
    with Server() as first:
        second = serve("--data", first.data)
        assert (second.returncode, f"already running at {first.url}" in second.stdout) == (0, True)


def test_a_database_that_cannot_be_used_is_named_and_left_alone(tmp_path):
    file = tmp_path / "trio.db"
    with sqlite3.connect(file) as db:
        db.executescript("CREATE TABLE alembic_version AS SELECT 'future' AS version_num")
    db.close()
    assert "written by a newer" in serve("--data", tmp_path).stderr
    file.write_bytes(b"not a database" * 99)
    assert "not a database" in serve("--data", tmp_path).stderr
    assert file.read_bytes() == b"not a database" * 99
    done = serve("--database", f"postgresql://trio:hunter2@127.0.0.1:{free_port()}/trio")
    assert (done.returncode, "cannot open" in done.stderr, "hunter2" in done.stderr) == (
        2,
        True,
        False,
    )


@posix_only
def test_a_standby_takes_over_when_the_first_loses_its_lock_or_dies(postgresql):
    with Server("--database", postgresql) as first:
        second = Server("--database", postgresql).start(wait=False)
        try:
            assert eventually(lambda: status(second.url + "healthz")) == 503
            ana = Person(first)
            table = ana.table("person person person", start=True)
            page = ana.page(table)
            page.move("table 0")

            # Frozen, so that it cannot simply take the lock back before the standby does.
            first.process.send_signal(signal.SIGSTOP)
            with opened(postgresql) as db:
                db.exec_driver_sql(
                    "SELECT pg_terminate_backend(pid) FROM pg_locks WHERE locktype = 'advisory'"
                )
            second.wait_until_ready()
            late = {"type": "move", "id": 99, "prompt": page.prompted["prompt"], "move": "table 1"}
            page.socket.send(json.dumps(late))
            first.process.send_signal(signal.SIGCONT)
            with pytest.raises(WebSocketException):
                page.until(lambda message: message == {"type": "ok", "id": 99})
            assert status(first.url + "healthz") == 503

            ana.server = second
            ana.page(table).move("table 2")
            second.kill()
            first.wait_until_ready()
            ana.server = first
            assert ana.page(table).screen["game"]["step"] >= 2
            assert stored_moves(postgresql, table) == ["table 0", "table 2"]
        finally:
            second.kill()


def test_abandoned_tables_expire_and_finished_games_stay(database):
    with Server("--database", database, f"--expire-days={1 / 86_400}", UNLIMITED) as server:
        ana = Person(server)
        kept = ana.page(ana.table())
        page = ana.page(finished := ana.table("person sharp sharp", start=True))
        game = page.play_out()["game"]["result"]["id"]
        page.close()
        abandoned = ana.table("person sharp sharp", start=True)
        eventually(lambda: kept.fresh() and len(ana.http.get("api/me").json()["tables"]) == 1)
        assert ana.page(abandoned).refusal == ana.page(finished).refusal == "no_such_table"
        assert ana.http.get(f"api/games/{game}/record").status_code == 200
        with opened(database) as db:
            assert db.exec_driver_sql("SELECT id FROM games").scalars().all() == [game]


def test_downtime_does_not_count_towards_expiry():
    with Server() as server:
        table = Person(server).table()
        server.stop()
        year = 365 * 86_400
        with sqlite3.connect(server.data / "trio.db") as db:
            db.execute("UPDATE tables SET touched = touched - ?", [year + 3600])
            db.execute("UPDATE uptime SET last_seen = last_seen - ?", [year])
        server.start()
        [(touched,)] = db.execute("SELECT touched FROM tables WHERE id = ?", [table])
        assert time.time() - touched == pytest.approx(3600, abs=300)
