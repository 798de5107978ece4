"""The HTTP routes for getting to a table."""

import io
from contextlib import suppress
from urllib.parse import urlsplit

import segno
from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from pydantic import TypeAdapter

from trio_game.bots import LEVELS
from trio_game.rules import LINKS, SETUPS
from trio_game.server.allowance import network_of
from trio_game.server.codes import digits
from trio_game.server.guard import read_body
from trio_game.server.hall import Hall, is_id
from trio_game.server.identity import COOKIE, COOKIE_SECONDS, hashed, new_token, player_of, token_of
from trio_game.server.messages import Join, NewTable, parse
from trio_game.storage import queries
from trio_game.tables.commands import Sender
from trio_game.tables.errors import Refused
from trio_game.tables.options import Options
from trio_game.tables.seating import NAME_LENGTH, Seat, Seating
from trio_game.tables.table import Table
from trio_game.words import LANGUAGES

router = APIRouter()

_NEW_TABLE, _JOIN = TypeAdapter(NewTable), TypeAdapter(Join)
_SETUPS = [
    rules.to_dict()
    | {"hand": rules.hand_size, "table": rules.table_size, "numbers": len(rules.numbers)}
    for rules in SETUPS
]


def hall_of(request: Request) -> Hall:
    hall: Hall = request.app.state.hall
    return hall


@router.api_route("/healthz", methods=["GET", "HEAD"])
async def health() -> Response:
    return JSONResponse({"status": "ok"})


@router.get("/api/me")
async def me(request: Request) -> Response:
    hall, token = hall_of(request), token_of(request) or new_token()
    player, tables = hashed(token), []
    for id, state in await hall.store.run(queries.unfinished_tables, player):
        with suppress(Refused):
            tables.append(hall.summary(id, state, player))
    response = JSONResponse(
        {
            "name": await hall.store.run(queries.name_of, player),
            "build": hall.build,
            "address": hall.address,
            "languages": LANGUAGES,
            "levels": LEVELS,
            "bots": hall.bots.names,
            "setups": _SETUPS,
            "links": LINKS,
            "name_length": NAME_LENGTH,
            "tables": tables,
        }
    )
    public = urlsplit(hall.address or "")
    secure = request.url.scheme == "https" or (
        public.scheme == "https" and request.url.hostname == public.hostname
    )
    response.set_cookie(COOKIE, token, COOKIE_SECONDS, secure=secure, httponly=True)
    return response


@router.post("/api/tables")
async def new_table(request: Request) -> Response:
    hall, player = hall_of(request), player_of(request)
    asked = parse(_NEW_TABLE, await read_body(request, hall.settings.limits.message_bytes))
    rules = asked.rules.rules()
    if len(asked.seats) != rules.players or all(seat.kind != "person" for seat in asked.seats):
        raise Refused("bad_setup", reason="bad_seats")

    def prepare(table: Table, now: float) -> None:
        host = Sender(table, player, now)
        for at, seat in enumerate(asked.seats):
            if seat.kind == "person":
                host.sit(seat.name, at)
                host.aid(at, seat.aid)
        for at, seat in enumerate(asked.seats):
            if seat.kind == "bot":
                hall.bots.check(seat.level)
                host.fill(at, seat.level)
        host.setup(first=asked.first)
        if asked.start:
            host.start()

    seating = Seating(rules, [Seat() for _ in asked.seats], player)
    options = Options(**asked.options.given())
    id = await hall.open_table(player, network_of(request.client), seating, options, prepare)
    return JSONResponse({"id": id})


@router.post("/api/join")
async def join(request: Request) -> Response:
    hall, player = hall_of(request), player_of(request)
    code = digits(parse(_JOIN, await read_body(request, hall.settings.limits.message_bytes)).code)
    # Only wrong codes count, but once they are used up a right one must fail too.
    guesses = hall.guesses[network_of(request.client)]
    if guesses.left() < 1:
        raise Refused("too_many_guesses")
    if id := hall.codes.tables.get(code):
        return JSONResponse({"id": id})
    offer = hall.codes.find_hand_over(code)
    if offer is None:
        guesses.take()
        raise Refused("no_such_code")
    if offer.player != player:
        async with hall.visit(offer.table) as room:
            await room.run(lambda table, now: Sender(table, player, now).take_over(offer.player))
        hall.codes.use_up(code)
    return JSONResponse({"id": offer.table})


@router.get("/api/qr.svg")
async def qr_code(request: Request) -> Response:
    address, route = hall_of(request).address, request.query_params.get("route", "")
    if address is None:
        raise Refused("no_such_address")
    parts = route.split("/")
    if len(parts) > 4 or parts[0] or not all(map(is_id, parts[1:])):
        raise Refused("bad_message", detail="route: not one of the page's routes")
    picture = io.BytesIO()
    code = segno.make(f"{address}#{route}", error="m", micro=False)
    code.save(picture, kind="svg", light="#fff", omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml")


@router.get("/api/games/{id}/record")
async def record(request: Request, id: str) -> Response:
    found = await hall_of(request).store.run(queries.finished_record, id) if is_id(id) else None
    if found is None:
        raise Refused("no_such_game")
    download = {"content-disposition": f'attachment; filename="trio-{id}.json"'}
    return Response(found.to_json(), media_type="application/json", headers=download)
