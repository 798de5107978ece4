"""How each bot did: by its share of the wins in a match, and by a rating in a league."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from trio_game.arena.tally import Fact, Outcome, Tally
from trio_game.bots.scale import ANCHORS, PINNED


@dataclass(frozen=True)
class Standing:
    """How one bot did in a match.

    `win_rate` is its `wins` over all games, finished or not, and `low` to `high` is that rate's
    95% interval. `forfeits` counts the games that it gave up by failing.
    """

    name: str
    wins: int
    win_rate: float
    low: float
    high: float
    forfeits: int


@dataclass(frozen=True)
class Rating:
    """How one bot did in a league.

    `rating` is on the club's scale, and `low` to `high` is its 95% interval. Of the `games` that
    it sat in, it won `wins`, and gave up `forfeits` by failing.
    """

    name: str
    rating: float
    low: float
    high: float
    games: int
    wins: int
    forfeits: int


class Result(Tally):
    """What a match has shown so far. Print it for a table."""

    @property
    def bots(self) -> list[Standing]:
        """In the order given."""
        return [
            Standing(
                name,
                self._total("winner", bot),
                *self._share("winner", bot),
                self._counts["forfeits", bot],
            )
            for bot, name in enumerate(self.match.names)
        ]


class LeagueResult(Tally):
    """What a league has shown so far. Print it for a table, best first."""

    def _facts(self, rotation: Sequence[Outcome]) -> list[Fact]:
        from trio_game.arena.rating import deal_of

        table = self.match.table((rotation[0].number - 1) // len(rotation))
        winners = (game.winner for game in rotation if game.winner is not None)
        failed = (game.forfeit.bot for game in rotation if game.forfeit)
        deal = deal_of(table, winners, failed)
        return [*super()._facts(rotation), ("deal", deal), *(("sat", bot) for bot in set(table))]

    @property
    def anchors(self) -> list[int]:
        """The bots that pin the scale, by index: `sharp`, or else the other built-in levels."""
        given = [bot if isinstance(bot, str) else "" for bot in self.match.entrants]
        levels = {PINNED} if PINNED in given else ANCHORS
        return [at for at, name in enumerate(given) if name in levels]

    @property
    def bots(self) -> list[Rating]:
        """In the order given. Each call fits the ratings anew."""
        from trio_game.arena.rating import rate

        match, counts = self.match, self._counts
        everyone = dict.fromkeys(range(len(match.bots)), ANCHORS[PINNED])
        pins = {at: ANCHORS[str(match.entrants[at])] for at in self.anchors} or everyone
        rated = rate(self._spread("deal"), len(match.bots), match.sides, pins)
        return [
            Rating(
                name,
                *rated[bot],
                counts["sat", bot] * match.sides,
                self._total("winner", bot),
                counts["forfeits", bot],
            )
            for bot, name in enumerate(match.names)
        ]

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"anchors": self.anchors}
