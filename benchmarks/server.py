"""Real games over loopback, with durable writes and heartbeats, beside a bare relay on that stack.

The server has one core, its writer thread included, and the simulated pages have another.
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
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path

import psutil
from players import Table, hold, new_token, saturate

from trio_game.server.process.running import allow_many_sockets

BUSY_TABLES = 100
# All of the load comes from one address, which the usual limits are there to stop.
LIFTED = (
    "sockets",
    "sockets_per_address",
    "new_tables_per_minute",
    "requests_per_second",
    "messages_per_second",
)
NEW_TABLE = {
    "rules": {"mode": "simple", "players": 4},
    "seats": [{"kind": "person", "name": "Host"}, *[{"kind": "open"}] * 3],
    "options": {"show_ms": 0},
}
CORES = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []


def request(port: int, path: str, body: object = None, token: str = "") -> bytes:
    data = None if body is None else json.dumps(body).encode()
    headers = {"Cookie": f"trio_player={token}"}
    with closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
        connection.request("POST" if data else "GET", f"/{path}", data, headers)
        return connection.getresponse().read()


@asynccontextmanager
async def serving(
    count: int, folder: Path, screens: Path | None = None
) -> AsyncIterator[tuple[list[Table], int]]:
    """Tables at a fresh server, or at the relay if given screens for it, and its process id."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    if screens:
        command = [str(Path(__file__).with_name("relay.py")), str(port), str(screens)]
    else:
        command = ["-m", "trio_game", "serve", "--port", str(port), "--no-browser"]
        command += ["--data", tempfile.mkdtemp(dir=folder)]
        command += [f"--limit={name}=1000000" for name in LIFTED]
    process = await asyncio.create_subprocess_exec(
        sys.executable, *command, stdout=subprocess.DEVNULL
    )
    if len(CORES) > 1:
        os.sched_setaffinity(process.pid, CORES[:1])
    tables: list[Table] = []
    server, few = psutil.Process(process.pid), asyncio.Semaphore(200)

    async def open_table(number: int) -> None:
        async with few:
            tokens, id = [new_token() for _ in range(4)], str(number)
            if not screens:
                made = await asyncio.to_thread(request, port, "api/tables", NEW_TABLE, tokens[0])
                id = json.loads(made)["id"]
            table = Table(id, tokens)
            await table.open(port, seat_guests=not screens)
            tables.append(table)
            if len(tables) % 500 == 0:
                cpu, rss = server.cpu_percent(), server.memory_info().rss / 2**20
                say(f"{len(tables):,} tables open: cpu_percent {cpu:.0f}, rss_mib {rss:.0f}")

    try:
        await asyncio.to_thread(wait_until_ready, port)
        await asyncio.gather(*map(open_table, range(count)))
        yield tables, process.pid
    finally:
        process.kill()
        await process.wait()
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
    async with serving(1, folder) as ([table], _):
        screens = []
        while not table.games:
            screens.append([page.screen.decode() for page in table.pages])
            await table.step()
    file = folder / "screens.json"
    file.write_text(json.dumps(screens))
    return file


async def measure_rate(folder: Path, runs: int, seconds: float) -> dict[str, float]:
    screens, ours, relays = await record_screens(folder), [], []
    async with (
        serving(BUSY_TABLES, folder) as (tables, _),
        serving(BUSY_TABLES, folder, screens) as (relayed, _),
    ):
        for run in range(runs):
            ours.append(await saturate(tables, seconds))
            relays.append(await saturate(relayed, seconds))
            say(f"saturation {run + 1}: {ours[-1]:,.0f} moves/s, relay {relays[-1]:,.0f}")
        say(f"{sum(table.games for table in tables)} games were played to the end")
    rate, relay = statistics.median(ours), statistics.median(relays)
    return {"moves_per_s": rate, "relay_moves_per_s": relay, "relay_ratio": rate / relay}


async def measure_hold(folder: Path, runs: int, seconds: float, count: int) -> dict[str, float]:
    rows = []
    async with serving(count, folder) as (tables, pid):
        server = psutil.Process(pid)
        for run in range(runs):
            server.cpu_percent()
            cuts = statistics.quantiles(await hold(tables, seconds, 2), n=100)
            row = {
                "p50_ms": 1000 * cuts[49],
                "p99_ms": 1000 * cuts[98],
                "rss_mib": server.memory_info().rss / 2**20,
                "cpu_percent": server.cpu_percent(),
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
    parser.add_argument("--seconds", type=float, default=4, help="length of each run")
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
            figures |= asyncio.run(measure_hold(Path(name), args.runs, args.seconds, args.tables))
    figures = {key: round(value, 3) for key, value in figures.items()}
    print(json.dumps(figures) if args.json else "\n".join(f"{k}: {v}" for k, v in figures.items()))


if __name__ == "__main__":
    main()
