"""Odds as a table of percentages: text for `print`, and HTML for a notebook."""

from collections.abc import Iterator
from html import escape
from typing import Protocol

from trio_game.rules import Move
from trio_game.words.catalogue import per_cent

_MOVES_LISTED = 3
_Chances = tuple[float, ...]


class _Odds(Protocol):
    @property
    def hands(self) -> tuple[tuple[_Chances, ...], ...]: ...
    @property
    def table(self) -> tuple[_Chances | None, ...]: ...
    @property
    def exact(self) -> bool: ...
    @property
    def finish(self) -> dict[Move, float]: ...


def summary(odds: _Odds) -> str:
    cards = [*sum(odds.hands, ()), *filter(None, odds.table)]
    doubtful = sum(1 not in card for card in cards)
    return f"{'exact' if odds.exact else 'estimated'}, {doubtful} of {len(cards)} cards in doubt"


def as_text(odds: _Odds) -> str:
    numbers, rows = _table(odds)
    width = max((len(label) for label, _ in rows), default=0)
    lines = [f"Odds in percent: {summary(odds)}"]
    if rows:
        lines.append(" " * width + "".join(f"{number:>4}" for number in numbers))
    for label, chances in rows:
        lines.append(label.ljust(width) + "".join(f"{_cell(chance):>4}" for chance in chances))
    return "\n".join([*lines, *_notes(odds)])


def as_html(odds: _Odds) -> str:
    numbers, rows = _table(odds)
    # Styles are inline, since a style sheet would reach the whole page.
    cell = "padding:1px 6px;min-width:1.8em;text-align:right"
    head = "".join(f'<th style="{cell}">{number}</th>' for number in numbers)
    lines = [f"<tr><td></td>{head}</tr>"]
    for label, chances in rows:
        cells = "".join(
            f'<td style="{cell};{_heat(chance)}">{escape(_cell(chance))}</td>' for chance in chances
        )
        lines.append(f'<tr><th style="{cell};text-align:left">{label}</th>{cells}</tr>')
    table = f'<table style="border-collapse:collapse">{"".join(lines)}</table>' if rows else ""
    notes = "<br>".join(map(escape, _notes(odds)))
    return f"<div><p>Odds in percent: {summary(odds)}</p>{table}<p>{notes}</p></div>"


def _cell(chance: float) -> str:
    return per_cent(chance) if chance else "."


def _heat(chance: float) -> str:
    """Dark on light at every step, so that the notebook's theme does not matter."""
    colour = "#b5dc4a" if chance == 1 else f"hsl(32,100%,{100 - 45 * chance**0.7:.0f}%)"
    return f"color:#2a1a3e;background:{colour}"


def _table(odds: _Odds) -> tuple[list[int], list[tuple[str, list[float]]]]:
    """The numbers that have a column, and a row for each card of the hands and table in doubt."""
    rows = list(_rows(odds))
    numbers = [n for n in range(1, 13) if any(chances[n - 1] for _, chances in rows)]
    return numbers, [(label, [chances[n - 1] for n in numbers]) for label, chances in rows]


def _rows(odds: _Odds) -> Iterator[tuple[str, _Chances]]:
    for seat, hand in enumerate(odds.hands):
        if not all(1 in card for card in hand):
            for at, card in enumerate(hand):
                yield f"seat {seat}, card {at}", card
    # Slots that nobody has seen are alike.
    unseen = [card for card in odds.table if card and 1 not in card]
    if unseen:
        yield "table, any ?", unseen[0]


def _notes(odds: _Odds) -> Iterator[str]:
    """What is certain, and the best reveals."""
    for seat, hand in enumerate(odds.hands):
        if hand and all(1 in card for card in hand):
            yield f"seat {seat}: {' '.join(map(_number, hand))}"
    if any(odds.table):
        yield f"table: {' '.join(map(_number, odds.table))}"
    best = sorted(odds.finish.items(), key=lambda item: -round(item[1], 12))[:_MOVES_LISTED]
    if moves := [f"{move} ({per_cent(chance)}%)" for move, chance in best if chance]:
        yield f"best for a trio this turn: {', '.join(moves)}"


def _number(card: _Chances | None) -> str:
    return "-" if card is None else str(card.index(1) + 1) if 1 in card else "?"
