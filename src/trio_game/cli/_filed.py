"""A game from a file, and the choice of a seat and a moment in it."""

import re
from dataclasses import replace
from typing import Annotated, NamedTuple

from typer import Option

from trio_game.rules import Game, Miss, Record, Trio, TrioError
from trio_game.rules.deals import checked_seat
from trio_game.rules.errors import quoted
from trio_game.rules.reading import refuse

_REVEALS = ("table", "low", "high")

MoveNumber = Annotated[
    int | None,
    Option("--move", min=0, metavar="N", help="Stop after N moves. A view counts only reveals."),
]
TurnNumber = Annotated[
    int | None, Option("--turn", min=1, metavar="N", help="Stop where turn N begins.")
]


class Filed(NamedTuple):
    """A record, and what its file adds to it."""

    title: str
    record: Record
    yours: tuple[int, ...] = ()
    stood_in: frozenset[int] = frozenset()
    is_view: bool = False
    """Then the record is only some game that fits, and `yours` has the seat, if any."""
    of_several: bool = False

    def seat(self, given: str | None, usual: int | None) -> int | None:
        """The seat of that number or name. A view has only its own."""
        seat = usual if given is None else self._find(given.strip())
        if not self.is_view:
            return seat
        own = next(iter(self.yours), None)
        if given is not None and seat != own:
            whose = "an onlooker's" if own is None else f"seat {own}'s"
            refuse(f"it is {whose} view, which has no cards of seat {seat}", "no_such_hand")
        return own

    def _find(self, given: str) -> int:
        if is_number(given):
            return checked_seat(self.record.rules, int(given), "the seat")
        seats = self.seats_named(given)
        if not seats or (len(seats) > 1 and not self.of_several):
            names = (name.strip() for name in self.record.names or ())
            known = ", ".join(map(quoted, filter(None, names)))
            fault = "several seats are" if seats else "no seat is"
            numbers = f"a number from 0 to {self.record.rules.players - 1}"
            choices = f"{numbers}, or one of {known}" if known and not seats else numbers
            refuse(f"{fault} named {quoted(given)}: give {choices}", "no_such_seat")
        return seats[0]

    def seats_named(self, given: str) -> list[int]:
        names = enumerate(name.strip().casefold() for name in self.record.names or ())
        return [at for at, name in names if name and name == given.strip().casefold()]

    def counted(self, moves: int) -> int:
        """So many of the record's moves, as `--move` counts them: a view has only its reveals."""
        return sum(not self.is_view or m.kind in _REVEALS for m in self.record.moves[:moves])

    def until(self, move: int | None, turn: int | None, *, whole_turn: bool = False) -> Record:
        """The record up to that moment."""
        record = self.record
        if move is not None and turn is not None:
            raise TrioError("bad_flags", "give --move or --turn, not both")
        if move is not None:
            counted = enumerate(record.moves, 1)
            ends = [0, *(n for n, m in counted if not self.is_view or m.kind in _REVEALS)]
            if move >= len(ends):
                refuse(f"there is no move {move}: it has {len(ends) - 1}", "no_such_move")
            return replace(record, moves=record.moves[: ends[move]])
        if turn is not None:
            turns = _turns(record)
            if turn > len(turns):
                refuse(f"there is no turn {turn}: it has {len(turns)}", "no_such_move")
            begins, end = turns[turn - 1]
            return replace(record, moves=record.moves[: end if whole_turn else begins])
        return record


def is_number(seat: str) -> bool:
    return bool(re.fullmatch(r"\s*[+-]?\d{1,9}\s*", seat))


def _turns(record: Record) -> list[tuple[int, int]]:
    """How many moves come before each turn's first reveal, and up to its last."""
    game, turns = Game.from_record(record, upto=0), []
    for done, move in enumerate(record.moves):
        begins = done - len(game.face_up)
        if any(isinstance(event, Miss | Trio) for event in game.play(move)):
            turns.append((begins, done + 1))
    if not game.over:
        turns.append((len(game.moves) - len(game.face_up), len(game.moves)))
    return turns
