"""The full-screen game."""

import asyncio
import os
import signal
import threading
import time
from contextlib import suppress
from multiprocessing import resource_tracker
from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType

from trio_game.terminal.host import Host
from trio_game.terminal.menus import ReadingPage, SetupPage
from trio_game.terminal.page import Page
from trio_game.terminal.sitting import Choices, Sitting
from trio_game.terminal.table import TablePage

_PASSING = ("saves.resumed", "saves.elsewhere", "saves.record_secret")


def _end_with_the_terminal(host: Host) -> None:
    """Where SIGHUP is ignored, Textual reads a closed terminal for ever, and cannot exit."""
    while os.isatty(0):
        time.sleep(0.5)
    host.die(signal.SIGHUP)


class TrioApp(App[None]):
    TITLE = "Trio"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c,ctrl+d", "quit", priority=True)]

    def __init__(self, host: Host, start: Sitting | Choices) -> None:
        """`start` is a game to play at once, or the choices to offer for one."""
        # With its own colours Textual answers NO_COLOR in greys; with the terminal's, in none.
        super().__init__(ansi_color=bool(os.environ.get("NO_COLOR")))
        self.host, self._start = host, start
        self.lasting: list[str] = []
        """The notes that name a file, to be printed again once the screen is gone."""
        if os.name == "posix":
            # It hands on standard error's descriptor, and Textual's stand-in for that has none.
            resource_tracker.ensure_running()

    async def on_mount(self) -> None:
        if not self.is_headless:
            for number in (signal.SIGINT, signal.SIGTERM):
                with suppress(NotImplementedError):  # Windows
                    asyncio.get_running_loop().add_signal_handler(number, self.exit)
            threading.Thread(target=_end_with_the_terminal, args=[self.host], daemon=True).start()
        if isinstance(self._start, Sitting):
            await self._sit(self._start)
        else:
            self.push_screen(SetupPage(self.host, self._start, self.deal))
            self.action_tell_notes()

    async def on_unmount(self) -> None:
        await self.host.close()

    def deal(self, choices: Choices) -> None:
        self.call_next(self._deal, choices)

    async def _deal(self, choices: Choices) -> None:
        await self.host.leave()
        while len(self.screen_stack) > 1:
            self.pop_screen()
        await self._sit(self.host.deal(choices))

    async def _sit(self, sitting: Sitting) -> None:
        page = TablePage(self.host, self.deal)
        await page.sit(sitting)
        self.push_screen(page)
        self.action_tell_notes()

    def action_tell_notes(self) -> None:
        """Short notes pass by in the top line. None ever covers a card while the game runs."""
        saves, words, page = self.host.saves, self.host.words, self.screen
        notes = list(dict.fromkeys(saves.notes))
        saves.notes.clear()
        to_read: list[str] = []
        for note in notes:
            if note.key in _PASSING and isinstance(page, Page):
                page.mention(note)
            elif note not in self.lasting:
                self.lasting.append(note)
                if note.key != "saves.put_aside":
                    to_read += ["", note]
        if to_read:
            self.push_screen(ReadingPage(words, "", to_read[1:]))
