"""The bots' moves. Compiled bots think in another process, so keys and Ctrl-C never wait."""

import os
import sys
from contextlib import redirect_stderr
from multiprocessing import resource_tracker

from trio_game.bots import COMPILED, make_bot
from trio_game.rules import Move, View
from trio_game.tables.seating import STAND_IN
from trio_game.terminal import words
from trio_game.terminal.sitting import Sitting
from trio_game.thinking.worker import Worker


def _choose(level: str, seed: int, view: View) -> Move:
    return make_bot(level, seed).choose(view)


class Thinker:
    def __init__(self, notes: list[str]) -> None:
        self._notes = notes
        self._worker = Worker(backlog=100)
        self._ready: set[str] = set()

    def cold(self, level: str) -> bool:
        """Whether that bot's next move may be many seconds away."""
        return level in COMPILED and level not in self._ready

    async def choose(self, sitting: Sitting, view: View) -> Move:
        level = sitting.choices.level
        if level not in COMPILED:
            return _choose(level, sitting.seed, view)
        if os.name == "posix":
            # This hands on standard error's descriptor, and Textual's stand-in for it has none.
            with redirect_stderr(sys.__stderr__):
                resource_tracker.ensure_running()
        try:
            move = await self._worker.run(_choose, level, sitting.seed, view)
        except Exception:
            self._notes.append(words.STAND_IN.format(level=level, other=STAND_IN))
            return _choose(STAND_IN, sitting.seed, view)
        self._ready.add(level)
        return move

    def close(self) -> None:
        self._worker.close()
