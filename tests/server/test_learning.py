import json
import sqlite3
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

from tests.coach.games import after, check_documented, played
from tests.release.stored import STORED
from tests.server.clients import Person, friends
from tests.support import Server, linux_only
from trio_game import Game, Move, Place, Record, Rules
from trio_game.bots import make_bot
from trio_game.coach import puzzles
from trio_game.odds import read_view, write_view

GAME = played(Rules("spicy", 4, teams=True), 1)
RECORD = GAME.record(["Ana", "\u202e" + "B" * 99, "", "\ud800"]).to_json().encode()


@pytest.fixture
def ana(server):
    person = Person(server)
    # The first request that needs the odds waits for a worker to start.
    person.http.timeout = 120
    return person


def ok(reply):
    assert reply.status_code == 200, reply.text
    check_documented(reply.json())
    return reply.json()


def error(reply):
    assert 400 <= reply.status_code < 500
    return reply.json()["error"]


def test_every_lesson_can_be_finished_and_every_wrong_tap_gets_a_word(ana):
    helps, results = set(), {}
    for listed in ok(ana.http.get("api/lessons"))["lessons"]:

        def tap(moves, id=listed["id"]):
            return ok(ana.http.post(f"api/lessons/{id}", json={"moves": moves}))

        now = tap([])
        drawn = [frame["move"] for frame in now["frames"]]
        while not now["done"]:
            legal = now["position"]["you"]["seats"][0]["legal"]
            assert set(now["point"]) <= set(legal)
            for move in [move for move in legal if move not in now["point"]][-5:]:
                refused = tap([*now["moves"], move])
                assert (refused["position"], refused["frames"]) == (now["position"], [])
                helps.add(refused["wrong"]["code"])
            now = tap([*now["moves"], now["point"][-1]])
            assert now["wrong"] is None
            drawn += [frame["move"] for frame in now["frames"]]
        assert drawn == list(range(len(drawn)))
        assert now["step"] == now["steps"]
        game = now["position"]["game"]
        results[listed["id"]] = game["trios"][0], game["result"] and game["result"]["by"]
    assert results == {
        "ends": ([1], None),
        "clues": ([12], None),
        "sevens": ([6, 7], "sevens"),
        "links": ([2, 5], "linked"),
        "swaps": ([2, 1], None),
    }
    kinds = ("end", "known", "buried", "unlinked", "offer", "card")
    assert helps == {f"wrong_{kind}" for kind in kinds}


@pytest.mark.parametrize(
    ("route", "body", "code"),
    [
        ("lessons/nope", {}, "no_such_lesson"),
        ("lessons/ends", {"moves": ["jump"]}, "illegal_move"),
        ("lessons/ends", {"moves": "low 0"}, "bad_message"),
        ("puzzles/recall-x", {}, "no_such_puzzle"),
        ("puzzles/recall-1", {"moves": ["table 99"]}, "illegal_move"),
        ("puzzles/recall-1", {"moves": ["keep 0"]}, "illegal_move"),
        ("records/replay?seat=-1", {}, "bad_message"),
        ("records/replay?seat=3", after("").record().to_dict(), "no_such_seat"),
        ("records/replay?from=1", after("").record().to_dict(), "no_such_move"),
        ("records/retry?level=nobody", after("").record().to_dict(), "no_such_bot"),
        (f"records/retry?move={len(GAME.moves)}", GAME.record().to_dict(), "no_such_move"),
    ],
)
def test_bad_input_gets_its_code(ana, route, body, code):
    assert error(ana.http.post(f"api/{route}", json=body))["code"] == code


def test_a_replay_has_a_frame_for_each_move_open_or_through_a_seats_eyes(ana):
    utf16 = RECORD.decode().encode("utf-16")
    everything = ok(ana.http.post("api/records/replay", content=utf16))
    eyes = ok(ana.http.post("api/records/replay?seat=1&notes=1", content=RECORD))
    assert [seat["name"] for seat in eyes["seats"]] == ["Ana", "B" * 19, None, None]
    assert len(everything["frames"]) == len(eyes["frames"]) == len(GAME.moves) + 1
    for at, (opened, seen) in enumerate(zip(everything["frames"], eyes["frames"], strict=True)):
        game = Game.from_record(GAME.record(), upto=at)
        assert (opened["after"] or opened)["game"]["hands"] == list(map(list, game.hands))
        assert (seen["after"] or seen)["you"]["seats"][0]["hand"] == list(game.hands[1])
        up = seen["game"]["face_up"]
        assert sum(card is not None for hand in seen["game"]["hands"] for card in hand) == len(up)
        assert all(opened["game"]["hands"][c["seat"]][c["index"]] == c["value"] for c in up)
        assert not (seen["played"] or "").startswith(("offer 0", "offer 2", "offer 3"))
    end = eyes["frames"][-1]["after"]
    assert end["game"]["result"]["winners"] == list(GAME.winners)
    assert end["cue"][0]["type"] == "win"


def test_a_long_record_is_replayed_in_pages_and_not_reviewed(ana):
    long = replace(after("").record(), moves=(Move("low", 0), Move("high", 0)) * 1100).to_json()
    page = ok(ana.http.post("api/records/replay?from=300", content=long))
    assert [frame["move"] for frame in page["frames"]] == list(range(300, 600))
    assert (page["next"], page["frames"][0]["turn"], page["frames"][1]["turn"]) == (600, 150, 151)
    last = ok(ana.http.post("api/records/replay?from=2100", content=long))
    assert (len(last["frames"]), last["next"]) == (101, None)
    refusal = error(ana.http.post("api/records/review", content=long))
    assert refusal == {"code": "too_long", "params": {"max": 2000}}


def test_a_bad_or_oversized_record_says_why(ana):
    def sent(content):
        return error(ana.http.post("api/records/replay", content=content))

    assert sent(b" " * (4 * 2**20 + 1))["code"] == "too_large"
    assert sent(b"\x89PNG\xff")["params"]["reason"] == "not_json"
    assert sent(b"{}")["params"]["reason"] == "not_a_record"
    for move in ("low 7", "\ud800"):
        params = sent(json.dumps(after("").record().to_dict() | {"moves": ["low 0", move]}))
        assert (params["params"]["reason"], params["params"]["move_number"]) == ("bad_move", 2)


def test_a_review_leads_to_a_practice_table_at_that_move(ana):
    record = after("high 1, table 0, table 1, table 2, table 4, table 5", first=1).record()
    (turn,) = ok(ana.http.post("api/records/review", content=record.to_json()))["turns"]
    assert turn["kind"] == "memory_slip"
    retry = ana.http.post(f"api/records/retry?move={turn['move']}", content=record.to_json())
    page = ana.page(ok(retry)["id"])
    assert page.screen["game"] == turn["position"]["game"]
    assert page.prompted["aid"] == turn["position"]["you"]["seats"][0]["aid"]
    page.do("options", show_ms=0)
    for move in ("high 0", "high 1", "table 1"):
        page.move(move)
    assert page.play_out()["game"]["trios"][0][0] == 12
    history = ok(ana.http.get("api/history"))
    assert ([game["practice"] for game in history["games"]], history["levels"]) == ([True], [])
    assert ok(ana.http.get("api/history/progress"))["recall"] == []


def test_the_coach_advises_only_a_seat_with_that_aid(ana):
    page = ana.page(ana.table("person casual casual casual", teams=True, start=True))
    assert page.refused("advice", seat=0) == "no_aid"
    page.do("aid", seat=0, aid="coach")
    told = page.do("advice", seat=0)
    check_documented(told)
    assert told["step"] == page.screen["game"]["step"]
    assert [card["low"] for card in told["advice"]["hands"][0]] == page.prompted["hand"]
    page.move(told["advice"]["hint"]["move"])


def test_a_puzzle_keeps_its_answer_until_it_is_solved_or_given_up(ana):
    posed = ok(ana.http.get("api/puzzles/daily?date=2026-12-22"))
    assert posed == ok(Person(ana.server).http.get("api/puzzles/daily?date=2026-12-22"))
    assert posed["position"]["you"]["seats"][0]["aid"] is None
    assert sum(len(turn["cards"]) for turn in posed["log"]) == len(posed["frames"]) - 1
    for frame in [*posed["frames"], posed["position"]]:
        game = frame["game"]
        numbers = [card for row in (*game["hands"], game["table"]) for card in row if card]
        assert len(numbers) == len(game["face_up"])

    def answer(*moves, **more):
        return ok(ana.http.post(f"api/puzzles/{posed['id']}", json={"moves": moves, **more}))

    line = [str(move) for move in puzzles.solution(puzzles.puzzle(posed["id"]), []).moves]
    tries = [answer(move) for move in posed["position"]["you"]["seats"][0]["legal"]]
    assert {reply["state"] for reply in tries} == {"wrong", "going"}
    for reply in tries:
        assert reply["solution"] is None
        assert (reply["position"] == posed["position"]) == bool(reply["wrong"])
    solved, gave_up = answer(*line[::-1]), answer(line[0], give_up=True)
    assert (solved["state"], solved["position"]["game"]["show"]["kind"]) == ("solved", "trio")
    assert (gave_up["state"], sorted(gave_up["solution"]["moves"])) == ("given_up", sorted(line))
    shown = [len(frame["game"]["face_up"]) for frame in gave_up["solution"]["frames"]]
    assert shown == [0, 1, 2, 3]


def test_the_endless_run_goes_by_kind_or_by_streak(ana):
    first, second = (ok(ana.http.get("api/puzzles/next?notes=1")) for _ in range(2))
    assert first["id"] != second["id"]
    assert first["position"]["you"]["seats"][0]["aid"]["marks"]
    assert (first["grade"], ok(ana.http.get("api/puzzles/next?streak=3"))["grade"]) == (1, 2)
    assert ok(ana.http.get("api/puzzles/next?kind=reach"))["kind"] == "reach"
    assert error(ana.http.get("api/puzzles/next?kind=chess"))["code"] == "no_such_puzzle"


def test_history_lists_finished_games_alone_and_forgets_them(ana):
    table = ana.table("person sharp novice", start=True)
    page, ids, wins = ana.page(table), [], 0
    for aid in ("none", "none", "notes"):
        page.do("aid", seat=0, aid=aid)
        result = page.play_out()["game"]["result"]
        ids.append(result["id"])
        wins += result["winners"] == [0]
        page.do("start")
    history = ok(ana.http.get("api/history"))
    assert [game["id"] for game in history["games"]] == ids[::-1]
    assert history["levels"] == [
        {"level": level, "games": 3, "wins": wins} for level in ("novice", "sharp")
    ]
    assert ok(ana.http.get("api/history?page=1"))["games"] == []
    assert [game["id"] for game in ok(ana.http.get("api/history/progress"))["recall"]] == ids[:2]
    assert ok(ana.http.get(f"api/games/{ids[0]}/review"))["yours"] == [0]
    retry = ana.page(ok(ana.http.post(f"api/games/{ids[0]}/retry"))["id"]).screen["table"]
    assert [seat["level"] for seat in retry["seats"]] == [None, "sharp", "novice"]
    download = ok(ana.http.get("api/history/download"))
    assert (download["name"], len(download["games"])) == ("Ana", 3)
    assert all(Game.from_record(Record.from_dict(g["record"])).over for g in download["games"])

    assert ok(ana.http.delete("api/history")) == {"deleted": 3, "nameless": 0}
    assert error(ana.http.get(f"api/games/{ids[0]}/replay"))["code"] == "no_such_game"
    assert ok(ana.http.get("api/history"))["total"] == 0
    me = ok(ana.http.get("api/me"))
    assert (me["name"], me["tables"]) == (None, [])
    assert "Ana" not in json.dumps(page.fresh())


def test_deleting_leaves_a_shared_game_nameless_until_the_last_player_goes(server):
    table, (ana, ben), pages = friends(server, 2, mode="nana")
    with closing(sqlite3.connect(server.data / "trio.db")) as db:
        (id,) = db.execute("select game from tables where id = ?", [table]).fetchone()
        (deal,) = db.execute("select record from games where id = ?", [id]).fetchone()
    game = Game.from_record(Record.from_json(deal))
    for route in ("replay", "review"):
        assert error(ana.http.get(f"api/games/{id}/{route}"))["code"] == "no_such_game"
    assert error(ana.http.post(f"api/games/{id}/retry"))["code"] == "no_such_game"
    bot = make_bot("sharp")
    while not game.over:
        page, move = pages[game.turn], bot.choose(game.view(game.turn))
        page.fresh()
        page.move(str(move))
        game.play(move)
    assert ok(ana.http.delete("api/history")) == {"deleted": 0, "nameless": 1}
    names = [None, "Ben"]
    assert [seat["name"] for seat in pages[1].fresh()["table"]["seats"]] == names
    assert [seat["name"] for seat in ok(ben.http.get(f"api/games/{id}/replay"))["seats"]] == names
    assert "Ana" not in ben.http.get("api/history/download").text
    pages[1].do("leave")
    assert ok(ben.http.delete("api/history")) == {"deleted": 1, "nameless": 0}
    for page in pages:
        page.close()
    assert ana.page(table).screen["table"]["phase"] == "lobby"


@linux_only
def test_the_server_itself_never_loads_numba(server, ana):
    ok(ana.http.post("api/records/review", content=RECORD))
    assert "llvmlite" not in Path(f"/proc/{server.process.pid}/maps").read_text()


def test_loading_a_history_has_its_limits():
    data = (STORED / "history_download.json").read_bytes()
    with Server("--limit", "histories_per_hour=3") as server:
        post = partial(Person(server).http.post, "api/history")
        assert error(post(content=b" " * (16 * 2**20 + 1)))["code"] == "too_large"
        assert error(post(content=b"[]"))["code"] == "not_a_history"
        assert ok(post(content=data))["added"] == len(json.loads(data)["games"])
        assert error(post(content=data))["code"] == "too_fast"


VIEWED = [played(Rules("spicy", 4, teams=True), 1), played(Rules("simple", 3, trios_to_win=4), 1)]


@pytest.mark.parametrize("game", VIEWED, ids=["teams", "house"])
@pytest.mark.parametrize("seat", [None, 1])
def test_a_record_opens_as_a_view_that_shows_only_what_was_seen(ana, game, seat):
    asked = {"move": 30} | ({} if seat is None else {"seat": seat})
    opened = ok(ana.http.post("api/records/view", content=game.record().to_json(), params=asked))
    assert read_view(opened["view"]) == game.view(seat)
    for events in (opened["view"]["events"], opened["view"]["events"][: opened["at"]]):
        view = read_view(fields := opened["view"] | {"events": events})
        found = ok(ana.http.post("api/analysis", json=fields))
        screen = found["position"]["game"]
        up = [card for row in (*screen["hands"], screen["table"]) for card in row if card]
        assert sorted(up) == sorted(card.value for card in view.face_up)
        marks = {Place(mark["seat"], mark["index"]): mark["value"] for mark in found["marks"]}
        assert marks.items() <= view.known.items()
    assert view.events == Game.from_record(game.record(), upto=30).view(seat).events


def test_a_view_is_reviewed_for_its_seat_and_never_replayed_with_open_cards(ana):
    game = VIEWED[1]
    odd = json.dumps(write_view(game.view(1), ["\ud800", " Ben ", ""]))
    assert ok(ana.http.post("api/records/view", content=odd))["view"]["names"] == ["", "Ben", ""]
    own, onlooker = (json.dumps(write_view(game.view(seat))) for seat in (1, None))
    found = ok(ana.http.post("api/records/review", content=own))
    whole = ok(ana.http.post("api/records/review?seat=1", content=game.record().to_json()))
    assert (found["one_seat"], found["turns"]) == (True, whole["turns"])
    assert ok(ana.http.post("api/records/replay", content=own))["frames"] == []
    for path, body in (
        ("review?seat=0", own),
        ("view?seat=0&move=1", own),
        ("review", onlooker),
        ("retry", own),
    ):
        assert error(ana.http.post(f"api/records/{path}", content=body))["code"] == "no_such_hand"


@pytest.mark.parametrize(
    ("change", "code", "params"),
    [
        (
            {"events": [{"type": "reveal", "move": "low 1", "value": 12}]},
            "bad_record",
            {"event": 1},
        ),
        ({"events": [{"type": "reveal"}] * 2001}, "too_long", {"max": 2000}),
        ({"events": 3}, "bad_record", {}),
        ({"names": [1, 2, 3]}, "bad_record", {}),
        ({"format": "trio-record"}, "bad_record", {"reason": "not_a_view"}),
    ],
)
def test_a_bad_view_is_refused(ana, change, code, params):
    refusal = error(ana.http.post("api/analysis", json=write_view(VIEWED[1].view(0)) | change))
    assert (refusal["code"], refusal["params"].items() >= params.items()) == (code, True)
