"""One person's game against bots. The person has seat 0, and sees it through `view` alone."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from trio_game.bots import LEVELS
from trio_game.rules import Event, Game, Move, Record, Rules, TrioError, View
from trio_game.rules.errors import quoted
from trio_game.rules.reading import expect
from trio_game.tables.screens import game_screen, opened
from trio_game.terminal import words
from trio_game.words import Words, seat_names

PACES = ("slow", "normal", "fast", "manual")
MAX_NAME = 40


@dataclass(frozen=True)
class Choices:
    rules: Rules = field(default_factory=Rules)
    level: str = "casual"
    pace: str = "normal"
    name: str = words.YOU

    def changed(
        self, *, level: str | None = None, pace: str | None = None, name: str | None = None
    ) -> "Choices":
        """With those that are given, as a person typed them."""
        if name and len(name) > MAX_NAME:
            raise TrioError("bad_name", words.BAD_NAME.format(limit=MAX_NAME))
        return Choices(
            self.rules,
            self.level if level is None else _one_of(LEVELS, level, words.LEVEL),
            self.pace if pace is None else _one_of(PACES, pace, words.PACE),
            (name or "").strip() or self.name,
        )


def _one_of(options: Sequence[str], given: str, what: str) -> str:
    if (choice := given.strip().lower()) not in options:
        text = words.BAD_CHOICE.format(what=what, given=quoted(given), options=", ".join(options))
        raise TrioError("bad_choice", text)
    return choice


class Sitting:
    def __init__(self, game: Game, choices: Choices, rivals: Sequence[str], seed: int) -> None:
        self._game = game
        self._rivals = rivals
        self.choices = choices
        self.seed = seed
        shown = [words.YOU, *seat_names(self.record(), Words())[1:]]
        # Printable, and each different, whatever a record called its players.
        self.names = [
            f"{name} {seat + 1}" if seat and shown.count(name) > 1 else name
            for seat, name in enumerate(shown)
        ]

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

    @property
    def view(self) -> View:
        return self._game.view(0)

    @property
    def over(self) -> bool:
        return self._game.over

    @property
    def phase(self) -> str:
        return "over" if self.over else "swap" if self._game.asked else "turn"

    @property
    def begun(self) -> bool:
        return bool(self._game.moves)

    @property
    def next_level(self) -> str | None:
        """The bots to try next, if the person has beaten these."""
        above = LEVELS[LEVELS.index(self.choices.level) + 1 :]
        return above[0] if above and 0 in self._game.winners else None

    def bot_view(self) -> View | None:
        """What the bot to move may know, if it is a bot's move. Not for drawing."""
        seat = self._game.to_act
        return self._game.view(seat) if seat else None

    def play(self, move: Move) -> tuple[Event, ...]:
        """Make a move, and return what the person saw happen."""
        count = len(self._game.play(move))
        return self.view.events[-count:] if count else ()

    def open_cards(self) -> dict[str, Any]:
        """Every hand and slot once the game is over; until then, nothing."""
        return dict(opened(game_screen(self.view), self._game)) if self.over else {}


def _bot_names(choices: Choices) -> list[str]:
    free = [name for name in words.BOT_NAMES if name.casefold() != choices.name.casefold()]
    return free[: choices.rules.players - 1]
