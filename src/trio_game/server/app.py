"""The web application: the routes, the client's files, and the service behind them."""

import hashlib
import mimetypes
from contextlib import AbstractAsyncContextManager

from fastapi import FastAPI, Response
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket

from trio_game import words
from trio_game.server import errors, metrics
from trio_game.server.guards.gate import Gate
from trio_game.server.http import admin, club, learning, lobby, profile
from trio_game.server.settings import WEB
from trio_game.server.sockets.route import serve_socket
from trio_game.server.state import Server


def client_build() -> str:
    """Changes with any of the client's files, which tells an open page to reload."""
    digest = hashlib.sha256()
    for file in sorted([*WEB.rglob("*"), *words.FOLDER.glob("*.json")]):
        if file.is_file():
            digest.update(file.relative_to(WEB.parent).as_posix().encode() + file.read_bytes())
    return digest.hexdigest()[:12]


def make_app(server: Server, lifespan: AbstractAsyncContextManager[None]) -> Gate:
    app = FastAPI(lifespan=lambda _: lifespan, openapi_url=None)
    app.state.server = server
    metrics.SOCKETS.set_function(lambda: len(server.sockets))
    metrics.TABLES.set_function(lambda: len(server.hall.doors))
    metrics.READY.set_function(lambda: server.ready)
    for failure in errors.HANDLED:
        app.add_exception_handler(failure, errors.handle)

    @app.api_route("/", methods=["GET", "HEAD"])
    @app.get("/index.html")
    def front_page() -> Response:
        page = (WEB / "index.html").read_text(encoding="utf-8")
        return HTMLResponse(page.replace("{{build}}", server.hall.build))

    for routes in (lobby, learning, profile, club, admin):
        app.include_router(routes.router)
    # Windows takes these from its registry, where other programs have often changed them.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    mimetypes.add_type("image/svg+xml", ".svg")
    mimetypes.add_type("application/manifest+json", ".webmanifest")
    app.mount("/lang", StaticFiles(directory=words.FOLDER))
    app.mount("/", StaticFiles(directory=WEB))
    app.add_middleware(GZipMiddleware, minimum_size=400, compresslevel=6)

    async def route(scope: Scope, receive: Receive, send: Send) -> None:
        # Under FastAPI, a socket's every message would pass through some twenty layers.
        if scope["type"] == "websocket":
            return await serve_socket(server, WebSocket(scope, receive, send))
        return await app(scope, receive, send)

    return Gate(route, server)
