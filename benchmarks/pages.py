"""A simulated page's socket, light enough that the server is what gets measured."""

import asyncio
import json
import os
import time
from typing import Any, Protocol, cast

# As in web/room/connection.js.
QUIET_SECONDS = 5.0


class Listener(Protocol):
    id: str

    def heard(self, page: "Page", *, screen: bool) -> None:
        """A screen has come, or an `ok`."""

    def fail(self, why: str) -> None: ...


class Page(asyncio.Protocol):
    """Just enough of a WebSocket client: whole text frames, masked with zeros."""

    def __init__(self, table: Listener, token: str) -> None:
        self.table, self.token = table, token
        self.screen = b""
        self._buffer, self._open = b"", False
        self._sent = self._heard = time.monotonic()

    async def connect(self, port: int) -> None:
        await asyncio.get_running_loop().create_connection(lambda: self, "127.0.0.1", port)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.transport.write(
            f"GET /ws/{self.table.id} HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\n"
            "Connection: Upgrade\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
            f"Sec-WebSocket-Version: 13\r\nCookie: trio_player={self.token}\r\n\r\n".encode()
        )
        self._sent = self._heard = time.monotonic()
        self._beat()

    def connection_lost(self, exc: Exception | None) -> None:
        self.table.fail("a socket was closed")

    def _beat(self) -> None:
        if self.transport.is_closing():
            return
        left = min(self._sent, self._heard) + QUIET_SECONDS - time.monotonic()
        if left <= 0:
            self.send('{"type":"ping"}')
        asyncio.get_running_loop().call_later(left if left > 0 else QUIET_SECONDS, self._beat)

    def send(self, text: str) -> None:
        self._sent = time.monotonic()
        self.transport.write(bytes((0x81, 0x80 | len(text), 0, 0, 0, 0)) + text.encode())

    def data_received(self, data: bytes) -> None:
        self._heard, data = time.monotonic(), self._buffer + data
        if not self._open and b"\r\n\r\n" in data:
            self._open, data = True, data.partition(b"\r\n\r\n")[2]
        while self._open and len(data) >= 4:
            start, size = (2, data[1]) if data[1] < 126 else (4, int.from_bytes(data[2:4]))
            if len(data) < start + size:
                break
            message, data = data[start : start + size], data[start + size :]
            if message.startswith(b'{"type":"screen"'):
                self.screen = message
                self.table.heard(self, screen=True)
            elif message.startswith(b'{"type":"ok"'):
                self.table.heard(self, screen=False)
            elif message.startswith(b'{"type":"error"'):
                self.table.fail(message.decode())
        self._buffer = data

    def seat(self) -> dict[str, Any]:
        you = self.screen[self.screen.rindex(b'"you":') + 6 : self.screen.rindex(b',"cue":')]
        return cast(dict[str, Any], json.loads(you)["seats"][0])


def new_token() -> str:
    return os.urandom(22).hex()[:43]
