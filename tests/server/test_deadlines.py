"""Stopped workers, stalled clients, and a database that is locked, full or frozen.

The deadlines are the real ones, so each test waits for several things at once.
"""

import json
import random
import select
import socket
import sqlite3
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress

import psutil
from websockets.exceptions import ConnectionClosed

from tests.coach.games import after
from tests.server.clients import Person
from tests.server.databases import opened, stored_moves
from tests.server.parts import eventually, status
from tests.support import TRIO, Server, linux_only, posix_only
from trio_game import Game, Rules

SHORT = after("low 0").record().to_json()


def long_record():
    """2,000 moves, which take seconds to review."""
    game, rng = Game.deal(Rules(), seed=1), random.Random(1)
    for _ in range(2000):
        game.play(rng.choice(game.legal_moves()))
    return game.record().to_json()


def code_of(reply):
    return reply.json()["error"]["code"]


def begin(server, path, length, body=b"", headers=""):
    """A POST that has sent this much."""
    raw = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    head = f"POST /api/{path} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {length}\r\n{headers}"
    raw.sendall(f"{head}\r\n".encode() + body)
    return raw


def catch_up(person):
    """Each round trip lets the server read more of what the other connections have sent."""
    for _ in range(100):
        person.http.get("api/lessons")


def rest_of(raw):
    """All that comes before the server closes it."""
    data = b""
    with raw, suppress(ConnectionError):
        while more := raw.recv(65536):
            data += more
    return data


def test_stopped_workers_are_replaced_and_a_stand_in_moves():
    with Server() as server, ThreadPoolExecutor() as threads:
        ana = Person(server)
        ana.http.timeout = 60
        page = ana.page(ana.table("person counter counter", start=True))
        page.do("aid", seat=0, aid="coach")
        page.do("advice", seat=0)
        assert ana.http.post("api/records/replay", content=SHORT).is_success
        for child in psutil.Process(server.process.pid).children():
            if "spawn_main" in " ".join(child.cmdline()):
                child.suspend()

        replay = threads.submit(ana.http.post, "api/records/replay", content=SHORT)
        while page.prompted:
            page.move()
        screen = page.wait_for(lambda screen: screen["game"]["turn"] and screen["game"]["face_up"])
        assert screen["game"]["face_up"][0]["stand_in"]
        assert screen["table"]["seats"][1]["status"] == "stand_in"
        assert (replay.result().status_code, code_of(replay.result())) == (503, "busy")
        assert server.log.count("is replaced") == 2

        assert page.do("advice", seat=0)["advice"]
        assert ana.http.post("api/records/replay", content=SHORT).is_success


def test_long_reviews_hold_up_no_quick_work_and_go_with_their_clients():
    with Server() as server:
        ana, long = Person(server), long_record()
        ana.http.timeout = 60
        with ExitStack() as stack:
            waiting = [
                stack.enter_context(begin(server, "records/review", len(long), long.encode()))
                for _ in range(21)
            ]
            [refused], _, _ = select.select(waiting, [], [], 30)
            assert b" 503 " in refused.recv(4096)
            for route, record in (("replay", long), ("replay", SHORT), ("review", SHORT)):
                assert ana.http.post(f"api/records/{route}", content=record).is_success
            assert ana.http.get("api/puzzles/daily").is_success
            assert len(select.select(waiting, [], [], 0)[0]) < 10
        catch_up(ana)
        # Left in the queue, they would have this one refused.
        padded = SHORT + " " * len(long)
        assert ana.http.post("api/records/review", content=padded).is_success
        assert "Traceback" not in server.log


def test_every_kind_of_stall_ends_and_gives_back_what_it_held():
    limits = {"TRIO_LIMIT": "upload_mib_per_address=8 connections_per_address=12"}
    with Server(env=limits) as server:
        ana, began, size = Person(server), time.monotonic(), 4 << 20
        page = ana.page(ana.table(), "?watch=1")
        page.socket.send('{"type": "ping", "hidden": true}')

        def connect(data=b""):
            raw = socket.create_connection(("127.0.0.1", server.port), timeout=30)
            with suppress(ConnectionError):
                raw.sendall(data)
            return raw

        def upload():
            return ana.http.post("api/records/replay", content=SHORT + " " * (1 << 20))

        uploads = [begin(server, "records/replay", size, b" " * (size - 1)) for _ in range(2)]
        catch_up(ana)
        assert upload().status_code == 503
        assert ana.http.post("api/records/replay", content=SHORT, timeout=60).is_success
        dripping = begin(server, "records/replay", size)
        refused = begin(server, "records/replay", size + 1)
        second = connect(b"GET /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
        assert b" 200 " in second.recv(4096)
        deaf = connect(b"GET /lang/en.json HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n" * 500)
        heads = [second, refused, connect(), *(connect(b"GET / HTTP/1.1\r\nHo") for _ in range(5))]
        assert rest_of(connect(b"GET /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")) == b""
        while time.monotonic() < began + 18:
            for raw in (dripping, second, refused):
                raw.sendall(b"G")
            time.sleep(1)

        for raw in (*uploads, dripping):
            head, _, body = rest_of(raw).partition(b"\r\n\r\n")
            assert (b" 408 " in head, json.loads(body)["error"]["code"]) == (True, "too_slow")
        for raw in heads:
            rest_of(raw)
        port, process = deaf.getsockname()[1], psutil.Process(server.process.pid)
        eventually(lambda: all(c.raddr[1:] != (port,) for c in process.net_connections()))
        deaf.close()
        assert upload().is_success
        assert page.fresh()
        assert "Traceback" not in server.log


def test_behind_a_proxy_requests_are_counted_by_their_clients_address():
    with Server("--trusted-proxy=127.0.0.0/8", "--limit=connections_per_address=2") as server:
        ana, ben = (Person(server, **{"X-Forwarded-For": f"192.0.2.{n}"}) for n in (1, 2))
        with ExitStack() as stack:
            for _ in range(2):
                sent = "X-Forwarded-For: 192.0.2.1\r\nExpect: 100-continue\r\n"
                raw = stack.enter_context(begin(server, "records/replay", 9, headers=sent))
                assert b" 100 " in raw.recv(4096)
            assert ana.http.get("api/me").status_code == 429
            assert ben.http.get("api/me").is_success
        eventually(lambda: ana.http.get("api/me").is_success)


@posix_only
def test_a_request_that_outlasts_the_server_is_told_to_try_again():
    with Server() as server:
        raw = begin(server, "records/replay", 9, headers="Expect: 100-continue\r\n")
        assert b" 100 " in raw.recv(4096)
        assert server.stop() == 0
        head, _, body = rest_of(raw).partition(b"\r\n\r\n")
        assert (b" 503 " in head, json.loads(body)["error"]["code"]) == (True, "busy")
        assert "Traceback" not in server.log


@contextmanager
def locked(url):
    if url.startswith("sqlite"):
        with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as db:
            db.execute("BEGIN IMMEDIATE")
            yield
    else:
        with opened(url) as db:
            db.exec_driver_sql("LOCK TABLE moves IN EXCLUSIVE MODE")
            yield


def test_health_follows_a_lock_and_reads_go_on(database):
    with Server("--database", database) as server:
        ana = Person(server)
        page = ana.page(ana.table("person person person", start=True))
        with locked(database):
            eventually(lambda: status(server.url + "healthz") == 503)
            assert page.refused("move", prompt=page.prompted["prompt"], move="low 0") == "not_saved"
            assert code_of(ana.http.get("healthz")) == "not_saved"
            assert ana.http.get("api/history").is_success
        page.move()
        eventually(lambda: status(server.url + "healthz") == 200)


@linux_only
def test_health_follows_a_full_disk_and_a_start_on_one_says_so():
    with Server() as server:
        ana, process = Person(server), psutil.Process(server.process.pid)
        page = ana.page(table := ana.table("person person person", start=True))
        usual = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(
            psutil.RLIMIT_FSIZE, ((server.data / "trio.db-wal").stat().st_size, usual[1])
        )
        eventually(lambda: status(server.url + "healthz") == 503)
        assert page.refused("move", prompt=page.prompted["prompt"], move="low 0") == "not_saved"
        process.rlimit(psutil.RLIMIT_FSIZE, usual)
        page.move("low 1")
        eventually(lambda: status(server.url + "healthz") == 200)

        server.kill()
        # The log has outgrown this, so the database opens and the first write fails.
        full = ["sh", "-c", 'ulimit -f 64 && exec "$@"', "sh", *TRIO, "serve", "--no-browser"]
        full += ["--port=0", f"--data={server.data}"]
        done = subprocess.run(full, capture_output=True, text=True, timeout=60)
        assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr
        assert "disk" in done.stderr
        server.start()
        assert stored_moves(f"sqlite:///{server.data}/trio.db", table) == ["low 1"]


@posix_only
def test_a_frozen_postgresql_fails_health_and_every_wait_and_then_play_goes_on(postgresql):
    with Server("--database", postgresql) as server, ThreadPoolExecutor() as threads:
        ana = Person(server)
        ana.http.timeout = 60
        page = ana.page(table := ana.table("person person person", start=True))
        page.move("low 0")
        with opened(postgresql) as db:
            backend = psutil.Process(db.exec_driver_sql("SELECT pg_backend_pid()").scalar())
            postmaster = backend.parent()
        frozen = [postmaster, *postmaster.children()]
        try:
            for process in frozen:
                with suppress(psutil.NoSuchProcess):
                    process.suspend()
            reading = threads.submit(ana.http.get, "api/history")
            eventually(lambda: status(server.url + "healthz") == 503, seconds=8)
            with suppress(ConnectionClosed):
                assert page.refused("move", prompt=page.prompted["prompt"], move="low 1")
            assert reading.result().status_code == 503
        finally:
            for process in frozen:
                with suppress(psutil.NoSuchProcess):
                    process.resume()
        server.wait_until_ready()
        assert stored_moves(postgresql, table) == ["low 0"]
        ana.page(table).move()
        assert ana.http.get("api/history").is_success
        assert "Traceback" not in server.log
