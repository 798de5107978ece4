"""What the full-screen pages share: a canvas, and keys that can also be clicked."""

from collections.abc import Sequence
from typing import TypeVar

from rich.text import Text
from textual import events
from textual.screen import Screen

from trio_game.terminal.canvas import CREAM, FELT, SOFT, Canvas
from trio_game.words import Words

T = TypeVar("T")


def after(options: Sequence[T], current: T, step: int = 1) -> T:
    """The next option, going round, or the first if `current` is none of them."""
    return options[(options.index(current) + step) % len(options) if current in options else 0]


class Page(Screen[None], inherit_bindings=False):
    DEFAULT_CSS = f"Page {{ background: {FELT}; color: {CREAM}; }}"
    ALLOW_SELECT = False

    def __init__(self, words: Words) -> None:
        super().__init__()
        self.words, self._mentioned = words, ""

    def mention(self, note: str) -> None:
        """Say something in the top line for a moment."""
        self._mentioned = note
        self.refresh()
        if note:
            self.call_later(self.set_timer, 4, lambda: self.mention(""))

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def pressed(self, key: str) -> None:
        raise NotImplementedError

    def clicked(self, target: str | None) -> None:
        raise NotImplementedError

    def list_keys(self, canvas: Canvas, y: int, keys: dict[str, str]) -> None:
        words = self.words
        labels = {"enter": words("screen.enter"), "space": words("screen.space"), "escape": "Esc"}
        canvas.keys(y, [(key, labels.get(key, key), what) for key, what in keys.items()])

    @property
    def fits(self) -> bool:
        return self.app.size.width >= 80 and self.app.size.height >= 24

    def canvas(self) -> Canvas:
        canvas = Canvas(*self.app.size, colour=not self.app.no_color)
        if self.fits:
            self.paint(canvas)
            if self._mentioned:
                canvas.centre(0, self._mentioned.center(canvas.width), f"reverse {SOFT}")
        else:
            canvas.centre(canvas.height // 2 - 1, self.words("screen.too_small"))
            canvas.centre(canvas.height // 2, self.words("screen.enlarge"))
        return canvas

    def render(self) -> Text:
        return self.canvas().text()

    def on_key(self, event: events.Key) -> None:
        printable = event.is_printable and event.key != "space"
        self._press(event.character or "" if printable else event.key)

    def on_click(self, event: events.Click) -> None:
        if event.button != 1 or not self.fits:
            return
        target = self.canvas().target_at(event.screen_x, event.screen_y)
        if target and target.startswith("key "):
            self._press(target.removeprefix("key "))
        else:
            self.clicked(target)
            self.refresh()

    def _press(self, key: str) -> None:
        if key in ("q", "Q"):
            self.app.exit()
        elif self.fits and self.is_active:
            self.pressed(key)
            self.refresh()
