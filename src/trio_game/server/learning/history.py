"""A player's finished games: listing them, learning from them, taking them away, erasing them."""

import json
from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse, StreamingResponse
from pydantic import BaseModel, Field, TypeAdapter

from trio_game.coach import progress
from trio_game.coach.reviewing import MAX_MOVES
from trio_game.rules import Record
from trio_game.server.api import hall_of
from trio_game.server.identity import player_of
from trio_game.server.learning.asking import query
from trio_game.server.learning.frames import seat_part
from trio_game.server.learning.queueing import study
from trio_game.storage import history, queries
from trio_game.tables.changes import Abandoned
from trio_game.tables.errors import Refused
from trio_game.tables.screens import Json
from trio_game.tables.seating import Seat
from trio_game.tables.table import Table

router = APIRouter()

_PAGE = 20
_RECENT = 30


class _Asked(BaseModel):
    page: Annotated[int, Field(ge=0, le=10**6)] = 0


_ASKED = TypeAdapter(_Asked)


@router.get("/api/history")
async def games(request: Request) -> Response:
    hall, player, page = hall_of(request), player_of(request), query(request, _ASKED).page
    total = await hall.store.run(history.count, player)
    found = await hall.store.run(history.games_of, player, _PAGE, skip=page * _PAGE)
    results = await hall.store.run(history.against_bots, player)
    order = {level: at for at, level in enumerate(hall.bots.names)}
    results.sort(key=lambda result: order.get(result.level, len(order)))
    return JSONResponse(
        {
            "games": [_summary(game, player) for game in found],
            "total": total,
            "next": page + 1 if (page + 1) * _PAGE < total else None,
            "levels": [result._asdict() for result in results],
        }
    )


def _summary(game: history.Finished, player: str, *, whole: bool = False) -> Json:
    record, yours = json.loads(game.record), game.seats_of(player)
    record["names"] = [seat.name or "" for seat in game.seats]
    return {
        "id": game.id,
        "finished": game.finished,
        "rules": record["rules"],
        "seats": [seat_part(seat.name, seat.level) for seat in game.seats],
        "yours": yours,
        "winners": [at for at, seat in enumerate(game.seats) if seat.won],
        "won": any(game.seats[at].won for at in yours),
        "practice": game.practice,
        "helped": any(game.seats[at].helped for at in yours),
        "moves": len(record["moves"]),
        **({"record": record} if whole else {}),
    }


@router.get("/api/history/progress")
async def how_it_goes(request: Request) -> Response:
    hall, player = hall_of(request), player_of(request)
    tallies, recall = [], []
    for game in reversed(await hall.store.run(history.games_of, player, _RECENT, unaided=True)):
        # A job for each, so that another request waits behind one review at most.
        if tally := await study(request, _tally, game.record, game.seats_of(player)[0]):
            tallies.append(tally)
            counts = {"tested": tally.tested, "recalled": tally.recalled}
            recall.append({"id": game.id, "finished": game.finished, **counts})
    trend, recurring = progress.trend(tallies), progress.recurring(tallies)
    return JSONResponse({"recall": recall, "trend": trend, "recurring": recurring})


def _tally(text: str, seat: int) -> progress.Tally | None:
    record = Record.from_json(text)
    return progress.tally(record, seat) if len(record.moves) <= MAX_MOVES else None


@router.get("/api/history/download")
async def download(request: Request) -> Response:
    store, player = hall_of(request).store, player_of(request)
    name = await store.run(queries.name_of, player)
    ids = await store.run(history.ids_of, player)

    async def pieces() -> AsyncIterator[str]:
        yield f'{{"format": "trio-history", "version": 1, "name": {json.dumps(name)}, "games": ['
        comma = ""
        for id in ids:
            if game := await store.run(history.game, id):
                yield f"{comma}\n{json.dumps(_summary(game, player, whole=True))}"
                comma = ","
        yield "]}\n"

    headers = {"content-disposition": 'attachment; filename="trio-history.json"'}
    return StreamingResponse(pieces(), media_type="application/json", headers=headers)


@router.delete("/api/history")
async def delete(request: Request) -> Response:
    hall, player = hall_of(request), player_of(request)
    own = await hall.store.run(history.own_games, player)
    for id in await hall.store.run(history.tables_with, player):
        try:
            async with hall.visit(id) as room:
                await room.run(lambda table, _: _forget(table, player, own))
        except Refused as error:
            if error.code not in ("no_such_table", "table_damaged"):
                raise
    deleted, nameless = await hall.store.run(history.erase, player)
    return JSONResponse({"deleted": deleted, "nameless": nameless})


def _forget(table: Table, player: str, own: set[str]) -> None:
    """At a table with others the player stays, without a name. One of their own is cleared."""
    seating, play = table.seating, table.play
    alone = seating.people == [player]
    for at in seating.seats_of(player):
        seating.seats[at].name = None
        if alone:
            seating.seats[at] = Seat()
            seating.host, seating.locked = None, False
    if play and (alone or play.id in own):
        if not play.finished:
            table.changes.append(Abandoned(play.id))
        table.play, table.paused = None, False
    table.edit()
