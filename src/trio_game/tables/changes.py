"""What a table asks to have stored before anyone is told of it."""

from typing import NamedTuple

from trio_game.rules import Record


class Dealt(NamedTuple):
    game: str
    record: Record


class Moved(NamedTuple):
    game: str
    number: int
    move: str


class Played(NamedTuple):
    """One seat of a finished game."""

    player: str | None
    name: str | None
    level: str | None
    won: bool
    # It had a memory aid, or a bot moved for its person, at some point.
    helped: bool


class Finished(NamedTuple):
    game: str
    record: Record
    seats: tuple[Played, ...]
    practice: bool


class Abandoned(NamedTuple):
    game: str


class Named(NamedTuple):
    player: str
    name: str


Change = Dealt | Moved | Finished | Abandoned | Named
