"""What a match or a league is: who plays what, how often, and on which deals."""

import math
import secrets
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from hashlib import blake2b
from typing import Any, NoReturn

from trio_game.arena.live import Entrant, is_object, name_of
from trio_game.arena.outside import TIMEOUT, spec_of
from trio_game.arena.tables import table
from trio_game.rules import SETUPS, Game, InvalidSetupError, Rules
from trio_game.rules.errors import quoted
from trio_game.rules.setups import HOUSE_RULES, plain


@dataclass(frozen=True)
class Contest(ABC):
    """What `Match` and `League` have in common."""

    bots: Sequence[Entrant] | Mapping[str, Entrant]
    mode: str = "simple"
    teams: bool = False
    games: int = 1000
    seed: int | None = None
    max_turns: int = 10_000
    timeout: float = TIMEOUT
    _: KW_ONLY
    trios_to_win: int | None = None
    highest: int | None = None
    hand_size: int | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "bots", _checked_bots(self.bots))
        object.__setattr__(self, "seed", secrets.randbits(48) if self.seed is None else self.seed)
        for field in "games", "seed", "max_turns":
            value = plain(getattr(self, field))
            if type(value) is not int:
                _refuse(f"{field} must be a whole number, not {quoted(value)}")
            object.__setattr__(self, field, value)
        try:
            object.__setattr__(self, "mode", self.rules.mode)
        except InvalidSetupError as error:
            if error.code != "bad_players":
                raise
            raise self._wrong_size(str(error)) from None
        for what, value in ("the number of games", self.games), ("the turn cap", self.max_turns):
            if value < 1:
                _refuse(f"{what} must be at least 1, not {value}")
        if not 0 < self.timeout < math.inf:
            _refuse(f"the timeout must be a number of seconds above 0, not {self.timeout}")
        object.__setattr__(self, "games", self.games + -self.games % self._round_games())

    @property
    def entrants(self) -> tuple[Entrant, ...]:
        return tuple(self.bots.values() if isinstance(self.bots, Mapping) else self.bots)

    @property
    def names(self) -> tuple[str, ...]:
        """What results and records call the bots."""
        return tuple(self.bots if isinstance(self.bots, Mapping) else map(name_of, self.bots))

    @property
    def rules(self) -> Rules:
        house = {key: getattr(self, key) for key in HOUSE_RULES}
        return Rules(self.mode, self._seats(), self.teams, **house)

    @property
    def sides(self) -> int:
        return self._seats() // 2 if self.teams else self._seats()

    @property
    def deals(self) -> int:
        """Each deal is played once per side, with the bots moved on one seat each time."""
        return self.games // self.sides

    @abstractmethod
    def table(self, deal: int) -> tuple[int, ...]:
        """The index of each side's bot, in a deal's first game."""

    @abstractmethod
    def _seats(self) -> int: ...

    @abstractmethod
    def _round_games(self) -> int:
        """The fewest games that treat all of the bots alike."""

    def _wrong_size(self, cause: str) -> InvalidSetupError:
        house = {key: getattr(self, key) for key in HOUSE_RULES}
        return wrong_size(cause, mode=self.mode, players=self._seats(), teams=self.teams, **house)


@dataclass(frozen=True)
class Match(Contest):
    """The same bots in every game, one for each seat or, with `teams`, for each team.

    - `bots`: a list, or a dict by the names to show. Each is a name as on the command line, an
      object with `choose(view)`, or a class or function that makes one for each game and seat.
    - `mode`: simple, spicy or nana.
    - `games`: rounded up to whole rotations.
    - `seed`: fixes the deals. Without it, one is drawn.
    - `max_turns`: a longer game is unfinished.
    - `timeout`: the seconds that a bot in a process of its own has for a move.
    - `trios_to_win`, `highest`, `hand_size`: house rules, as for `Rules`.
    """

    def table(self, deal: int) -> tuple[int, ...]:
        return tuple(range(len(self.bots)))

    def _seats(self) -> int:
        return len(self.bots) * (2 if self.teams else 1)

    def _round_games(self) -> int:
        return self.sides

    def _wrong_size(self, cause: str) -> InvalidSetupError:
        cause = f"name one bot per {'team of two' if self.teams else 'seat'}: {cause}"
        if self._seats() > max(rules.players for rules in SETUPS):
            cause += ". A league takes any number of bots"
        return super()._wrong_size(cause)


@dataclass(frozen=True)
class League(Contest):
    """Two bots or more, at mixed tables of `players`: by default 3, or 4 in teams.

    The other keywords are those of `Match`. `games` is rounded up until every bot plays as many.
    """

    _: KW_ONLY
    players: int | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "players", plain(self._seats()))
        super().__post_init__()

    def table(self, deal: int) -> tuple[int, ...]:
        return table(len(self.bots), self.sides, self.seed, deal)

    def _seats(self) -> int:
        return (4 if self.teams else 3) if self.players is None else self.players

    def _round_games(self) -> int:
        if len(self.bots) < 2:
            _refuse("a league needs two bots or more: add a rival, such as sharp")
        return self.sides * len(self.bots)


def wrong_size(cause: str, **setup: Any) -> InvalidSetupError:
    """`ways_out` has the changes that would seat that many, for a command to word as flags."""

    def fits(way: dict[str, Any]) -> bool:
        try:
            Rules(**setup | way)
        except InvalidSetupError:
            return False
        return True

    modes: list[dict[str, Any]] = [{"mode": rules.mode} for rules in SETUPS]
    ways = [*filter(fits, modes)][:1]
    ways += filter(fits, [{"highest": 10, "hand_size": 10}])
    typed = (", ".join(f"{key}={value!r}" for key, value in way.items()) for way in ways)
    advice = f". Try {', or '.join(typed)}" if ways else ""
    return InvalidSetupError("bad_players", cause + advice, cause=cause, ways_out=ways)


def dealt(match: Contest, deal: int) -> Game:
    """The start of a deal. It rests on nothing that was played before, so jobs can share out."""
    digest = blake2b(f"trio arena {match.seed} {deal}".encode(), digest_size=16).digest()
    return Game.deal(match.rules, seed=int.from_bytes(digest))


def bot_seed(game: int, seat: int) -> int:
    """This leaves the match's seed out: a bot could find a small one by trying, and so the deal."""
    return 10 * game + seat


def _checked_bots(given: Any) -> tuple[Entrant, ...] | dict[str, Entrant]:
    if isinstance(given, str) or is_object(given):
        raise TypeError("bots must be a list, such as ['sharp', 'mine.py:Mine', Mine()]")
    bots = dict(given) if isinstance(given, Mapping) else tuple(given)
    if isinstance(bots, dict) and not all(isinstance(name, str) for name in bots):
        raise TypeError("the keys of a dict of bots are their names, and must be text")
    for bot in bots.values() if isinstance(bots, dict) else bots:
        if not (isinstance(bot, str) or is_object(bot) or callable(bot)):
            raise TypeError(
                "a bot is a name, an object with choose(view), or a class or function that "
                f"makes one, not {quoted(bot)}"
            )
    # By its name, a loaded player gets each game's seed, and a process for each seat.
    if isinstance(bots, dict):
        return {name: spec_of(bot) or bot for name, bot in bots.items()}
    return tuple(spec_of(bot) or bot for bot in bots)


def _refuse(cause: str) -> NoReturn:
    raise InvalidSetupError("bad_match", cause)
