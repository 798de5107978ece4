"""Four-seat tables of simulated pages, light enough that the server is what gets measured."""

import asyncio
import json
import os
import random
import time
from collections.abc import Callable
from typing import Any, cast

HEARTBEAT = 2.5


class Page(asyncio.Protocol):
    """Just enough of a WebSocket client: whole text frames, masked with zeros."""

    def __init__(self, table: "Table", token: str) -> None:
        self.table, self.token = table, token
        self.screen = b""
        self._buffer, self._open = b"", False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.transport.write(
            f"GET /ws/{self.table.id} HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\n"
            "Connection: Upgrade\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
            f"Sec-WebSocket-Version: 13\r\nCookie: trio_player={self.token}\r\n\r\n".encode()
        )
        asyncio.get_running_loop().call_later(random.uniform(0.5, HEARTBEAT), self._ping)

    def connection_lost(self, exc: Exception | None) -> None:
        self.table.fail("a socket was closed")

    def _ping(self) -> None:
        if not self.transport.is_closing():
            self.send(b'{"type":"ping"}')
            asyncio.get_running_loop().call_later(HEARTBEAT, self._ping)

    def send(self, text: bytes) -> None:
        self.transport.write(bytes((0x81, 0x80 | len(text), 0, 0, 0, 0)) + text)

    def data_received(self, data: bytes) -> None:
        data = self._buffer + data
        if not self._open and b"\r\n\r\n" in data:
            self._open, data = True, data.partition(b"\r\n\r\n")[2]
        while self._open and len(data) >= 4:
            start, size = (2, data[1]) if data[1] < 126 else (4, int.from_bytes(data[2:4]))
            if len(data) < start + size:
                break
            message, data = data[start : start + size], data[start + size :]
            if message.startswith(b'{"type":"screen"'):
                self.screen = message
                self.table.heard()
            elif message.startswith(b'{"type":"ok"'):
                self.table.heard()
            elif message.startswith(b'{"type":"error"'):
                self.table.fail(message.decode())
        self._buffer = data

    def seat(self) -> dict[str, Any]:
        you = self.screen[self.screen.rindex(b'"you":') + 6 : self.screen.rindex(b',"cue":')]
        return cast(dict[str, Any], json.loads(you)["seats"][0])


class Table:
    def __init__(self, id: str, tokens: list[str]) -> None:
        self.id, self.pages = id, [Page(self, token) for token in tokens]
        self.games = 0
        self._owed = 0
        self._done: asyncio.Future[None] | None = None
        self._fault: str | None = None

    async def open(self, port: int, *, seat_guests: bool) -> None:
        loop = asyncio.get_running_loop()
        for count, page in enumerate(self.pages, 1):
            # Each arrival changes the count of spectators on every screen.
            done = self._expect(count if seat_guests else 1)
            await loop.create_connection(
                cast(Callable[[], Page], lambda p=page: p), "127.0.0.1", port
            )
            await done
        if seat_guests:
            for page in self.pages[1:]:
                await self._ask(page, b'{"type":"sit","id":1,"name":"Guest"}')
            await self._ask(self.pages[0], b'{"type":"start","id":1}')

    async def step(self) -> bool:
        """Make a move, or else start the rematch, and wait for its `ok` and all four screens."""
        seats = [page.seat() for page in self.pages]
        mover = next((seat for seat in seats if seat["prompt"]), None)
        if mover is None:
            self.games += 1
            await self._ask(self.pages[0], b'{"type":"start","id":1}')
            return False
        page = self.pages[mover["seat"]]
        move = _choose(page.screen, seats, mover["legal"])
        await self._ask(
            page, f'{{"type":"move","id":1,"prompt":"{mover["prompt"]}","move":"{move}"}}'.encode()
        )
        return True

    def heard(self) -> None:
        self._owed -= 1
        if not self._owed and self._done and not self._done.done():
            self._done.set_result(None)

    def fail(self, why: str) -> None:
        self._fault = self._fault or why
        if self._done and not self._done.done():
            self._done.set_exception(RuntimeError(why))

    def close(self) -> None:
        for page in self.pages:
            page.transport.abort()

    def _expect(self, messages: int) -> asyncio.Future[None]:
        if self._fault:
            raise RuntimeError(self._fault)
        self._owed, self._done = messages, asyncio.get_running_loop().create_future()
        return self._done

    def _ask(self, page: Page, message: bytes) -> asyncio.Future[None]:
        done = self._expect(len(self.pages) + 1)
        page.send(message)
        return done


def _choose(screen: bytes, seats: list[dict[str, Any]], legal: list[str]) -> str:
    """The four pages pool their hands, so that games end and rematches are part of the load."""
    chasing = screen.partition(b'"chasing":')[2].partition(b",")[0]
    if chasing != b"null":
        for seat in seats:
            for end, depth in (("low", 1), ("high", -1)):
                move = f"{end} {seat['seat']}"
                rest = seat["hand"][::depth][screen.partition(b'"you":')[0].count(move.encode()) :]
                if move in legal and rest and rest[0] == int(chasing):
                    return move
        legal = [move for move in legal if move.startswith("table")] or legal
    return random.choice(legal)


def new_token() -> str:
    return os.urandom(22).hex()[:43]


async def saturate(tables: list[Table], seconds: float) -> float:
    """Moves a second, with every table moving again as soon as it has heard."""
    began = time.perf_counter()

    async def play(table: Table) -> int:
        moves = 0
        while time.perf_counter() < began + seconds:
            moves += await table.step()
        return moves

    return sum(await asyncio.gather(*map(play, tables))) / (time.perf_counter() - began)


async def hold(tables: list[Table], seconds: float, interval: float) -> list[float]:
    """Each move's delay, counted from when it was due, so that a stall cannot hide."""
    began, delays = time.perf_counter(), []

    async def play(table: Table) -> None:
        due = began + random.uniform(0, interval)
        while due < began + seconds:
            await asyncio.sleep(due - time.perf_counter())
            await table.step()
            delays.append(time.perf_counter() - due)
            due += interval

    await asyncio.gather(*map(play, tables))
    return delays
