"""Moves, and the text that names them."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple, cast

from trio_game.rules.errors import InvalidMoveError, quoted

Kind = Literal["table", "low", "high", "offer", "keep"]

_FORM = re.compile(r"(table|low|high|offer|keep) ?(-?[0-9]{1,6})(?: (-?[0-9]{1,6}))?")


class Move(NamedTuple):
    """A reveal or a swap answer. `target` is a slot for `table`, and otherwise a seat.

    >>> Move.parse(" Offer 2  5")
    Move(kind='offer', target=2, number=5)
    >>> str(Move("low", 1))
    'low 1'
    """

    kind: Kind
    target: int
    number: int | None = None

    def __str__(self) -> str:
        text = f"{self.kind} {self.target}"
        return text if self.number is None else f"{text} {self.number}"

    @staticmethod
    def parse(text: str) -> "Move":
        """Read a move in any letter case or spacing."""
        move = None
        if isinstance(text, str):
            move = _parse(text if len(text) < 32 else " ".join(text.split())[:32])
        if move is None:
            raise InvalidMoveError(
                "not_a_move",
                f"{quoted(text)} is not a move: write table SLOT, low SEAT, high SEAT, "
                "offer SEAT NUMBER or keep SEAT",
            )
        return move


@lru_cache(maxsize=512)
def _parse(text: str) -> Move | None:
    match = _FORM.fullmatch(" ".join(text.lower().split()))
    if not match or (match[1] == "offer") != (match[3] is not None):
        return None
    return Move(cast(Kind, match[1]), int(match[2]), int(match[3]) if match[3] else None)


class Place(NamedTuple):
    """Where a card lies: a position in a hand, from its low end, or (seat `None`) a table slot."""

    seat: int | None
    position: int


class Shown(NamedTuple):
    """A card revealed in a turn, and the move that asked for it."""

    place: Place
    value: int
    move: Move
