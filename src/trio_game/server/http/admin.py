"""The routes behind `trio admin`. They are no part of the public protocol."""

import secrets
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import JSONResponse

from trio_game.server.state import server_of
from trio_game.service.operating import Operator
from trio_game.tables.errors import Refused


async def _authorised(request: Request) -> Operator:
    server, given = server_of(request), request.headers.get("authorization", "")
    if not secrets.compare_digest(given.encode(), f"Bearer {server.admin_secret}".encode()):
        raise Refused("not_operator")
    return Operator(server.hall, server.store, server.club)


router = APIRouter(prefix="/api/admin")

Asker = Annotated[Operator, Depends(_authorised)]
Count = Annotated[int, Query(ge=1, le=10**6)]


@router.get("")
async def check(_: Asker) -> Response:
    return JSONResponse({})


@router.get("/tables")
async def tables(operator: Asker, limit: Count) -> Response:
    return JSONResponse(await operator.tables(limit))


@router.post("/close")
async def close(operator: Asker, table: str) -> Response:
    await operator.close(table)
    return JSONResponse({})


@router.get("/players")
async def players(operator: Asker, text: str, limit: Count) -> Response:
    return JSONResponse(await operator.players(text, limit))


@router.post("/rename")
async def rename(operator: Asker, player: str, was: str, name: str) -> Response:
    return JSONResponse(await operator.rename(player, was, name))


@router.post("/bar")
async def bar(operator: Asker, player: str) -> Response:
    await operator.bar(player)
    return JSONResponse({})


@router.post("/unbar")
async def unbar(operator: Asker, player: str) -> Response:
    await operator.unbar(player)
    return JSONResponse({})


@router.post("/announce")
async def announce(operator: Asker, minutes: Annotated[int, Query(ge=0, le=10**6)]) -> Response:
    return JSONResponse(operator.announce(minutes))


@router.post("/prune")
async def prune(operator: Asker, days: Count, for_real: bool) -> Response:
    return JSONResponse(await operator.prune(days, for_real=for_real))
