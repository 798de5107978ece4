"""What a socket has still to send. Adding to it never waits."""

import asyncio
from contextlib import suppress

import orjson
from starlette.websockets import WebSocket, WebSocketDisconnect

from trio_game.server import metrics
from trio_game.service.replies import Message

REFUSED = 4000
_TRY_AGAIN = 1013


class Outbox:
    def __init__(self) -> None:
        self.closed = False
        # Texts, and at last a close code. An `asyncio.Queue` is several times the size.
        self._waiting: list[str | int] = []
        self._news = asyncio.Event()

    def send(self, message: Message) -> None:
        if not self.closed:
            self._add(orjson.dumps(message).decode())
            if message["type"] == "error":
                metrics.REFUSED.labels(message["code"]).inc()

    def close(self, code: int = REFUSED) -> None:
        """End the connection once all that came before has been sent."""
        self.closed = True
        self._add(code)

    def drop(self) -> None:
        """The same, for a page that should connect again."""
        self.close(_TRY_AGAIN)

    async def deliver(self, socket: WebSocket) -> None:
        """It cannot fall far behind, since `guards.floods` drops a socket that stops reading."""
        with suppress(WebSocketDisconnect, RuntimeError):  # The other end has gone.
            while await self._news.wait():
                self._news.clear()
                batch, self._waiting = self._waiting, []
                for item in batch:
                    if isinstance(item, int):
                        return await socket.close(item)
                    await socket.send({"type": "websocket.send", "text": item})
        self.closed = True
        return None

    def _add(self, item: str | int) -> None:
        self._waiting.append(item)
        self._news.set()
