"""The routes for a player's devices, recovery key and scores: `docs/protocol-players.md`."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from trio_game.server.guards.identity import visitor_of
from trio_game.server.guards.shapes import LINK, NOTHING, RESTORE
from trio_game.server.http.requests import (
    count,
    counted_as_guess,
    counted_as_stored,
    read_body,
    read_json,
    writing_as,
)
from trio_game.server.state import hall_of, limiter_of, profiles_of
from trio_game.service import history, scores

router = APIRouter(prefix="/api/profile")


@router.get("")
async def profile(request: Request) -> Response:
    return JSONResponse(await profiles_of(request).profile(visitor_of(request)))


@router.post("/code")
async def code(request: Request) -> Response:
    await read_json(request, NOTHING)
    count(limiter_of(request).profile_changes, request)
    return JSONResponse(await profiles_of(request).make_code(visitor_of(request)))


@router.post("/key")
async def key(request: Request) -> Response:
    await read_json(request, NOTHING)
    count(limiter_of(request).profile_changes, request)
    return JSONResponse(await profiles_of(request).make_key(visitor_of(request)))


@router.post("/link")
async def link(request: Request) -> Response:
    visitor, asked = visitor_of(request), await read_json(request, LINK)
    with counted_as_guess(request, "no_such_device_code"):
        count(limiter_of(request).profile_changes, request)
        joined = await profiles_of(request).link(visitor, asked["code"], asked.get("merge"))
    return JSONResponse(joined)


@router.post("/restore")
async def restore(request: Request) -> Response:
    visitor, asked = visitor_of(request), await read_json(request, RESTORE)
    with counted_as_guess(request, "no_such_key"):
        count(limiter_of(request).profile_changes, request)
        joined = await profiles_of(request).restore(visitor, asked["key"], asked.get("merge"))
    return JSONResponse(joined)


@router.delete("/devices/{id}")
async def sign_out(request: Request, id: str) -> Response:
    await profiles_of(request).sign_out(visitor_of(request), id)
    return JSONResponse({})


@router.post("/scores")
async def add_scores(request: Request) -> Response:
    data = await read_body(request, scores.MAX_BYTES)
    with counted_as_stored(limiter_of(request).loaded_bytes, request, len(data)):
        async with writing_as(request) as player:
            return JSONResponse(await history.add_scores(hall_of(request), player, data))
