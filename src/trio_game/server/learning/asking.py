"""Reading what the learning routes are asked."""

from typing import TypeVar

from fastapi import Request
from pydantic import Field, TypeAdapter, ValidationError

from trio_game.rules import Move, Rules, TrioError
from trio_game.server.api import hall_of
from trio_game.server.guard import read_body
from trio_game.server.learning.frames import seat_part
from trio_game.server.messages import Shape, Word, parse
from trio_game.tables.errors import Refused
from trio_game.tables.screens import Json
from trio_game.tables.seating import Seat, Seating

T = TypeVar("T")


class Taps(Shape):
    moves: list[Word] = Field([], max_length=20)
    give_up: bool = False


_TAPS = TypeAdapter(Taps)


def query(request: Request, shape: TypeAdapter[T]) -> T:
    try:
        return shape.validate_python(dict(request.query_params))
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        raise Refused("bad_message", detail=f"{fault['loc'][0]}: {fault['msg']}") from None


async def taps(request: Request) -> tuple[list[Move], bool]:
    """The moves in the body, and whether it gives up."""
    asked = parse(_TAPS, await read_body(request, hall_of(request).settings.limits.message_bytes))
    try:
        return [Move.parse(text) for text in asked.moves], asked.give_up
    except TrioError as error:
        raise Refused("illegal_move", reason=error.code) from None


def cast(rules: Rules, seat: int) -> Json:
    """The setup and the seats of a game between the asker and made-up rivals."""
    seating = Seating(rules, [Seat() for _ in range(rules.players)], None)
    for at in range(rules.players):
        if at != seat:
            seating.fill(at, "casual")
    seats = [seat_part(sitting.name, sitting.level) for sitting in seating.seats]
    return {"rules": rules.to_dict(), "seats": seats}
