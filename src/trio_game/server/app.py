"""The web application: the routes, the client's files, and the hall behind them."""

import asyncio
import hashlib
import mimetypes
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from fastapi import FastAPI, Request, Response
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles
from starlette.requests import ClientDisconnect

from trio_game import words
from trio_game.rules import TrioError
from trio_game.server import api, learning, metrics, upkeep
from trio_game.server.guard import Guard, error_response
from trio_game.server.hall import Hall
from trio_game.server.settings import WEB
from trio_game.storage import queries
from trio_game.storage.store import StoreError
from trio_game.tables.errors import Refused


def client_build() -> str:
    """Changes with any of the client's files, which tells an open page to reload."""
    digest = hashlib.sha256()
    for file in sorted([*WEB.rglob("*"), *words.FOLDER.glob("*.json")]):
        if file.is_file():
            digest.update(file.relative_to(WEB.parent).as_posix().encode() + file.read_bytes())
    return digest.hexdigest()[:12]


def make_app(hall: Hall) -> Guard:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        if hall.store.database.connection:
            await upkeep.take_over(hall)
        rounds = asyncio.create_task(upkeep.keep(hall))
        yield
        rounds.cancel()
        await asyncio.gather(rounds, return_exceptions=True)
        hall.bots.close()
        hall.study.close()
        with suppress(StoreError):
            await hall.store.run(queries.mark_running, time.time(), usual_gap=120)
        await hall.store.close()

    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.state.hall = hall
    metrics.SOCKETS.set_function(lambda: len(hall.clients))
    metrics.TABLES.set_function(lambda: len(hall.doors))
    metrics.READY.set_function(lambda: hall.ready)

    @app.exception_handler(TrioError)
    async def refused(_: Request, error: TrioError) -> Response:
        return error_response(error)

    @app.exception_handler(StoreError)
    @app.exception_handler(ClientDisconnect)
    async def not_saved(_: Request, __: Exception) -> Response:
        return error_response(Refused("not_saved"))

    @app.api_route("/", methods=["GET", "HEAD"])
    @app.get("/index.html")
    def front_page() -> Response:
        page = (WEB / "index.html").read_text(encoding="utf-8")
        return HTMLResponse(page.replace("{{build}}", hall.build))

    app.include_router(api.router)
    app.include_router(learning.router)
    # Windows takes these from its registry, where other programs have often changed them.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    mimetypes.add_type("image/svg+xml", ".svg")
    mimetypes.add_type("application/manifest+json", ".webmanifest")
    app.mount("/lang", StaticFiles(directory=words.FOLDER))
    app.mount("/", StaticFiles(directory=WEB))
    app.add_middleware(GZipMiddleware, minimum_size=400, compresslevel=6)
    return Guard(app, hall)
