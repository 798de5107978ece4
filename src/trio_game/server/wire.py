"""Uvicorn's WebSocket protocol with fewer system calls, which are most of what a move costs."""

import asyncio
from typing import Any, cast

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol


class ThriftyTransport:
    """Sends all that one pass of the event loop wrote together, and stops reading only if it must.

    Uvicorn pauses reading after every message, and nearly always resumes before the next one.
    """

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self._loop = asyncio.get_running_loop()
        self._unsent = b""
        self._should_pause = self._paused = False
        self.is_closing = transport.is_closing

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)

    def write(self, data: bytes) -> None:
        if not self._unsent:
            self._loop.call_soon(self._flush)
        self._unsent += data

    def close(self) -> None:
        self._flush()
        self._transport.close()

    def pause_reading(self) -> None:
        self._should_pause = True

    def resume_reading(self) -> None:
        self._should_pause = False
        if self._paused:
            self._paused = False
            self._transport.resume_reading()

    def on_data(self) -> None:
        if self._should_pause:
            self._paused = True
            self._transport.pause_reading()

    def _flush(self) -> None:
        data, self._unsent = self._unsent, b""
        if data and not self._transport.is_closing():
            self._transport.write(data)


class Wire(WebSocketsSansIOProtocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._thrifty = ThriftyTransport(cast(asyncio.Transport, transport))
        super().connection_made(cast(asyncio.Transport, self._thrifty))

    def data_received(self, data: bytes) -> None:
        self._thrifty.on_data()
        super().data_received(data)
