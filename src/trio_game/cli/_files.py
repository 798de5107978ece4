"""The files that `replay`, `review` and `odds` take."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any, BinaryIO

from typer import Option

from trio_game.cli._filed import Filed, is_number
from trio_game.odds.notes import is_view, names_in, read_view, supposed
from trio_game.rules import Game, Record, TrioError
from trio_game.rules.reading import as_text, is_lines, parse_json, refuse
from trio_game.words import safe

if TYPE_CHECKING:
    from trio_game.service.store import StoredGame

KINDS = "records, JSON Lines of records, views or history downloads; - is standard input."
_MOST_LINES_BYTES = 512 << 20

GameNumber = Annotated[
    int | None,
    Option("--game", min=1, metavar="N", help="Only this game of a file that has several."),
]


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
        for game in games if seat is None or is_number(seat) else _played_by(seat, games):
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
