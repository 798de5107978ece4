"""A grid of cells to draw on. Text goes in as text, so no name is ever read as markup."""

from itertools import groupby

from rich.cells import cell_len, set_cell_size
from rich.text import Text
from textual.geometry import Region

from trio_game.rules import LINKS

FELT, CREAM, INK, GOLD = "#0e3b33", "#fff6e3", "#1d1b2e", "#ffcc33"
EDGE, SOFT = "#3f8071", "#a9cfc3"
TITLE = "T R I O"
CURSOR = f"bold reverse {GOLD}"
_BACK, _PATTERN = "#33407f", "#7f8fdb"
_PAPERS = (
    *("#d62839", "#ff9430", "#b5dc4a", "#18875a", "#66d4f5", "#2f62ea"),
    *(GOLD, "#7436d9", "#ffa3c6", "#96552d", "#5d6d8f", "#e6f2ec"),
)
_LIGHT = (2, 3, 5, 7, 9, 12)


def face_style(number: int) -> str:
    return f"bold {INK if number in _LIGHT else CREAM} on {_PAPERS[number - 1]}"


def cut(text: str, width: int) -> str:
    return text if cell_len(text) <= width else set_cell_size(text, max(0, width - 1)) + "…"


class Canvas:
    def __init__(self, width: int, height: int, colour: bool = True) -> None:
        self.width, self.height, self.colour = width, height, colour
        self._rows = [[(" ", "")] * width for _ in range(height)]
        self.targets: dict[str, Region] = {}
        """What a click can hit, by the action that it stands for."""

    def put(self, x: int, y: int, text: str, style: str = "") -> int:
        """Write from a cell on, and return the next free column."""
        if not 0 <= y < self.height:
            return x
        row = self._rows[y]
        for char in text:
            width = cell_len(char)
            if width and 0 <= x <= self.width - width:
                row[x : x + width] = [(char, style), ("", style)][:width]
            elif not width and 0 < x <= self.width and char not in "\u200d\ufe0f":
                # Terminals disagree on how wide those two make an emoji; accents are safe.
                row[x - 1] = (row[x - 1][0] + char, style)
            x += width
        return x

    def centre(self, y: int, text: str, style: str = "") -> None:
        text = cut(text, self.width)
        self.put((self.width - cell_len(text)) // 2, y, text, style)

    def frame(self, area: Region, style: str, edges: str = "╭─╮│╰─╯│") -> None:
        x, y, width, height = area
        self.put(x, y, edges[0] + edges[1] * (width - 2) + edges[2], style)
        for row in range(y + 1, y + height - 1):
            self.put(x, row, edges[3], style)
            self.put(x + width - 1, row, edges[7], style)
        self.put(x, y + height - 1, edges[4] + edges[5] * (width - 2) + edges[6], style)

    def card(self, area: Region, number: int | None, lifted: bool = False) -> None:
        """A face, or for `None` a back. A lifted card has a frame that needs no colour."""
        x, y, width, height = area
        paper = _PAPERS[number - 1] if number else _BACK
        style = face_style(number) if number else f"{_PATTERN} on {_BACK}"
        if lifted:
            self.frame(area, f"bold {CREAM}", "╔═╗║╚═╝║")
        elif self.colour:
            self.frame(area, paper, "▗▄▖▐▝▀▘▌")
        else:
            self.frame(area, "")
        if not self.colour:
            style = "bold" if number else ""
        for row in range(y + 1, y + height - 1):
            self.put(x + 1, row, (" " if number else "░") * (width - 2), style)
        if number:
            self.put(x + width // 2 - 1, y + height // 2, f"{number:>2}", style)

    def mark(self, area: Region, number: int) -> None:
        """A memory aid's note. It goes on the edge, so that the card still shows its back."""
        text, style = str(number), f"bold {CREAM} on {_BACK}" if self.colour else "bold"
        self.put(area.x + area.width // 2 + 1 - len(text), area.y, text, style)

    def links(self, area: Region, number: int) -> None:
        """The numbers linked with a large card, along its foot."""
        text = " ".join(map(str, LINKS[number])).center(area.width - 2)
        style = face_style(number).removeprefix("bold ") if self.colour else ""
        self.put(area.x + 1, area.bottom - 2, text, style)

    def keys(self, y: int, keys: list[tuple[str, str, str]]) -> None:
        """A centred line of keys, each with its label and what it does. A click presses one."""
        x = (self.width - sum(len(label) + len(what) + 4 for _, label, what in keys) + 3) // 2
        for key, label, what in keys:
            end = self.put(self.put(x, y, label, f"bold {GOLD}") + bool(label), y, what, SOFT)
            self.targets[f"key {key}"] = Region(x, y, end - x, 1)
            x = end + 3

    def target_at(self, x: int, y: int) -> str | None:
        return next((name for name, area in self.targets.items() if area.contains(x, y)), None)

    def text(self) -> Text:
        text = Text(no_wrap=True, overflow="crop", end="")
        for y, row in enumerate(self._rows):
            text.append("\n" if y else "")
            for style, cells in groupby(row, key=lambda cell: cell[1]):
                text.append("".join(char for char, _ in cells), style or None)
        return text
