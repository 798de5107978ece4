"""What a socket has still to send. Adding to it never waits."""

import asyncio
from contextlib import suppress

import orjson
from starlette.websockets import WebSocket, WebSocketDisconnect

from trio_game.server import metrics
from trio_game.service.replies import Message

REFUSED = 4000
TRY_AGAIN = 1013


class Outbox:
    def __init__(self) -> None:
        self.closed = False
        self._queue: asyncio.Queue[Message | int] = asyncio.Queue()

    def send(self, message: Message) -> None:
        if not self.closed:
            self._queue.put_nowait(message)
            if message["type"] == "error":
                metrics.REFUSED.labels(message["code"]).inc()

    def close(self, code: int = REFUSED) -> None:
        """End the connection once all that came before has been sent."""
        self.closed = True
        self._queue.put_nowait(code)

    async def deliver(self, socket: WebSocket) -> None:
        """It cannot fall far behind, since `guards.floods` drops a socket that stops reading."""
        with suppress(WebSocketDisconnect, RuntimeError):  # The other end has gone.
            while not isinstance(message := await self._queue.get(), int):
                await socket.send_text(orjson.dumps(message).decode())
            await socket.close(message)
        self.closed = True
