"""The game's own page: its pace, its keys and its captions."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from textual import events

from trio_game.rules import Move, Reveal
from trio_game.terminal import words
from trio_game.terminal.canvas import CREAM, GOLD, SOFT, Canvas
from trio_game.terminal.drawing import SEAT_KEYS, SLOT_KEYS, Drawing
from trio_game.terminal.menus import HelpPage, SetupPage
from trio_game.terminal.page import Page
from trio_game.terminal.saves import Saves, save_record
from trio_game.terminal.sitting import PACES, Choices, Sitting
from trio_game.terminal.thinking import Thinker

BEATS = {"slow": 2.0, "normal": 1.0, "fast": 0.5, "manual": 1.0}
"""Seconds between a bot's reveals, thinking included."""
SHOW = 2.5
"""Beats for which a miss, a trio or a swap stays up."""
DOUBLE_TAP = 0.3

_SHORTCUTS = (
    {key: f"table {slot}" for slot, key in enumerate(SLOT_KEYS)}
    | {key: f"low {seat}" for seat, key in enumerate(SEAT_KEYS)}
    | {key.upper(): f"high {seat}" for seat, key in enumerate(SEAT_KEYS)}
    | {"k": "keep 0"}
)
_STEPS = {"left": -1, "shift+tab": -1, "right": 1, "tab": 1}


class TablePage(Page):
    def __init__(
        self, saves: Saves, sitting: Sitting, thinker: Thinker, deal: Callable[[Choices], None]
    ) -> None:
        super().__init__()
        self.saves, self.sitting, self.thinker, self.deal = saves, sitting, thinker, deal
        self.showing = False
        self.cursor: str | None = None
        view = sitting.view
        self._said = "" if sitting.begun else words.starts(view.first, sitting.names)
        if view.face_up:
            self._said = words.told(view.events[-1], sitting.names)
        self._wake = asyncio.Event()
        self._hurry = False
        self._last_tap = ("", 0.0)

    @property
    def phase(self) -> str:
        return "watch" if self.showing or self.sitting.bot_view() else self.sitting.phase

    def on_mount(self) -> None:
        self.run_worker(self._flow())

    async def _flow(self) -> None:
        while True:
            self.refresh()
            self._hurry = False
            if self.showing:
                await self._wait(SHOW, monotonic())
                self.showing, self._said = False, ""
            elif asked := self.sitting.bot_view():
                since = monotonic()
                move = await self.thinker.choose(self.sitting, asked)
                await self._wait(0 if asked.in_swap_round else 1, since)
                self._play(move)
            else:
                await self._wake.wait()
                self._wake.clear()

    async def _wait(self, beats: float, since: float) -> None:
        """Time runs only while the table can be seen, and a change of pace counts at once."""
        while True:
            pace, seen = self.sitting.choices.pace, self.is_active and self.fits
            if not seen:
                since = monotonic()
            left = since + beats * BEATS[pace] - monotonic()
            held = not seen or (self.showing and pace == "manual")
            if seen and (self._hurry or (left <= 0 and not held)):
                return await asyncio.sleep(0)
            with suppress(TimeoutError):
                async with asyncio.timeout(0.2 if held else left):
                    await self._wake.wait()
            self._wake.clear()

    def _play(self, move: Move) -> None:
        happened = self.saves.play(move)
        self._said = " ".join(words.told(event, self.sitting.names) for event in happened).strip()
        self.showing = bool(happened) and not isinstance(happened[-1], Reveal)
        self._tell_notes()

    def _tell_notes(self) -> None:
        if self.saves.notes:
            self.app.call_later(self.app.run_action, "tell_notes")

    def paint(self, canvas: Canvas) -> None:
        sitting, phase = self.sitting, self.phase
        choices = sitting.choices
        canvas.put(1, 0, words.TITLE, f"bold {GOLD}")
        status = words.STATUS.format(rules=choices.rules, level=choices.level, pace=choices.pace)
        canvas.put(canvas.width - len(status) - 1, 0, status, SOFT)
        y = Drawing(
            canvas,
            sitting.view,
            sitting.names,
            showing=self.showing,
            opened=sitting.open_cards() if phase == "over" else {},
            cursor=self.cursor,
        ).draw()
        said = [self._said]
        if len(self._said) > canvas.width:
            first, _, rest = self._said.partition(". ")
            said = [f"{first}.", rest]
        for row, line in enumerate(said, y):
            canvas.centre(row, line, f"bold {CREAM}")
        style = SOFT if phase == "watch" else f"bold {GOLD}"
        canvas.centre(y + len(said), self._prompt(phase), style)
        keys = words.KEYS[phase]
        if phase == "over" and sitting.next_level:
            keys += (("u", words.STEP_UP.format(level=sitting.next_level)),)
        canvas.keys(canvas.height - 2, keys)
        canvas.keys(canvas.height - 1, words.KEYS["always"])

    def _prompt(self, phase: str) -> str:
        view, names, choices = self.sitting.view, self.sitting.names, self.sitting.choices
        if phase == "over":
            return words.result(view, names)
        if phase == "swap":
            return words.YOUR_SWAP.format(partner=names[view.rules.side(0)[1]])
        if phase == "turn":
            return words.chasing(view) if view.face_up else words.YOUR_TURN
        if self.showing:
            return words.GO_ON if choices.pace == "manual" else ""
        if self.thinker.cold(choices.level):
            return words.WARMING
        if view.in_swap_round:
            return words.SWAPPING
        return words.THEIR_TURN.format(name=names[view.turn or 0])

    def options(self) -> dict[str, Move]:
        """The player's moves, by the target that makes each."""
        view, phase = self.sitting.view, self.phase
        if phase == "swap":
            offers = {f"card {at}": Move("offer", 0, card) for at, card in enumerate(view.hand)}
            return offers | {"keep 0": Move("keep", 0)}
        return {str(move): move for move in view.legal} if phase == "turn" else {}

    def pressed(self, key: str) -> None:
        sitting = self.sitting
        if key == "enter" and self.cursor in self.options():
            self._take(self.cursor)
        elif key in (*_STEPS, "up", "down", "enter"):
            self._move_cursor(key)
        elif key in _SHORTCUTS:
            self._take(_SHORTCUTS[key])
        elif key == "space":
            self._go_on()
        elif key == "p":
            pace = PACES[(PACES.index(sitting.choices.pace) + 1) % len(PACES)]
            sitting.choices = sitting.choices.changed(pace=pace)
            self.saves.save()
            self._wake.set()
        elif key in ("?", "h", "f1"):
            self.app.push_screen(HelpPage(sitting.choices.rules))
        elif key == "n":
            note = words.REPLACES if sitting.begun and not sitting.over else ""
            self.app.push_screen(SetupPage(sitting.choices, self.deal, note))
        elif key == "r" and self.phase == "over":
            self.deal(sitting.choices)
        elif key == "u" and self.phase == "over" and sitting.next_level:
            self.deal(sitting.choices.changed(level=sitting.next_level))
        elif key == "s":
            self.saves.notes.append(save_record(sitting))
            self._tell_notes()

    def clicked(self, target: str | None) -> None:
        # A click on a card never means "go on": a moment later, it would reveal that card.
        if target:
            self._take(target)
        else:
            self._go_on()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        target = self.canvas().target_at(event.screen_x, event.screen_y)
        if target != self.cursor and target in self.options():
            self.cursor = target
            self.refresh()

    def _go_on(self) -> None:
        self._hurry = True
        self._wake.set()

    def _take(self, target: str) -> None:
        if not (move := self.options().get(target)):
            return
        # The same end of a hand is legal twice, so a bounce or a held key would reveal two cards.
        (last, when), self._last_tap = self._last_tap, (target, monotonic())
        if last != target or monotonic() - when >= DOUBLE_TAP:
            self.cursor = target
            self._play(move)
            self._wake.set()

    def _move_cursor(self, key: str) -> None:
        targets = self.canvas().targets
        at = {name: targets[name].center for name in self.options()}
        order = sorted(at, key=lambda name: (self.phase == "turn" and at[name][1], at[name][0]))
        if not order:
            return
        if self.cursor not in at:
            self.cursor = order[0]
        elif key in _STEPS:
            self.cursor = order[(order.index(self.cursor) + _STEPS[key]) % len(order)]
        else:
            x, y = at[self.cursor]
            ahead = [name for name in order if (at[name][1] - y) * (1 if key == "down" else -1) > 1]
            self.cursor = min(
                ahead,
                key=lambda name: (abs(at[name][1] - y) // 3, abs(at[name][0] - x)),
                default=self.cursor,
            )
