"""One person's game against bots, as it is saved. The person has seat 0."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from trio_game.bots import LEVELS
from trio_game.rules import Game, Move, Record, Rules, TrioError, View
from trio_game.rules.errors import quoted
from trio_game.rules.reading import expect
from trio_game.tables.options import BEATS
from trio_game.words import Teller, Words, seat_names

PACES = (*BEATS, "manual")
MAX_NAME = 40
_BOT_NAMES = ("Ana", "Ben", "Cleo", "Dev", "Eva", "Finn")


@dataclass(frozen=True)
class Choices:
    rules: Rules = field(default_factory=Rules)
    level: str = "casual"
    pace: str = "normal"
    name: str = "You"

    def changed(
        self, *, level: str | None = None, pace: str | None = None, name: str | None = None
    ) -> "Choices":
        """With those that are given, as a person typed them."""
        if name and len(name) > MAX_NAME:
            raise TrioError("bad_name", f"a name has at most {MAX_NAME} characters")
        return Choices(
            self.rules,
            self.level if level is None else _one_of(LEVELS, level, "bot level"),
            self.pace if pace is None else _one_of(PACES, pace, "pace"),
            (name or "").strip() or self.name,
        )


def _one_of(options: Sequence[str], given: str, what: str) -> str:
    if (choice := given.strip().lower()) not in options:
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
        return cls(game, choices, _bot_names(choices), luck)

    @classmethod
    def from_dict(cls, data: Any) -> "Sitting":
        """Any record will do: each key of a saved game's own has a default."""
        record = Record.from_dict(data)
        own = expect(data.get("terminal", {}), dict, '"terminal"')
        choices = Choices(record.rules).changed(
            level=expect(own.get("bots", Choices.level), str, '"bots"'),
            pace=expect(own.get("pace", Choices.pace), str, '"pace"'),
        )
        if record.names:
            choices = replace(choices, name=record.names[0][:MAX_NAME])
        rivals = record.names[1:] if record.names else _bot_names(choices)
        seed = expect(own.get("seed", 0), int, '"seed"')
        return cls(Game.from_record(record), choices, rivals, seed)

    def to_dict(self) -> dict[str, Any]:
        own = {"bots": self.choices.level, "pace": self.choices.pace, "seed": self.seed}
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


def _bot_names(choices: Choices) -> list[str]:
    free = [name for name in _BOT_NAMES if name.casefold() != choices.name.casefold()]
    return free[: choices.rules.players - 1]
