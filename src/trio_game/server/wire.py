"""Uvicorn's WebSocket protocol with fewer system calls, which are most of what a move costs."""

import asyncio
from typing import Any, cast

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol


class Outlet:
    """A transport that sends each event loop pass's writes together, and pauses only if it must.

    Uvicorn pauses reading after every message, and nearly always resumes before the next one.
    """

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self._loop = asyncio.get_running_loop()
        self._unsent = b""
        self._should_pause = self._paused = False
        self.is_closing = transport.is_closing
        # The network is not taking what is written.
        self.stalled = False

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)

    def send_text(self, text: bytes) -> None:
        """One whole, uncompressed text frame (RFC 6455, 5.2), without ASGI's need to be awaited."""
        size = len(text)
        if size < 126:
            self.write(b"\x81%c%b" % (size, text))
        elif size < 2**16:
            self.write(b"\x81\x7e%b%b" % (size.to_bytes(2), text))
        else:
            self.write(b"\x81\x7f%b%b" % (size.to_bytes(8), text))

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
        self._outlet = Outlet(cast(asyncio.Transport, transport))
        # Each connection's scope gets a copy of this as its state.
        self.app_state = {**self.app_state, "outlet": self._outlet}
        super().connection_made(cast(asyncio.Transport, self._outlet))

    def pause_writing(self) -> None:
        self._outlet.stalled = True
        super().pause_writing()

    def resume_writing(self) -> None:
        self._outlet.stalled = False
        super().resume_writing()

    def data_received(self, data: bytes) -> None:
        self._outlet.on_data()
        super().data_received(data)
