"""What the commands share: choosing a language, reading records, and ending cleanly."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

from typer import Option

from trio_game._extras import MissingExtraError
from trio_game.rules import Game, Record, TrioError
from trio_game.rules.errors import quoted
from trio_game.rules.reading import refuse
from trio_game.words import LANGUAGES, Words, safe

if TYPE_CHECKING:
    from trio_game.service.store import StoredGame

_LANGUAGES = ", ".join(LANGUAGES)
Language = Annotated[
    str,
    Option(envvar="TRIO_LANGUAGE", metavar="CODE", help=f"The language of the text: {_LANGUAGES}."),
]

LOAD_SECONDS = 60
BotLoadTime = Annotated[
    float,
    Option(
        envvar="TRIO_BOT_LOAD_TIME",
        min=1,
        max=3600,
        metavar="SECONDS",
        help="How long a --bot may take to load.",
    ),
]

Data = Annotated[
    Path | None,
    Option(envvar="TRIO_DATA", metavar="DIR", help="Default: your user's data folder."),
]
DatabaseUrl = Annotated[
    str | None,
    Option(envvar="TRIO_DATABASE", metavar="URL", help="postgresql://… in place of SQLite."),
]
TriosToWin = Annotated[
    int | None, Option(metavar="N", help="House rule: the trios that win, 1 to 6. Usually 3.")
]
Highest = Annotated[
    int | None,
    Option(metavar="N", help="House rule: the deck's highest number, 2 to 12. Needs --hand-size."),
]
HandSize = Annotated[
    int | None,
    Option(metavar="N", help="House rule: the cards in a hand, 1 to 10. Needs --highest."),
]
GameNumber = Annotated[
    int | None,
    Option("--game", min=1, metavar="N", help="Only this game of a download; 1 is the newest."),
]


class Filed(NamedTuple):
    """A record, and what a history download adds to it."""

    title: str
    record: Record
    game: Game
    yours: tuple[int, ...] = ()
    stood_in: frozenset[int] = frozenset()


def data_folder(given: Path | None) -> Path:
    import platformdirs

    return (given or platformdirs.user_data_path("trio-game", appauthor=False)).expanduser()


def read_words(language: str) -> Words:
    if (code := language.strip().lower()) not in LANGUAGES:
        message = f"there is no language {quoted(language)}: choose from {_LANGUAGES}"
        raise TrioError("bad_choice", message)
    return Words(code)


def read_games(files: list[str], number: int | None = None, *, headed: bool) -> Iterator[Filed]:
    """Each game in these files, after its moves. `headed` says which comes next, among several."""
    first = True
    for file in files:
        games = _read_file(file, number)
        for game in games:
            if headed and (len(files) > 1 or len(games) > 1):
                print("\n" * (not first) + f"== {safe(game.title)} ==")
            first = False
            yield game


def _read_file(file: str, number: int | None) -> list[Filed]:
    """A record or a history download, on standard input for `-`."""
    from trio_game.service.downloads import MAX_BYTES, if_download

    if file == "-":
        data = sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
    else:
        with open(file, "rb") as stream:  # noqa: PTH123 - Path("") would name the folder
            data = stream.read(MAX_BYTES + 1)
    try:
        if not (download := if_download(data)):
            record = Record.from_json(data)
            games = [Filed(file, record, Game.from_record(record))]
        else:
            games = [_filed(f"{file}, game {n}", g) for n, g in enumerate(download.games, 1)]
        if len(games) < (number or 1):
            refuse(f"there is no game {number or 1}: it has {len(games)}", "no_such_game")
    except TrioError as error:
        refuse(f"{'standard input' if file == '-' else file}: {error}", error.code, **error.params)
    return [games[number - 1]] if number else games


def _filed(title: str, stored: "StoredGame") -> Filed:
    from trio_game.service.downloads import OWNER

    names = tuple(seat.name or "" for seat in stored.seats)
    record = replace(Record.from_json(stored.record), names=names)
    return Filed(title, record, Game.from_record(record), stored.seats_of(OWNER), stored.stood_in)


def warn(message: str) -> None:
    """A line on standard error."""
    print(f"trio: {safe(message)}", file=sys.stderr)


@contextmanager
def clean_exit() -> Iterator[None]:
    """Bad input ends with status 2 and one line; a closed pipe and Ctrl-C end without a word."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        try:
            yield
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(130)
    except (TrioError, MissingExtraError) as error:
        warn(str(error))
        sys.exit(2)
    except OSError as error:
        if error.errno in (errno.EPIPE, errno.ENOSPC):
            # Otherwise Python tries the same output again as it exits, and complains.
            with suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno == errno.EPIPE:
            sys.exit(1)
        cause = error.strerror or str(error)
        warn(cause if error.filename is None else f"{error.filename}: {cause}")
        sys.exit(2)
