"""A client written from docs/protocol.md alone, for driving a real server."""

import itertools
import json
import random

import httpx
from websockets.sync.client import connect

INSTANT = {"pace": "fast", "show_ms": 0}
# The messages that draw a whole page.
WHOLE = ("screen", "club", "night")


class Person:
    def __init__(self, server, **headers):
        self.server, self.headers = server, headers
        self.http = httpx.Client(
            base_url=server.url, headers=headers, trust_env=False, verify=False
        )
        self.me = self.http.get("api/me").json()
        self.token = self.http.cookies["trio_player"]

    def create(
        self,
        seats="person open open",
        mode="simple",
        teams=False,
        start=False,
        terms=None,
        house=None,
        **options,
    ):
        kinds = [
            {"kind": word, "name": "Ana"}
            if word in ("person", "open")
            else {"kind": "bot", "level": word}
            for word in seats.split()
        ]
        rules = {"mode": mode, "players": len(kinds), "teams": teams, **(house or {})}
        body = {"rules": rules, "seats": kinds, "first": 0, "start": start, **(terms or {})}
        return self.http.post("api/tables", json=body | {"options": INSTANT | options})

    def table(self, *args, **kwargs):
        reply = self.create(*args, **kwargs)
        assert reply.status_code == 200, reply.text
        return reply.json()["id"]

    def socket(self, table, query="", **kwargs):
        headers = {"Cookie": f"trio_player={self.token}", **self.headers}
        url = f"{self.server.url.replace('http', 'ws', 1)}ws/{table}{query}"
        kwargs = {"ping_interval": None, "close_timeout": 0.2, "max_queue": None} | kwargs
        return connect(url, additional_headers=headers, proxy=None, **kwargs).__enter__()

    def page(self, table, query="", **kwargs):
        page = Page(self.socket(table, query, **kwargs))
        first = page.until(lambda message: message["type"] in (*WHOLE, "error"))
        page.refusal = first.get("code")
        return page


class Page:
    def __init__(self, socket):
        self.socket, self.screen, self.heard = socket, None, []
        self._ids = itertools.count(1)

    def until(self, wanted, seconds=60):
        for _ in range(100_000):
            try:
                message = json.loads(self.socket.recv(2))
            except TimeoutError:
                seconds -= 2
                if seconds <= 0:
                    raise
                self.socket.send('{"type": "ping"}')
                continue
            self.heard.append(message)
            if message["type"] in WHOLE:
                self.screen = message
            if wanted(message):
                return message
        raise AssertionError("it never came")

    def wait_for(self, wanted):
        if not wanted(self.screen):
            self.until(lambda message: message["type"] in WHOLE and wanted(message))
        return self.screen

    def ask(self, type, **keys):
        id = next(self._ids)
        self.socket.send(json.dumps({"type": type, "id": id, **keys}))
        return self.until(lambda message: message.get("id") == id)

    def do(self, type, **keys):
        reply = self.ask(type, **keys)
        assert reply["type"] == "ok", reply
        return reply

    def refused(self, type, **keys):
        return self.ask(type, **keys).get("code")

    def fresh(self):
        self.do("sync")
        return self.screen

    @property
    def prompted(self):
        return next((seat for seat in self.screen["you"]["seats"] if seat["prompt"]), None)

    def move(self, move=None):
        seat = self.prompted
        self.do("move", prompt=seat["prompt"], move=move or random.choice(seat["legal"]))

    def play_out(self):
        """Play to the end, alone with bots, tapping to go on."""
        while self.screen["table"]["phase"] != "over":
            if self.prompted:
                self.move()
            else:
                self.do("go_on")
        return self.screen

    def close(self):
        self.socket.close()


def friends(server, count=3, bots="", **kwargs):
    """People at a started table: its id, the people, and their pages."""
    people = [Person(server) for _ in range(count)]
    table = people[0].table(f"person {'open ' * (count - 1)} {bots}", **kwargs)
    pages = [person.page(table) for person in people]
    for page, name in zip(pages[1:], ("Ben", "Cy", "Di", "Ed", "Flo"), strict=False):
        page.do("sit", name=name)
    pages[0].do("start")
    for page in pages:
        page.fresh()
    return table, people, pages
