"""The pages beside the table: setting a game up, and anything to read."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from textwrap import wrap
from typing import Any

from rich.cells import cell_len
from textual import events
from textual.geometry import Region

from trio_game.rules import SETUPS, InvalidSetupError, Rules
from trio_game.terminal.canvas import CREAM, CURSOR, GOLD, SOFT, TITLE, Canvas
from trio_game.terminal.host import Host
from trio_game.terminal.page import Page, after
from trio_game.terminal.scene import rules_lines
from trio_game.terminal.sitting import AIDS, PACES, Choices, bot_names
from trio_game.words import Words, capital

# Each row's label and options.
_ROWS: dict[str, tuple[str, tuple[Any, ...]]] = {
    "mode": ("setup.mode", ("simple", "spicy", "nana")),
    "players": ("setup.players", (2, 3, 4, 5, 6)),
    "teams": ("rules.teams", (False, True)),
    "pace": ("option.pace", PACES),
    "aid": ("aid.title", AIDS),
}
# The rows that are no part of the rules.
_OWN = ("level", "pace", "aid")
_WIDTH = 72


def with_choice(choices: Choices, row: str, value: Any) -> Choices:
    """The choice made, and the rest of the setup moved as little as the rules allow."""
    if row.startswith("seat"):
        levels = choices.levels
        levels[int(row.removeprefix("seat"))] = value
        return choices.seating(levels)
    if row in _OWN:
        return replace(choices, **{row: value})
    old = choices.rules
    if getattr(old, row) == value:
        return choices
    with suppress(InvalidSetupError):
        changed = replace(old, **{row: value})
        # A house deck was chosen for so many players.
        if row == "mode" or "highest" not in old.house_rules:
            return replace(choices, rules=changed)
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
    def __init__(
        self, host: Host, choices: Choices, deal: Callable[[Choices], None], note: str = ""
    ) -> None:
        super().__init__(host.words)
        self.choices, self.deal, self.note = host.playable(choices), deal, note
        self.row = "mode"
        self._levels = tuple(host.levels)

    @property
    def rows(self) -> dict[str, tuple[str, tuple[Any, ...]]]:
        """A row sets all the bots, and one under it each seat's."""
        rows = {row: (self.words(label), options) for row, (label, options) in _ROWS.items()}
        rows["level"] = self.words("screen.bots"), self._levels
        for at, name in enumerate(bot_names(self.choices)):
            rows[f"seat{at}"] = f"  {name}", self._levels
        return rows

    @property
    def _over_a_game(self) -> bool:
        return len(self.app.screen_stack) > 2

    def _value(self, row: str) -> Any:
        if row.startswith("seat"):
            return self.choices.levels[int(row.removeprefix("seat"))]
        return getattr(self.choices if row in _OWN else self.choices.rules, row)

    def _text(self, row: str, option: Any) -> str:
        if row == "teams":
            return self.words("screen.pairs" if option else "screen.solo")
        if row == "level" or row.startswith("seat"):
            return self.words.level(option)
        return str(option) if row == "players" else self.words(f"{row}.{option}")

    def paint(self, canvas: Canvas) -> None:
        words, top, middle = self.words, (canvas.height - 24) // 2, canvas.width // 2
        for at in range(3):
            canvas.card(Region(middle - 6 + 4 * at, top + 1, 4, 3), 7)
        canvas.centre(top + 4, TITLE, f"bold {GOLD}")
        canvas.centre(top + 5, words("front.credit"), SOFT)
        for at, row in enumerate(self.rows):
            self._paint_row(canvas, middle - 39, top + 7 + at, row)
        rules = self.choices.rules
        about = f"{words.rules(rules)}. " * bool(rules.house_rules) + words.goal(rules)
        if self.row == "aid" and self.choices.aid != "none":
            about = words(f"aid.{self.choices.aid}.about")
        for y, line in enumerate(wrap(about, 78), top + 18):
            canvas.centre(y, line, SOFT)
        button = canvas.targets["deal"] = Region(middle - 10, top + 20, 20, 3)
        canvas.frame(button, GOLD)
        canvas.centre(top + 21, words("setup.deal"), f"bold {GOLD}")
        canvas.centre(top, self.note, SOFT)
        keys = {"←↑↓→": words("screen.choose"), "": words("screen.or_click")}
        keys |= {"enter": words("setup.deal"), "q": words("screen.quit")}
        back = {"escape": words("common.cancel")} if self._over_a_game else {}
        self.list_keys(canvas, canvas.height - 1, keys | back)

    def _paint_row(self, canvas: Canvas, x: int, y: int, row: str) -> None:
        (label, options), here = self.rows[row], row == self.row
        canvas.put(x, y, f"{'▶' if here else ' '} {label}", f"bold {GOLD}" if here else SOFT)
        texts, value = [f" {self._text(row, option)} " for option in options], self._value(row)
        chosen = options.index(value) if value in options else -1
        # Outside bots can make a row too long, and then it slides to keep the choice in sight.
        x, right, first = x + 20, x + 77, 0
        while x + cell_len(" ".join(texts[first : chosen + 1])) > right:
            first += 1
        canvas.put(x - 1, y, "…" * (first > 0), SOFT)
        for at, text in enumerate(texts[first:], first):
            if x + cell_len(text) > right:
                canvas.put(x - 1, y, "…", SOFT)
                break
            style = (CURSOR if here else f"bold reverse {SOFT}") if at == chosen else CREAM
            end = canvas.put(x, y, text, style)
            canvas.targets[f"{row} {at}"] = Region(x, y, end - x, 1)
            x = end + 1

    def pressed(self, key: str) -> None:
        if step := {"up": -1, "shift+tab": -1, "down": 1, "tab": 1}.get(key):
            self.row = after(list(self.rows), self.row, step)
        elif step := {"left": -1, "right": 1}.get(key):
            option = after(self.rows[self.row][1], self._value(self.row), step)
            self.choices = with_choice(self.choices, self.row, option)
        elif key == "enter":
            self.deal(self.choices)
        elif key == "escape" and self._over_a_game:
            self.app.pop_screen()

    def clicked(self, target: str | None) -> None:
        if target == "deal":
            self._press("enter")
        elif target:
            self.row, at = target.split()
            self.choices = with_choice(self.choices, self.row, self.rows[self.row][1][int(at)])


class ReadingPage(Page):
    """Something to read, while the game waits. What stands before a tab in a line is a key."""

    def __init__(self, words: Words, title: str, paragraphs: Iterable[str]) -> None:
        super().__init__(words)
        self.heading, self.top = title, 0
        self.lines = [line for text in paragraphs for line in _wrapped(text)]

    @property
    def _room(self) -> int:
        return min(len(self.lines), self.app.size.height - 4)

    def paint(self, canvas: Canvas) -> None:
        room, more = self._room, len(self.lines) - self._room
        self.top = max(0, min(self.top, more))
        width, height = _WIDTH + 6, room + 4
        box = Region((canvas.width - width) // 2, (canvas.height - height) // 2, width, height)
        canvas.frame(box, GOLD)
        canvas.centre(box.y, self.heading and f" {self.heading} ", f"bold {GOLD}")
        for y, line in enumerate(self.lines[self.top : self.top + room], box.y + 2):
            key, _, text = line.rpartition("\t")
            canvas.put(box.x + 3, y, key, f"bold {GOLD}")
            canvas.put(box.x + (14 if key else 3), y, text)
        canvas.centre(box.y + 1, "▲" * (self.top > 0), GOLD)
        canvas.centre(box.bottom - 2, "▼" * (self.top < more), GOLD)
        leave = self.words("screen.scroll" if more else "screen.any_key")
        canvas.centre(box.bottom - 1, f" {leave} ", SOFT)

    def pressed(self, key: str) -> None:
        page, whole = self._room - 1, len(self.lines)
        steps = {
            "up": -1,
            "down": 1,
            "pageup": -page,
            "pagedown": page,
            "home": -whole,
            "end": whole,
        }
        if key in steps and whole > self._room:
            self.top = max(0, min(self.top + steps[key], whole - self._room))
        else:
            self.app.pop_screen()

    def clicked(self, target: str | None) -> None:
        self._press("escape")

    def on_mouse_scroll_up(self, _: events.MouseScrollUp) -> None:
        self.top -= 1
        self.refresh()

    def on_mouse_scroll_down(self, _: events.MouseScrollDown) -> None:
        self.top += 1
        self.refresh()


def _wrapped(text: str) -> list[str]:
    indent = " " * (len(text) - len(text.lstrip()))
    if not text or "\t" in text:
        return [text]
    return wrap(text, _WIDTH, subsequent_indent=indent, break_on_hyphens=False)


def help_page(words: Words, rules: Rules) -> ReadingPage:
    keys = {
        "1-9, 0": "help.table",
        "a-e, y": "keys.low",
        "A-E, Y": "keys.high",
        "←↑↓→": "help.arrows",
        words("screen.mouse"): "help.mouse",
        words("screen.space"): "play.go_on",
        "k": "swap.keep",
        "p": "help.pace",
        "m": "help.aid",
        "t, o": "help.coach",
        "n": "screen.new",
        "r, v, s, u": "help.end",
        "q": "help.quit",
    }
    listed = [f"{key}\t{capital(words(what))}" for key, what in keys.items()]
    return ReadingPage(words, words("rules.title"), [*rules_lines(words, rules), "", *listed])
