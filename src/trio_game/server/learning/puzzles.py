"""Puzzles. The server keeps nothing of them: an id is enough to make one again."""

import datetime
import secrets
from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field, TypeAdapter

from trio_game.coach import puzzles
from trio_game.coach.phrases import card
from trio_game.rules import Game, IllegalMoveError, Move, Record
from trio_game.server.learning.asking import cast, query, taps
from trio_game.server.learning.frames import frames, position
from trio_game.server.learning.queueing import study
from trio_game.tables.errors import Refused
from trio_game.tables.screens import Json

router = APIRouter()


class _Asked(BaseModel):
    notes: bool = False
    date: datetime.date | None = None
    kind: str | None = None
    streak: Annotated[int, Field(ge=0)] = 0


_ASKED = TypeAdapter(_Asked)


@router.get("/api/puzzles/{id}")
async def puzzle(request: Request, id: str) -> Response:
    asked, day = query(request, _ASKED), None
    if id == "daily":
        day = asked.date or datetime.datetime.now(datetime.UTC).date()
        id = puzzles.daily_id(day)
    elif id == "next":
        id = f"{asked.kind or puzzles.kind_for(asked.streak)}-{secrets.randbelow(10**9)}"
    puzzles.read_id(id)
    posed = await study(request, _pose, id, asked.notes)
    return JSONResponse(posed | {"date": day and day.isoformat()})


@router.post("/api/puzzles/{id}")
async def answer(request: Request, id: str) -> Response:
    puzzles.read_id(id)
    notes, (moves, give_up) = query(request, _ASKED).notes, await taps(request)
    return JSONResponse(await study(request, _answer, id, moves, give_up, notes))


def _pose(id: str, notes: bool) -> Json:
    kind, record = puzzles.puzzle(id)
    game = Game.from_record(record)
    seat = game.turn or 0
    return {
        "id": id,
        "kind": kind,
        "grade": puzzles.KINDS.index(kind) + 1,
        **cast(record.rules, seat),
        "seat": seat,
        "frames": frames(record, seat),
        "log": _log(record),
        "position": position(game, seat, notes=notes, ask=True),
    }


def _log(record: Record) -> list[Json]:
    game, log, cards = Game.from_record(record, upto=0), list[Json](), []
    for move in record.moves:
        seat, asked = game.turn, card(game.view(None), move)
        reveal, *ending = (event.to_dict() for event in game.play(move))
        cards.append(asked | {"value": reveal["value"]})
        if ending:
            outcome = ending[0]["type"]
            log.append({"turn": len(log) + 1, "seat": seat, "cards": cards, "outcome": outcome})
            cards = []
    return log


def _answer(id: str, moves: list[Move], give_up: bool, notes: bool) -> Json:
    puzzle = puzzles.puzzle(id)
    try:
        right, wrong = puzzles.attempt(puzzle, moves)
    except IllegalMoveError as error:
        raise Refused("illegal_move", reason=error.code) from None
    before, solved = puzzle.record.moves, len(right) == 3
    seat = Game.from_record(puzzle.record).turn
    record = replace(puzzle.record, moves=before + right)
    state = "solved" if solved else "given_up" if give_up else "wrong" if wrong else "going"
    asking = state in ("wrong", "going")
    solution: Json | None = None
    if not asking:
        value, line, reasoning = puzzles.solution(puzzle, right)
        solution = {
            "value": value,
            "moves": [str(move) for move in line],
            "reasoning": reasoning,
            "frames": frames(replace(record, moves=before + line), seat, len(before), None, notes),
        }
        # The first would otherwise still have the turn before on show.
        solution["frames"][0] |= _at_rest(solution["frames"][0])
    tapped = right and not wrong and not give_up
    return {
        "state": state,
        "moves": [str(move) for move in right],
        "position": position(
            Game.from_record(record), seat, showing=solved, notes=notes, ask=asking
        ),
        "cue": frames(record, seat, len(record.moves))[0]["cue"] if tapped else [],
        "wrong": wrong if asking else None,
        "solution": solution,
    }


def _at_rest(frame: Json) -> Json:
    rest: Json = frame["after"] or {}
    return rest | {"turn": frame["turn"] + bool(rest), "played": None, "after": None}
