"""The observation: its layout, and the one function that writes it.

That function is handed what one seat knows, never the game. Seats are counted from the observer's,
in actions too, so that one policy can play every seat.
"""

import numpy as np

from trio_game.kernel import KEEP, TABLE, Array, Struct, compiled, record_type, seen_at, would_win
from trio_game.kernel.actions import MAX_CARDS, MAX_SEATS
from trio_game.kernel.board import partner_of, position_of

# Name, shape and highest value. Along an axis of 12, the number n is at n - 1.
_FACE_UP = [
    ("rules", (3,), 1),
    ("seats", (MAX_SEATS,), 1),
    ("turn", (MAX_SEATS,), 1),
    ("swap_round", (1,), 1),
    ("hand", (12,), 3),
    ("sizes", (MAX_SEATS,), MAX_CARDS),
    ("slots", (MAX_CARDS,), 1),
    ("trios", (MAX_SEATS, 12), 1),
    ("unclaimed", (12,), 1),
    ("winning", (12,), 1),
    ("chased", (12,), 1),
    ("face_up", (KEEP,), 2),
    ("reveals", (MAX_SEATS, 3, KEEP), 1),
    ("numbers", (MAX_SEATS, 3, 12), 1),
    ("swaps", (MAX_SEATS, MAX_SEATS // 2), 1),
    ("gave", (12,), 1),
    ("got", (12,), 1),
]
_MEMORY = [
    ("shows", (KEEP, 12), 1),
    ("at_least", (MAX_SEATS, 12), 3),
    ("at_most", (MAX_SEATS, 12), 3),
]

LAYOUT = record_type([(name, "i1", shape) for name, shape, _ in _FACE_UP + _MEMORY])
HIGHEST = np.concatenate(
    [np.full(shape, high, np.int8).ravel() for _, shape, high in _FACE_UP + _MEMORY]
)
SIZES = {"face_up": sum(int(np.prod(shape)) for _, shape, _ in _FACE_UP), "seen": LAYOUT.itemsize}

RECENT = record_type(
    [
        # Each seat's latest turn. The opening swap round counts as following an empty turn of the
        # seat before the first.
        ("last", "i8"),  # The seat whose turn is the newest.
        ("action", "i1", (MAX_SEATS, 3)),
        ("number", "i1", (MAX_SEATS, 3)),  # 0 after the turn's last reveal.
        ("swapped", "i1", MAX_SEATS),  # The teams that swapped after that turn.
        ("gave", "i1", MAX_SEATS),  # In each seat's latest swap. Known to its team alone.
    ]
)


@compiled
def _wrapped(index: int, size: int) -> int:
    """`index % size` for an index below twice the size, without the slow division."""
    return index if index < size else index - size


@compiled
def turned(action: int, by: int, players: int) -> int:
    """An action with its seat moved on by `by`, which is from 0 to `players`."""
    return _wrapped(action + 2 * by, 2 * players) if action < 2 * players else action


@compiled
def write_bits(row: Array, bits: int) -> None:
    """Fill a row with the lowest bits, one to a byte."""
    for at in range(len(row)):
        row[at] = bits >> at & 1


@compiled
def _count_code(trios_to_win: int) -> int:
    """The first value of `rules`. The published games have 0 and 1, so a house rule lies above."""
    if trios_to_win == 3:
        return 1
    return trios_to_win + 1 if trios_to_win else 0


@compiled
def _mark(row: Array, number: int) -> None:
    """Mark a number in a blank row of 12, or nothing for 0, with no branch to mispredict."""
    row[max(number - 1, 0)] = number > 0


@compiled
def write(know: Struct, seat: int, hand: Array, recent: Struct, memory: bool, into: Array) -> None:
    """Fill a row of `LAYOUT` bytes, from a seat's hand and its or a spectator's knowledge."""
    into[:] = 0
    board, out = know.board, into.view(LAYOUT)[0]
    for at in range(board.sizes[seat]):
        out.hand[hand[at] - 1] += 1
    _write_board(board, seat, out)
    _write_recent(board, seat, recent, out)
    if memory:
        _write_own_memory(board, seat, hand, out)
        _write_memory(know, seat, out)


@compiled
def _write_board(board: Struct, seat: int, out: Struct) -> None:
    players, numbers = board.players, (2 << board.numbers) - 1
    out.rules[0], out.rules[1] = _count_code(board.trios_to_win), board.links_win
    out.rules[2], out.swap_round[0] = board.sides < players, board.swap_round != 0
    write_bits(out.slots, board.opening >> TABLE)
    write_bits(out.unclaimed, (numbers & ~board.claimed) >> 1)
    for row in range(players):
        other = _wrapped(seat + row, players)
        out.seats[row], out.turn[row], out.sizes[row] = 1, other == board.turn, board.sizes[other]
        write_bits(out.trios[row], board.trios[other] >> 1)
    if board.turn >= 0:
        for number in range(1, 13):
            wins = would_win(board, seat, number) > 0
            out.winning[number - 1] = out.unclaimed[number - 1] & wins
    for at in range(board.shown):
        out.face_up[turned(board.face_up[at], players - seat, players)] += 1
        out.chased[board.chased - 1] = 1


@compiled
def _write_recent(board: Struct, seat: int, recent: Struct, out: Struct) -> None:
    """All since the seat last began a turn: an agent is not asked to look while others play."""
    players, sides = board.players, board.sides
    for row in range(players):
        other = _wrapped(seat + row, players)
        for at in range(3):
            action, number = recent.action[other, at], recent.number[other, at]
            out.reveals[row, at, turned(action, players - seat, players)] = number > 0
            _mark(out.numbers[row, at], number)
        if recent.swapped[other]:
            for team in range(sides):
                out.swaps[row, team] = recent.swapped[other] >> ((seat + team) % sides) & 1
            if out.swaps[row, 0]:
                out.gave[recent.gave[seat] - 1] = 1
                out.got[recent.gave[partner_of(board, seat)] - 1] = 1
        if other == recent.last:
            break


@compiled
def _write_own_memory(board: Struct, seat: int, hand: Array, out: Struct) -> None:
    """From the hand itself, since a spectator does not know it."""
    for at in range(12):
        out.at_least[0, at] = out.at_most[0, at] = out.hand[at]
    if board.reveals >> 2 * seat & 1:
        for high in range(2):
            out.shows[high, hand[position_of(board, 2 * seat + high)] - 1] = 1


@compiled
def _write_memory(know: Struct, seat: int, out: Struct) -> None:
    """What is known of the other hands and the table."""
    players, reveals = know.board.players, know.board.reveals
    for row in range(1, players):
        other = _wrapped(seat + row, players)
        for at in range(12):
            out.at_least[row, at] = know.least[other, at + 1]
            out.at_most[row, at] = know.most[other, at + 1]
        if reveals >> 2 * other & 1:
            for high in range(2):
                number = seen_at(know, 2 * other + high)
                _mark(out.shows[2 * row + high], number)
    for slot in range(MAX_CARDS):
        _mark(out.shows[TABLE + slot], know.table[slot] * (reveals >> (TABLE + slot) & 1))
