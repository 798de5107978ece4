"""What every request passes first: host, origin, rate, and the headers that confine the page."""

import ipaddress
import socket
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from trio_game.rules import TrioError
from trio_game.server.allowance import network_of
from trio_game.server.hall import Hall
from trio_game.server.sockets import table_socket
from trio_game.tables.errors import Refused

_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    # Browsers ask before they reuse a file, so an upgrade reaches every page that loads.
    (b"cache-control", b"private, no-cache"),
]
_STATUS = {
    "no_player": 401,
    "bad_origin": 403,
    "removed": 403,
    "table_locked": 403,
    "too_large": 413,
    "bad_host": 421,
    "too_fast": 429,
    "table_damaged": 500,
    "server_error": 500,
    "not_saved": 503,
    "standby": 503,
    "busy": 503,
}


def error_response(error: TrioError) -> JSONResponse:
    code = error.code
    usual = 404 if code.startswith("no_such_") else 400
    status = 429 if code.startswith("too_many_") else _STATUS.get(code, usual)
    return JSONResponse({"error": {"code": code, "params": error.params}}, status)


async def read_body(request: Request, limit: int) -> bytes:
    """The body, refused as soon as it is known to be too long."""
    declared = request.headers.get("content-length", "")
    if declared.isdigit() and int(declared) > limit:
        raise Refused("too_large", max=limit)
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise Refused("too_large", max=limit)
    return bytes(body)


class Guard:
    def __init__(self, app: ASGIApp, hall: Hall) -> None:
        self.app, self.hall = app, hall
        machine = socket.gethostname().lower()
        self._names = {"localhost", machine, machine.partition(".")[0] + ".local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)

        async def send_confined(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_HEADERS]
            await send(message)

        try:
            self._check(scope)
        except Refused as error:
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close"})
            return await error_response(error)(scope, receive, send_confined)
        if scope["type"] == "websocket":
            return await table_socket(self.hall, scope, receive, send)
        return await self.app(scope, receive, send_confined)

    def _check(self, scope: Scope) -> None:
        hall, headers = self.hall, Headers(scope=scope)
        if not hall.ready:
            raise Refused("standby")
        if scope["path"] == "/healthz":
            return
        public = urlsplit(hall.address or "")
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if not self._is_ours(host, public.hostname):
            raise Refused("bad_host", hint="start the server with --public-url for this address")
        ours = (f"http://{host}", f"https://{host}", f"{public.scheme}://{public.netloc}")
        if origin is not None and origin.lower() not in ours:
            raise Refused("bad_origin")
        counted = scope["path"].startswith(("/api/", "/ws/"))
        if counted and not hall.requests[network_of(scope.get("client"))].take():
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
