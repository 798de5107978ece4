"""The least that a host is: a store, a clock, and a list for the messages."""

import asyncio
import json
from contextlib import asynccontextmanager

from trio_game.service import lobby
from trio_game.service.audience import Client
from trio_game.service.connection import connect
from trio_game.service.hall import Hall
from trio_game.service.host import Clock
from trio_game.service.memory import MemoryStore
from trio_game.service.store import StoreError


class JumpingClock(Clock):
    """Time stands still until `jump` takes it to the next timer."""

    def __init__(self):
        self.time, self.timers = 0.0, []

    def now(self):
        return self.time

    def call_at(self, when, wake):
        handle = asyncio.get_running_loop().call_later(10**6, wake)
        self.timers.append((when, handle, wake))
        return handle

    async def jump(self):
        live = [timer for timer in self.timers if not timer[1].cancelled()]
        (when, handle, wake), *self.timers = sorted(live, key=lambda timer: timer[0])
        handle.cancel()
        self.time = max(self.time, when)
        wake()
        await settle()


class Full(MemoryStore):
    full = False

    async def write(self, write):
        if self.full:
            raise StoreError
        await super().write(write)


async def settle():
    """Let the service's own tasks run."""
    for _ in range(10):
        await asyncio.sleep(0)


def new_hall(store=None, **parts):
    return Hall(store or MemoryStore(), JumpingClock(), **parts)


async def new_table(hall, *bots, aid="none", teams=False, **options):
    seats = [{"kind": "person", "name": "Ana", "aid": aid}]
    seats += [{"kind": "bot", "level": level} for level in bots]
    rules = {"mode": "simple", "players": len(seats), "teams": teams}
    asked = {"rules": rules, "seats": seats, "first": 0, "options": options, "start": True}
    return (await lobby.new_table(hall, "Ana", asked))["id"]


class Page:
    def __init__(self, hall):
        self.hall, self.heard = hall, []

    @property
    def screen(self):
        return next(message for message in reversed(self.heard) if message["type"] == "screen")

    @property
    def seat(self):
        return self.screen["you"]["seats"][0]

    async def ask(self, type, **keys):
        id = len(self.heard)
        await self.connection.handle({"type": type, "id": id, **keys})
        await settle()
        return next(message for message in self.heard[id:] if message.get("id") == id)

    async def play_out(self, choose):
        while not (game := self.screen["game"])["result"]:
            if self.seat["prompt"]:
                reply = await self.ask("move", prompt=self.seat["prompt"], move=await choose(self))
                assert reply["type"] == "ok", reply
                continue
            if game["show"]:
                await self.ask("dismiss", seat=0)
                await self.ask("seen", show=game["show"]["id"])
            await self.hall.clock.jump()
        return game["result"]


@asynccontextmanager
async def page_at(hall, table, player="Ana", watching=False):
    page = Page(hall)
    client = Client(player, lambda message: page.heard.append(json.loads(json.dumps(message))))
    client.watching = watching
    async with connect(hall, table, client) as page.connection:
        yield page


async def first_legal(page):
    return page.seat["legal"][0]
