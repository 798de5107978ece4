"""Reading and writing whole lines, and taking them off a terminal again."""

import io
import os
import shutil
import sys
import time

from rich.cells import cell_len

MAX_LINE = 1000
# A screen reader speaks what changed, so it must see the gap before a like line fills it.
_SETTLE = 0.25


class Lines:
    def __init__(self, wipe: bool | None) -> None:
        self._typing = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
        if wipe is None:
            wipe = os.environ.get("TERM", "dumb") != "dumb" and not os.environ.get("NO_COLOR")
        self._wiping = wipe and self._typing
        self._widths: list[int] = []
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")

    def say(self, *lines: str) -> None:
        for line in lines:
            print(line, flush=True)
            self._widths.append(cell_len(line))

    def ask(self, question: str) -> str:
        """The next line, cut off just past `MAX_LINE`. Raises `EOFError` at the end of input."""
        print(question, end=" " if self._typing else "\n", flush=True)
        line = rest = sys.stdin.readline(MAX_LINE + 1) if sys.stdin else ""
        while len(rest) > MAX_LINE and not rest.endswith("\n"):
            rest = sys.stdin.readline(MAX_LINE + 1)
        if not line:
            self.break_off()
            raise EOFError
        self._widths.append(cell_len(f"{question} {line.rstrip()}"))
        return line if len(line) > MAX_LINE else line.strip()

    def break_off(self) -> None:
        """End the line that Ctrl-C or Ctrl-D left open."""
        if self._typing:
            print()

    def keep(self) -> None:
        """What has been said so far is never wiped."""
        self._widths.clear()

    def wipe(self) -> None:
        """Erase our own lines since the last `keep`, and leave the terminal's history alone."""
        if self._wiping and self._widths:
            columns = shutil.get_terminal_size().columns
            rows = sum(max(1, -(-width // columns)) for width in self._widths)
            # Row by row: some terminals copy a screen that is cleared at once into their history.
            print("\x1b[A\x1b[2K" * rows, end="\r", flush=True)
            time.sleep(_SETTLE)
        self.keep()
