"""What the commands share: reading records, printing people's text, and ending cleanly."""

import errno
import io
import os
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from trio_game._extras import MissingExtraError
from trio_game.rules import Game, InvalidRecordError, Move, Record, TrioError
from trio_game.rules.reading import MAX_BYTES, refuse

# Controls, surrogates and line breaks, and the marks that turn the text around them backwards.
_UNSAFE_CATEGORIES = ("Cc", "Cs", "Zl", "Zp")
_BIDI_CONTROLS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def safe(text: str, limit: int | None = None) -> str:
    r"""Someone's text on one line, with nothing in it that a terminal would obey.

    Print it with `print`, or hand it to Rich inside a `rich.text.Text`, never as markup.

    >>> print(safe("Zoë\x1b[2J\n"))
    Zoë\x1b[2J\n
    """
    if limit is not None and len(text) > limit:
        text = text[:limit] + "…"
    return "".join(
        ascii(char)[1:-1]
        if char in _BIDI_CONTROLS or unicodedata.category(char) in _UNSAFE_CATEGORIES
        else char
        for char in text
    )


def read_game(file: str) -> tuple[Record, Game]:
    """The record in a file, or on standard input for `-`, and the game after its moves."""
    try:
        if file == "-":
            data = sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
        else:
            with open(file, "rb") as stream:  # noqa: PTH123 - Path("") would name the folder
                data = stream.read(MAX_BYTES + 1)
        record = Record.from_json(data)
        return record, Game.from_record(record)
    except InvalidRecordError as error:
        refuse(f"{'standard input' if file == '-' else file}: {error}", error.code, **error.params)


def seat_names(record: Record) -> list[str]:
    """A printable name for each seat."""
    names = record.names or ("",) * record.rules.players
    return [safe(name.strip(), 40) or f"Player {seat}" for seat, name in enumerate(names, 1)]


def card_named(move: Move, asker: int | None, names: list[str]) -> str:
    """The card that a reveal asks for."""
    if move.kind == "table":
        return f"table card {move.target + 1}"
    whose = "own" if move.target == asker else f"{names[move.target]}'s"
    return f"{whose} {move.kind}est"


def print_heading(files: list[str], index: int) -> None:
    """Say which file comes next, if there are several."""
    if len(files) > 1:
        print("\n" * bool(index) + f"== {safe(files[index])} ==")


def a_card(number: int) -> str:
    return f"an {number}" if number in (8, 11) else f"a {number}"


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
