"""The routes for ratings, shared deals, club nights and real games: `docs/protocol-club.md`."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from trio_game.server.guards.rates import network_of
from trio_game.server.guards.shapes import CONFIRM, LISTED, NEW_NIGHT, NEW_RESULT, NOTHING
from trio_game.server.http.requests import (
    count,
    counted_as_new_table,
    counted_as_stored,
    player_of,
    read_json,
    while_wanted,
    writing_as,
)
from trio_game.server.state import club_of, hall_of, limiter_of
from trio_game.service.club import deals
from trio_game.service.club.night import as_csv
from trio_game.service.setups import rules_from

router = APIRouter(prefix="/api")


@router.get("/rating")
async def rating(request: Request) -> Response:
    return JSONResponse(await club_of(request).rating(await player_of(request)))


@router.post("/rating")
async def set_listed(request: Request) -> Response:
    async with writing_as(request) as player:
        asked = await read_json(request, LISTED)
        count(limiter_of(request).profile_changes, request)
        reply = await club_of(request).set_listed(player, asked["listed"], asked.get("name"))
    return JSONResponse(reply)


@router.get("/leaderboard")
async def leaderboard(request: Request) -> Response:
    return JSONResponse(await club_of(request).leaderboard(await player_of(request)))


@router.get("/deals/{id}")
async def deal(request: Request, id: str) -> Response:
    return JSONResponse(await deals.about(hall_of(request), await player_of(request), id))


@router.post("/deals/{id}")
async def play_deal(request: Request, id: str) -> Response:
    async with writing_as(request) as player:
        await read_json(request, NOTHING)
        with counted_as_new_table(request) as opener:
            return JSONResponse(await deals.play(hall_of(request), player, id, opener))


@router.get("/deals/{id}/expert")
async def expert(request: Request, id: str) -> Response:
    played = deals.expert(hall_of(request), network_of(request.client), id)
    return JSONResponse(await while_wanted(request, played))


@router.get("/games/{id}/deal")
async def link_to_deal(request: Request, id: str) -> Response:
    return JSONResponse(await deals.link_to(hall_of(request), await player_of(request), id))


@router.get("/nights")
async def past_nights(request: Request) -> Response:
    return JSONResponse(await club_of(request).past_nights(await player_of(request)))


@router.post("/nights")
async def new_night(request: Request) -> Response:
    async with writing_as(request) as player:
        asked = await read_json(request, NEW_NIGHT)
        with counted_as_stored(limiter_of(request).gatherings, request, 1):
            rules, opener = (
                rules_from(asked["rules"]),
                limiter_of(request).mark(network_of(request.client)),
            )
            made = await club_of(request).nights.create(player, rules, asked, opener)
    return JSONResponse(made)


@router.get("/nights/{id}/standings.csv")
async def standings(request: Request, id: str) -> Response:
    # With the mark by which Excel knows UTF-8.
    text = as_csv(await club_of(request).nights.standings(id)).encode("utf-8-sig")
    saved = {"content-disposition": 'attachment; filename="trio-standings.csv"'}
    return Response(text, media_type="text/csv", headers=saved)


@router.post("/results")
async def new_result(request: Request) -> Response:
    async with writing_as(request) as player:
        asked, reports = await read_json(request, NEW_RESULT), club_of(request).reports
        with counted_as_stored(limiter_of(request).gatherings, request, 1):
            rules = rules_from(asked["rules"])
            made = await reports.create(player, rules, asked["names"], asked["winner"])
    return JSONResponse(made)


@router.get("/results/{id}")
async def result(request: Request, id: str) -> Response:
    return JSONResponse(await club_of(request).reports.read(id, await player_of(request)))


@router.post("/results/{id}")
async def confirm(request: Request, id: str) -> Response:
    async with writing_as(request) as player:
        seat = (await read_json(request, CONFIRM))["seat"]
        return JSONResponse(await club_of(request).reports.confirm(id, player, seat))


@router.delete("/results/{id}")
async def withdraw(request: Request, id: str) -> Response:
    await club_of(request).reports.withdraw(id, await player_of(request))
    return JSONResponse({})
