"""Ends an HTTP connection or an upload that has stalled, and counts both against their address."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, cast

from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.protocols.http.auto import AutoHTTPProtocol

from trio_game.server.guards.limiter import Quota
from trio_game.server.guards.rates import network_of
from trio_game.tables.errors import Refused

STALL_SECONDS = 20.0
# An upload has to bring this much in that time, or a byte now and then would keep it for ever.
# The first stretch is not counted, so that big files never shut out an ordinary record.
_STRETCH = 64 * 1024


class StallGuard(asyncio.Protocol):
    """Stands between the transport and uvicorn's protocol, until that makes it a socket.

    The clock runs whenever the next step is the client's: to send a request, or to take a reply.
    """

    def __init__(
        self,
        quota: Quota,
        is_proxy: Callable[[str], bool],
        app_state: dict[str, Any],
        **arguments: Any,
    ) -> None:
        state = app_state | {"connection": self}
        self._inner = cast(Any, AutoHTTPProtocol)(app_state=state, **arguments)
        self._quota, self._is_proxy = quota, is_proxy
        self._counted: str | None = None
        self._alarm: asyncio.TimerHandle | None = None
        self._serving, self._backed_up, self._watching = 0, False, True

    async def serve(self, app: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_in_pieces(message: Message) -> None:
            # So that a slow reader of a long reply is seen to make progress.
            body = message.get("body", b"")
            last = max(0, len(body) - 1) // _STRETCH * _STRETCH
            for at in range(0, last, _STRETCH):
                await send({**message, "body": body[at : at + _STRETCH], "more_body": True})
            await send({**message, "body": body[last:]} if last else message)

        self._serving += 1
        self._set_alarm()
        try:
            await app(scope, receive, send_in_pieces)
        finally:
            self._serving -= 1
            self._set_alarm()

    def _let_go(self) -> None:
        """It has closed, or is now a socket, which has guards of its own."""
        if self._counted is not None:
            self._quota.give_back(self._counted)
        self._counted, self._watching, self._inner = None, False, asyncio.Protocol()
        self._set_alarm()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._inner.connection_made(transport)
        self._set_alarm()
        peer = transport.get_extra_info("peername")
        if peer and not self._is_proxy(peer[0]):
            if self._quota.take(address := network_of(peer)):
                self._counted = address
            else:
                self._transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._inner.connection_lost(exc)
        self._let_go()

    def data_received(self, data: bytes) -> None:
        self._inner.data_received(data)
        if self._transport.get_protocol() is not self:
            self._let_go()

    def pause_writing(self) -> None:
        self._backed_up = True
        self._set_alarm()
        self._inner.pause_writing()

    def resume_writing(self) -> None:
        self._backed_up = False
        self._set_alarm()
        self._inner.resume_writing()

    def _set_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None
        if self._watching and (self._backed_up or not self._serving):
            loop = asyncio.get_running_loop()
            self._alarm = loop.call_later(STALL_SECONDS, self._stalled)

    def _stalled(self) -> None:
        if self._transport.get_protocol() is self:
            self._transport.abort()
        else:
            self._let_go()  # It became a socket behind another request, with no new data.


def watched(app: ASGIApp) -> ASGIApp:
    """The application, with each connection's guard told what it is doing."""

    async def run(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            await scope["state"]["connection"].serve(app, scope, receive, send)
        else:
            await app(scope, receive, send)

    return run


@contextmanager
def guarded_upload(receive: Receive, quota: Quota, address: str) -> Iterator[Receive]:
    """A `receive` that refuses a body which stalls or overdraws. Its bytes count until the end."""
    size = held = 0
    deadline: float | None = asyncio.get_running_loop().time() + STALL_SECONDS

    async def guarded() -> Message:
        nonlocal size, held, deadline
        try:
            async with asyncio.timeout_at(deadline):
                message = await receive()
        except TimeoutError:
            raise Refused("too_slow") from None
        size += len(message.get("body", b""))
        if more := size // _STRETCH * _STRETCH - held:
            if not quota.take(address, more):
                raise Refused("busy")
            held, deadline = held + more, asyncio.get_running_loop().time() + STALL_SECONDS
        if not message.get("more_body"):
            deadline = None
        return message

    try:
        yield guarded
    finally:
        quota.give_back(address, held)
