"""A position laid out for a person, and as text. `picture.py` draws the same scene."""

from collections.abc import Mapping
from typing import NamedTuple

from trio_game.rules.board import Board
from trio_game.rules.moves import Place
from trio_game.rules.setups import Rules


class Card(NamedTuple):
    value: int | None
    """`None` if it is not known."""
    face_up: bool
    remembered: bool
    """Face down for the one who looks, who knows it from an earlier reveal."""


class Row(NamedTuple):
    seat: int | None
    """`None` for the table."""
    cards: tuple[Card | None, ...]
    """`None` in a claimed slot."""
    trios: tuple[int, ...]
    active: bool
    """It is this seat's turn, or it has won."""

    @property
    def label(self) -> str:
        return "table" if self.seat is None else f"seat {self.seat}"


class Scene(NamedTuple):
    rules: Rules
    status: str
    rows: tuple[Row, ...]

    def __str__(self) -> str:
        lines = [str(self.rules), self.status]
        width = 4 * max(len(row.cards) for row in self.rows)
        for row in self.rows:
            cards = "".join(map(_cell, row.cards)).ljust(width)
            trios = f" trios: {' '.join(map(str, row.trios))}" if row.trios else ""
            lines.append(f"{row.label:<7}{cards}{trios}".rstrip())
        return "\n".join(lines)


def _cell(card: Card | None) -> str:
    if card is None:
        return "  - "
    return f"[{card.value}]".rjust(4) if card.face_up else f"{card.value or '?':>3} "


def status(board: Board) -> str:
    """What happens next, which everyone knows."""
    if board.turn is None:
        how = {"sevens": "the sevens", "linked": "linked trios"}.get(board.won_by or "")
        count = board.rules.trios_to_win
        seats = " and ".join(map(str, board.winners))
        who = f"seats {seats} win" if board.rules.teams else f"seat {seats} wins"
        return f"{who} with {how or ('a trio' if count == 1 else f'{count} trios')}"
    if board.swap_round:
        return f"swap round, then seat {board.turn} to reveal"
    chasing = f", chasing {board.face_up[0].value}" if board.face_up else ""
    return f"seat {board.turn} to reveal{chasing}"


def whose(seat: int | None) -> str:
    return "a spectator" if seat is None else f"seat {seat}"


def scene_of(
    board: Board, values: Mapping[Place, int], viewer: int | None, *, referee: bool = False
) -> Scene:
    """The board with the cards that a seat or a spectator knows, or with all, for the referee."""
    face_up = {card.place for card in board.face_up}

    def card(seat: int | None, position: int) -> Card:
        place = Place(seat, position)
        in_sight = referee or place in face_up or (seat is not None and seat == viewer)
        return Card(values.get(place), place in face_up, place in values and not in_sight)

    rows = [
        Row(
            seat,
            tuple(card(seat, at) for at in range(size)),
            board.trios[seat],
            seat == board.turn or seat in board.winners,
        )
        for seat, size in enumerate(board.hand_sizes)
    ]
    if board.slots:
        table = tuple(card(None, slot) if there else None for slot, there in enumerate(board.slots))
        rows.append(Row(None, table, (), active=False))
    heading = status(board) if referee else f"as {whose(viewer)} knows it: {status(board)}"
    return Scene(board.rules, heading, tuple(rows))
