"""One open socket. Sending never waits, so a slow reader holds up nobody."""

import asyncio
import time
from collections import deque
from contextlib import suppress

from pydantic_core import to_json
from starlette.websockets import WebSocket, WebSocketDisconnect

from trio_game.rules import TrioError

SILENCE = 9.0
SILENCE_WHILE_HIDDEN = 75.0
# Messages waiting beyond what the network has taken. Past it, the page is better off reconnecting.
BACKLOG = 64

REFUSED = 4000
TRY_AGAIN = 1013


def encode(value: object) -> str:
    return to_json(value).decode()


class Client:
    def __init__(self, socket: WebSocket, player: str, *, watching: bool) -> None:
        self.socket, self.player = socket, player
        # Whose seats this socket sees: nobody's where it only watches.
        self.viewer = None if watching else player
        self.patience = SILENCE
        self.last_screen: object = None
        self.asking = False
        self.close_code: int | None = None
        self._heard = time.monotonic()
        self._outbox: deque[str] = deque()
        self._wake: asyncio.Future[None] | None = None
        self._reader = asyncio.current_task()
        self._receiving = False
        self._writer = asyncio.create_task(self._write())

    def send(self, text: str) -> None:
        if self.close_code is not None:
            return
        if len(self._outbox) >= BACKLOG:
            self._outbox.clear()
            self.drop(TRY_AGAIN)
        else:
            self._outbox.append(text)
            self._wake_writer()

    def send_error(self, error: TrioError, id: int | None = None) -> None:
        self.send(encode({"type": "error", "id": id, "code": error.code, "params": error.params}))

    def refuse(self, error: TrioError) -> None:
        self.send_error(error)
        self.drop(REFUSED)

    def drop(self, code: int) -> None:
        """End the connection, though never in the middle of a command."""
        if self.close_code is None:
            self.close_code = code
            if self._receiving and self._reader:
                self._reader.cancel()

    def silent(self, now: float) -> bool:
        return self._receiving and now - self._heard > self.patience

    async def receive(self) -> str | bytes | None:
        """The next message, or `None` when the connection is over."""
        if self.close_code is not None:
            return None
        self._receiving, self._heard = True, time.monotonic()
        try:
            message = await self.socket.receive()
        except asyncio.CancelledError:
            if self.close_code is None or not self._reader or self._reader.uncancel():
                raise
            return None
        finally:
            self._receiving = False
        if message["type"] != "websocket.receive":
            return None
        return message.get("text") or message.get("bytes") or ""

    async def close(self) -> None:
        self.close_code = self.close_code or 1000
        self._wake_writer()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._writer, 1)

    def _wake_writer(self) -> None:
        if self._wake and not self._wake.done():
            self._wake.set_result(None)

    async def _write(self) -> None:
        outbox, loop = self._outbox, asyncio.get_running_loop()
        try:
            while outbox or self.close_code is None:
                if outbox:
                    await self.socket.send({"type": "websocket.send", "text": outbox.popleft()})
                else:
                    self._wake = loop.create_future()
                    await self._wake
            await self.socket.close(self.close_code)
        except (WebSocketDisconnect, RuntimeError, OSError):
            # The other end has gone.
            self.drop(TRY_AGAIN)
