"""What a match is: who plays what, how often, and on which deals."""

import math
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b

from trio_game.arena.outside import TIMEOUT
from trio_game.rules import Game, InvalidSetupError, Rules
from trio_game.rules.errors import quoted
from trio_game.rules.setups import plain


@dataclass(frozen=True)
class Match:
    """One bot per seat or, with `teams`, per team. `games` is rounded up to whole rotations.

    Without a `seed`, one is drawn. `timeout` is the seconds that an outside bot has for a move.
    """

    bots: Sequence[str]
    mode: str = "simple"
    teams: bool = False
    games: int = 1000
    seed: int | None = None
    max_turns: int = 10_000
    timeout: float = TIMEOUT

    def __post_init__(self) -> None:
        bots = tuple(self.bots)
        if isinstance(self.bots, str) or not all(isinstance(bot, str) for bot in bots):
            raise TypeError("bots must be a list of names, such as ['sharp', 'mine.py:Mine']")
        object.__setattr__(self, "bots", bots)
        object.__setattr__(self, "seed", secrets.randbits(48) if self.seed is None else self.seed)
        for field in "games", "seed", "max_turns":
            value = plain(getattr(self, field))
            if type(value) is not int:
                raise InvalidSetupError(
                    "bad_match", f"{field} must be a whole number, not {quoted(value)}"
                )
            object.__setattr__(self, field, value)
        try:
            object.__setattr__(self, "mode", self.rules.mode)
        except InvalidSetupError as error:
            if error.code != "bad_players":
                raise
            each = "team of two" if self.teams else "seat"
            raise InvalidSetupError(error.code, f"name one bot per {each}: {error}") from None
        for what, value in ("the number of games", self.games), ("the turn cap", self.max_turns):
            if value < 1:
                raise InvalidSetupError("bad_match", f"{what} must be at least 1, not {value}")
        if not 0 < self.timeout < math.inf:
            raise InvalidSetupError(
                "bad_match", f"the timeout must be a number of seconds above 0, not {self.timeout}"
            )
        object.__setattr__(self, "games", self.games + -self.games % len(self.bots))

    @property
    def rules(self) -> Rules:
        return Rules(self.mode, len(self.bots) * (2 if self.teams else 1), self.teams)

    @property
    def deals(self) -> int:
        """Each deal is played once per bot, with the bots moved on one seat each time."""
        return self.games // len(self.bots)


def dealt(match: Match, deal: int) -> Game:
    """The start of a deal. It rests on nothing that was played before, so jobs can share out."""
    digest = blake2b(f"trio arena {match.seed} {deal}".encode(), digest_size=16).digest()
    return Game.deal(match.rules, seed=int.from_bytes(digest))


def bot_seed(game: int, seat: int) -> int:
    """This leaves the match's seed out: a bot could find a small one by trying, and so the deal."""
    return 10 * game + seat
