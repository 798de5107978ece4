"""The routes, messages and error codes, as a client meets them on a real server.

No step may depend on a drawn deal or on a bot's move: the games come from stored records.
"""

import json
import re
from tempfile import TemporaryDirectory

import httpx

from tests.release.shapes import coded, shape
from tests.release.stored import read, restore
from tests.server.clients import Page, Person
from tests.support import ROOT, Server, free_port

SIMPLE = {"mode": "simple", "players": 3}
ANA, OPEN = {"kind": "person", "name": "Ana"}, {"kind": "open"}
LOBBY = {"rules": SIMPLE, "seats": [ANA, OPEN, OPEN]}
RECORD = read("version_1.json")["record"]
LIMITS = {
    "message_bytes": 2048,
    "messages_per_second": 30,
    "requests_per_second": 100,
    "sockets": 100,
    "sockets_per_address": 100,
    "sockets_per_player": 1,
    "spectators": 1,
    "tables": 100,
    "tables_per_player": 1,
    "new_tables_per_minute": 2,
    "guesses_per_hour": 1,
}


class Visitor:
    """A player who notes each request, what came of it, and the shape of all that comes back."""

    def __init__(self, server, found, **headers):
        self.server, self.found, self.person = server, found, Person(server, **headers)

    def friend(self):
        return Visitor(self.server, self.found)

    def http(self, request, body=None, *, id=None, headers=None, drawn=False):
        """`id` stands for ID in the path. A `drawn` reply differs each time, so has no shape."""
        method, path = request.split()
        reply = self.person.http.request(
            method, path.replace("ID", id or "ID"), json=body, headers=headers, timeout=250
        )
        kind = reply.headers["content-type"].partition(";")[0]
        if "attachment" in reply.headers.get("content-disposition", ""):
            kind += ", a download"
        answer = reply.json() if "json" in kind else {}
        if reply.is_error:
            kind = answer["error"]["code"]
            self.found.update(coded("error", answer["error"]))
        elif not drawn:
            self.found.update(shape(f"{method} {path.partition('?')[0]} reply", answer))
        self.found.add(f"{request}{sent(body)} -> {reply.status_code} {kind}")
        return answer

    def table(self, body):
        return self.http("POST api/tables", body)["id"]

    def socket(self, table, query=""):
        socket = NotingPage(self.person.socket(table, query))
        socket.found = self.found
        first = socket.until(lambda message: message["type"] in ("screen", "error"))
        seats = f"{len(first['you']['seats'])} seat(s)" if socket.screen else first["code"]
        self.found.add(f"socket ws/ID{query} -> {seats}")
        return socket


class NotingPage(Page):
    def until(self, wanted):
        def noted(message):
            if message["type"] == "error":
                self.found.update(coded("error", message))
                self.found.update(f"message error.{key}" for key in message)
            elif message["type"] != "pong":  # how many pongs come depends on the machine's speed
                self.found.update(shape(f"message {message['type']}", message))
            return wanted(message)

        return super().until(noted, seconds=250)

    def send(self, type, **keys):
        reply = self.ask(type, **keys)
        outcome = reply["code"] if reply["type"] == "error" else "ok"
        self.found.add(f"socket {type}{sent(keys or None)} -> {outcome}")
        return reply

    def play(self, move, seat=0):
        return self.send("move", prompt=self.screen["you"]["seats"][seat]["prompt"], move=move)


def sent(body):
    """A request's body, less what changes from run to run."""
    if body is None:
        return ""
    if "format" in body:
        return " RECORD"
    text = re.sub(r'("(?:code|prompt|move|moves)": )("[^"]*"|\[.*?\])', r"\1…", json.dumps(body))
    return f" {text}" if len(text) < 400 else " (a long body)"


def facts():
    found, history = set(), read("history.json")
    with TemporaryDirectory() as data:
        restore("history.sql", data)
        port, metrics = free_port(), free_port()
        flags = [f"--public-url=http://localhost:{port}/", f"--metrics-port={metrics}"]
        flags += [f"--limit={what}_per_second=100000" for what in ("messages", "requests")]
        with Server(*flags, data=data, port=port) as server:
            ana = Visitor(server, found, Cookie=f"trio_player={history['token']}")
            ana.socket(history["won_table"]).close()
            for visit in (past_games, lessons, puzzles, arranging, swapping, playing, refusals):
                visit(ana)
            ana.http("DELETE api/history")
            found.update(sentences(ana.person.http.get("lang/en.json").json(), found))
            page = httpx.get(f"http://127.0.0.1:{metrics}/", trust_env=False).text
            found.update(metric_names(page))
    past_the_limits(found)
    return found


def past_games(ana):
    ana.http("GET api/history")
    games = ana.http("GET api/history?page=1")["games"]
    ana.http("GET api/history/progress")
    every = ana.http("GET api/history/download")["games"]
    teams = next(game for game in reversed(every) if game["rules"]["teams"])
    for game in (games[0], teams):
        id = game["id"]
        record = ana.http("GET api/games/ID/record", id=id)
        for query in ("replay", "replay?seat=0&notes=1&from=1", "review", "review?seat=1"):
            ana.http(f"GET api/games/ID/{query}", id=id)
            ana.http(f"POST api/records/{query}", record)
    for query in ("retry", "retry?seat=1&move=2&level=sharp&aid=none"):
        ana.http(f"POST api/games/ID/{query}", id=id)
        ana.http(f"POST api/records/{query}", record)
    # A key that nobody reads would be passed over, so each is tried with a value that is refused.
    ana.http("GET api/history?page=x")
    for method, route, keys in [
        ("GET", "replay", "seat notes from"),
        ("GET", "review", "seat"),
        ("POST", "retry", "seat move level aid"),
    ]:
        for key in keys.split():
            ana.http(f"{method} api/games/ID/{route}?{key}=x", id=id)
            ana.http(f"POST api/records/{route}?{key}=x", record)


def lessons(ana):
    for lesson in ana.http("GET api/lessons")["lessons"]:
        ana.found.add(f"lesson {lesson['id']}")
        now = ana.http("POST api/lessons/ID", {"moves": []}, id=lesson["id"])
        while not now["done"]:
            for wrong in set(now["position"]["you"]["seats"][0]["legal"]) - set(now["point"]):
                ana.http("POST api/lessons/ID", {"moves": [*now["moves"], wrong]}, id=lesson["id"])
            taps = {"moves": [*now["moves"], now["point"][0]]}
            now = ana.http("POST api/lessons/ID", taps, id=lesson["id"])


def puzzles(ana):
    for query in ("daily", "next", "next?kind=recall&streak=1&notes=1"):
        ana.http(f"GET api/puzzles/{query}", drawn=True)
    for query in ("daily?date=x", "next?kind=x", "next?streak=x", "next?notes=x"):
        ana.http(f"GET api/puzzles/{query}")
    for day in (21, 23, 25, 27):  # one of each kind
        id = ana.http(f"GET api/puzzles/daily?date=2026-12-{day}")["id"]
        puzzle = ana.http("GET api/puzzles/ID?notes=1", id=id)
        for move in puzzle["position"]["you"]["seats"][0]["legal"]:
            ana.http("POST api/puzzles/ID", {"moves": [move]}, id=id)
        answer = ana.http("POST api/puzzles/ID", {"moves": [], "give_up": True}, id=id)
        ana.http("POST api/puzzles/ID?notes=1", {"moves": answer["solution"]["moves"]}, id=id)


def arranging(ana):
    """A lobby, and every command that is given in one."""
    table, ben, cy = ana.table(LOBBY), ana.friend(), ana.friend()
    ben.http("GET api/me")
    host, guest = ana.socket(table), ben.socket(table)
    ben.http("POST api/join", {"code": host.screen["table"]["code"]})
    ana.http("GET api/qr.svg?route=/t/ID", id=table)
    ana.socket(table, "?watch=1").close()
    for ping in ({"type": "ping"}, {"type": "ping", "hidden": True}):
        host.socket.send(json.dumps(ping))
        host.until(lambda message: message["type"] == "pong")
        ana.found.add(f"socket {json.dumps(ping)} -> pong")
    guest.send("pause")
    guest.send("sit", name="")
    guest.send("sit", name="Ben", seat=0)
    guest.send("sit", name="Ben")
    guest.send("rename", seat=1, name="Benno")
    guest.send("lock", locked=True)
    for type, keys in [
        ("sync", {}),
        ("start", {}),
        ("pause", {}),
        ("advice", {"seat": 0}),
        ("sit", {"name": "Di", "seat": 2}),
        ("sit", {"name": "Ed"}),
        ("setup", {"rules": {"mode": "nana", "players": 2}}),
        ("leave", {"seat": 2}),
        ("setup", {"rules": {"mode": "spicy", "players": 4, "teams": True}}),
        ("setup", {"first": 1}),
        ("setup", {"first": None}),
        ("fill", {"seat": 2, "level": "sharp"}),
        ("fill", {"seat": 2, "level": None}),
        ("fill", {"seat": 2, "level": "nobody"}),
        ("fill", {"seat": 5, "level": "sharp"}),
        ("exchange", {"seats": [2, 3]}),
        ("options", {"show_ms": 20000, "turn_seconds": 600, "confirm": True}),
        ("options", {"show_ms": None, "turn_seconds": 0}),
        *[("options", {"pace": pace}) for pace in ("slow", "normal", "fast")],
        *[("aid", {"seat": 0, "aid": aid}) for aid in ("none", "last_turn", "notes", "coach")],
        *[("react", {"emote": emote}) for emote in ("clap", "laugh", "wow", "think", "oops")],
        ("react", {"emote": "heart", "seat": 0}),
        ("lock", {"locked": True}),
        ("lock", {"unknown": True}),
    ]:
        host.send(type, **keys)
    cy.socket(table)
    cy.http("POST api/join", {"code": guest.send("hand_over")["code"]})
    host.send("remove", seat=1)
    cy.socket(table)
    host.send("leave")


def swapping(ana):
    """A swap round of people, in which one team swaps and the other's offer comes to nothing."""
    rules = {"mode": "spicy", "players": 4, "teams": True}
    options = {"pace": "slow", "show_ms": 20000, "turn_seconds": 600, "confirm": True}
    seats = [ANA | {"aid": "notes"}, {"kind": "person", "name": None}, ANA | {"aid": "coach"}, ANA]
    body = {"rules": rules, "seats": seats, "first": 0, "options": options, "start": True}
    host = ana.socket(ana.table(body))
    ana.http("GET api/me")
    host.send("react", emote="clap")
    host.send("start")
    for seat in (0, 1, 2):
        host.play(f"offer {seat} {host.screen['you']['seats'][seat]['hand'][0]}", seat)
    host.play("keep 3", 3)
    host.send("dismiss", seat=0)
    host.send("advice", seat=2)
    host.close()

    table, ben = ana.table(LOBBY | {"first": 1}), ana.friend()
    host, guest = ana.socket(table), ben.socket(table)
    guest.send("sit", name="Ben")
    host.send("fill", seat=2, level="sharp")
    host.send("start", level="novice")
    guest.fresh()
    host.send("move", prompt=guest.prompted["prompt"], move="low 0")
    guest.close()
    host.wait_for(lambda screen: screen["wait"]["seats"])
    host.close()
    ana.table({"rules": SIMPLE, "seats": [ANA, {"kind": "bot", "level": "casual"}, OPEN]})


def playing(ana):
    """The last turn of a stored game, taken up twice: for a miss, and for the trio that wins."""
    for moves in (["table 3", "table 0"], RECORD["moves"][25:]):
        table = ana.http("POST api/records/retry?seat=1&move=25&aid=coach", RECORD)["id"]
        page = ana.socket(table)
        page.send("options", show_ms=20000)
        page.send("advice", seat=1)
        page.send("move", prompt="old", move="low 0")
        prompt = page.prompted["prompt"]
        page.send("move", prompt=prompt, move="table 99")
        page.send("pause")
        page.send("move", prompt=prompt, move="low 0")
        page.send("resume")
        for move in moves:
            page.play(move)
    show = page.screen["game"]["show"]["id"]
    page.send("seen", show=show)
    page.send("go_on", show=show)
    page.wait_for(lambda screen: screen["table"]["phase"] == "over")
    page.send("go_on")
    page.send("lobby")
    page.send("setup", first=1)
    page.send("start")


def refusals(ana):
    ana.http("GET healthz")
    ana.http("GET /")
    ana.http("GET api/history", headers={"Cookie": "trio_player="})
    ana.http("GET api/me", headers={"Origin": "https://example.org"})
    ana.http("GET api/me", headers={"Host": "example.org"})
    ana.http("GET api/qr.svg?route=x")
    ana.http("POST api/tables", LOBBY | {"rules": {"mode": "simple", "players": 2}})
    ana.http("POST api/tables", LOBBY | {"seats": [ANA] * 100})
    ana.http("POST api/tables", LOBBY | {"start": True})
    ana.http("POST api/tables", LOBBY | {"unknown": True})
    ana.http("POST api/join", {"code": "0"})
    ana.http("GET api/games/nothing/record")
    ana.http("GET api/games/nothing/replay")
    ana.http("POST api/lessons/nothing", {"moves": []})
    ana.http("POST api/lessons/ends", {"moves": ["nothing"]})
    ana.http("GET api/puzzles/nothing")
    ana.http("POST api/records/replay", RECORD | {"moves": ["table 99"]})
    ana.http("POST api/records/replay?seat=5", RECORD)
    ana.http("POST api/records/retry?move=28", RECORD)
    ana.http("POST api/records/retry?move=2001", RECORD)
    ana.socket("nothing")


def past_the_limits(found):
    """A second server: with low limits, no address for guests, and a damaged table."""
    with TemporaryDirectory() as data:
        restore("version_1.sql", data, "UPDATE tables SET state = '{}' WHERE phase = 'lobby'")
        with Server(*(f"--limit={name}={n}" for name, n in LIMITS.items()), data=data) as server:
            found.update(f"limit {name}" for name in LIMITS)
            ana = Visitor(server, found)
            ana.http("GET api/me")
            ana.http("GET api/qr.svg?route=/t/ID")
            body = {"rules": SIMPLE, "seats": [ANA] * 3}
            table = ana.table(body)
            for _ in range(2):
                ana.http("POST api/tables", body)
                ana.http("POST api/join", {"code": "0"})
            crowd = [ana, ana, ana.friend(), ana.friend()]
            for page in [visitor.socket(table) for visitor in crowd]:
                page.close()
            for table in read("version_1.json")["screens"]:
                ana.socket(table).close()


def metric_names(page):
    for name, kind in re.findall(r"# TYPE (trio_\w+) (\w+)", page):
        if not name.endswith("_created"):  # the library adds these
            yield f"metric {name}: {kind}"
            yield from (f"metric {name} by {label}" for label in re.findall(name + r"{(\w+)", page))


def sentences(catalogue, found):
    """The codes that have words for the page and are still given, provoked here or not."""
    source = "".join(file.read_text(encoding="utf-8") for file in (ROOT / "src").rglob("*.py"))
    given = set(re.findall(r'"(\w+)"', source)) | {fact.split()[1] for fact in found}
    codes = [key for key in catalogue if key.startswith(("error.", "say."))]
    return [f"sentence {key}" for key in codes if key.partition(".")[2] in given]
