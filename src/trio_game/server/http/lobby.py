"""The routes for getting to a table."""

import io
from urllib.parse import urlsplit

import segno
from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from trio_game.server.guards.identity import (
    COOKIE,
    COOKIE_SECONDS,
    new_token,
    token_of,
    visitor_of,
)
from trio_game.server.guards.shapes import JOIN, NEW_TABLE
from trio_game.server.http.requests import (
    counted_as_guess,
    counted_as_new_table,
    player_of,
    read_json,
    writing_as,
)
from trio_game.server.state import club_of, hall_of, profiles_of, server_of
from trio_game.service import lobby
from trio_game.service.hall import is_id
from trio_game.tables.errors import Refused

router = APIRouter()


@router.api_route("/healthz", methods=["GET", "HEAD"])
async def health(request: Request) -> Response:
    if not await server_of(request).health.can_save():
        raise Refused("not_saved")
    return JSONResponse({"status": "ok"})


@router.get("/api/me")
async def me(request: Request) -> Response:
    hall, token = hall_of(request), token_of(request) or new_token()
    profiles = profiles_of(request)
    if not (player := await profiles.visit(visitor_of(request, token))):
        token = new_token()
    reply = await lobby.me(hall, player or visitor_of(request, token).id)
    reply["wants_key"] = player is not None and await profiles.wants_key(player)
    reply["gatherings"] = await club_of(request).open_to(player) if player else []
    reply["signed_out"] = player is None
    response = JSONResponse(reply)
    public = urlsplit(hall.address or "")
    secure = request.url.scheme == "https" or (
        public.scheme == "https" and request.url.hostname == public.hostname
    )
    response.set_cookie(COOKIE, token, COOKIE_SECONDS, secure=secure, httponly=True)
    return response


@router.post("/api/tables")
async def new_table(request: Request) -> Response:
    async with writing_as(request) as player:
        asked = await read_json(request, NEW_TABLE)
        with counted_as_new_table(request) as opener:
            return JSONResponse(await lobby.new_table(hall_of(request), player, asked, opener))


@router.delete("/api/tables/{id}")
async def leave(request: Request, id: str) -> Response:
    return JSONResponse(await lobby.leave(hall_of(request), await player_of(request), id))


@router.post("/api/join")
async def join(request: Request) -> Response:
    async with writing_as(request) as player:
        asked = await read_json(request, JOIN)
        with counted_as_guess(request, "no_such_code"):
            found = await club_of(request).find(asked["code"])
            return JSONResponse(found or await lobby.join(hall_of(request), player, asked["code"]))


@router.get("/api/qr.svg")
async def qr_code(request: Request, route: str = "") -> Response:
    address, parts = hall_of(request).address, route.split("/")
    if address is None:
        raise Refused("no_such_address")
    if len(parts) > 4 or parts[0] or not all(map(is_id, parts[1:])):
        raise Refused("bad_message", detail="route: not one of the page's routes")
    picture = io.BytesIO()
    code = segno.make(f"{address}#{route}", error="m", micro=False)
    code.save(picture, kind="svg", light="#fff", omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml")
