"""What a club needs of a store, beyond the tables and games."""

from typing import Any, Literal, NamedTuple, Protocol

from trio_game.service.club.bayes import Rating
from trio_game.tables.effects import Rated

Kind = Literal["night", "result"]
# By table, as in `Scored`.
NightScores = dict[str, list[tuple[bool, int]]]


class Gathering(NamedTuple):
    """A club night or a real game's result: a document that several players are part of."""

    id: str
    kind: Kind
    code: str
    title: str | None
    open: bool
    state: dict[str, Any]


class Ranked(NamedTuple):
    player: str
    name: str
    rating: Rating
    games: int


class ClubStore(Protocol):
    """Any call may raise `StoreError`."""

    async def gathering(self, id: str, /) -> Gathering | None: ...
    async def gathering_by_code(self, code: str, /) -> Gathering | None: ...
    async def gatherings_of(self, player: str, /, *, only_open: bool) -> list[Gathering]: ...
    async def idle_gatherings(self, before: float, /, *, open: bool) -> list[Gathering]: ...
    async def drop_gathering(self, id: str, /) -> None: ...
    async def night_scores(self, night: str, /) -> NightScores: ...

    async def keep_gathering(
        self, gathering: Gathering, players: set[str], rated: Rated | None = None, /
    ) -> None:
        """In one transaction with the ratings that it changes."""

    async def leaders(self, limit: int, /) -> list[Ranked]: ...
    async def listed_as(self, player: str, /) -> str | None: ...

    async def set_listed(self, player: str, name: str | None, /) -> bool:
        """With `None`, off the leaderboard. False, with no change, if another has that name."""
