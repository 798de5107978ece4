"""Ratings, listed tables and matching, on a real server."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.server.clients import Person, friends
from tests.server.club import LIMITS, code, play_out, together
from tests.server.parts import eventually
from tests.support import Server

RATED = {"terms": {"rated": True}}
THREE = {"mode": "simple", "players": 3}


def rating(person):
    return person.http.get("api/rating").json()


def causes(person):
    return [change["cause"] for change in rating(person)["changes"]]


def play_until_decided(page):
    """Alone with bots, until the winning trio is on show."""
    while True:
        game = page.screen["game"]
        trio = game["show"] and game["show"]["kind"] == "trio"
        if trio and (game["chasing"] == 7 or len(game["trios"][game["turn"]]) == 2):
            return
        page.move() if page.prompted else page.do("go_on", step=game["step"])


def report(people, winner=0):
    names = ["Ana", "Ben", "Cy"]
    made = people[0].http.post(
        "api/results", json={"rules": THREE, "names": names, "winner": winner}
    )
    for seat, person in enumerate(people[1:], 1):
        person.http.post(f"api/results/{made.json()['id']}", json={"seat": seat})
    return made.json()


def test_a_rating_changes_once_and_with_its_game_however_often_the_server_is_killed(club):
    ana = Person(club)
    table = ana.table("person sharp sharp", start=True, show_ms=2500, **RATED)
    page = ana.page(table)
    play_until_decided(page)
    # Killed with the winning trio on show, and then just as that ends.
    for finishing in (False, True):
        if finishing:
            page.socket.send('{"type": "go_on"}')
        club.kill()
        club.start()
        assert rating(ana)["games"] == ana.http.get("api/history").json()["total"] <= finishing
        page = ana.page(table)
    result = play_out(page)["game"]["result"]
    club.kill()
    club.start()
    assert ana.page(table).screen["table"]["phase"] == "over"
    [change] = rating(ana)["changes"]
    assert (change["game"], change["mean"] > change["before"]) == (
        result["id"],
        result["winners"] == [0],
    )


def test_a_leaver_loses_when_the_game_ends_unless_they_have_been_forgotten(club):
    _, (ana, ben, cy), pages = friends(club, bots="sharp", **RATED)
    for page in pages[1:]:
        page.do("leave")
    assert ben.http.get("api/me").json()["tables"] == []
    cy.http.delete("api/history")
    pages[0].fresh()
    play_out(pages[0])
    assert (causes(ben), causes(cy), len(causes(ana))) == (["forfeited"], [], 1)
    [game] = ben.http.get("api/history").json()["games"]
    assert [seat["kind"] for seat in game["seats"]] == ["person", "person", "bot", "bot"]
    assert (game["won"], [seat["name"] for seat in game["seats"][:3]]) == (
        False,
        ["Ana", "Ben", "Coco"],
    )


def test_a_rated_game_that_expires_is_lost(database):
    with Server("--database", database, "--expire-days=0.00002") as server:
        ana = Person(server)
        ana.table("person sharp sharp", start=True, **RATED)
        assert eventually(lambda: causes(ana)) == ["forfeited"]


@pytest.mark.parametrize("killed", [False, True])
def test_a_decided_game_counts_as_played_though_nobody_comes_back(killed):
    # After a kill, it is counted only when the table expires.
    with Server(*LIMITS, f"--expire-days={0.00004 if killed else 14}") as server:
        ana = Person(server)
        page = ana.page(ana.table("person sharp sharp", start=True, show_ms=2500, **RATED))
        play_until_decided(page)
        if killed:
            server.kill()
            server.start()
        page.close()
        assert eventually(lambda: causes(ana)) in (["won"], ["lost"])
        assert ana.http.get("api/history").json()["total"] == 1


def test_requests_at_the_same_moment_start_one_rated_game_and_one_counted_try(server):
    ana, ben = Person(server), Person(server)
    waiting = [person.page("club") for person in (ana, ben)]
    waiting[0].do("seek", name="Ana")
    with ThreadPoolExecutor(6) as pool:
        made = pool.map(lambda _: ana.create("person sharp sharp", start=True, **RATED), range(6))
        assert sorted(reply.status_code for reply in made) == [200] + [400] * 5
        tries = pool.map(lambda _: ana.http.post("api/deals/2026-01-01", json={}), range(6))
        assert len({reply.json()["id"] for reply in tries}) == 1
    waiting[1].do("seek", name="Ben")
    assert waiting[0].until(lambda m: m["type"] == "error")["code"] == "rated_unfinished"
    assert (waiting[1].fresh()["you"], waiting[1].screen["looking"]) == ("looking", 1)
    waiting[1].close()


def test_a_table_that_the_club_opens_counts_against_its_address():
    with Server("--limit=tables_per_address=1") as server:
        (ana := Person(server)).table()
        (page := ana.page("club")).do("seek", name="Ana")
        assert page.refused("take_bots") == "too_many_tables"


def test_one_who_has_a_rated_game_open_starts_no_other(server):
    _, (ana, ben), pages = friends(server, 2, "sharp", **RATED)
    assert code(ben.create("person sharp sharp", start=True, **RATED)) == "rated_unfinished"
    assert ben.page("club").refused("seek", name="Ben") == "rated_unfinished"
    cy = Person(server)
    host = cy.page(table := cy.table("person open sharp", **RATED))
    (guest := ben.page(table)).do("sit", name="Ben")
    assert host.refused("start") == "rated_elsewhere"
    ben.http.delete(f"api/tables/{pages[1].screen['table']['id']}")
    guest.do("sync")
    host.do("start")
    assert causes(ana) == []


def test_a_real_game_counts_once_everyone_has_confirmed_it(club):
    ana, ben, cy, di = (Person(club) for _ in range(4))
    made = report([ana, ben], winner=1)
    route = f"api/results/{made['id']}"
    assert cy.http.post("api/join", json={"code": made["code"]}).json() == {
        "id": made["id"],
        "page": "result",
    }
    assert code(ben.http.post(route, json={"seat": 2})) == "confirmed_already"
    assert code(di.http.post(route, json={"seat": 1})) == "seat_taken"
    assert code(di.http.delete(route)) == "not_seated"
    assert (causes(ana), len(ana.http.get("api/me").json()["gatherings"])) == ([], 1)
    for _ in range(2):
        assert cy.http.post(route, json={"seat": 2}).json()["counted"]
    assert [causes(each) for each in (ana, ben, cy)] == [["lost"], ["won"], ["lost"]]
    assert rating(ana)["rating"] == rating(cy)["rating"] < 1300 < rating(ben)["rating"]
    assert code(ana.http.delete(route)) == "result_counted"

    ben.http.delete("api/history")
    assert [seat["name"] for seat in ana.http.get(route).json()["seats"]] == ["Ana", None, "Cy"]
    assert code(di.http.post(route, json={"seat": 1})) == "seat_taken"
    wrong = f"api/results/{report([ana, cy])['id']}"
    cy.http.delete(wrong)
    assert code(di.http.post(wrong, json={"seat": 2})) == "no_such_result"


def test_the_leaderboard_lists_only_those_who_ask_and_follows_a_merge(club):
    ana, ben, cy, phone = (Person(club) for _ in range(4))

    def board():
        return [
            (r["name"], r["games"], r["you"])
            for r in ana.http.get("api/leaderboard").json()["leaders"]
        ]

    ana.http.post("api/rating", json={"listed": True, "name": "Ana"})
    assert board() == []
    report([ana, ben, cy], winner=1)
    assert board() == [("Ana", 1, True)]
    ben.http.post("api/rating", json={"listed": True, "name": "<b>Ben"})
    assert board() == [("<b>Ben", 1, False), ("Ana", 1, True)]
    assert (
        code(ben.http.post("api/rating", json={"listed": True, "name": "AN\u200dA"}))
        == "name_listed"
    )
    ben.http.post("api/rating", json={"listed": False})

    for _ in range(2):
        report([phone, ben, cy])
    before = rating(phone)["changes"]
    key = ana.http.post("api/profile/key", json={}).json()["key"]
    phone.http.post("api/profile/restore", json={"key": key})
    assert (causes(phone), board()) == (["won", "won"], [("Ana", 2, True)])
    assert rating(ana)["changes"] == before
    # A newcomer's lucky game cannot be brought in.
    report([lucky := Person(club), ben, cy])
    table = lucky.table("person sharp sharp", start=True, **RATED)
    assert code(lucky.http.post("api/profile/restore", json={"key": key})) == "rated_unfinished"
    lucky.http.delete(f"api/tables/{table}")
    lucky.http.post("api/profile/restore", json={"key": key})
    assert rating(lucky)["changes"] == before
    saved = ana.http.get("api/history/download").json()
    assert (len(saved["ratings"]), len(saved["club"]["results"]), saved["club"]["listed_as"]) == (
        2,
        4,
        "Ana",
    )
    ana.http.delete("api/history")
    assert (board(), rating(ana)["games"], rating(ana)["listed"]) == ([], 0, False)


def test_a_table_is_listed_while_its_host_says_so_and_somebody_is_there(server):
    ana, ben = Person(server), Person(server)
    club, host = ben.page("club"), ana.page(table := ana.table())

    def wait_for_free(free):
        club.wait_for(lambda page: [each["free"] for each in page["tables"]] == free)

    assert club.fresh()["tables"] == []
    host.do("terms", listed=True)
    wait_for_free([2])
    assert club.screen["tables"][0]["id"] == table
    host.do("fill", seat=1, level="casual")
    wait_for_free([1])
    for change, free in ((True, []), (False, [1])):
        host.do("lock", locked=change)
        wait_for_free(free)
    host.close()
    wait_for_free([])


def test_those_who_look_are_seated_together_four_at_most(server):
    people = [Person(server) for _ in range(7)]
    pages = [person.page("club") for person in people]
    pages[6].do("seek", name="Gone")
    pages[6].close()
    pages[0].wait_for(lambda page: page["looking"] == 0)
    for page in pages[:6]:
        page.do("seek", name="Jo")
    tables = [page.until(lambda m: m["type"] == "matched")["table"] for page in pages[:6]]
    assert tables == [tables[0]] * 4 + [tables[4]] * 2 != [tables[0]] * 6
    four = [person.page(tables[0]) for person in people[:4]]
    table = four[0].screen["table"]
    assert sorted(seat["name"] for seat in table["seats"]) == ["Jo", "Jo 2", "Jo 3", "Jo 4"]
    assert (table["occasion"]["kind"], table["chat"], table["code"]) == ("rated", False, None)
    assert four[0].refused("pause") == "not_hosted"
    kinds = [seat["level"] for seat in people[4].page(tables[4]).screen["table"]["seats"]]
    assert sorted(kinds, key=str) == [None, None, "casual"]


def test_friends_play_a_rated_game_in_teams(server):
    _, people, pages = friends(server, 2, "sharp sharp", teams=True, **RATED)
    winners = together(pages)[0]["game"]["result"]["winners"]
    assert [causes(each) for each in people] == [
        ["won" if at in winners else "lost"] for at in (0, 1)
    ]
