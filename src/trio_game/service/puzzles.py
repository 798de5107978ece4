"""Puzzles. Nothing of them is stored: an id is enough to make one again."""

import datetime
import secrets
from collections.abc import Iterable
from dataclasses import replace

from trio_game.coach import puzzles
from trio_game.coach.phrases import card
from trio_game.rules import Game, IllegalMoveError, Move, Record
from trio_game.service.frames import frames, made_up_cast, position, read_taps
from trio_game.service.hall import Hall
from trio_game.service.replies.study import Answer, LoggedCard, LoggedTurn, Puzzle, Solution
from trio_game.tables.errors import Refused


async def pose(
    hall: Hall,
    asker: str,
    id: str,
    *,
    notes: bool = False,
    date: datetime.date | None = None,
    kind: str | None = None,
    streak: int = 0,
) -> Puzzle:
    """`id` may also be `daily`, for `date`, or `next`, by `kind` or else by `streak`."""
    day = (date or hall.clock.today()) if id == "daily" else None
    if day:
        id = puzzles.daily_id(day)
    elif id == "next":
        id = f"{kind or puzzles.kind_for(streak)}-{secrets.randbelow(10**9)}"
    puzzles.read_id(id)
    return await hall.thinker.study(asker, "quick", _pose, id, day, notes)


async def answer(
    hall: Hall,
    asker: str,
    id: str,
    taps: Iterable[str],
    *,
    give_up: bool = False,
    notes: bool = False,
) -> Answer:
    puzzles.read_id(id)
    return await hall.thinker.study(asker, "quick", _answer, id, read_taps(taps), give_up, notes)


def _pose(id: str, day: datetime.date | None, notes: bool) -> Puzzle:
    kind, record = puzzles.puzzle(id)
    game = Game.from_record(record)
    seat = game.turn or 0
    return {
        "id": id,
        "kind": kind,
        "grade": puzzles.KINDS.index(kind) + 1,
        "date": day.isoformat() if day else None,
        **made_up_cast(record.rules, seat),
        "seat": seat,
        "frames": frames(record, seat),
        "log": _log(record),
        "position": position(game, seat, notes=notes, ask=True),
    }


def _log(record: Record) -> list[LoggedTurn]:
    game, log, cards = Game.from_record(record, upto=0), list[LoggedTurn](), list[LoggedCard]()
    for move in record.moves:
        asked = card(game.view(None), move)
        reveal, *ending = (event.to_dict() for event in game.play(move))
        cards.append({**asked, "value": reveal["value"]})
        if ending:
            seat, outcome = reveal["seat"], ending[0]["type"]
            log.append({"turn": len(log) + 1, "seat": seat, "cards": cards, "outcome": outcome})
            cards = []
    return log


def _answer(id: str, moves: list[Move], give_up: bool, notes: bool) -> Answer:
    puzzle = puzzles.puzzle(id)
    try:
        right, wrong = puzzles.attempt(puzzle, moves)
    except IllegalMoveError as error:
        raise Refused("illegal_move", reason=error.code) from None
    seat, solved = Game.from_record(puzzle.record).turn, len(right) == 3
    record = replace(puzzle.record, moves=puzzle.record.moves + right)
    asking, tapped = not (solved or give_up), right and not wrong and not give_up
    return {
        "state": "solved" if solved else "given_up" if give_up else "wrong" if wrong else "going",
        "moves": [str(move) for move in right],
        "position": position(
            Game.from_record(record), seat, showing=solved, notes=notes, ask=asking
        ),
        "cue": frames(record, seat, len(record.moves))[0]["cue"] if tapped else [],
        "wrong": wrong if asking else None,
        "solution": None if asking else _solution(puzzle, right, seat, notes),
    }


def _solution(
    puzzle: puzzles.Puzzle, begun: tuple[Move, ...], seat: int | None, notes: bool
) -> Solution:
    (value, line, reasoning), before = puzzles.solution(puzzle, begun), puzzle.record.moves
    first, *rest = frames(
        replace(puzzle.record, moves=before + line), seat, len(before), None, notes
    )
    # It would otherwise still have the turn before on show.
    if after := first["after"]:
        first = {**first, **after, "turn": first["turn"] + 1, "played": None, "after": None}
    moves = [str(move) for move in line]
    return {"value": value, "moves": moves, "reasoning": reasoning, "frames": [first, *rest]}
