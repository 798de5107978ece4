"""The table from the player's seat, drawn from their screen: only what is face up now."""

from rich.cells import cell_len
from textual.geometry import Region

from trio_game.terminal.canvas import CREAM, CURSOR, EDGE, GOLD, SOFT, Canvas, cut, face_style
from trio_game.terminal.coaching import marks
from trio_game.terminal.scene import Scene, needs

SEAT_KEYS = "yabcde"
SLOT_KEYS = "1234567890"

# Two rows of boxes above the player's own, clockwise from their left. None is the table.
_ROWS: dict[tuple[int, bool], tuple[tuple[int | None, ...], ...]] = {
    (2, False): ((1,), (None,)),
    (3, False): ((1, 2), (None,)),
    (4, False): ((1, 2, 3), (None,)),
    (4, True): ((2,), (1, 3)),
    (5, False): ((2, 3), (1, None, 4)),
    (6, False): ((2, 3, 4), (1, None, 5)),
    (6, True): ((2, 3, 4), (1, 5)),
}


class Drawing:
    """`cursor` names one of the canvas's targets."""

    def __init__(self, canvas: Canvas, scene: Scene, cursor: str | None) -> None:
        self.canvas, self.scene, self.cursor = canvas, scene, cursor
        self.game, self.rules, self.words = scene.game, scene.rules, scene.words
        self.lifted = {(card["seat"], card["index"]) for card in self.game["face_up"]}
        self.legal = scene.own["legal"]
        self.large = canvas.width >= 120 and canvas.height >= 32
        self.card_width, self.card_height = (6, 5) if self.large else (4, 3)

    def draw(self) -> int:
        """Draw every box, and return the first of the three lines left for the caption."""
        rules, canvas = self.rules, self.canvas
        height, whole = self.card_height + 3, min(canvas.width, 132 if self.large else 96)
        top = 1 + (canvas.height - 6 - 3 * height) // 2
        rows = _ROWS[rules.players, rules.teams]
        across = max(map(len, rows))
        for row, y in zip((*rows, (0,)), (top, top + height, top + 2 * height + 3), strict=True):
            cards = rules.table_size if row == (None,) else rules.hand_size
            width = max(whole // max(2, across), cards * self.card_width + 4)
            width = min(width, whole // len(row))
            gap = whole - 2 * width if row == (1, 5) else 0
            x = (canvas.width - width * len(row) - gap) // 2
            # A house deck can leave more cards between two seats than a third of the row holds.
            lack = max(0, 3 * rules.table_size + self.card_width - 1 - width) * (None in row)
            give = (lack + 1) // 2
            for seat in row:
                box = Region(x, y, width + (2 * give if seat is None else -give), height)
                if seat is not None:
                    self._seat(box, seat)
                elif rules.table_size:
                    self._table(box)
                x += box.width + gap
        return top + 2 * height

    def _places(self, box: Region, count: int) -> list[Region]:
        """Cards side by side, overlapping like a fan where the box is narrow."""
        width = self.card_width
        pitch = min(width, (box.width - 2 - width) // max(1, count - 1))
        left = box.x + (box.width - pitch * (count - 1) - width) // 2
        return [
            Region(left + at * pitch, box.y + 1, width, self.card_height) for at in range(count)
        ]

    def _cards(self, seat: int | None, places: list[Region], cards: list[int | None]) -> None:
        lifted = [(seat, at) in self.lifted for at in range(len(cards))]
        for at in sorted(range(len(cards)), key=lambda at: (lifted[at], cards[at] is not None)):
            if (number := cards[at]) != 0:
                self.canvas.card(places[at], number, lifted[at])
                if number and self.large and self.rules.mode != "simple":
                    self.canvas.links(places[at], number)
        for mark in marks(self.scene):
            if mark["seat"] == seat:
                self.canvas.mark(places[mark["index"]], mark["value"])

    def _button(self, x: int, y: int, key: str, label: str, target: str, legal: bool) -> None:
        chosen = legal and target == self.cursor
        x = self.canvas.put(
            x, y, f" {key} ", CURSOR if chosen else f"bold {GOLD}" if legal else SOFT
        )
        if label:
            self.canvas.put(x, y, f"{label} ", CURSOR if chosen else CREAM if legal else SOFT)

    def _table(self, box: Region) -> None:
        canvas, cards = self.canvas, list(self.game["table"])
        canvas.frame(box, EDGE, "┌┄┐┆└┄┘┆")
        canvas.put(box.x + 2, box.y, f" {self.words('table.cards')} ", SOFT)
        places = self._places(box, len(cards))
        self._cards(None, places, cards)
        for slot, place in enumerate(places):
            if cards[slot] != 0:
                move = f"table {slot}"
                x = place.x + place.width // 2 - 1
                self._button(x, place.bottom, SLOT_KEYS[slot], "", move, move in self.legal)
                canvas.targets[move] = place.grow((0, 0, 1, 0))

    def _seat(self, box: Region, seat: int) -> None:
        cards = list(self.game["hands"][seat] if seat else self.scene.own["hand"])
        places = self._places(box, len(cards))
        self._edges(box, seat)
        self._cards(seat, places, cards)
        if not cards:
            empty = self.words("hand.empty")
            x = box.x + (box.width - len(empty)) // 2
            self.canvas.put(x, box.y + box.height // 2 - 1, empty, SOFT)
        elif seat == 0 and "keep 0" in self.legal:
            self._offers(box, places)
        elif self.game["phase"] != "over":
            key, y = SEAT_KEYS[seat], box.bottom - 2
            low, high = f"low {seat}", f"high {seat}"
            lowest, highest = self.words("end.low"), self.words("end.high")
            self._button(box.x + 1, y, key, lowest, low, low in self.legal)
            right = box.right - len(highest) - 5
            self._button(right, y, key.upper(), highest, high, high in self.legal)
            self.canvas.targets[low], self.canvas.targets[high] = box.split_vertical(box.width // 2)

    def _offers(self, box: Region, places: list[Region]) -> None:
        for at, place in enumerate(places):
            target = f"card {at}"
            self.canvas.targets[target] = place.grow((0, 0, 1, 0))
            if target == self.cursor:
                self.canvas.put(place.x + place.width // 2 - 1, place.bottom, "▲▲", f"bold {GOLD}")
        label = self.words("swap.keep")
        keep = Region(box.right + 1, box.y + box.height // 2 - 1, len(label) + 4, 1)
        self._button(keep.x, keep.y, "k", label, "keep 0", True)
        self.canvas.targets["keep 0"] = keep.grow((1, 0, 1, 0))

    def _edges(self, box: Region, seat: int) -> None:
        """The frame, with the name and trios along its top and what would win along its foot."""
        canvas, game, words = self.canvas, self.game, self.words
        over = game["result"]
        swapping = game["phase"] == "swap" or (game["show"] and game["show"]["kind"] == "swap")
        lit = seat in over["winners"] if over else seat == game["turn"] and not swapping
        canvas.frame(box, *((GOLD, "┏━┓┃┗━┛┃") if lit else (EDGE,)))
        chips = [(f"[{number}]", face_style(number)) for number in game["trios"][seat]]
        x = box.right - 2 - sum(len(chip) for chip, _ in chips)
        title = self._title(seat, x - box.x - 3)
        canvas.put(box.x + 1, box.y, f" {title} ", f"bold {GOLD if lit else CREAM}")
        for chip, style in chips:
            x = canvas.put(x, box.y, chip, style if canvas.colour else "bold")
        room = box.width - 4
        foot = words("screen.winner") * lit if over else needs(words, room, **game["needs"][seat])
        if foot:
            text = f" {cut(foot, room)} "
            canvas.put(box.x + 1, box.bottom - 1, text, f"bold {GOLD}" if over else SOFT)

    def _title(self, seat: int, room: int) -> str:
        """The name and, as far as they fit, its team and its level where the bots differ."""
        name, words, notes = self.scene.names[seat], self.words, []
        levels = [each["level"] for each in self.scene.screen["table"]["seats"]]
        if self.rules.teams and seat:
            team = self.rules.team_of(seat)
            notes.append(words("seat.team", team=team + 1) if team else words("seat.partner"))
        if (level := levels[seat]) and len(set(levels[1:])) > 1:
            notes.append(words.level(level))
        for count in range(len(notes), 0, -1):
            if cell_len(longer := f"{name} ({', '.join(notes[:count])})") <= room:
                return longer
        return cut(name, room)
