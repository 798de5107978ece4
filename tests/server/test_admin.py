"""`trio admin`, against a real server with each database."""

import json
import stat
import time

import pytest
from websockets.exceptions import ConnectionClosed

from tests.cli.running import trio_here
from tests.release.stored import STORED
from tests.server.clients import Person, friends
from tests.server.databases import opened
from tests.server.parts import eventually, status
from tests.server.test_profiles import finish, get, link, refusal
from tests.support import Server, posix_only
from trio_game.server.http.admin import router


@pytest.fixture
def admin(capsys):
    def run(server, *args, exits=0):
        code, out, err = trio_here(capsys, "admin", *args, "--data", server.data)
        assert code == exits, err
        return err if exits else out

    return run


def last_word(page):
    with pytest.raises(ConnectionClosed) as closed:
        page.until(lambda _: False)
    return page.heard[-1].get("code"), closed.value.rcvd.code


def test_tables_are_listed_and_closed_and_a_restart_is_announced(club, admin, database):
    assert admin(club, "tables") == "There is no table.\n"
    game = finish(Person(club))
    table, people, pages = friends(club)
    header, row, more = admin(club, "tables", "--limit=1").splitlines()
    assert header.split() == ["table", "code", "state", "game", "people", "pages", "idle"]
    code = pages[0].screen["table"]["code"]
    assert row.split()[:3] == [table, code, "playing"]
    assert (all(name in row for name in ("Ana", "Ben", "Cy")), "--limit" in more) == (True, True)

    assert admin(club, "announce", "5") == "Pages told: 3\n"
    for page in (pages[1], Person(club).page(table)):
        news = page.until(lambda message: message["type"] == "news")
        assert (news["code"], news["params"]) == ("restart", {"minutes": 5})

    admin(club, "announce", "0")
    assert pages[1].until(lambda message: message["type"] == "news")["code"] == "no_restart"
    assert "no restart is due" in admin(club, "announce", "0", exits=2)

    admin(club, "close", f"{code[:3]} {code[3:]}")
    assert {last_word(page) for page in pages} == {("table_closed", 4000)}
    assert {page.screen["table"]["phase"] for page in pages} == {"playing"}
    assert get(people[0], "me")["tables"] == []
    assert "no table" in admin(club, "close", code, exits=2)
    with opened(database) as db:
        assert db.exec_driver_sql("SELECT id FROM games").scalars().all() == [game]
        db.exec_driver_sql("UPDATE tables SET id = '-hx_1'")
    admin(club, "close", "-hx_1")
    assert admin(club, "tables") == "There is no table.\n"
    assert people[0].http.get(f"api/games/{game}/record").is_success


def test_a_player_is_renamed_everywhere_and_barred_on_every_device(club, admin):
    table, (_, ben, _), pages = friends(club)
    game, own = finish(ben), ben.table("person sharp sharp", start=True)
    ben.page(table).do("rename", seat=1, name="\u00c4rger")
    link(phone := Person(club), ben)
    [row] = admin(club, "players", "\u00e4RG").splitlines()[1:]
    id, *rest = row.split()
    assert rest == ["\u00c4rger", "1", "-"]
    assert "1 to 20" in admin(club, "rename", id, "x" * 21, exits=2)
    for wrong in (id[:3], "%" * 8):
        assert "no player has" in admin(club, "bar", wrong, exits=2)

    admin(club, "rename", id, "Gu\x1best")
    assert pages[0].fresh()["table"]["seats"][1]["name"] == "Guest"
    assert get(phone, "me")["name"] == "Guest"
    assert admin(club, "rename", id, "Guest", "--was=Ana") == "Ana is now called Guest.\n"
    assert get(ben, f"games/{game}/record")["names"][0] == "Guest"

    watching = phone.page(Person(club).table())
    admin(club, "bar", id)
    assert last_word(pages[1]) == last_word(watching) == ("barred", 4000)
    assert pages[0].fresh()["table"]["seats"][1]["kind"] == "bot"
    club.kill()
    club.start()
    assert phone.page(own).refusal == refusal(ben.create().json()) == "barred"
    assert refusal(ben.http.post(f"api/games/{game}/retry", timeout=60).json()) == "barred"
    assert refusal(link(phone, Person(club))) == refusal(link(Person(club), ben)) == "barred"
    assert get(ben, "history")["total"] == 1
    assert admin(club, "players", id).split()[-1] == "yes"
    admin(club, "unbar", id)
    assert phone.page(own).screen["you"]["seats"]
    assert "not barred" in admin(club, "unbar", id, exits=2)


def test_renaming_leaves_the_others_on_a_shared_device_alone(club, admin):
    device = Person(club)
    page = device.page(device.table("person person sharp", start=True))
    game = page.play_out()["game"]["result"]["id"]
    first, second, bot = get(device, f"games/{game}/record")["names"]
    id = get(device, "profile")["device"]["id"]
    assert "nowhere called" in admin(club, "rename", id, "Guest", "--was=Nobody", exits=2)
    admin(club, "rename", id, "Guest", f"--was={second}")
    assert get(device, f"games/{game}/record")["names"] == [first, "Guest", bot]
    assert [seat["name"] for seat in page.fresh()["table"]["seats"]] == [first, "Guest", bot]
    assert get(device, "me")["name"] == first


def test_pruning_leaves_the_history_of_the_newer_games_alone(club, admin, database):
    file = json.loads((STORED / "history_download.json").read_bytes())
    ages = [(game, days) for days in (10, 31, 40, 400) for game in file["games"]]
    dated = [game | {"finished": time.time() - days * 86_400} for game, days in ages]
    ana, newer = Person(club), Person(club)
    for person, games in ((ana, dated), (newer, dated[:21])):
        person.http.post("api/history", json=file | {"games": games}, timeout=60)
    shown = finish(Person(club))
    with opened(database) as db:
        db.exec_driver_sql(f"UPDATE games SET finished = 1 WHERE id = '{shown}'")

    assert admin(club, "prune", "30") == "Games that --yes would delete: 63\n"
    assert get(ana, "history")["total"] == 84
    assert admin(club, "prune", "30", "--yes") == "Games deleted: 63\n"
    left, expected = get(ana, "history"), get(newer, "history")
    assert (left["total"], left["levels"]) == (21, expected["levels"])
    assert ana.http.get(f"api/games/{shown}/record").is_success


@posix_only
def test_only_the_secret_of_the_running_server_will_do(admin):
    with Server() as server:
        file = server.data / f"admin-{server.port}.json"
        assert stat.S_IMODE(file.stat().st_mode) == 0o600
        old = json.loads(file.read_text())["secret"]
        server.kill()
        assert "no server is running" in admin(server, "tables", exits=2)
        server.start()
        http = Person(server).http
        for route in router.routes:
            for given in (b"", b"Bearer", b"Bearer \xe4", f"Bearer {old}".encode()):
                reply = http.request(*route.methods, route.path, headers={"Authorization": given})
                assert (reply.status_code, refusal(reply.json())) == (403, "not_operator")

        with Server(f"--database=sqlite:///{server.data}/other.db", data=server.data) as other:
            assert "--port" in admin(server, "prune", "1", "--yes", exits=2)
            Person(other).table()
            assert "lobby" in admin(server, "tables", f"--port={other.port}")
        server.stop()
        assert list(server.data.glob("admin-*")) == []


def test_it_finds_the_server_beside_its_standby(postgresql, admin):
    with Server(f"--database={postgresql}") as server:
        standby = Server(f"--database={postgresql}", data=server.data).start(wait=False)
        try:
            eventually(lambda: status(standby.url + "healthz") == 503)
            assert admin(server, "tables") == "There is no table.\n"
        finally:
            standby.stop()


def test_a_name_that_is_only_on_the_leaderboard_can_be_found_and_changed(club, admin):
    ana = Person(club)
    ana.http.post("api/rating", json={"listed": True, "name": "Rude"})
    player = admin(club, "players", "Rude").splitlines()[-1].split()[0]
    admin(club, "rename", player, "Nice", "--was", "Rude")
    assert ana.http.get("api/history/download").json()["club"]["listed_as"] == "Nice"
