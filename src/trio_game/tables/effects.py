"""What a command returns: what to store, and what to tell everyone once that is done."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from trio_game.rules import Record, Rules
from trio_game.tables.shapes import Cue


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
    # The reveals that its person did not make, by how many moves came before each.
    stood_in: Sequence[int] = ()


class Finished(NamedTuple):
    game: str
    record: Record
    seats: tuple[Played, ...]
    practice: bool


class Abandoned(NamedTuple):
    game: str


class Stake(NamedTuple):
    """One seat of a rated game."""

    player: str | None
    level: str | None
    forfeited: bool = False


class Rated(NamedTuple):
    game: str
    rules: Rules
    seats: tuple[Stake, ...]
    # A seat of the winning side, if the game got that far.
    winner: int | None


class Scored(NamedTuple):
    """A club night's table has ended. Each seat has whether it won, and its side's trios."""

    night: str
    table: str
    seats: tuple[tuple[bool, int], ...]


class Tried(NamedTuple):
    """A player's one counted try at a shared deal has begun."""

    player: str
    deal: str
    table: str
    game: str


class Named(NamedTuple):
    player: str
    name: str


@dataclass(frozen=True)
class SaveTable:
    """Store the table itself again: its seats, options and what it has shown."""


class Cued(NamedTuple):
    cue: Cue


class Reacted(NamedTuple):
    seat: int
    emote: str


class Told(NamedTuple):
    """News that the next screen would not show by itself."""

    code: str
    params: dict[str, object]


class TurnedOut(NamedTuple):
    """Everyone is refused with this code, in place of the next screen."""

    code: str


Change = Dealt | Moved | Finished | Abandoned | Named | Rated | Scored | Tried
Effect = Change | SaveTable | Cued | Reacted | Told | TurnedOut
Effects = list[Effect]
