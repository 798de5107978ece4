"""Uvicorn's WebSocket protocol with fewer system calls, which are most of what a move costs."""

import asyncio
from typing import Any, cast

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, apply_mask  # type: ignore[attr-defined]

from trio_game.server.allowance import Allowance

# Bytes waiting beyond what the network has taken. Past it, the page is better off reconnecting.
_BACKLOG = 128 * 1024
_READ_SIZE = 16 * 1024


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
            if self.stalled and self._transport.get_write_buffer_size() > _BACKLOG:
                self._transport.abort()


class Wire(WebSocketsSansIOProtocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._outlet = Outlet(cast(asyncio.Transport, transport))
        # Asyncio would allocate 256 KiB for every read, and let one socket fill it.
        transport.max_size = _READ_SIZE  # type: ignore[attr-defined]
        self._between_frames = True
        self._spare_frames = Allowance(10, 50)
        # Each connection's scope gets a copy of this as its state.
        self.app_state = {**self.app_state, "outlet": self._outlet}
        super().connection_made(cast(asyncio.Transport, self._outlet))

    # These frames never reach the application, whose rate limit counts whole messages.
    def handle_ping(self) -> None:
        self._count_frame()
        super().handle_ping()

    def handle_pong(self, event: Frame) -> None:
        self._count_frame()

    def handle_cont(self, event: Frame) -> None:
        self._count_frame()
        super().handle_cont(event)

    def _count_frame(self) -> None:
        if not self._spare_frames.take():
            self._outlet.abort()

    def pause_writing(self) -> None:
        self._outlet.stalled = True
        super().pause_writing()

    def resume_writing(self) -> None:
        self._outlet.stalled = False
        super().resume_writing()

    def data_received(self, data: bytes) -> None:
        self._outlet.on_data()
        if self.handshake_initiated:
            # Nearly every message is one short, whole text frame, which needs no general parser.
            while self._between_frames and len(data) >= 6 and data[0] == 0x81:
                end = 6 + data[1] - 0x80
                if not 6 <= end <= min(len(data), 6 + 125):
                    break
                self.curr_msg_data_type = "text"
                self.frames, data = [apply_mask(data[6:end], data[2:6])], data[end:]
                self.send_receive_event_to_app()
            if not data:
                return
            # From here on, only the parser knows where a frame begins.
            self._between_frames = False
        super().data_received(data)
