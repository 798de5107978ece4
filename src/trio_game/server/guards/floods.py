"""Drops a socket that stops reading, or that floods with frames that the application never sees."""

import asyncio
from typing import Any, cast

from uvicorn.protocols.websockets.auto import AutoWebSocketsProtocol
from websockets import Frame, Opcode, Protocol, Side

from trio_game.server.guards.rates import RateLimit

# Bytes waiting beyond what the network has taken. Past it, the page is better off reconnecting.
_BACKLOG = 128 * 1024
# One read is worked through at once, so this bounds how long a socket can hold up the others.
_BUFFER = memoryview(bytearray(16 * 1024))
_UNSEEN = (Opcode.PING, Opcode.PONG, Opcode.CONT)


class FloodGuard(asyncio.BufferedProtocol):
    """Stands between the transport and uvicorn's protocol, and speaks plain asyncio to both."""

    def __init__(self, messages_per_second: int, **arguments: Any) -> None:
        assert AutoWebSocketsProtocol
        self._inner = AutoWebSocketsProtocol(**arguments)
        self._parser, self._spare = Protocol(Side.SERVER), RateLimit(10, 50)
        # Far past the limit that gets an answer in words. It ends a flood after a refusal.
        self._messages = RateLimit(2 * messages_per_second, 20 * messages_per_second + 100)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(_BACKLOG)
        self._inner.connection_made(transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self._inner.connection_lost(exc)

    def pause_writing(self) -> None:
        self._transport.abort()

    def data_received(self, data: bytes) -> None:
        """The handshake, which uvicorn has read already. Frames come to `buffer_updated`."""
        self._inner.data_received(data)

    def get_buffer(self, sizehint: int) -> memoryview:
        return _BUFFER

    def buffer_updated(self, nbytes: int) -> None:
        data = bytes(_BUFFER[:nbytes])
        self._parser.receive_data(data)
        self._parser.data_to_send()  # Uvicorn answers; this parser only counts.
        frames = cast(list[Frame], self._parser.events_received())
        if all((self._spare if f.opcode in _UNSEEN else self._messages).take() for f in frames):
            self._inner.data_received(data)
        else:
            self._transport.abort()
