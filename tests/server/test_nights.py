"""Club nights on a real server: a shared deal stays secret, and the night goes on regardless."""

import csv
import json
import subprocess

import sqlalchemy as sa

from tests.server.clients import Page, Person
from tests.server.club import LIMITS, code, gather, play_out, together
from tests.server.databases import opened
from tests.server.parts import eventually
from tests.support import TRIO, Server
from trio_game import Game
from trio_game.bots import make_bot
from trio_game.storage import queries


def start(pages, round):
    pages[0].do("next_round", round=round)
    return [
        page.wait_for(lambda n: n["round"] == round and n["you"]["playing"])["you"]["table"]
        for page in pages
    ]


def query(database, text):
    with opened(database) as db:
        return db.execute(sa.text(text)).all()


def test_nothing_gives_a_deal_away_until_its_last_table_ends(club, database):
    id, people, nights = gather(club, 4, players=3)
    tables = start(nights, 1)
    deals = query(database, "SELECT id, record FROM games")
    assert len(deals) == 2
    assert deals[0].record == deals[1].record
    early = [person for person, table in zip(people, tables, strict=True) if table == tables[0]]
    [other] = set(tables) - {tables[0]}
    pages = [person.page(tables[0]) for person in early]
    ended = together(pages)[0]["game"]
    assert ended["result"]["id"] is None
    assert {card for cards in (*ended["hands"], ended["table"]) for card in cards} <= {None, 0}
    for page in pages:
        page.close()

    club.kill()
    club.start()
    for asker in (early[0], Person(club)):
        for watch in ("", "?watch=1"):
            assert asker.page(other, watch).refusal == "round_under_way"
        for game, _ in deals:
            for route in ("record", "replay", "review", "deal"):
                assert code(asker.http.get(f"api/games/{game}/{route}")) == "no_such_game"
            assert code(asker.http.post(f"api/games/{game}/retry")) == "no_such_game"
        assert asker.http.get("api/history").json()["games"] == []
        assert asker.http.get("api/history/download").json()["games"] == []
        told = [asker.http.get(f"api/{route}").text for route in ("me", "history/download")]
        told.append(json.dumps(asker.page(f"night/{id}").screen))
        assert not any("hands" in text or "seed" in text for text in told)
    assert Person(club).page(tables[0]).refusal == "round_under_way"
    late = [person for person in people if person not in early]
    key = late[0].http.post("api/profile/key", json={}).json()["key"]
    assert code(early[0].http.post("api/profile/restore", json={"key": key})) == "same_night"
    moved = late[0].page(other).do("hand_over")["code"]
    assert code(early[0].http.post("api/join", json={"code": moved})) == "not_hosted"

    together([person.page(other) for person in late])
    result = (
        early[0].page(tables[0]).wait_for(lambda screen: screen["game"]["result"]["id"])["game"]
    )
    assert None not in result["table"]
    assert early[0].http.get(f"api/games/{result['result']['id']}/record").json()["hands"]
    assert eventually(lambda: all(p.http.get("api/history").json()["total"] == 1 for p in people))


def test_a_night_copes_with_a_latecomer_a_leaver_and_a_stalled_table(club):
    id, people, nights = gather(club, 4, rounds=3)
    assert nights[1].refused("next_round", round=1) == "not_organiser"
    tables = start(nights, 1)
    assert nights[0].refused("next_round", round=2) == "game_under_way"
    late = Person(club)
    assert late.http.post("api/join", json={"code": nights[0].screen["code"]}).json()["id"] == id
    nights.append(late.page(f"night/{id}"))
    nights[4].do("join", name="=Ana")
    assert nights[4].wait_for(lambda n: n["you"]["number"] == 4)["you"]["table"] is None

    leaver = tables.index(tables[0], 1)
    nights[leaver].do("leave")
    stalled = next(at for at, table in enumerate(tables) if table != tables[0])
    waiting = people[stalled].page(tables[stalled])
    at = next(
        at for at, table in enumerate(nights[0].screen["tables"]) if stalled in table["people"]
    )
    organiser = people[0].page(f"night/{id}")
    organiser.do("end_table", round=1, table=at)
    assert waiting.until(lambda message: message["type"] == "error")["code"] == "table_called"
    play_out(people[0].page(tables[0]))

    everyone = [*people, late]
    nights = [p.page(f"night/{id}") for at, p in enumerate(everyone) if at != leaver]
    rows = nights[0].wait_for(lambda night: night["phase"] == "break")["standings"]
    by_number = {row["number"]: row for row in rows}
    assert [by_number[n]["played"] for n in range(5)] == [1, 1, 1, 1, 0]
    assert (by_number[leaver]["left"], by_number[leaver]["wins"]) == (True, 0)
    assert nights[0].refused("next_round", round=1) == "game_under_way"
    start(nights, 2)
    assert sorted(n for t in nights[0].screen["tables"] for n in t["people"]) == sorted(
        {*range(5)} - {leaver}
    )

    everyone[leaver].http.delete("api/history")
    nights[0].do("finish")
    assert nights[0].wait_for(lambda night: night["phase"] == "over")["rounds"] == 2
    assert nights[1].refused("join", name="Again") == "night_over"
    assert people[0].http.get("api/me").json()["gatherings"] == []
    assert [night["id"] for night in late.http.get("api/nights").json()["nights"]] == [id]
    text = late.http.get(f"api/nights/{id}/standings.csv").content.decode("utf-8-sig")
    assert {"'=Ana", "", "Ana"} < {row["name"] for row in csv.DictReader(text.splitlines())}
    [own] = late.http.get("api/history/download").json()["club"]["nights"]
    assert (own["title"], own["standing"]["name"]) == ("Friday", "=Ana")


def test_a_round_that_was_cut_short_while_dealing_is_dealt_after_the_restart(database):
    with Server(*LIMITS, "--database", database, "--limit=tables=1") as server:
        id, people, nights = gather(server, 4)
        people[0].table()
        assert nights[0].refused("next_round", round=1) == "too_many_tables"
        server.kill()
    with Server(*LIMITS, "--database", database, port=server.port):
        pages = [person.page(f"night/{id}") for person in people]
        tables = [
            page.wait_for(lambda night: night["you"]["playing"])["you"]["table"] for page in pages
        ]
        assert all(p.page(t).screen["you"]["seats"] for p, t in zip(people, tables, strict=True))


def test_a_night_follows_its_organiser_to_another_player(server):
    id, (ana, _), _ = gather(server, 2)
    laptop = Person(server)
    key = laptop.http.post("api/profile/key", json={}).json()["key"]
    ana.http.post("api/profile/restore", json={"key": key})
    you = laptop.page(f"night/{id}").screen["you"]
    assert (you["organiser"], you["number"]) == (True, 0)


def test_a_night_takes_two_hundred_people_and_no_more():
    with Server(*LIMITS, "--limit=requests_per_second=10000") as server:
        id, people, _ = gather(server, 1, players=4)
        for number in range(200):
            page = Page(Person(server).socket(f"night/{id}"))
            assert page.refused("join", name=f"P{number}") == (
                "night_full" if number == 199 else None
            )
            page.close()
        organiser = people[0].page(f"night/{id}")
        start([organiser], 1)
        assert [len(table["people"]) for table in organiser.screen["tables"]] == [4] * 50
        organiser.do("finish")
        assert len(organiser.wait_for(lambda night: night["phase"] == "over")["standings"]) == 200


def test_the_standings_follow_from_the_games(server):
    _, people, nights = gather(server, 4, rounds=1, players=2, mode="nana")
    tables = start(nights, 1)

    def remembered(page):
        with opened(f"sqlite:///{server.data}/trio.db") as db:
            game = Game.from_record(queries.table(db, page.screen["table"]["id"]).read()[1])
        return str(make_bot("sharp").choose(game.view(page.prompted["seat"])))

    pages = [person.page(table) for person, table in zip(people, tables, strict=True)]
    screens = together(pages, remembered)
    results = [
        (seat, seat in game["result"]["winners"], len(game["trios"][seat]))
        for game, [seat] in ((screen["game"], screen["you"]["played"]) for screen in screens)
    ]
    nights = people[0].page(f"night/{nights[0].screen['id']}")
    rows = nights.wait_for(lambda night: night["phase"] == "over")["standings"]
    assert [row["wins"] for row in rows] == [1, 1, 0, 0]
    for row in rows:
        own = results[row["number"]]
        [other] = [r for at, r in enumerate(results) if r[0] == own[0] and at != row["number"]]
        assert (row["wins"], row["points"]) == (own[1], (own > other) + (own == other) / 2)


def test_the_operator_can_rename_in_a_night_and_bar_its_organiser(server):
    _, _, nights = gather(server, 3)
    nights[0].do("join", name="Rude")

    def admin(*args):
        return subprocess.check_output([*TRIO, "admin", *args, "--data", server.data])

    player = admin("players", "Rude").splitlines()[-1].split()[0].decode()
    admin("rename", player, "Nice")
    nights[1].wait_for(lambda night: night["standings"][0]["name"] == "Nice")
    nights[0].close()
    nights[1].wait_for(lambda night: not night["standings"][0]["here"])
    admin("bar", player)
    nights[1].wait_for(lambda night: night["you"]["organiser"])
    start(nights[1:], 1)
    assert sorted(nights[1].screen["tables"][0]["people"]) == [1, 2]


def test_a_night_left_alone_ends_after_a_week_and_goes_after_a_year(database):
    def age(days):
        with opened(database) as db:
            db.execute(sa.text(f"UPDATE gatherings SET touched = touched - {days * 86_400}"))

    # Tables that expire soon make the sweeps come often.
    with Server(*LIMITS, "--database", database, "--expire-days=0.00002") as server:
        id, (ana, _), nights = gather(server, 2)
        real = {"rules": {"mode": "nana", "players": 2}, "names": ["Ana", "Ben"], "winner": 0}
        result = ana.http.post("api/results", json=real).json()["id"]
        start(nights, 1)
        age(8)
        nights[0].wait_for(lambda night: night["phase"] == "over")
        eventually(lambda: code(ana.http.get(f"api/results/{result}")) == "no_such_result")
        age(366)
        eventually(lambda: ana.http.get(f"api/nights/{id}/standings.csv").status_code == 404)
        assert query(database, "SELECT * FROM night_scores") == []
