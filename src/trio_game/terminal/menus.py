"""The pages beside the table: setting a game up, notes and help."""

from collections.abc import Callable
from dataclasses import replace
from textwrap import wrap
from typing import Any

from textual.geometry import Region

from trio_game.bots import LEVELS
from trio_game.rules import SETUPS, Rules
from trio_game.terminal import words
from trio_game.terminal.canvas import CREAM, CURSOR, EDGE, GOLD, SOFT, Canvas
from trio_game.terminal.page import Page
from trio_game.terminal.sitting import PACES, Choices

_OPTIONS: dict[str, tuple[Any, ...]] = {
    "mode": tuple(words.MODES),
    "players": (2, 3, 4, 5, 6),
    "teams": (False, True),
    "level": LEVELS,
    "pace": PACES,
}
_ROWS = tuple(_OPTIONS)


def with_choice(choices: Choices, row: str, value: Any) -> Choices:
    """The choice made, and the rest of the setup moved as little as the rules allow."""
    if row in ("level", "pace"):
        return replace(choices, **{row: value})
    old = choices.rules
    rules = min(
        (setup for setup in SETUPS if getattr(setup, row) == value),
        key=lambda new: (
            new.mode != old.mode,
            abs(new.players - old.players),
            new.teams ^ old.teams,
        ),
    )
    return replace(choices, rules=rules)


class SetupPage(Page):
    def __init__(self, choices: Choices, deal: Callable[[Choices], None], note: str = "") -> None:
        super().__init__()
        self.choices, self.deal, self.note = choices, deal, note
        self.row = 0

    @property
    def _over_a_game(self) -> bool:
        return len(self.app.screen_stack) > 2

    def _value(self, row: str) -> Any:
        return getattr(self.choices if row in ("level", "pace") else self.choices.rules, row)

    def paint(self, canvas: Canvas) -> None:
        top, middle = (canvas.height - 24) // 2, canvas.width // 2
        for at in range(3):
            canvas.card(Region(middle - 9 + 6 * at, top + 1, 6, 5), 7)
        x = (canvas.width - len(words.TITLE + words.TAGLINE) - 3) // 2
        x = canvas.put(x, top + 6, words.TITLE, f"bold {GOLD}")
        canvas.put(x + 3, top + 6, words.TAGLINE, SOFT)
        for index, (row, options) in enumerate(_OPTIONS.items()):
            y, here = top + 8 + 2 * index, index == self.row
            label = f"{'▶' if here else ' '} {words.SETUP[row]}"
            canvas.put(middle - 30, y, label, f"bold {GOLD}" if here else SOFT)
            x = middle - 18
            for at, option in enumerate(options):
                text = words.TEAMS[option] if row == "teams" else str(option).title()
                chosen = option == self._value(row)
                style = (CURSOR if here else f"bold reverse {SOFT}") if chosen else CREAM
                end = canvas.put(x, y, f" {words.MODES.get(option, text)} ", style)
                canvas.targets[f"{row} {at}"] = Region(x, y, end - x, 1)
                x = end + 1
        canvas.centre(top + 18, words.GOALS[self.choices.rules.mode], SOFT)
        button = canvas.targets["deal"] = Region(middle - 8, top + 19, 16, 3)
        canvas.frame(button, GOLD)
        canvas.centre(top + 20, words.DEAL, f"bold {GOLD}")
        canvas.centre(top + 22, self.note, SOFT)
        canvas.keys(canvas.height - 1, words.KEYS["setup"] + words.KEYS["back"] * self._over_a_game)

    def pressed(self, key: str) -> None:
        row = _ROWS[self.row]
        if step := {"up": -1, "shift+tab": -1, "down": 1, "tab": 1}.get(key):
            self.row = (self.row + step) % len(_ROWS)
        elif step := {"left": -1, "right": 1}.get(key):
            options = _OPTIONS[row]
            at = (options.index(self._value(row)) + step) % len(options)
            self.choices = with_choice(self.choices, row, options[at])
        elif key == "enter":
            self.deal(self.choices)
        elif key == "escape" and self._over_a_game:
            self.app.pop_screen()

    def clicked(self, target: str | None) -> None:
        if target == "deal":
            self._press("enter")
        elif target:
            row, at = target.split()
            self.row = _ROWS.index(row)
            self.choices = with_choice(self.choices, row, _OPTIONS[row][int(at)])


class NotePage(Page):
    """Something to read, while the game waits."""

    def __init__(self, *notes: str) -> None:
        super().__init__()
        self.notes = notes

    def paint(self, canvas: Canvas) -> None:
        lines = [
            line for note in self.notes for line in (*wrap(note, 70, break_on_hyphens=False), "")
        ]
        height = min(len(lines) + 5, canvas.height)
        box = Region((canvas.width - 76) // 2, (canvas.height - height) // 2, 76, height)
        canvas.frame(box, GOLD)
        for y, line in enumerate(lines[: height - 5], box.y + 2):
            canvas.put(box.x + 3, y, line)
        canvas.centre(box.bottom - 3, words.ANY_KEY, SOFT)

    def pressed(self, key: str) -> None:
        self.app.pop_screen()

    def clicked(self, target: str | None) -> None:
        self._press("escape")


class HelpPage(NotePage):
    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self.rules = rules

    def paint(self, canvas: Canvas) -> None:
        box = Region((canvas.width - 76) // 2, (canvas.height - 22) // 2, 76, 22)
        canvas.frame(box, EDGE)
        canvas.centre(box.y, f" {words.HELP_TITLE} ", f"bold {GOLD}")
        lines = [*wrap(words.RULES, 70), "", words.GOALS[self.rules.mode]]
        lines += [words.LINKED] * (self.rules.mode != "simple") + [words.SWAPS] * self.rules.teams
        for y, line in enumerate(lines, box.y + 2):
            canvas.put(box.x + 3, y, line)
        for y, (key, what) in enumerate(words.HELP_KEYS, box.y + 10):
            canvas.put(box.x + 3, y, key, f"bold {GOLD}")
            canvas.put(box.x + 12, y, what)
        canvas.centre(box.bottom - 3, words.ANY_KEY, SOFT)
