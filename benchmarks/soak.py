"""Games, reviews, reconnects and abandoned requests, in waves. Does the server end as it began?"""

import argparse
import asyncio
import json
import random
import re
import socket
import tempfile
import time
import urllib.request
from collections import Counter
from collections.abc import Awaitable, Callable
from pathlib import Path

import psutil
from players import Delays, RealTable, Table
from server import request, say, seated, serving
from websockets.asyncio.client import connect

from trio_game import Game, Rules
from trio_game.server.process.running import allow_many_sockets
from trio_game.thinking.worker import IDLE_SECONDS

WAVE_SECONDS = 60
# Long enough for the server to close what has stalled.
REST_SECONDS = 25


def long_record() -> bytes:
    game, rng = Game.deal(Rules(), seed=1), random.Random(1)
    for _ in range(2000):
        game.play(rng.choice(game.legal_moves()))
    return game.record().to_json().encode()


class Soak:
    def __init__(self, port: int) -> None:
        self.port, self.long = port, long_record()
        self.done: Counter[str] = Counter()
        self.stalled: list[asyncio.StreamWriter] = []
        self.earlier: list[Table] = []

    async def wave(self) -> None:
        delays, ends = Delays(), time.monotonic() + WAVE_SECONDS
        quick = [Table() for _ in range(5)]
        tables = [*quick, *(RealTable(number, delays) for number in range(100))]

        async def repeat(
            pause: float, work: Callable[[Table], Awaitable[object]], at: Table
        ) -> None:
            while time.monotonic() < ends:
                await work(at)
                await asyncio.sleep(pause)

        async with seated(tables, self.port):
            await asyncio.gather(
                *(repeat(0.02, Table.step, table) for table in quick),
                repeat(0.1, self.reconnect, quick[0]),
                repeat(0.5, self.study, quick[1]),
                repeat(1, self.abandon, quick[2]),
            )
        await self.ask("api/history/download", quick[3])
        self.earlier = tables
        self.done["games"] += sum(table.games for table in tables)
        self.done["stand_ins"] += delays.stand_ins

    async def ask(self, path: str, table: Table) -> bytes:
        reply = await asyncio.to_thread(request, self.port, path, None, table.pages[0].token)
        self.done["refused"] += reply.startswith(b'{"error"')
        return reply

    async def reconnect(self, _: Table) -> None:
        """Come back to a table that has left memory, and drop the line again."""
        if self.earlier:
            table = random.choice(self.earlier)
            url, token = f"ws://127.0.0.1:{self.port}/ws/{table.id}", table.pages[0].token
            headers = {"Cookie": f"trio_player={token}"}
            async with connect(url, additional_headers=headers, proxy=None) as page:
                await page.recv()
                await page.recv()
                page.transport.abort()
            self.done["reconnects"] += 1

    async def study(self, table: Table) -> None:
        await self.ask("api/puzzles/next", table)
        for game in json.loads(await self.ask("api/history", table))["games"][:1]:
            for what in ("review", "replay"):
                await self.ask(f"api/games/{game['id']}/{what}", table)
            self.done["reviews"] += 1

    async def abandon(self, _: Table) -> None:
        """A review whose client goes, and an upload, a request line and a connection that stall."""
        head = b"POST /api/records/review HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: %d\r\n\r\n"
        whole = head % len(self.long) + self.long
        for data in (whole, head % 2**20 + b" " * 900_000, head[:20], b""):
            writer = (await asyncio.open_connection("127.0.0.1", self.port))[1]
            writer.write(data)
            if data is whole:
                asyncio.get_running_loop().call_later(0.3, writer.transport.abort)
            else:
                self.stalled.append(writer)
            self.done["abandoned"] += 1
        while len(self.stalled) > 200:
            self.stalled.pop(0).close()


def state(server: psutil.Process, metrics_port: int) -> dict[str, int]:
    with urllib.request.urlopen(f"http://127.0.0.1:{metrics_port}/") as reply:
        gauges = re.findall(r"^trio_(tasks|sockets|tables) (\d+)", reply.read().decode(), re.M)
    time.sleep(0.2)  # For that request's own thread and socket to go.
    return {
        "rss_mib": server.memory_info().rss >> 20,
        "workers_rss_mib": sum(child.memory_info().rss for child in server.children()) >> 20,
        "open_files": server.num_fds(),
        "threads": server.num_threads(),
        **{name: int(value) for name, value in gauges},
    }


async def run(folder: Path, minutes: int) -> None:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        metrics = probe.getsockname()[1]
    async with serving(folder, flags=[f"--metrics-port={metrics}"]) as (port, server):
        soak = Soak(port)
        say(f"new: {state(server, metrics)}")
        for name, waves in (("warm", 2), ("soaked", minutes)):
            for _ in range(waves):
                await soak.wave()
                say(f"  {state(server, metrics)}")
            await asyncio.sleep(REST_SECONDS)
            print(f"{name}: {state(server, metrics)} after {dict(soak.done)}", flush=True)
        await asyncio.sleep(IDLE_SECONDS)
        print(f"idle: {state(server, metrics)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=int, default=20, help="after two to warm up")
    args = parser.parse_args()
    allow_many_sockets()
    with tempfile.TemporaryDirectory() as name:
        asyncio.run(run(Path(name), args.minutes))
