"""Real games over loopback, with durable writes and heartbeats, beside a bare relay on that stack.

The server has one core, its threads and workers included, and the simulated pages have another.
"""

import argparse
import asyncio
import gc
import http.client
import json
import os
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing
from itertools import starmap
from pathlib import Path

import psutil
from players import Delays, RealTable, Table, saturate

from trio_game.server.process.running import allow_many_sockets

BUSY_TABLES = 100
SETTLING_SECONDS = 60
# All of the load comes from one address, which the usual limits are there to stop.
LIFTED = (
    "sockets",
    "sockets_per_address",
    "new_tables_per_minute",
    "requests_per_second",
    "messages_per_second",
    "tables_per_address",
)
CORES = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []


def request(port: int, path: str, body: object = None, token: str = "") -> bytes:
    data = None if body is None else json.dumps(body).encode()
    headers = {"Cookie": f"trio_player={token}"}
    with closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
        connection.request("POST" if data else "GET", f"/{path}", data, headers)
        return connection.getresponse().read()


@asynccontextmanager
async def serving(
    folder: Path, screens: Path | None = None, flags: Sequence[str] = ()
) -> AsyncIterator[tuple[int, psutil.Process]]:
    """The port and process of a fresh server, or of the relay if given screens for it."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    if screens:
        command = [str(Path(__file__).with_name("relay.py")), str(port), str(screens)]
    else:
        command = ["-m", "trio_game", "serve", "--port", str(port), "--no-browser"]
        command += ["--data", tempfile.mkdtemp(dir=folder)]
        command += [f"--limit={name}=1000000" for name in LIFTED] + [*flags]
    process = await asyncio.create_subprocess_exec(
        sys.executable, *command, stdout=subprocess.DEVNULL
    )
    if len(CORES) > 1:
        os.sched_setaffinity(process.pid, CORES[:1])
    try:
        await asyncio.to_thread(wait_until_ready, port)
        yield port, psutil.Process(process.pid)
    finally:
        process.terminate()
        await process.wait()


@asynccontextmanager
async def seated(tables: Sequence[Table], port: int, *, relay: bool = False) -> AsyncIterator[None]:
    few = asyncio.Semaphore(20)

    async def open_table(number: int, table: Table) -> None:
        async with few:
            table.id = str(number)
            if not relay:
                asked = port, "api/tables", table.setup(), table.pages[0].token
                table.id = json.loads(await asyncio.to_thread(request, *asked))["id"]
            await table.open(port, seat_guests=not relay)

    try:
        await asyncio.gather(*starmap(open_table, enumerate(tables)))
        yield
        if fault := next((table.fault for table in tables if table.fault), None):
            sys.exit(f"a table failed: {fault}")
    finally:
        for table in tables:
            table.close()


def wait_until_ready(port: int) -> None:
    for _ in range(600):
        try:
            request(port, "healthz")
        except OSError:
            time.sleep(0.05)
        else:
            return
    sys.exit("the server did not start")


async def record_screens(folder: Path) -> Path:
    """One whole game's screens, for the relay to send."""
    table = Table()
    async with serving(folder) as (port, _), seated([table], port):
        screens = []
        while not table.games:
            screens.append([page.screen.decode() for page in table.pages])
            await table.step()
    file = folder / "screens.json"
    file.write_text(json.dumps(screens))
    return file


async def measure_rate(folder: Path, runs: int, seconds: float) -> dict[str, float]:
    screens, ours, relays = await record_screens(folder), [], []
    tables, relayed = ([Table() for _ in range(BUSY_TABLES)] for _ in range(2))
    async with (
        serving(folder) as (port, _),
        seated(tables, port),
        serving(folder, screens) as (relay_port, _),
        seated(relayed, relay_port, relay=True),
    ):
        for run in range(runs):
            ours.append(await saturate(tables, seconds))
            relays.append(await saturate(relayed, seconds))
            say(f"saturation {run + 1}: {ours[-1]:,.0f} moves/s, relay {relays[-1]:,.0f}")
        say(f"{sum(table.games for table in tables)} games were played to the end")
    rate, relay = statistics.median(ours), statistics.median(relays)
    return {"moves_per_s": rate, "relay_moves_per_s": relay, "relay_ratio": rate / relay}


def cpu_seconds(server: psutil.Process) -> tuple[float, float]:
    """The server's, and that of its workers, living or not."""
    own, living = server.cpu_times(), (sum(child.cpu_times()[:2]) for child in server.children())
    return own.user + own.system, own.children_user + own.children_system + sum(living)


async def measure_hold(folder: Path, runs: int, seconds: float, count: int) -> dict[str, float]:
    rows, delays = [], Delays()
    tables = [RealTable(number, delays) for number in range(count)]
    async with serving(folder) as (port, server), seated(tables, port):
        # They have all been dealt at once, and need time to fall out of step.
        await asyncio.sleep(SETTLING_SECONDS)
        for run in range(runs):
            before = cpu_seconds(server)
            delays.people, delays.bots, delays.stand_ins = [], [], 0
            await asyncio.sleep(seconds)
            people, bots = (statistics.quantiles(d, n=100) for d in (delays.people, delays.bots))
            own, workers = (b - a for a, b in zip(before, cpu_seconds(server), strict=True))
            row = {
                "p50_ms": 1000 * people[49],
                "p99_ms": 1000 * people[98],
                "bots_p99_ms": 1000 * bots[98],
                "stand_ins": delays.stand_ins,
                "held_moves_per_s": (len(delays.people) + len(delays.bots)) / seconds,
                "rss_mib": server.memory_info().rss / 2**20,
                "workers_rss_mib": sum(p.memory_info().rss for p in server.children()) / 2**20,
                "cpu_percent": 100 * own / seconds,
                "workers_cpu_percent": 100 * workers / seconds,
            }
            rows.append(row)
            say(f"{count:,} tables {run + 1}: " + ", ".join(f"{k} {v:.1f}" for k, v in row.items()))
    return {key: statistics.median(row[key] for row in rows) for key in rows[0]}


def say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="end with one line of JSON")
    parser.add_argument("--tables", type=int, default=1000, help="how many to hold")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument(
        "--seconds", type=float, default=4, help="length of a run; thrice that to hold"
    )
    parser.add_argument("--only", choices=("rate", "hold"))
    parser.add_argument("--folder", help="where the databases go: on a real disk, not in memory")
    args = parser.parse_args()
    allow_many_sockets()
    gc.disable()
    if len(CORES) > 1:
        os.sched_setaffinity(0, CORES[1:])
    figures: dict[str, float] = {}
    with tempfile.TemporaryDirectory(dir=args.folder) as name:
        if args.only != "hold":
            figures |= asyncio.run(measure_rate(Path(name), args.runs, args.seconds))
        if args.only != "rate":
            figures |= asyncio.run(
                measure_hold(Path(name), args.runs, 3 * args.seconds, args.tables)
            )
    figures = {key: round(value, 3) for key, value in figures.items()}
    print(json.dumps(figures) if args.json else "\n".join(f"{k}: {v}" for k, v in figures.items()))


if __name__ == "__main__":
    main()
