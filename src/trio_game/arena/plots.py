"""Four kinds of chart, as inline SVG that the report's style sheet colours."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from html import escape

from trio_game.arena.statistics import Share, quantile
from trio_game.arena.summary import label

_WIDTH = 440


def bars(title: str, rows: Sequence[tuple[str, Share]], fair: float | None = None) -> str:
    """Shares of all games, each with its interval, and a line at the fair share."""
    ticks = _ticks(min(100, 100 * max(fair or 0, 0.05, *(share.high for _, share in rows))))
    left, bottom = 14, 46 * len(rows) + 4
    scale = (_WIDTH - left - 20) * 100 / ticks[-1]
    parts = []
    for tick in ticks:
        x = left + scale * tick / 100
        parts += [_line(x, bottom - 4, x, bottom, "axis"), _text(x, bottom + 15, f"{tick}%")]
    parts.append(_line(left, bottom, _WIDTH - 20, bottom, "axis"))
    for row, (name, (rate, low, high)) in enumerate(rows):
        y, start, end = 46 * row + 20, left + scale * low, left + scale * high
        parts += [
            _text(left, y - 6, label(name, 36), "label start"),
            _text(_WIDTH - 20, y - 6, f"{rate:.1%}", "label end"),
            _box(left, y, scale * rate, 18, f"{name}: {rate:.1%} ({low:.1%} to {high:.1%})"),
            _whisker(start, end, y + 9),
        ]
        if fair:
            parts.append(_line(left + scale * fair, y - 3, left + scale * fair, y + 21, "fair"))
    return _svg(title, bottom + 22, parts)


def ratings(
    title: str, rows: Sequence[tuple[str, float, float, float]], levels: Iterable[float]
) -> str:
    """Each rating with its interval, over a tick for each of the levels in that range."""
    least, most = min(row[2] for row in rows) - 10, max(row[3] for row in rows) + 10
    step = _ticks(most - least).step
    ticks = range(math.floor(least / step) * step, math.ceil(most / step) * step + 1, step)
    left, bottom = 20, 38 * len(rows) + 4
    shown = [level for level in levels if ticks[0] <= level <= ticks[-1]]

    def at(rating: float) -> float:
        return left + (_WIDTH - 2 * left) * (rating - ticks[0]) / (ticks[-1] - ticks[0])

    parts = [_line(left, bottom, _WIDTH - left, bottom, "axis")]
    for tick in ticks:
        parts.append(_line(at(tick), bottom - 4, at(tick), bottom, "axis"))
        parts.append(_text(at(tick), bottom + 15, str(tick)))
    for row, (name, rating, low, high) in enumerate(rows):
        y, tip = 38 * row + 27, f"{name}: {rating:.0f} ({low:.0f} to {high:.0f})"
        parts += [
            _text(left, y - 13, label(name, 44), "label start"),
            _text(_WIDTH - left, y - 13, f"{rating:.0f}", "label end"),
            _line(left, y, _WIDTH - left, y, "grid"),
            *(_line(at(level), y - 3, at(level), y + 3, "axis") for level in shown),
            _whisker(at(low), at(high), y),
            _box(at(rating) - 4, y - 6, 8, 12, tip),
        ]
    return _svg(title, bottom + 22, parts)


def histogram(title: str, counts: Mapping[int, int]) -> str:
    """Games by their number of turns. The longest hundredth are gathered in the last bar."""
    turns = _ticks(quantile(counts, 0.99) or 1)
    step = math.ceil(turns[-1] / 40)
    last = turns[-1] // step
    bins: Counter[int] = Counter()
    for length, games in counts.items():
        bins[min(length // step, last)] += games
    heights = _ticks(max(bins.values()))
    left, bottom = 48, 220
    across, up = (_WIDTH - left - 14) / ((last + 1) * step), (bottom - 10) / heights[-1]
    parts = []
    for tick in heights:
        y = bottom - up * tick
        parts += [
            _line(left, y, _WIDTH - 14, y, "grid"),
            _text(left - 6, y + 4, f"{tick:,}", "end"),
        ]
    for index, games in sorted(bins.items()):
        first = index * step
        span = " or more" if index == last else f" to {first + step - 1}" if step > 1 else ""
        x, tip = left + across * first, f"{first}{span} turns: {games:,} games"
        parts.append(_box(x, bottom - up * games, across * step - 1, up * games, tip))
    for tick in turns:
        more = "+" if tick == turns[-1] < max(counts) else ""
        parts.append(_text(left + across * (tick + 0.5), bottom + 15, f"{tick:,}{more}"))
    return _svg(title, bottom + 36, [*parts, _text(_WIDTH / 2, bottom + 32, "turns")])


def spans(title: str, rows: Mapping[int, Mapping[int, int]], games: int) -> str:
    """For each number, the turns on which it was taken, and in how many of the games."""
    ticks = _ticks(max(quantile(turns, 0.9) or 1 for turns in rows.values()))
    left, bottom = 30, 17 * len(rows) + 18
    scale = (_WIDTH - left - 62) / ticks[-1]
    parts = [_text(_WIDTH - 4, 11, "taken in", "end")]
    for tick in ticks:
        x = left + scale * tick
        parts += [_line(x, 14, x, bottom, "grid"), _text(x, bottom + 15, f"{tick:,}")]
    for row, (number, turns) in enumerate(rows.items()):
        y = 17 * row + 24
        parts.append(_text(left - 8, y + 4, str(number), "label end"))
        parts.append(_text(_WIDTH - 4, y + 4, f"{sum(turns.values()) / games:.0%}", "end"))
        if turns:
            marks = [quantile(turns, part) or 0 for part in (0.1, 0.25, 0.5, 0.75, 0.9)]
            a, b, c, d, e = (left + scale * mark for mark in marks)
            tip, style = f"{number}s: median turn {marks[2]}", "gold" if number == 7 else "bar"
            parts += [_line(a, y, e, y, "axis"), _box(b, y - 5, d - b, 10, tip, style)]
            parts.append(_line(c, y - 6, c, y + 6, "whisker"))
    return _svg(title, bottom + 36, [*parts, _text(_WIDTH / 2, bottom + 32, "turn")])


def _ticks(top: float) -> range:
    """Round whole numbers from 0 to at least `top`, in five steps or fewer."""
    unit = 10 ** max(0, math.floor(math.log10(top / 5)))
    step = next(unit * size for size in (1, 2, 5, 10) if unit * size * 5 >= top)
    return range(0, math.ceil(top / step) * step + 1, step)


def _svg(title: str, height: float, parts: Sequence[str]) -> str:
    head = f'<svg viewBox="0 0 {_WIDTH} {height}" role="img" aria-label="{escape(title)}">'
    return "\n".join([head, *parts, "</svg>"])


def _text(x: float, y: float, text: str, style: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" class="{style}">{escape(text)}</text>'


def _line(x1: float, y1: float, x2: float, y2: float, style: str) -> str:
    return f'<path class="{style}" d="M{x1:.1f} {y1:.1f}L{x2:.1f} {y2:.1f}"/>'


def _whisker(start: float, end: float, y: float) -> str:
    return f'<path class="whisker" d="M{start:.1f} {y - 5}v10m0-5H{end:.1f}m0-5v10"/>'


def _box(x: float, y: float, width: float, height: float, tip: str, style: str = "bar") -> str:
    size = f'x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}"'
    return f'<rect class="{style}" {size} rx="2"><title>{escape(tip)}</title></rect>'
