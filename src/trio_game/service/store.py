"""What the service needs of a store."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, Protocol

from trio_game.rules import Record, Rules
from trio_game.service.replies.club import RatingChange
from trio_game.service.replies.play import Scores
from trio_game.tables.effects import Change, Played, Tried


class StoreError(Exception):
    """A read or a write did not go through."""


class Write(NamedTuple):
    """All that one command did to one table. It is stored whole or not at all."""

    table: str
    changes: list[Change]
    # What `tables.saving.save` gave, where that has changed. With no person seated, the table goes.
    state: dict[str, Any] | None = None
    new: bool = False
    # The state that is stored now, if known, which lets a store skip what has not changed.
    before: dict[str, Any] | None = None
    # For a new table: a mark that is the same for all that one address opens.
    opener: str | None = None


class StoredTable(NamedTuple):
    """As it lies in the store, unread, so that a damaged one troubles only its reader."""

    state: str
    deal: str | None
    moves: list[tuple[int, str]]

    def read(self) -> tuple[dict[str, Any], Record | None]:
        if self.deal is None:
            return json.loads(self.state), None
        record = json.loads(self.deal)
        for number, move in self.moves:
            if number != len(record["moves"]) + 1:
                raise ValueError(f"move {len(record['moves']) + 1} is missing")
            record["moves"].append(move)
        return json.loads(self.state), Record.from_dict(record)


class StoredGame(NamedTuple):
    """A finished game."""

    id: str
    finished: float
    practice: bool
    record: str
    seats: tuple[Played, ...]

    @property
    def stood_in(self) -> frozenset[int]:
        return frozenset(at for seat in self.seats for at in seat.stood_in)

    def seats_of(self, player: str | None) -> tuple[int, ...]:
        return tuple(at for at, seat in enumerate(self.seats) if player and seat.player == player)


class Unfinished(NamedTuple):
    """Counts of tables."""

    total: int
    of_player: int
    of_opener: int


class Results(NamedTuple):
    level: str
    games: int
    wins: int


class Store(Protocol):
    """Any call may raise `StoreError`. Lists come newest first."""

    async def write(self, write: Write, /) -> None: ...
    async def table(self, id: str, /) -> StoredTable | None: ...
    async def name_of(self, player: str, /) -> str | None: ...
    async def scores_of(self, player: str, /) -> Scores | None: ...

    async def change_scores(
        self, player: str, change: Callable[[Scores | None], Scores], /
    ) -> Scores:
        """Read and write in one step, since two devices may send theirs at once."""

    async def rating_changes(self, player: str, limit: int | None, /) -> list[RatingChange]: ...
    async def tries(self, player: str, deal: str | None = None, /) -> list[Tried]: ...

    async def unfinished_tables(self, player: str, /) -> list[tuple[str, str]]:
        """The id and state of each that concerns the player."""

    async def finished_tables(self, player: str, limit: int, /) -> list[tuple[str, str]]:
        """The same, for those that show a result."""

    async def count_unfinished(self, player: str, opener: str | None, /) -> Unfinished: ...

    async def add_games(self, games: Sequence[StoredGame], /) -> int:
        """Store those whose ids are new, and return how many that was."""

    async def game(self, id: str, /) -> StoredGame | None: ...
    async def games(self, ids: list[str], /) -> list[StoredGame]: ...
    async def count(self, player: str, /) -> int: ...
    async def ids_of(self, player: str, /) -> list[str]: ...
    async def against_bots(self, player: str, /) -> list[Results]: ...

    async def games_of(
        self, player: str, limit: int, /, *, skip: int = 0, unaided: bool = False
    ) -> list[StoredGame]:
        """`unaided` is as in `is_unaided`."""

    async def own_games(self, player: str, /) -> set[str]:
        """The games in which nobody else has a part."""

    async def tables_with(self, player: str, /) -> list[str]:
        """The tables where the player sits, or that still show a game of theirs."""

    async def erase(self, player: str, /) -> tuple[int, int]:
        """Remove the player's own games and unlink the rest. Returns how many of each."""


def is_unaided(player: str, seats: Sequence[Played], *, practice: bool) -> bool:
    """Not practice, with no help, and not on a shared device, which says nothing of one person."""
    return not practice and [seat.helped for seat in seats if seat.player == player] == [False]


def results_of(player: str, games: Iterable[tuple[Rules, Sequence[Played]]]) -> list[Results]:
    """A game counts for each rival level, unless it had house rules or a shared device."""
    played: Counter[str] = Counter()
    won: Counter[str] = Counter()
    for rules, seats in games:
        own, *others = (at for at, seat in enumerate(seats) if seat.player == player)
        if not others and not rules.house_rules:
            levels = {
                s.level for at, s in enumerate(seats) if s.level and at not in rules.side(own)
            }
            played.update(levels)
            won.update(levels if seats[own].won else ())
    return [Results(level, played[level], won[level]) for level in sorted(played)]
