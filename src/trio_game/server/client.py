"""One open socket. Sending never waits, so a slow reader holds up nobody."""

import asyncio
import time
from contextlib import suppress

import orjson
from starlette.types import Receive, Scope, Send

from trio_game.rules import TrioError
from trio_game.server.wire import Outlet

SILENCE = 9.0
SILENCE_WHILE_HIDDEN = 75.0

REFUSED = 4000
TRY_AGAIN = 1013

encode = orjson.dumps


class Client:
    def __init__(
        self, scope: Scope, receive: Receive, send: Send, player: str, *, watching: bool
    ) -> None:
        self.player = player
        # Whose seats this socket sees: nobody's where it only watches.
        self.viewer = None if watching else player
        self.patience = SILENCE
        self.last_screen: object = None
        # How many requests for advice await their answer.
        self.asking = 0
        self.close_code: int | None = None
        self._outlet: Outlet = scope["state"]["outlet"]
        self._receive, self._send = receive, send
        self._heard = time.monotonic()
        self._reader = asyncio.current_task()
        self._receiving = False

    def send(self, json: bytes) -> None:
        if self.close_code is None:
            self._outlet.send_text(json)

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
            message = await self._receive()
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
        if self._outlet.stalled:
            self._outlet.abort()
        elif not self._outlet.is_closing():
            # These are raised where the other end has gone already.
            with suppress(RuntimeError, OSError):
                await self._send({"type": "websocket.close", "code": self.close_code})
