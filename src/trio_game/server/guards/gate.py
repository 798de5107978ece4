"""What every request passes first: host, origin, rate, and the headers that confine the page."""

import asyncio
import ipaddress
import socket
from contextlib import ExitStack
from typing import Protocol
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from trio_game.server.errors import error_response
from trio_game.server.guards.limiter import Limiter
from trio_game.server.guards.rates import network_of
from trio_game.server.guards.stalls import guarded_upload
from trio_game.service.hall import Hall
from trio_game.tables.errors import Refused

_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]


class Guarded(Protocol):
    ready: bool
    hall: Hall
    limiter: Limiter


class Gate:
    def __init__(self, app: ASGIApp, server: Guarded) -> None:
        self.app, self.server = app, server
        machine = socket.gethostname().lower()
        self._names = {"localhost", machine, machine.partition(".")[0] + ".local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)

        # A browser keeps no reply, which may be about a game that is deleted later. It asks before
        # it reuses a file, so an upgrade reaches every page that loads.
        keeping = b"no-store" if scope["path"].startswith("/api/") else b"private, no-cache"
        headers = [*_HEADERS, (b"cache-control", keeping)]

        answered = False

        async def send_confined(message: Message) -> None:
            nonlocal answered
            if message["type"] == "http.response.start":
                answered = True
                message["headers"] = [*message.get("headers", ()), *headers]
            await send(message)

        limiter, address = self.server.limiter, network_of(scope.get("client"))
        with ExitStack() as held:
            try:
                if scope["type"] == "http":
                    held.enter_context(limiter.in_flight.holding(address, "too_fast"))
                    receive = held.enter_context(guarded_upload(receive, limiter.uploads, address))
                self._check(scope)
            except Refused as error:
                # A socket too, since a proxy goes by the status to try another server.
                return await error_response(error)(scope, receive, send_confined)
            if scope["type"] == "websocket":
                return await self.app(scope, receive, send)
            try:
                await self.app(scope, receive, send_confined)
            except asyncio.CancelledError:
                # The server is stopping, and has waited long enough for this request.
                if not answered:
                    await error_response(Refused("busy"))(scope, receive, send_confined)

    def _check(self, scope: Scope) -> None:
        server, headers = self.server, Headers(scope=scope)
        if not server.ready:
            raise Refused("standby")
        if scope["type"] == "websocket" and not scope["path"].startswith("/ws/"):
            raise Refused("no_such_route")
        if scope["path"] == "/healthz":
            return
        public = urlsplit(server.hall.address or "")
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if not self._is_ours(host, public.hostname):
            raise Refused("bad_host", hint="start the server with --public-url for this address")
        ours = (f"http://{host}", f"https://{host}", f"{public.scheme}://{public.netloc}")
        if origin is not None and origin.lower() not in ours:
            raise Refused("bad_origin")
        counted = scope["path"].startswith(("/api/", "/ws/"))
        if counted and not server.limiter.requests[network_of(scope.get("client"))].take():
            raise Refused("too_fast")

    def _is_ours(self, host: str, public: str | None) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
            if name not in self._names and name != public:
                # Another site can point its name at this machine, but cannot own a bare address.
                ipaddress.ip_address(name)
        except ValueError:
            return False
        return True
