"""The running totals of a match or a league, in memory that does not grow with its games."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import combinations
from typing import Any, NamedTuple, get_args

from trio_game.arena import report, summary
from trio_game.arena.match import Contest
from trio_game.arena.statistics import Share, mean, quantile, share
from trio_game.rules import Record
from trio_game.rules.setups import WonBy

_FORFEITS_KEPT = 3

Fact = tuple[Any, ...]


@dataclass(frozen=True)
class Forfeit:
    """A game that a bot gave up by failing, and what it takes to repeat that.

    - `bot`: its index among the bots.
    - `game`: the game's number, from 1.
    - `seed`: the bot's own seed in that game.
    - `kind`: `crash`, `timeout` or `nonsense`; `reason` says it in words.
    - `stderr`: the end of its standard error or, for a live object, of its traceback.
    - `request`: the bot request that it failed on, which `read_request` turns into its view.
    """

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
    winning_seats: tuple[int, ...]
    won_by: str | None
    forfeit: Forfeit | None
    record: Record | None


class Tally(ABC):
    """What the games have shown so far, always in whole rotations."""

    def __init__(self, match: Contest) -> None:
        self.match = match
        self.failures: list[Forfeit] = []
        """The first few forfeits of each bot."""
        self._counts: Counter[Fact] = Counter()

    def _add(self, rotation: Sequence[Outcome]) -> None:
        """Count one deal's games. Nothing here depends on the order in which deals arrive."""
        for forfeit in (game.forfeit for game in rotation if game.forfeit):
            kept = sorted([*self.failures, forfeit], key=lambda one: one.game)
            late = [one for one in kept if one.bot == forfeit.bot][_FORFEITS_KEPT:]
            self.failures = [one for one in kept if one not in late]
        # In one step, so that Ctrl-C cannot leave half of a deal counted.
        self._counts.update(self._facts(rotation))

    def _facts(self, rotation: Sequence[Outcome]) -> list[Fact]:
        finished = [game for game in rotation if game.winner is not None]
        turns = sum(game.turns for game in finished)
        facts: list[Fact] = [("deals",), ("turns of a deal", (turns, len(finished)))]
        for field in ("winner", "place", "won_by"):
            times = Counter(getattr(game, field) for game in rotation)
            facts += [((field, value), count) for value, count in times.items()]
        for game in finished:
            facts += [("turns", game.turns), *((("claim", n), at) for n, at in game.claims)]
        return facts + [("forfeits", game.forfeit.bot) for game in rotation if game.forfeit]

    def _spread(self, what: object) -> dict[Any, int]:
        return dict(sorted((key[1], n) for key, n in self._counts.items() if key[0] == what))

    def _total(self, field: str, value: object) -> int:
        return sum(times * deals for times, deals in self._spread((field, value)).items())

    def _share(self, field: str, value: object) -> Share:
        return share(self._spread((field, value)), self._counts["deals",], self.match.sides)

    @property
    @abstractmethod
    def bots(self) -> Sequence[Any]: ...

    @property
    def games(self) -> int:
        return self._counts["deals",] * self.match.sides

    @property
    def unfinished(self) -> int:
        """The games that reached the turn cap or were forfeited."""
        return self._total("winner", None)

    @property
    def forfeits(self) -> int:
        return sum(self._counts["forfeits", bot] for bot in range(len(self.match.bots)))

    @property
    def by_place(self) -> list[Share]:
        """The games won by the side that started, the side after it, and so on."""
        return [self._share("place", place) for place in range(self.match.sides)]

    @property
    def won_by(self) -> dict[str, Share]:
        """The games won in each way that the rules have."""
        rules = self.match.rules
        sizes = range(1, (rules.trios_to_win or 2) + 1)
        ways = {rules.won_by(held) for size in sizes for held in combinations(rules.numbers, size)}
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
        """What `--json` prints."""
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
            "mean_turns": mean(self._spread("turns of a deal")),
            "failures": [asdict(forfeit) for forfeit in self.failures],
        }

    def to_html(self) -> str:
        """The self-contained page of plots that `--report` writes."""
        return report.page(self.match, self.to_dict(), self.lengths, self.claims)

    def __str__(self) -> str:
        return "\n".join(summary.lines(self.match, self.to_dict()))

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {summary.in_brief(self.match, self.to_dict())}>"

    def _repr_html_(self) -> str:
        return report.fragment(self.match, self.to_dict())
