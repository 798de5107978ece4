"""Limits, other sites, slow readers and nonsense."""

import json
import random
import socket
import sqlite3
import time
import typing
from contextlib import suppress

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.frames import Frame, Opcode
from websockets.sync.client import connect

from tests.server.clients import Person, friends
from tests.support import Server
from trio_game.server.guards.rates import network_of
from trio_game.server.guards.shapes import Message


def code_of(reply):
    return reply.json()["error"]["code"]


def test_a_socket_opens_only_at_a_table(server):
    for path in ("healthz", "elsewhere"):
        with pytest.raises(InvalidStatus, match="404"):
            connect(f"ws://127.0.0.1:{server.port}/{path}", proxy=None)


def test_another_site_gets_nothing(server):
    ana = Person(server)
    table = ana.table()
    for origin in ("http://other.test", "null", "http://127.0.0.1:1"):
        assert code_of(ana.http.post("api/join", headers={"Origin": origin})) == "bad_origin"
        with pytest.raises(InvalidStatus):
            ana.socket(table, origin=origin)
    assert ana.page(table, origin=server.url.rstrip("/")).refusal is None
    for host in ("other.test", "localhost.other.test", "["):
        assert code_of(ana.http.get("api/me", headers={"Host": host})) == "bad_host"


def test_the_page_is_confined_and_the_cookie_is_out_of_its_reach(server):
    reply = Person(server).http.get("api/me")
    assert "HttpOnly" in reply.headers["set-cookie"]
    page = Person(server).http.get("")
    policy = page.headers["content-security-policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
    assert reply.json()["build"] in page.text
    assert "no-cache" in page.headers["cache-control"]
    assert Person(server).http.get("metrics").status_code == 404


def test_bad_requests_are_told_why(server):
    ana = Person(server)
    assert code_of(httpx.post(server.url + "api/tables", trust_env=False)) == "no_player"
    assert code_of(ana.http.post("api/tables", content=b"{")) == "bad_message"
    assert code_of(ana.http.post("api/tables", content=b" " * 3000)) == "too_large"
    assert code_of(ana.http.post("api/tables", content=iter([b" " * 3000]))) == "too_large"
    assert code_of(ana.create("person open")) == "bad_setup"
    assert code_of(ana.create("casual casual casual")) == "bad_setup"
    assert code_of(ana.create(start=True)) == "seats_open"
    assert code_of(ana.http.get("api/qr.svg?route=/t/x")) == "no_such_address"
    assert ana.page("nowhere").refusal == ana.page("%00").refusal == "no_such_table"
    for method, path in [("GET", "api/nothing"), ("POST", "api/nothing"), ("PUT", "api/me")]:
        assert code_of(ana.http.request(method, path)) == "no_such_route"
    detail = ana.create(turn_seconds=3).json()["error"]["params"]["detail"]
    assert detail == "options.turn_seconds: Input should be from 5 to 600, or 0 for no timer"
    page = ana.page(ana.table())
    assert page.refused("sit", name="x" * 3000) == "too_large"
    assert page.refused("sit", name="x" * 21) == "bad_name"
    page.socket.send("x" * 100_000)
    with pytest.raises(ConnectionClosed):
        page.until(lambda _: False)


def test_a_classroom_behind_one_address_fits_the_usual_limits():
    with Server() as server:
        tables = [friends(server, 6) for _ in range(6)]
        assert all(pages[0].prompted for _, _, pages in tables)


def test_each_limit_refuses_in_words():
    limits = "sockets_per_address=6 sockets_per_player=2 spectators=1 tables=3 tables_per_player=2"
    with Server(env={"TRIO_LIMIT": f"{limits} guesses_per_hour=3"}) as server:
        ana, ben, cy = (Person(server) for _ in range(3))
        full, other = ana.table("person casual casual"), ana.table()
        assert code_of(ana.create()) == "too_many_tables"
        ben.table()
        assert code_of(cy.create()) == "too_many_tables"

        pages = [person.page(full) for person in (ana, ana, ana, ben, cy)]
        refusals = [None, None, "too_many_sockets", None, "too_many_spectators"]
        assert [page.refusal for page in pages] == refusals
        pages += [person.page(other) for person in (ana, ben, cy, cy)]
        assert [page.refusal for page in pages[5:]] == [None, None, None, "too_many_sockets"]

        right = pages[5].screen["table"]["code"]
        replies = [
            cy.http.post("api/join", json={"code": c}) for c in (right, "1", "2", "3", right)
        ]
        assert [reply.status_code for reply in replies] == [200, 404, 404, 404, 429]

        with suppress(ConnectionClosed):
            for _ in range(200):
                pages[0].socket.send('{"type": "ping"}')
        with pytest.raises(ConnectionClosed):
            pages[0].until(lambda _: False)
        assert pages[0].heard[-1]["code"] == "too_fast"
        assert pages[1].fresh()


def test_only_a_table_that_is_made_counts_towards_the_limit():
    with Server("--limit=new_tables_per_minute=2") as server:
        ana = Person(server)
        assert {code_of(ana.create("person open")) for _ in range(4)} == {"bad_setup"}
        assert [ana.create().status_code for _ in range(3)] == [200, 200, 429]


def test_a_refused_socket_that_floods_on_is_dropped_at_once():
    with Server() as server, socket.create_connection(("127.0.0.1", server.port)) as raw:
        raw.sendall(
            b"GET /ws/nowhere HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\n"
            b"Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
        )
        assert b" 101 " in raw.recv(4096)
        # Uvicorn alone would go on reading for ten seconds.
        raw.settimeout(8)
        with suppress(ConnectionError):
            raw.sendall(Frame(Opcode.TEXT, b"{}").serialize(mask=True) * 2000)
            while raw.recv(4096):
                pass
        assert Person(server).me


def test_an_ipv6_household_counts_as_one_address():
    assert network_of(("2001:db8::1", 1)) == network_of(("2001:db8::2", 1))
    assert network_of(("2001:db8::1", 1)) != network_of(("2001:db8:0:1::1", 1))
    assert network_of(("::ffff:127.0.0.1", 1)) == "127.0.0.1"


def test_a_spectator_who_never_reads_holds_nobody_up_and_is_dropped(server):
    ana = Person(server)
    table = ana.table("person casual casual", start=True)
    page, deaf = ana.page(table), socket.socket()
    deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    deaf.connect(("127.0.0.1", server.port))
    watcher = Person(server).socket(table, sock=deaf, max_queue=1)
    watcher.send('{"type": "ping", "hidden": true}')
    page.wait_for(lambda screen: screen["table"]["spectators"] == 1)
    for count in range(20_000):
        page.do("options", show_ms=count % 2)
        if not page.screen["table"]["spectators"]:
            break
    assert page.screen["table"]["spectators"] == 0
    deaf.close()


SHAPES = {
    name: sorted(set(shape.model_fields) - {"type", "id"})
    for shape in typing.get_args(Message)
    for name in typing.get_args(shape.model_fields["type"].annotation)
}
ODD = [None, True, -1, 6, 2**70, 1.5, "", "\0", "\ud800", "x" * 50, "' OR 1 --", [], [0, 9], {}]
PLAUSIBLE = {
    "seat": range(6),
    "first": [None, 0, 5],
    "seats": [[0, 1], [2, 5], [1, 1]],
    "name": ["Di", "<i>", "\x1b[2J"],
    "level": [None, "sharp", "novice", "cmd:x"],
    "rules": [
        {"mode": m, "players": n, "teams": n == 4} for m in ("spicy", "nana") for n in (2, 3, 4)
    ],
    "move": ["low 0", "high 1", "table 0", "table 99", "keep 0", "keep 1", "offer 0 5", "pass"],
    "aid": ["none", "notes", "last_turn"],
    "show_ms": [0, 20_000],
    "turn_seconds": [0, 600],
    "pace": ["slow"],
    "emote": ["wow"],
    "text": ["hello", "\x1b[2J"],
    "show": range(9),
}


def stored(server, table):
    with sqlite3.connect(server.data / "trio.db") as db:
        state, game = db.execute("SELECT state, game FROM tables WHERE id = ?", [table]).fetchone()
        return state, db.execute("SELECT * FROM moves WHERE game = ?", [game]).fetchall()


@pytest.mark.parametrize("seed", range(6))
def test_fuzzed_messages_crash_nothing_and_a_refused_one_changes_nothing(server, seed):
    rng, outcomes = random.Random(seed), set()
    table, _, pages = friends(server, 4, teams=seed % 2 == 0, pace="slow")
    pages.append(Person(server).page(table))
    if seed > 3:
        # Between games, where other commands get through.
        table = (ana := Person(server)).table("person open open open")
        pages = [ana.page(table), *(Person(server).page(table) for _ in range(3))]
    for count in range(350):
        page, kind = rng.choice([pages[0], *pages]), rng.choice([*SHAPES, *["move"] * 8, "x", 7])
        if kind == "ping" or (kind in ("leave", "remove") and count < 300):
            continue
        keys = {}
        for key in SHAPES.get(kind, ()):
            if rng.random() < 0.9:
                keys[key] = rng.choice(ODD if rng.random() < 0.1 else PLAUSIBLE.get(key, [False]))
        try:
            screen, before = page.fresh(), stored(server, table)
            if kind == "move" and page.prompted:
                keys["prompt"] = page.prompted["prompt"]
            text = json.dumps({"type": kind, "id": -1, **keys})
            cut = text[: rng.randrange(len(text))]
            page.socket.send(rng.choice([text] * 12 + [cut, cut.encode() + b"\xff", f"[{text}]"]))
            reply = page.until(lambda message: message["type"] in ("ok", "error"))
            outcomes.add(reply.get("code", "ok"))
            # Where a bot plays, the table moves on by itself.
            if reply["type"] == "error" and all(
                s["kind"] != "bot" for s in screen["table"]["seats"]
            ):
                assert page.fresh() | {"wait": 0} == screen | {"wait": 0}
                assert stored(server, table) == before
        except ConnectionClosed:
            with suppress(ConnectionClosed):
                page.until(lambda _: False)
            assert page.heard[-1]["code"] == "removed"
            if page in pages[1:]:
                pages.remove(page)
    assert {"ok", "bad_message", "not_seated"} <= outcomes
    assert "server_error" not in outcomes


def test_a_flood_of_protocol_pings_ends_the_socket(server):
    ana = Person(server)
    page = ana.page(ana.table())

    def flood():
        for _ in range(300):
            page.socket.ping()
        page.fresh()

    with pytest.raises(ConnectionClosed):
        flood()


@pytest.mark.parametrize("opcode", [Opcode.PONG, Opcode.CONT])
def test_so_does_a_flood_of_other_frames_that_make_no_message(server, opcode):
    ana = Person(server)
    page, ending = ana.page(ana.table()), Frame(Opcode.CONT, b'{"type": "ping"}')

    def send(count):
        between = [Frame(opcode, b"", fin=opcode is Opcode.PONG)] * count
        frames = [Frame(Opcode.TEXT, b"", fin=False), *between, ending]
        page.socket.socket.sendall(b"".join(frame.serialize(mask=True) for frame in frames))
        return page.until(lambda message: message["type"] == "pong")

    assert send(10)
    with pytest.raises(ConnectionClosed):
        send(300)


def test_a_misspelt_key_is_refused(server):
    ana = Person(server)
    assert ana.page(ana.table()).refused("options", turn_second=30) == "bad_message"


def test_the_last_to_leave_closes_the_table_and_frees_its_code(server):
    ana = Person(server)
    page = ana.page(table := ana.table())
    code = page.screen["table"]["code"]
    page.do("leave")
    assert page.refused("sit", name="Ana") == "no_such_table"
    assert code_of(ana.http.post("api/join", json={"code": code})) == "no_such_code"
    with sqlite3.connect(server.data / "trio.db") as db:
        assert db.execute("SELECT * FROM tables WHERE id = ?", [table]).fetchall() == []


def test_frames_are_read_however_the_network_cuts_them(server):
    ana = Person(server)
    table = ana.table()
    short, long = b'{"type":"ping"}', b'{"type":"ping"}' + b" " * 200
    frames = [Frame(Opcode.TEXT, text).serialize(mask=True) for text in (short, short, long, short)]
    data = b"".join(frames)
    for cut in (1, 5, 6, 20, 21, 22, 43, 46, len(data)):
        page = ana.page(table)
        page.socket.socket.sendall(data[:cut])
        time.sleep(0.02)
        page.socket.socket.sendall(data[cut:])
        page.fresh()
        assert [message["type"] for message in page.heard].count("pong") == 4
        page.close()
