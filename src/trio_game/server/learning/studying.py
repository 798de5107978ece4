"""What the worker does with a record, so that no length of game holds up the event loop."""

from dataclasses import replace

from trio_game.coach import review
from trio_game.coach.reviewing import MAX_MOVES, check_length
from trio_game.rules import Game, InvalidRecordError, Record
from trio_game.server.learning.frames import frames, position
from trio_game.tables.errors import Refused
from trio_game.tables.screens import Json
from trio_game.tables.seating import NAME_LENGTH, clean_name

PAGE = 300


def replay(data: bytes, seat: int | None, start: int, notes: bool) -> Json:
    record = _read(data, seat)
    length = len(record.moves)
    if start > length:
        raise Refused("no_such_move")
    return _about(record, seat) | {
        # Each frame's notes go through the whole game so far.
        "frames": frames(record, seat, start, PAGE, notes and length <= MAX_MOVES),
        "next": start + PAGE if start + PAGE <= length else None,
    }


def reviewed(data: bytes, seat: int) -> Json:
    record = _read(data, seat)
    found, game = review(record, seat), Game.from_record(record, upto=0)
    for turn in found["turns"]:
        for move in record.moves[len(game.moves) : turn["move"]]:
            game.play(move)
        turn["position"] = position(game, seat, notes=True)
    return _about(record, seat) | found


def taken_up(data: bytes, seat: int, move: int) -> Record:
    """The game as far as that move, for a practice table."""
    record = _read(data, seat)
    check_length(move)
    if move > len(record.moves) or Game.from_record(record, upto=move).over:
        raise Refused("no_such_move")
    return replace(record, moves=record.moves[:move], names=None)


def _read(data: bytes, seat: int | None) -> Record:
    try:
        record = Record.from_json(data)
        Game.from_record(record)
    except InvalidRecordError as error:
        where = {key: error.params[key] for key in ("move_number", "line") if key in error.params}
        raise Refused("bad_record", None, reason=error.code, detail=str(error), **where) from None
    if seat is not None and seat >= record.rules.players:
        raise Refused("no_such_seat")
    return record


def _about(record: Record, seat: int | None) -> Json:
    return {
        "rules": record.rules.to_dict(),
        "names": [_name(name) for name in record.names or ("",) * record.rules.players],
        "seat": seat,
        "moves": len(record.moves),
    }


def _name(text: str) -> str | None:
    try:
        return clean_name(text.strip()[:NAME_LENGTH])
    except Refused:
        return None
