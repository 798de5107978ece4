"""Tables with house rules: stored, shared and listed like any other, but never rated."""

import pytest

from tests.server.clients import Person
from tests.support import Server
from trio_game import Game, Record, Rules

TWO = {"highest": 5, "hand_size": 5, "trios_to_win": 2}


def test_a_game_outlasts_a_restart_and_counts_against_no_level(tmp_path):
    with Server(data=tmp_path) as server:
        ana = Person(server)
        table = ana.table("person sharp", start=True, house=TWO)
        ana.page(table).move()
        server.kill()
        server.start()
        screen = ana.page(table).play_out()
        game = screen["game"]["result"]["id"]
        record = Record.from_json(ana.http.get(f"api/games/{game}/record").content)
        assert record.rules == Rules("simple", 2, **TWO) == Rules(**screen["table"]["rules"])
        assert Game.from_record(record).over

        ben = Person(server)
        ben.http.post("api/history", content=ana.http.get("api/history/download").content)
        for person in (ana, ben):
            history = person.http.get("api/history").json()
            assert [past["rules"] for past in history["games"]] == [record.rules.to_dict()]
            assert (history["total"], history["levels"]) == (1, [])
            assert person.http.delete("api/history").json()["deleted"] == 1


def test_it_is_never_rated(server):
    ana, four = Person(server), {"trios_to_win": 4}
    rated = ana.create("person sharp sharp", start=True, terms={"rated": True}, house=four)
    result = {"rules": {"mode": "simple", "players": 3} | four, "names": [*"ABC"], "winner": 0}
    for reply in (rated, ana.http.post("api/results", json=result)):
        assert reply.json()["error"]["code"] == "rated_house"
    host = ana.page(ana.table(terms={"rated": True}))
    host.do("setup", rules=result["rules"])
    assert (host.fresh()["table"]["rated"], host.refused("terms", rated=True)) == (
        False,
        "rated_house",
    )


@pytest.mark.parametrize(
    ("house", "reason"), [({"highest": 9}, "bad_house_rule"), (TWO | {"hand_size": 9}, "bad_deck")]
)
def test_a_bad_house_rule_is_refused(server, house, reason):
    error = Person(server).create(house=house).json()["error"]
    assert (error["code"], error["params"]["reason"]) == ("bad_setup", reason)


@pytest.mark.parametrize(("house", "seats"), [({"trios_to_win": 4}, 4), (TWO, 3)])
def test_a_latecomer_adds_a_seat_only_to_the_usual_deck(server, house, seats):
    ana = Person(server)
    table = ana.table("person sharp sharp", house=house)
    host = ana.page(table)
    Person(server).page(table).do("ask", name="Ben")
    assert host.refused("admit", name="Ben") == (None if seats == 4 else "table_full")
    assert Rules(**host.fresh()["table"]["rules"]) == Rules("simple", seats, **house)
