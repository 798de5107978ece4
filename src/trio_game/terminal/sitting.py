"""One person's game against bots, as it is saved. The person has seat 0."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar, get_args

from trio_game.bots import LEVELS
from trio_game.rules import Game, Move, Record, Rules, TrioError, View
from trio_game.rules.errors import quoted
from trio_game.rules.reading import expect
from trio_game.tables.options import BEATS
from trio_game.tables.shapes import AidLevel
from trio_game.thinking.outside import BOT_NAME
from trio_game.words import UNNAMED, Teller, Words, seat_names

T = TypeVar("T", bound=str)

AIDS: tuple[AidLevel, ...] = get_args(AidLevel)
PACES = (*BEATS, "manual")
MAX_NAME = 40
_BOT_NAMES = ("Ana", "Ben", "Cleo", "Dev", "Eva", "Finn")


@dataclass(frozen=True)
class Choices:
    rules: Rules = field(default_factory=Rules)
    level: str = "casual"
    """The bots as they are saved. Read it through `levels`, and set it through `seating`."""
    pace: str = "normal"
    name: str = UNNAMED
    aid: AidLevel = "none"

    @property
    def levels(self) -> list[str]:
        """One for each seat after the person's. The last that is named fills the rest."""
        named = self.level.split(",")
        return [named[min(at, len(named) - 1)] for at in range(self.rules.players - 1)]

    def seating(self, levels: Sequence[str]) -> "Choices":
        """With these bots, if any. Bots that are all alike are named once."""
        if len(levels) >= self.rules.players:
            seats = self.rules.players - 1
            raise TrioError(
                "too_many_bots", f"{len(levels)} bots are named, and the game seats {seats}"
            )
        level = ",".join(levels if len(set(levels)) > 1 else levels[:1])
        return replace(self, level=level or self.level)

    def changed(
        self, *, pace: str | None = None, name: str | None = None, aid: str | None = None
    ) -> "Choices":
        """With those that are given, as a person typed them."""
        if name and len(name) > MAX_NAME:
            raise TrioError("bad_name", f"a name has at most {MAX_NAME} characters")
        return replace(
            self,
            pace=self.pace if pace is None else _one_of(PACES, pace, "pace"),
            name=(name or "").strip() or self.name,
            aid=self.aid if aid is None else _one_of(AIDS, aid, "memory aid"),
        )


def usual_rules(mode: str | None, players: int | None, teams: bool, **house: Any) -> Rules:
    """With the default for whatever a person left out."""
    count = (4 if teams else 3) if players is None else players
    return Rules(mode or "simple", count, teams, **house)


def read_levels(text: str, outside: Iterable[str]) -> list[str]:
    return [_one_of((*LEVELS, *outside), name, "bot level") for name in text.split(",")]


def _one_of(options: Sequence[T], given: str, what: str) -> T:
    forms = {option.lower(): option for option in options} | {option: option for option in options}
    choice = forms.get(given) or forms.get(given.strip().lower())
    if choice is None:
        text = f"there is no {what} {quoted(given)}: choose from {', '.join(options)}"
        raise TrioError("bad_choice", text)
    return choice


class Sitting:
    def __init__(self, game: Game, choices: Choices, rivals: Sequence[str], seed: int) -> None:
        self._game = game
        self._rivals = rivals
        self.choices = choices
        self.seed = seed

    @classmethod
    def deal(cls, choices: Choices, seed: int | None = None) -> "Sitting":
        game = Game.deal(choices.rules, seed=seed)
        luck = random.Random(None if seed is None else f"bots {seed}").getrandbits(48)
        return cls(game, choices.seating(choices.levels), bot_names(choices), luck)

    @classmethod
    def from_dict(cls, data: Any) -> "Sitting":
        """Any record will do: each key of a saved game's own has a default."""
        record = Record.from_dict(data)
        own = expect(data.get("terminal", {}), dict, '"terminal"')
        pace = expect(own.get("pace", Choices.pace), str, '"pace"')
        aid = expect(own.get("aid", Choices.aid), str, '"aid"')
        bots = expect(own.get("bots", Choices.level), str, '"bots"')
        # Only ever an outside bot's name: what it stands for is given on the command line.
        levels = read_levels(bots, [n for n in BOT_NAME.findall(bots) if n.lower() not in LEVELS])
        choices = Choices(record.rules).seating(levels).changed(pace=pace, aid=aid)
        if record.names:
            choices = replace(choices, name=record.names[0][:MAX_NAME])
        rivals = record.names[1:] if record.names else bot_names(choices)
        seed = expect(own.get("seed", 0), int, '"seed"')
        return cls(Game.from_record(record), choices, rivals, seed)

    def to_dict(self) -> dict[str, Any]:
        own = {"bots": self.choices.level, "pace": self.choices.pace, "seed": self.seed}
        if self.choices.aid != "none":
            own["aid"] = self.choices.aid
        return self.record().to_dict() | {"terminal": own}

    def record(self) -> Record:
        return self._game.record([self.choices.name, *self._rivals])

    def teller(self, words: Words) -> Teller:
        """With names that are printable, and each different, whatever a record called them."""
        shown = [words("seat.you"), *seat_names(self.record(), words)[1:]]
        names = [
            f"{name} {seat + 1}" if seat and shown.count(name) > 1 else name
            for seat, name in enumerate(shown)
        ]
        return Teller(words, names, 0)

    @property
    def view(self) -> View:
        return self._game.view(0)

    @property
    def over(self) -> bool:
        return self._game.over

    @property
    def begun(self) -> bool:
        return bool(self._game.moves)

    def play(self, move: Move) -> None:
        self._game.play(move)


def bot_names(choices: Choices) -> list[str]:
    free = [name for name in _BOT_NAMES if name.casefold() != choices.name.casefold()]
    return free[: choices.rules.players - 1]
