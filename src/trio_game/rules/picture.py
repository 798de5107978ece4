"""A scene as SVG, with the browser client's cards. `scripts/card_art.py` writes `faces.json`."""

import json
from base64 import b64encode
from collections.abc import Iterator
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Any

from trio_game.rules.scene import Card, Row, Scene
from trio_game.rules.setups import LINKS

_HERE = Path(__file__).parent
_WEB = _HERE.parent / "web"
_FELT, _CREAM, _GOLD = "#0f6460", "#fff8e7", "#ffc933"
_OUTLINE = 'width="100" height="140" rx="11"'

# In the units of that outline.
_MARGIN, _HEAD, _LABEL, _ACROSS, _DOWN = 32, 140, 140, 112, 164
_TRIO_ACROSS = 84
_HEADING_SIZE = 30
_PIXELS = 0.46


@cache
def _faces() -> dict[str, Any]:
    faces: dict[str, Any] = json.loads((_HERE / "faces.json").read_bytes())
    return faces


@cache
def _back() -> str:
    whole = (_WEB / "cards" / "back.svg").read_text("utf-8")
    inside = whole[whole.index(">") + 1 : whole.rindex("<")]
    # `draw` puts the picture's own prefix for each @.
    return inside.replace('id="', 'id="@').replace("url(#", "url(#@")


@cache
def _font() -> str:
    """Embedded, since a picture can load nothing. It is the only style, as styles are page-wide."""
    data = b64encode((_WEB / "fonts" / "fredoka.woff2").read_bytes()).decode()
    return (
        "<style>@font-face{font-family:TrioFredoka;font-weight:300 700;"
        f"src:url(data:font/woff2;base64,{data})}}</style>"
    )


def draw(scene: Scene) -> str:
    rules = scene.rules
    trios_at = _MARGIN + _LABEL + _ACROSS * max(rules.hand_size, rules.table_size) + 16
    most_trios = max(3, *(len(row.trios) for row in scene.rows))
    # No letter is measured here, and half its size is a little over the average width.
    heading = max(len(str(rules)), len(scene.status)) * _HEADING_SIZE // 2
    width = max(trios_at + _TRIO_ACROSS * most_trios, _MARGIN + heading) + _MARGIN
    height = _HEAD + _DOWN * len(scene.rows) + 8
    parts = [
        f'<defs><g id="@back">{_back()}</g></defs>',
        f'<rect width="{width}" height="{height}" rx="24" fill="{_FELT}"/>',
        _text(_MARGIN, 56, str(rules), _CREAM),
        _text(_MARGIN, 100, scene.status, _GOLD),
    ]
    for at, row in enumerate(scene.rows):
        parts.append(_at(0, _HEAD + _DOWN * at, "".join(_row(row, trios_at, rules.highest))))
    body = "".join(parts)
    # Ids are page-wide too, so each picture has its own.
    body = body.replace("@", f"trio-{blake2b(body.encode(), digest_size=5).hexdigest()}-")
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" role="img" '
        f'width="{width * _PIXELS:.0f}" height="{height * _PIXELS:.0f}" text-anchor="middle" '
        'font-family="TrioFredoka, sans-serif" font-weight="600">'
        f"<desc>{scene}</desc>{_font()}{body}</svg>"
    )


def _row(row: Row, trios_at: int, highest: int) -> Iterator[str]:
    yield _text(_MARGIN, 80, row.label, _GOLD if row.active else _CREAM)
    for at, card in enumerate(row.cards):
        lift = -12 if card and card.face_up else 0
        yield _at(_MARGIN + _LABEL + _ACROSS * at, lift, _card(card, highest))
    edge = f'<rect {_OUTLINE} fill="{_CREAM}" stroke="{_FELT}" stroke-width="3"/>'
    for at, value in enumerate(row.trios):
        pile = _at(16, 16, edge) + _at(8, 8, edge) + _face(value, highest)
        yield _at(trios_at + _TRIO_ACROSS * at, 22, f'<g transform="scale(.62)">{pile}</g>')


def _card(card: Card | None, highest: int) -> str:
    if card is None:
        return f'<rect {_OUTLINE} fill-opacity=".18"/>'
    back = '<use href="#@back"/>'
    if card.value is None:
        return back
    if card.remembered:
        return back + _tile(card.value)
    ring = f'<rect x="-6" y="-6" width="112" height="152" rx="16" fill="{_GOLD}"/>'
    return ring * card.face_up + _face(card.value, highest)


def _face(value: int, highest: int) -> str:
    art = _faces()[str(value)]
    face: str = art["body"] + art["corners"][sum(link <= highest for link in LINKS[value])]
    # The client's stylesheet does this, and its class names mean nothing on another page.
    return face.replace('class="numeral wide"', 'letter-spacing="-2"')


def _tile(value: int) -> str:
    """A number in its card's colours, as the client notes it on a card's back."""
    art = _faces()[str(value)]
    underline = ' text-decoration="underline"' * (value in (6, 9))
    return (
        f'<rect x="17" y="31" width="66" height="78" rx="12" fill="{art["paper"]}" '
        f'stroke="{_CREAM}" stroke-width="3"/>'
        f'<text x="50" y="87" font-size="50" fill="{art["ink"]}"{underline}>{value}</text>'
    )


def _text(x: int, y: int, words: str, colour: str) -> str:
    return (
        f'<text x="{x}" y="{y}" font-size="{_HEADING_SIZE}" font-weight="500" '
        f'text-anchor="start" fill="{colour}">{words}</text>'
    )


def _at(x: int, y: int, markup: str) -> str:
    return f'<g transform="translate({x} {y})">{markup}</g>'
