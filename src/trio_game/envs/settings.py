"""What every environment is made with."""

import math
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral, Real
from typing import TypedDict

from trio_game.bots import Bot, make_bot
from trio_game.rules import InvalidSetupError, Rules
from trio_game.rules.errors import quoted
from trio_game.rules.setups import HOUSE_RULES

# OpenSpiel keeps a game's length in 32 bits.
MAX_TURNS = 100_000_000


class HouseRules(TypedDict, total=False):
    trios_to_win: int | None
    highest: int | None
    hand_size: int | None


class Options(HouseRules, total=False):
    observation: str
    max_turns: int
    trio_reward: float


@dataclass(frozen=True)
class Settings:
    mode: str = "simple"
    players: int = 3
    teams: bool = False
    observation: str = "seen"
    max_turns: int = 1000
    trio_reward: float = 0.0
    trios_to_win: int | None = None
    highest: int | None = None
    hand_size: int | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "players", self.rules.players)
        remembers(self.observation)
        check_count("max_turns", self.max_turns, MAX_TURNS)
        if not (isinstance(self.trio_reward, Real) and math.isfinite(self.trio_reward)):
            raise bad_option("trio_reward", "a finite number", self.trio_reward)

    @cached_property
    def rules(self) -> Rules:
        house = {key: getattr(self, key) for key in HOUSE_RULES}
        return Rules(self.mode, self.players, self.teams, **house)

    @cached_property
    def loss(self) -> float:
        """The reward for losing, which with 1 for winning makes the game zero-sum."""
        return -1 / (len(self.rules.sides) - 1)


def remembers(observation: str) -> bool:
    """Whether that kind of observation holds everything seen."""
    if observation not in ("seen", "face_up"):
        raise bad_option("observation", "'seen' or 'face_up'", observation)
    return observation == "seen"


def seated(bot: str | Bot, seed: int) -> Bot:
    if isinstance(bot, str):
        return make_bot(bot, seed)
    if isinstance(bot, type) or not callable(getattr(bot, "choose", None)):
        raise bad_option("a bot", "a built-in name, or an object with choose(view)", bot)
    return bot


def check_count(name: str, value: object, most: int) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or not 1 <= int(value) <= most:
        raise bad_option(name, f"a whole number from 1 to {most:,}", value)


def bad_option(name: str, wanted: str, value: object) -> InvalidSetupError:
    return InvalidSetupError("bad_option", f"{name} must be {wanted}, not {quoted(value)}")
