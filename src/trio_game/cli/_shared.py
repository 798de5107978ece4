"""What the commands share: choosing a language, reading records, and ending cleanly."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Annotated

from typer import Option

from trio_game._extras import MissingExtraError
from trio_game.rules import Game, InvalidRecordError, Record, TrioError
from trio_game.rules.errors import quoted
from trio_game.rules.reading import MAX_BYTES, refuse
from trio_game.words import LANGUAGES, Words, safe

_LANGUAGES = ", ".join(LANGUAGES)
Language = Annotated[
    str,
    Option(envvar="TRIO_LANGUAGE", metavar="CODE", help=f"The language of the text: {_LANGUAGES}."),
]


def read_words(language: str) -> Words:
    if (code := language.strip().lower()) not in LANGUAGES:
        message = f"there is no language {quoted(language)}: choose from {_LANGUAGES}"
        raise TrioError("bad_choice", message)
    return Words(code)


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


def print_heading(files: list[str], index: int) -> None:
    """Say which file comes next, if there are several."""
    if len(files) > 1:
        print("\n" * bool(index) + f"== {safe(files[index])} ==")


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
