"""One open socket. Sending never waits, so a slow reader holds up nobody."""

import asyncio
import time
import types
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine, Generator
from contextlib import closing, suppress
from typing import Any, cast

from pydantic_core import SchemaSerializer, core_schema
from starlette.types import Message, Receive, Send

from trio_game.rules import TrioError

SILENCE = 9.0
SILENCE_WHILE_HIDDEN = 75.0
# Messages waiting beyond what the network has taken. Past it, the page is better off reconnecting.
BACKLOG = 64

REFUSED = 4000
TRY_AGAIN = 1013
# What sending raises once the other end has gone.
_GONE = (RuntimeError, OSError)


_ANYTHING = SchemaSerializer(core_schema.any_schema())


def encode(value: object) -> str:
    return _ANYTHING.to_json(value).decode()


class Client:
    def __init__(self, receive: Receive, send: Send, player: str, *, watching: bool) -> None:
        self.player = player
        self._receive = receive
        self._send = cast(Callable[[Message], Coroutine[Any, Any, None]], send)
        # Whose seats this socket sees: nobody's where it only watches.
        self.viewer = None if watching else player
        self.patience = SILENCE
        self.last_screen: object = None
        # How many requests for advice await their answer.
        self.asking = 0
        self.close_code: int | None = None
        self._heard = time.monotonic()
        self._outbox: deque[str] = deque()
        self._reader = asyncio.current_task()
        self._receiving = False
        self._writer: asyncio.Task[None] | None = None

    def send(self, text: str) -> None:
        if self.close_code is not None:
            return
        if self._writer is None:
            # A send nearly always ends without waiting, and waking a task costs as much again.
            # So start it here, and leave only a stalled one to a task.
            sending = self._send({"type": "websocket.send", "text": text})
            try:
                waits_on = sending.send(None)
            except StopIteration:
                return
            except _GONE:
                self.drop(TRY_AGAIN)
            else:
                self._writer = asyncio.create_task(self._catch_up(_resume(sending, waits_on)))
        elif len(self._outbox) < BACKLOG:
            self._outbox.append(text)
        else:
            self._outbox.clear()
            self.drop(TRY_AGAIN)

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
        with suppress(TimeoutError, *_GONE):
            async with asyncio.timeout(1):
                if self._writer:
                    await self._writer
                await self._send({"type": "websocket.close", "code": self.close_code})

    async def _catch_up(self, stalled: Awaitable[None]) -> None:
        try:
            await stalled
            while self._outbox:
                await self._send({"type": "websocket.send", "text": self._outbox.popleft()})
        except _GONE:
            self.drop(TRY_AGAIN)
        finally:
            self._writer = None


@types.coroutine
def _resume(started: Coroutine[Any, Any, None], waits_on: Any) -> Generator[Any, None, None]:
    """Carry on with a coroutine that has run as far as its first wait."""
    with closing(started), suppress(StopIteration):
        while True:
            yield waits_on
            waits_on = started.send(None)
