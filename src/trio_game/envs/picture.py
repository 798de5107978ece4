"""A view as pixels, for videos of a learner's games. It needs no font or drawing library."""

import json
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np

from trio_game.kernel import Array
from trio_game.rules import Place, View

_FELT, _EDGE, _CREAM, _GOLD = "#0e3b33", "#1d1b2e", "#fff8e7", "#ffc933"
_BACK = {"paper": "#33407f", "ink": _CREAM}

# Five rows of three dots, a row to an octal digit.
_DOTS = """
    75557 26227 71747 71717 55711 74717 74757 71122 75757 75717 25755 65656
    74647 72227 44447 75555 65644 65655 34216 72222 55557 55775 00000
"""
_GLYPHS = dict(zip("0123456789ABEILNPRSTUW ", _DOTS.split(), strict=True))

# Video encoders want both sides to be multiples of 16.
_WIDTH, _ROW = 704, 64
_CARD, _TRIO = (34, 46), (26, 36)
_CARDS_AT, _STEP, _TRIOS_AT, _TRIO_STEP = 72, 40, 484, 30


def draw(view: View) -> Array:
    """A row for each hand with its trios, one for the table, and one for the last turn.

    A card that is face up is raised. One that was seen earlier has its number on its back.
    """
    players = view.rules.players
    picture = np.full(((players + 2) * _ROW, _WIDTH, 3), _rgb(_FELT))
    *hands, table, last = np.split(picture, players + 2)
    for seat, band in enumerate(hands):
        _seat(band, view, seat)
    _write(table, 12, 22, "TABLE", _CREAM, 2)
    for slot in np.flatnonzero(view.slots).tolist():
        _lay(table, view, Place(None, slot))
    _write(last, 12, 22, "LAST", _CREAM, 2)
    for at, shown in enumerate(view.last_turn):
        _card(last, _CARDS_AT + _STEP * at, 12, shown.value)
    return picture


def _seat(band: Array, view: View, seat: int) -> None:
    _write(band, 12, 22, f"SEAT {seat}", _CREAM, 2)
    if seat == view.turn or seat in view.winners:
        status = "WINS" if view.winners else "SWAPS" if view.in_swap_round else "TURN"
        _write(band, 12, 38, status, _GOLD, 2)
    for at in range(view.hand_sizes[seat]):
        _lay(band, view, Place(seat, at))
    for at, number in enumerate(view.trios[seat]):
        for top in (12, 17, 22):
            _card(band, _TRIOS_AT + _TRIO_STEP * at, top, number, _TRIO)


def _lay(band: Array, view: View, place: Place) -> None:
    left, number = _CARDS_AT + _STEP * place.position, view.known.get(place)
    if any(shown.place == place for shown in view.face_up):
        width, height = _CARD
        band[1 : height + 7, left - 3 : left + width + 3] = _rgb(_CREAM)
        _card(band, left, 4, number)
    else:
        _card(band, left, 12, number, back=place.seat is None or place.seat != view.seat)


def _card(
    band: Array,
    left: int,
    top: int,
    number: int | None,
    size: tuple[int, int] = _CARD,
    back: bool = False,
) -> None:
    (width, height), colours = size, _BACK if back or not number else _faces()[str(number)]
    card = band[top : top + height, left : left + width]
    card[:] = _rgb(_EDGE)
    card[1:-1, 1:-1] = _rgb(colours["paper"])
    if number:
        text, scale = str(number), 2 if back else width // 8
        across, down = (4 * len(text) - 1) * scale, 5 * scale
        _write(card, (width - across) // 2, (height - down) // 2, text, colours["ink"], scale)


def _write(area: Array, left: int, top: int, text: str, colour: str, scale: int) -> None:
    for at, letter in enumerate(text):
        dots = np.array([[int(line) & dot for dot in (4, 2, 1)] for line in _GLYPHS[letter]], bool)
        x = left + 4 * scale * at
        box = area[top : top + 5 * scale, x : x + 3 * scale]
        box[dots.repeat(scale, 0).repeat(scale, 1)] = _rgb(colour)


@cache
def _faces() -> Any:
    return json.loads((files("trio_game.rules") / "faces.json").read_bytes())


def _rgb(colour: str) -> Array:
    return np.frombuffer(bytes.fromhex(colour[1:]), np.uint8)
