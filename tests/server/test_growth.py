"""What one address can make the server keep."""

import sqlite3
from contextlib import closing

from tests.coach.games import after
from tests.release.stored import STORED
from tests.server.clients import Person
from tests.support import Server


def at(server, number):
    return Person(server, **{"X-Forwarded-For": f"192.0.2.{number}"})


def behind_a_proxy(limits):
    return Server("--trusted-proxy=127.0.0.1", env={"TRIO_LIMIT": limits})


def test_new_cookies_open_no_more_tables_and_the_address_is_not_stored():
    with behind_a_proxy("tables_per_address=2") as server:
        ana = at(server, 1)
        table, record = ana.table(), after("").record().to_json()
        assert at(server, 1).http.post("api/records/retry", content=record, timeout=60).is_success
        refusal = at(server, 1).create().json()["error"]
        assert refusal == {"code": "too_many_tables", "params": {"yours": False, "address": True}}
        at(server, 2).table()
        ana.http.delete(f"api/tables/{table}")
        at(server, 1).table()
        with closing(sqlite3.connect(server.data / "trio.db")) as db:
            assert "192.0.2" not in "".join(db.iterdump())


def test_retries_count_by_their_moves_and_loads_by_their_size():
    record = after("low 0, high 0, low 1, high 1").record().to_json()
    download = (STORED / "history_download.json").read_bytes().ljust(600_000)
    with behind_a_proxy("retried_moves_per_day=9 history_mib_per_day=1") as server:

        def post(route, content, number=1, person=None):
            reply = (person or at(server, number)).http.post(route, content=content, timeout=60)
            return reply.json().get("error", {}).get("code")

        outcomes = [post(f"api/records/retry?move={move}", record) for move in (5, 4, 4, 4, 1)]
        assert outcomes == ["no_such_move", None, None, "too_many_today", None]
        assert post("api/records/retry?move=4", record, 2) is None

        assert post("api/history", download[1:]) == "not_a_history"
        assert [post("api/history", download) for _ in range(2)] == [None, "too_many_today"]
        assert post("api/history", download, 2) is None


def test_a_game_and_a_day_have_only_so_many_moves():
    with behind_a_proxy("moves_per_game=2 moves_per_day=4") as server:

        def moves(number):
            ana = at(server, number)
            page = ana.page(ana.table("person person person", start=True))
            ends = ("low 0", "low 1", "high 2")
            return [page.refused("move", prompt=page.prompted["prompt"], move=m) for m in ends]

        assert moves(1) == moves(2) == [None, None, "too_long"]
        assert moves(1) == [None, "too_many_today", "too_many_today"]


def test_new_cookies_leave_only_so_many_names():
    with behind_a_proxy("names_per_day=2") as server:
        table = at(server, 1).table("person open open open open")
        outcomes = [at(server, n).page(table).refused("sit", name="Ben") for n in (2, 2, 2, 3)]
        assert outcomes == [None, None, "too_many_today", None]
