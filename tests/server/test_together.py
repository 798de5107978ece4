"""Getting together and staying together, over real sockets."""

import json
import sqlite3
import time

import psutil

from tests.server.clients import Person, friends
from tests.support import Server, posix_only
from trio_game import Game, Record


def still(screen):
    return {part: screen[part] for part in ("game", "you")}


def test_a_game_ends_with_a_record_that_was_secret_until_then(server):
    ana = Person(server)
    page = ana.page(ana.table("person sharp sharp", start=True))
    dealt = page.screen["you"]["seats"][0]["hand"]
    result = page.play_out()["game"]["result"]
    assert [m["type"] for m in page.heard[-9:] for m in m.get("cue", ())][-1] == "win"
    record = Record.from_json(ana.http.get(f"api/games/{result['id']}/record").content)
    assert (list(record.hands[0]), record.names[0]) == (dealt, "Ana")
    assert list(Game.from_record(record).winners) == result["winners"]
    assert ana.http.get("api/me").json()["tables"] == []

    page.do("start")
    with sqlite3.connect(server.data / "trio.db") as db:
        [(running,)] = db.execute(
            "SELECT game FROM tables WHERE id = ?", [page.screen["table"]["id"]]
        )
        assert ana.token not in "".join(db.iterdump())
    assert running not in json.dumps(page.heard)
    assert ana.http.get(f"api/games/{running}/record").status_code == 404


def test_each_event_is_cued_once_and_in_order(server):
    ana = Person(server)
    page = ana.page(ana.table("person sharp sharp sharp", teams=True, start=True, show_ms=None))
    steps = page.play_out()["game"]["step"]
    assert [event["n"] for m in page.heard for event in m.get("cue", ())] == list(range(steps))


def test_a_guest_joins_by_a_code_typed_any_way(server):
    ana, ben = Person(server), Person(server)
    table = ana.table()
    code = ana.page(table).screen["table"]["code"]
    wide = "".join(chr(0xFF10 + int(digit)) for digit in code)
    for typed in (f" {code[:3]} {code[3:]}\n", f"{code[:3]}-{code[3:]}", wide):
        assert ben.http.post("api/join", json={"code": typed}).json() == {"id": table}
    page = ben.page(table)
    page.do("sit", name="Ben")
    me = ben.http.get("api/me").json()
    assert (me["name"], [t["id"] for t in me["tables"]]) == ("Ben", [table])


def test_a_repeated_move_counts_once_and_gets_a_fresh_screen(server):
    _, _, [ana, ben, _] = friends(server)
    prompt = ana.prompted["prompt"]
    assert ben.refused("move", prompt=prompt, move="low 1") == "not_your_move"
    ana.do("move", prompt=prompt, move="low 1")
    assert ana.refused("move", prompt=prompt, move="low 1") == "stale"
    screen = ana.until(lambda message: message["type"] == "screen")
    assert (len(screen["game"]["face_up"]), screen["cue"]) == (1, [])


def test_a_second_tab_shares_the_seat_and_a_watching_tab_sees_no_hand(server):
    table, [ana, *_], [first, *_] = friends(server)
    second, watching = ana.page(table), ana.page(table, "?watch=1")
    second.move("table 0")
    assert still(first.fresh()) == still(second.screen)
    assert watching.fresh()["you"] == {"host": False, "seats": []}
    assert watching.refused("move", prompt=first.prompted["prompt"], move="low 0") == "not_seated"


def test_a_reload_keeps_the_pause_and_the_show(server):
    table, people, pages = friends(server, show_ms=20_000)
    pages[0].move("low 0")
    pages[0].move("high 0")
    pages[1].do("pause")
    again = people[1].page(table).screen
    assert (again["table"]["paused"], again["game"]["phase"], again["cue"]) == (True, "show", [])
    assert still(again) == still(pages[1].screen)


def test_a_bot_stands_in_for_one_who_dropped_until_they_return(server):
    table, people, [ana, ben, _] = friends(server)
    ana.close()
    ben.wait_for(lambda screen: screen["wait"]["seats"] == [0])
    ben.wait_for(lambda screen: screen["game"]["step"])
    assert (ben.screen["table"]["seats"][0]["status"], ben.screen["you"]["host"]) == (
        "stand_in",
        True,
    )
    assert people[0].page(table).screen["table"]["seats"][0]["status"] == "here"


def test_moving_to_another_device_works_once(server):
    table, _, [old, *_] = friends(server)
    seats, code = old.screen["you"], old.do("hand_over")["code"]
    phone, thief = Person(server), Person(server)
    assert phone.http.post("api/join", json={"code": code}).json() == {"id": table}
    assert phone.page(table).screen["you"] == seats
    assert old.fresh()["you"]["seats"] == []
    assert thief.http.post("api/join", json={"code": code}).status_code == 404


def test_a_removed_player_is_sent_away_and_a_locked_table_lets_nobody_in(server):
    table, people, [ana, ben, _] = friends(server)
    ana.do("remove", seat=1)
    assert ben.until(lambda message: message["type"] == "error")["code"] == "removed"
    assert people[1].page(table).refusal == "removed"
    ana.do("lock", locked=True)
    assert Person(server).page(table).refusal == "table_locked"
    assert people[2].page(table).refusal is None


def test_a_reaction_reaches_everyone(server):
    _, _, [ana, ben, _] = friends(server)
    ben.do("react", emote="wow")
    heard = ana.until(lambda message: message["type"] == "reaction")
    assert heard == {"type": "reaction", "seat": 1, "emote": "wow"}


def test_a_silent_socket_is_dropped_unless_it_said_that_it_is_hidden(server):
    _, _, [ana, ben, _] = friends(server)
    ben.socket.send('{"type": "ping", "hidden": true}')
    ana.do("pause")
    ana.wait_for(lambda screen: screen["table"]["seats"][2]["status"] != "here")
    time.sleep(1)
    assert ana.fresh()["table"]["seats"][1]["status"] == "here"


@posix_only
def test_a_restart_resumes_the_game_and_its_show():
    with Server() as server:
        ana = Person(server)
        table = ana.table("person casual casual", start=True, show_ms=20_000)
        page = ana.page(table)
        page.move("low 0")
        page.move("high 0")
        assert server.stop() == 0
        server.start()
        assert ana.page(table).screen == page.screen | {"cue": []}


def test_a_compiled_bot_thinks_in_a_worker_while_other_tables_play(server):
    ana = Person(server)
    slow = ana.page(ana.table("counter person counter", start=True))
    ana.page(ana.table("person sharp sharp", start=True)).play_out()
    slow.until(lambda message: message["type"] == "screen" and message["game"]["step"], 200)
    process = psutil.Process(server.process.pid)
    assert not any("llvmlite" in part.path for part in process.memory_maps())
    assert "failed" not in server.log


def test_the_host_seats_a_bot_of_their_own_from_the_command_line_only(tmp_path):
    (tmp_path / "mine.py").write_text(
        "from trio_game.bots import Bot\n"
        "class Last(Bot):\n"
        "    def choose(self, view):\n"
        "        return view.legal[-1]\n"
    )
    with Server(f"--bot=mine={tmp_path}/mine.py:Last") as server:
        ana = Person(server)
        assert "mine" in ana.me["bots"]
        assert ana.create("person cmd:true casual").json()["error"]["code"] == "no_such_bot"
        page = ana.page(ana.table("mine person casual", start=True))
        assert page.wait_for(lambda s: s["game"]["step"])["cue"][0]["move"] == "high 2"


def test_a_closed_table_remembers_whose_turn_it_is_and_who_has_gone(server):
    table, people, [ana, ben, cy] = friends(server)
    cy.close()
    ana.move("low 0")
    ana.move("high 0")
    ben.wait_for(lambda screen: screen["table"]["seats"][2]["status"] == "stand_in")
    ana.close()
    ben.close()
    time.sleep(0.5)
    turns = [person.http.get("api/me").json()["tables"][0]["your_turn"] for person in people]
    assert turns == [False, True, False]
    assert people[1].page(table).screen["table"]["seats"][2]["status"] == "stand_in"
