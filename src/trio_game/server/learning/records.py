"""Replay, review and retry, of a finished game or of a record that is sent along."""

from typing import Annotated, NamedTuple

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field, TypeAdapter

from trio_game.rules import Game
from trio_game.rules.reading import MAX_BYTES
from trio_game.server.allowance import network_of
from trio_game.server.api import hall_of
from trio_game.server.guard import read_body
from trio_game.server.hall import is_id
from trio_game.server.identity import hashed, player_of, token_of
from trio_game.server.learning import studying
from trio_game.server.learning.asking import query
from trio_game.server.learning.frames import seat_part
from trio_game.server.learning.queueing import study
from trio_game.server.messages import Word
from trio_game.storage import history, queries
from trio_game.tables.changes import Played
from trio_game.tables.commands import Sender
from trio_game.tables.errors import Refused
from trio_game.tables.options import Options
from trio_game.tables.screens import Json
from trio_game.tables.seating import STAND_IN, Aid, Seat, Seating
from trio_game.tables.table import Table

router = APIRouter()

_Count = Annotated[int, Field(ge=0, le=10**9)]


class _Asked(BaseModel):
    seat: _Count | None = None
    notes: bool = False
    start: _Count = Field(0, alias="from")
    move: _Count = 0
    level: Word | None = None
    aid: Aid = "notes"


_ASKED = TypeAdapter(_Asked)


class _Source(NamedTuple):
    data: bytes
    # Both are empty for a record that was sent.
    seats: tuple[Played, ...] = ()
    yours: tuple[int, ...] = ()

    def eyes(self, asked: _Asked) -> int:
        return next(iter(self.yours), 0) if asked.seat is None else asked.seat

    def reply(self, found: Json) -> Response:
        named = [seat_part(name) for name in found.pop("names")]
        seats = [seat_part(seat.name, seat.level) for seat in self.seats] or named
        return JSONResponse({**found, "seats": seats, "yours": self.yours})


async def _source(request: Request) -> _Source:
    id = request.path_params.get("id")
    if id is None:
        return _Source(await read_body(request, MAX_BYTES))
    game = await hall_of(request).store.run(history.game, id) if is_id(id) else None
    if game is None:
        raise Refused("no_such_game")
    token = token_of(request)
    return _Source(game.record.encode(), game.seats, game.seats_of(hashed(token)) if token else ())


@router.get("/api/games/{id}/replay")
@router.post("/api/records/replay")
async def replay(request: Request) -> Response:
    asked, source = query(request, _ASKED), await _source(request)
    found = await study(request, studying.replay, source.data, asked.seat, asked.start, asked.notes)
    return source.reply(found)


@router.get("/api/games/{id}/review")
@router.post("/api/records/review")
async def review(request: Request) -> Response:
    asked, source = query(request, _ASKED), await _source(request)
    return source.reply(await study(request, studying.reviewed, source.data, source.eyes(asked)))


@router.post("/api/games/{id}/retry")
@router.post("/api/records/retry")
async def retry(request: Request) -> Response:
    hall, player = hall_of(request), player_of(request)
    asked, source = query(request, _ASKED), await _source(request)
    seat = source.eyes(asked)
    record = await study(request, studying.taken_up, source.data, seat, asked.move)
    name = await hall.store.run(queries.name_of, player)
    own = {at: s.level for at, s in enumerate(source.seats) if s.level in hall.bots.names}

    def prepare(table: Table, now: float) -> None:
        host = Sender(table, player, now)
        host.sit(name, seat)
        host.aid(seat, asked.aid)
        for at in table.seating.open_seats:
            level = asked.level or own.get(at) or STAND_IN
            hall.bots.check(level)
            host.fill(at, level)
        table.deal(Game.from_record(record), now, practice=True)

    seating = Seating(record.rules, [Seat() for _ in record.hands], player)
    id = await hall.open_table(player, network_of(request.client), seating, Options(), prepare)
    return JSONResponse({"id": id})
