"""The files that `replay`, `review` and `odds` take, and the choice of a seat and a moment."""

import io
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any, BinaryIO, NamedTuple

from typer import Option

from trio_game.odds.notes import is_view, names_in, read_view, supposed
from trio_game.rules import Game, Miss, Record, Trio, TrioError
from trio_game.rules.deals import checked_seat
from trio_game.rules.errors import quoted
from trio_game.rules.reading import as_text, is_lines, parse_json, refuse
from trio_game.words import safe

if TYPE_CHECKING:
    from trio_game.service.store import StoredGame

KINDS = "records, JSON Lines of records, views or history downloads; - is standard input."
_MOST_LINES_BYTES = 512 << 20
_REVEALS = ("table", "low", "high")

GameNumber = Annotated[
    int | None,
    Option("--game", min=1, metavar="N", help="Only this game of a file that has several."),
]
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
        if _is_number(given):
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


def _is_number(seat: str) -> bool:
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


@contextmanager
def naming(title: str) -> Iterator[None]:
    """Errors begin with the file's name."""
    try:
        yield
    except TrioError as error:
        refuse(
            f"{'standard input' if title == '-' else title}: {error}", error.code, **error.params
        )


def read_games(
    files: list[str], number: int | None, seat: str | None, *, headed: bool
) -> Iterator[Filed]:
    """Each game in these files. `headed` says which comes next, among several."""
    first = True
    for file in files:
        games = (
            game._replace(of_several=game.title != file and not number)
            for game in _read_file(file, number)
        )
        for game in games if seat is None or _is_number(seat) else _played_by(seat, games):
            if headed and (len(files) > 1 or game.of_several):
                print("\n" * (not first) + f"== {safe(game.title)} ==")
            first = False
            yield game


def _played_by(name: str, games: Iterator[Filed]) -> Iterator[Filed]:
    """A league's bot sits in only some of its games. Where none has it, the last says so."""
    found, game = False, None
    for game in games:
        if game.seats_named(name):
            found = True
            yield game
    if game and not found:
        with naming(game.title):
            game.seat(name, None)


def _read_file(file: str, number: int | None) -> Iterator[Filed]:
    from trio_game.service.downloads import MAX_BYTES, if_download

    piped = sys.stdin.buffer if sys.stdin else io.BytesIO()
    # Path("") would name the folder.
    with naming(file), nullcontext(piped) if file == "-" else open(file, "rb") as stream:  # noqa: PTH123
        data = stream.read(MAX_BYTES + 1)
        if download := if_download(data):
            for at in _chosen(number, len(download.games)):
                several = len(download.games) > 1
                yield _of_download(
                    f"{file}, game {at + 1}" if several else file, download.games[at]
                )
        elif is_lines(data):
            lines = _lines(data, stream)
            for at in _chosen(number, len(lines)):
                yield _of_line(f"{file}, game {at + 1}", *lines[at])
        else:
            filed = _of_json(file, parse_json(data))
            _chosen(number, 1)
            yield filed


def _chosen(number: int | None, count: int) -> range:
    if count < (number or 1):
        refuse(f"there is no game {number or 1}: it has {count}", "no_such_game")
    return range(number - 1, number) if number else range(count)


def _lines(start: bytes, stream: BinaryIO) -> list[tuple[int, str]]:
    data = start + stream.read(_MOST_LINES_BYTES + 1 - len(start))
    if len(data) > _MOST_LINES_BYTES:
        refuse(f"it is larger than the limit of {_MOST_LINES_BYTES >> 20} MiB", "too_large")
    try:
        lines = enumerate(as_text(data, "strict"), 1)
        return [(number, line) for number, line in lines if line.strip("\x1a \t\n")]
    except UnicodeDecodeError:
        refuse("it is not Unicode text: save the file as UTF-8", "not_json")


def _of_line(title: str, number: int, line: str) -> Filed:
    with naming(f"line {number}"):
        return _of_json(title, parse_json(line))


def _of_json(title: str, fields: Any) -> Filed:
    if not is_view(fields):
        record = Record.from_dict(fields)
        Game.from_record(record)
        return Filed(title, record)
    view = read_view(fields)
    record = supposed(view, names_in(fields, view.rules.players))
    return Filed(title, record, () if view.seat is None else (view.seat,), is_view=True)


def _of_download(title: str, stored: "StoredGame") -> Filed:
    from trio_game.service.downloads import OWNER

    names = tuple(seat.name or "" for seat in stored.seats)
    record = replace(Record.from_json(stored.record), names=names)
    return Filed(title, record, stored.seats_of(OWNER), stored.stood_in)
