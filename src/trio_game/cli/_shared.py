"""What the commands share: common flags, choosing a language, and ending cleanly."""

import errno
import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from trio_game._extras import MissingExtraError
from trio_game.rules import TrioError
from trio_game.rules.errors import quoted
from trio_game.rules.setups import HOUSE_RULES
from trio_game.words import LANGUAGES, Words, safe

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


def data_folder(given: Path | None) -> Path:
    import platformdirs

    return (given or platformdirs.user_data_path("trio-game", appauthor=False)).expanduser()


def read_words(language: str) -> Words:
    if (code := language.strip().lower()) not in LANGUAGES:
        message = f"there is no language {quoted(language)}: choose from {_LANGUAGES}"
        raise TrioError("bad_choice", message)
    return Words(code)


@contextmanager
def advice_as_flags() -> Iterator[None]:
    """Words an error about the setup with flags, where it has Python's keywords."""
    try:
        yield
    except TrioError as error:
        ways: Any = error.params.get("ways_out")
        if ways:
            typed = (" ".join(f"{_flag(key)} {way[key]}" for key in way) for way in ways)
            message = f"{error.params['cause']}. Try {', or '.join(typed)}"
        elif error.code in ("bad_house_rule", "no_sure_winner"):
            message = re.sub("|".join(HOUSE_RULES), lambda key: _flag(key[0]), str(error))
        else:
            raise
        raise TrioError(error.code, message) from None


def _flag(keyword: str) -> str:
    return f"--{keyword.replace('_', '-')}"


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
