"""The routes for lessons, puzzles and the study of games: `docs/protocol-learning.md`."""

import datetime
from collections.abc import Coroutine
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import JSONResponse, StreamingResponse

from trio_game.coach.reviewing import MAX_MOVES
from trio_game.rules.reading import MAX_BYTES
from trio_game.server.guards.identity import token_of, visitor_of
from trio_game.server.guards.rates import network_of
from trio_game.server.guards.shapes import TAPS
from trio_game.server.http.requests import (
    count,
    counted_as_new_table,
    counted_as_stored,
    player_of,
    read_body,
    read_json,
    while_wanted,
    writing_as,
)
from trio_game.server.state import club_of, hall_of, limiter_of, profiles_of
from trio_game.service import analysis, backup, downloads, history, lessons, puzzles, records
from trio_game.tables.shapes import AidLevel

router = APIRouter()

Seat = Annotated[int | None, Query(ge=0, le=10**9)]


async def _source(request: Request) -> records.Source:
    if id := request.path_params.get("id"):
        player = (
            await profiles_of(request).visit(visitor_of(request)) if token_of(request) else None
        )
        return await records.finished(hall_of(request), id, player)
    return records.Source(await read_body(request, MAX_BYTES))


async def _reply(request: Request, work: Coroutine[Any, Any, object]) -> Response:
    return JSONResponse(await while_wanted(request, work))


def _saved_as(name: str) -> dict[str, str]:
    return {"content-disposition": f'attachment; filename="trio-{name}.json"'}


@router.get("/api/lessons")
async def list_lessons() -> Response:
    return JSONResponse(lessons.listed())


@router.post("/api/lessons/{id}")
async def lesson(request: Request, id: str) -> Response:
    return JSONResponse(lessons.lesson(id, (await read_json(request, TAPS)).get("moves", [])))


@router.get("/api/games/{id}/record")
async def record(request: Request, id: str) -> Response:
    found = await records.named_record(hall_of(request), id)
    return Response(found.to_json(), media_type="application/json", headers=_saved_as(id))


@router.get("/api/games/{id}/replay")
@router.post("/api/records/replay")
async def replay(
    request: Request,
    seat: Seat = None,
    start: Annotated[int, Query(alias="from", ge=0, le=10**9)] = 0,
    notes: bool = False,
) -> Response:
    asker, source = network_of(request.client), await _source(request)
    return await _reply(
        request, records.replay(hall_of(request), asker, source, seat, start, notes)
    )


@router.get("/api/games/{id}/review")
@router.post("/api/records/review")
async def review(request: Request, seat: Seat = None) -> Response:
    asker, source = network_of(request.client), await _source(request)
    return await _reply(request, records.review(hall_of(request), asker, source, seat))


@router.get("/api/games/{id}/view")
@router.post("/api/records/view")
async def view(
    request: Request, seat: Seat = None, move: Annotated[int | None, Query(ge=0, le=10**9)] = None
) -> Response:
    asker, source = network_of(request.client), await _source(request)
    return await _reply(request, analysis.open_view(hall_of(request), asker, source, seat, move))


@router.post("/api/analysis")
async def analyse(request: Request) -> Response:
    asker, data = network_of(request.client), await read_body(request, MAX_BYTES)
    return await _reply(request, analysis.analyse(hall_of(request), asker, data))


@router.post("/api/games/{id}/retry")
@router.post("/api/records/retry")
async def retry(
    request: Request,
    seat: Seat = None,
    move: Annotated[int, Query(ge=0, le=10**9)] = 0,
    level: Annotated[str | None, Query(max_length=40)] = None,
    aid: AidLevel = "notes",
) -> Response:
    hall, asker = hall_of(request), network_of(request.client)
    async with writing_as(request) as player:
        source = await _source(request)
        kept = counted_as_stored(limiter_of(request).retried_moves, request, min(move, MAX_MOVES))
        with kept, counted_as_new_table(request) as opener:
            seated = records.retry(
                hall,
                asker,
                source,
                player,
                seat=seat,
                move=move,
                level=level,
                aid=aid,
                opener=opener,
            )
            return await _reply(request, seated)


@router.post("/api/records/contents")
async def contents(request: Request) -> Response:
    # Only a history can be larger than a record, and those are rationed.
    if int(request.headers.get("content-length", downloads.MAX_BYTES)) > MAX_BYTES:
        count(limiter_of(request).loads, request)
    data = await read_body(request, downloads.MAX_BYTES)
    found = backup.contents(hall_of(request), network_of(request.client), data)
    return Response(await while_wanted(request, found), media_type="application/json")


@router.get("/api/puzzles/{id}")
async def puzzle(
    request: Request,
    id: str,
    notes: bool = False,
    date: datetime.date | None = None,
    kind: str | None = None,
    streak: Annotated[int, Query(ge=0)] = 0,
) -> Response:
    hall, asker = hall_of(request), network_of(request.client)
    posed = puzzles.pose(hall, asker, id, notes=notes, date=date, kind=kind, streak=streak)
    return await _reply(request, posed)


@router.post("/api/puzzles/{id}")
async def answer(request: Request, id: str, notes: bool = False) -> Response:
    hall, asker, asked = (
        hall_of(request),
        network_of(request.client),
        await read_json(request, TAPS),
    )
    taps, give_up = asked.get("moves", []), asked.get("give_up", False)
    return await _reply(
        request, puzzles.answer(hall, asker, id, taps, give_up=give_up, notes=notes)
    )


@router.get("/api/history")
async def games(request: Request, page: Annotated[int, Query(ge=0, le=10**6)] = 0) -> Response:
    return JSONResponse(await history.games(hall_of(request), await player_of(request), page))


@router.get("/api/history/progress")
async def progress(request: Request) -> Response:
    asker, player = network_of(request.client), await player_of(request)
    return await _reply(request, history.how_it_goes(hall_of(request), asker, player))


@router.get("/api/history/download")
async def download(request: Request) -> Response:
    profile = await profiles_of(request).profile(visitor_of(request))
    player = await player_of(request)
    club = await club_of(request).part_of(player)
    pieces = await backup.download(hall_of(request), player, profile, club)
    return StreamingResponse(pieces, media_type="application/json", headers=_saved_as("history"))


@router.post("/api/history")
async def load(request: Request) -> Response:
    async with writing_as(request) as player:
        count(limiter_of(request).loads, request)
        data = await read_body(request, downloads.MAX_BYTES)
        with counted_as_stored(limiter_of(request).loaded_bytes, request, len(data)) as limit:
            loaded = await backup.load(hall_of(request), network_of(request.client), player, data)
    if not loaded["added"]:
        limit.give_back(len(data))
    return JSONResponse(loaded)


@router.delete("/api/history")
async def erase(request: Request) -> Response:
    return JSONResponse(await profiles_of(request).erase(visitor_of(request)))
