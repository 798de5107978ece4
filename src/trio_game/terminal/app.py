"""The full-screen game."""

import asyncio
import os
import signal
from contextlib import suppress
from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType

from trio_game.terminal import words
from trio_game.terminal.menus import NotePage, SetupPage
from trio_game.terminal.page import Page
from trio_game.terminal.saves import Saves
from trio_game.terminal.sitting import Choices, Sitting
from trio_game.terminal.table import TablePage
from trio_game.terminal.thinking import Thinker

_PASSING = (words.RESUMED, words.ELSEWHERE, words.RECORD_SECRET)


class TrioApp(App[None]):
    TITLE = words.APP
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c,ctrl+d", "quit", priority=True)]

    def __init__(self, saves: Saves, sitting: Sitting | None, choices: Choices) -> None:
        # With its own colours Textual answers NO_COLOR in greys; with the terminal's, in none.
        super().__init__(ansi_color=bool(os.environ.get("NO_COLOR")))
        self.saves, self._first, self._choices = saves, sitting, choices
        self.thinker = Thinker(saves.notes)
        self.lasting: list[str] = []
        """The notes that name a file, to be printed again once the screen is gone."""

    def on_mount(self) -> None:
        if not self.is_headless:
            for number in (signal.SIGINT, signal.SIGTERM):
                with suppress(NotImplementedError):  # Windows
                    asyncio.get_running_loop().add_signal_handler(number, self.exit)
        if self._first:
            self._sit(self._first)
        else:
            self.push_screen(SetupPage(self._choices, self.deal))
            self.action_tell_notes()

    def on_unmount(self) -> None:
        self.thinker.close()

    def deal(self, choices: Choices) -> None:
        while len(self.screen_stack) > 1:
            self.workers.cancel_node(self.screen)
            self.pop_screen()
        self._sit(self.saves.start(Sitting.deal(choices)))

    def _sit(self, sitting: Sitting) -> None:
        self.push_screen(TablePage(self.saves, sitting, self.thinker, self.deal))
        self.action_tell_notes()

    def action_tell_notes(self) -> None:
        """Short notes pass by in the top line. None ever covers a card while the game runs."""
        notes, page = list(dict.fromkeys(self.saves.notes)), self.screen
        self.saves.notes.clear()
        to_read = []
        for note in notes:
            if note in _PASSING and isinstance(page, Page):
                page.mention(note)
            elif note not in self.lasting:
                self.lasting.append(note)
                if not note.startswith(words.PUT_ASIDE.partition("{")[0]):
                    to_read.append(note)
        if to_read:
            self.push_screen(NotePage(*to_read))
