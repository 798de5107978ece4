"""A match's running totals, in memory that does not grow with its games."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import combinations
from typing import Any, NamedTuple, get_args

from trio_game.arena.match import Match
from trio_game.arena.report import page
from trio_game.arena.statistics import Share, quantile, share
from trio_game.rules import Record
from trio_game.rules.setups import WonBy

_FORFEITS_KEPT = 3


@dataclass(frozen=True)
class Standing:
    """How one bot did. `win_rate` is its wins over all games; `low` to `high`, the 95% interval."""

    name: str
    wins: int
    win_rate: float
    low: float
    high: float
    forfeits: int


@dataclass(frozen=True)
class Forfeit:
    """How the bot with index `bot` lost game number `game`, and what it takes to replay that."""

    bot: int
    game: int
    seed: int
    kind: str
    reason: str
    stderr: str
    request: dict[str, Any]


class Outcome(NamedTuple):
    """One game. `place` is the winners' place in the order of play: 0 for the side that started."""

    number: int
    turns: int
    claims: tuple[tuple[int, int], ...]
    winner: int | None
    place: int | None
    won_by: str | None
    forfeit: Forfeit | None
    record: Record | None


class Result:
    """What a match has shown so far, always in whole rotations."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.failures: list[Forfeit] = []
        """The first few forfeits of each bot."""
        self._counts: Counter[tuple[Any, ...]] = Counter()

    def _add(self, rotation: Sequence[Outcome]) -> None:
        """Count one deal's games. Nothing here depends on the order in which deals arrive."""
        facts: list[tuple[Any, ...]] = [("deals",)]
        for field in ("winner", "place", "won_by"):
            times = Counter(getattr(game, field) for game in rotation)
            facts += [((field, value), count) for value, count in times.items()]
        for game in rotation:
            if game.winner is not None:
                facts += [("turns", game.turns), *((("claim", n), at) for n, at in game.claims)]
            if forfeit := game.forfeit:
                facts.append(("forfeits", forfeit.bot))
                kept = sorted([*self.failures, forfeit], key=lambda one: one.game)
                late = [one for one in kept if one.bot == forfeit.bot][_FORFEITS_KEPT:]
                self.failures = [one for one in kept if one not in late]
        # In one step, so that Ctrl-C cannot leave half of a deal counted.
        self._counts.update(facts)

    def _spread(self, what: object) -> dict[int, int]:
        return dict(sorted((key[1], n) for key, n in self._counts.items() if key[0] == what))

    def _total(self, field: str, value: object) -> int:
        return sum(times * deals for times, deals in self._spread((field, value)).items())

    def _share(self, field: str, value: object) -> Share:
        return share(self._spread((field, value)), self._counts["deals",], len(self.match.bots))

    @property
    def games(self) -> int:
        return self._counts["deals",] * len(self.match.bots)

    @property
    def unfinished(self) -> int:
        """The games that reached the turn cap or were forfeited."""
        return self._total("winner", None)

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
            for bot, name in enumerate(self.match.bots)
        ]

    @property
    def by_place(self) -> list[Share]:
        """The games won by the side that started, the side after it, and so on."""
        return [self._share("place", place) for place in range(len(self.match.bots))]

    @property
    def won_by(self) -> dict[str, Share]:
        """The games won in each way that the mode has."""
        rules = self.match.rules
        ways = {rules.won_by(trios) for trios in combinations(rules.numbers, 3)}
        return {way: self._share("won_by", way) for way in get_args(WonBy) if way in ways}

    @property
    def lengths(self) -> dict[int, int]:
        """For each number of turns, the finished games that took that many."""
        return self._spread("turns")

    @property
    def claims(self) -> dict[int, dict[int, int]]:
        """For each number and turn, the finished games in which that trio was taken then."""
        return {number: self._spread(("claim", number)) for number in self.match.rules.numbers}

    def to_dict(self) -> dict[str, Any]:
        """What `trio arena --json` prints."""
        return {
            "games": self.games,
            "unfinished": self.unfinished,
            "bots": [asdict(bot) for bot in self.bots],
            "rules": self.match.rules.to_dict(),
            "seed": self.match.seed,
            "interrupted": self.games < self.match.games,
            "by_place": [one._asdict() for one in self.by_place],
            "won_by": {way: one._asdict() for way, one in self.won_by.items()},
            "median_turns": quantile(self.lengths, 0.5),
            "failures": [asdict(forfeit) for forfeit in self.failures],
        }

    def to_html(self) -> str:
        """The self-contained page of plots that `trio arena --report` writes."""
        return page(self.match, self.to_dict(), self.lengths, self.claims)
