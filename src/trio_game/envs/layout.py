"""The observation: its layout, and the one function that writes it.

That function is handed what one seat knows, never the game. Seats are counted from the observer's,
in actions too, so that one policy can play every seat.
"""

import numpy as np

from trio_game.envs.rows import copy_row, put_bits
from trio_game.kernel import KEEP, TABLE, Array, Struct, compiled, seen_at, would_win
from trio_game.kernel.actions import MAX_CARDS, MAX_SEATS
from trio_game.kernel.board import depth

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

LAYOUT = np.dtype([(name, "i1", shape) for name, shape, _ in _FACE_UP + _MEMORY])
HIGHEST = np.concatenate(
    [np.full(shape, high, np.int8).ravel() for _, shape, high in _FACE_UP + _MEMORY]
)
SIZES = {"face_up": sum(int(np.prod(shape)) for _, shape, _ in _FACE_UP), "seen": LAYOUT.itemsize}
_NOTHING = np.zeros(LAYOUT.itemsize, np.int8)
_WINNING = 16

RECENT = np.dtype(
    [
        # Each seat's latest turn. The opening swap round counts as following an empty turn of the
        # seat before the first.
        ("last", "i8"),  # The seat whose turn is the newest.
        ("action", "i1", (MAX_SEATS, 3)),
        ("number", "i1", (MAX_SEATS, 3)),  # 0 after the turn's last reveal.
        ("swapped", "i1", MAX_SEATS),  # The teams that swapped after that turn.
        ("gave", "i1", MAX_SEATS),  # In each seat's latest swap. Known to its team alone.
        # Worked out from a spectator's knowledge, and kept until a move makes it stale.
        ("ends", "i1", (TABLE, 3)),  # By depth, what each end is known to show; -1 until asked.
        ("repeats", "i8"),  # A bit for each card shown since the last trio: it is no news again.
        ("winning", "i2", MAX_SEATS),
        ("stale", "i8"),  # Bit s for seat s's `ends`, and bit _WINNING + s for its `winning`.
    ],
    align=True,
)


@compiled
def turned(action: int, by: int, players: int) -> int:
    """An action with its seat moved on by `by`, which is from 0 to `players`."""
    onward = action + 2 * by
    onward -= 2 * players * (onward >= 2 * players)
    return onward if action < TABLE else action


@compiled
def write(know: Struct, seat: int, hand: Array, recent: Struct, memory: bool, out: Struct) -> None:
    """Fill a `LAYOUT` record, from a seat's hand and its or a spectator's knowledge."""
    board = know.board
    copy_row(out.rules, 0, _NOTHING, 0, len(_NOTHING))  # The first part starts the record.
    for at in range(board.sizes[seat]):
        out.hand[np.uint64(hand[at] - 1)] += 1
    if know.seat >= 0 or recent.stale >> _WINNING + seat & 1:
        recent.stale &= ~(1 << _WINNING + seat)
        recent.winning[seat] = _winning(board, seat)
    put_bits(out.winning, 0, recent.winning[seat] >> 1)
    _write_board(board, seat, out)
    _write_recent(board, seat, recent, out)
    if memory:
        _write_memory(know, seat, recent, out)
        if board.reveals >> 2 * seat & 1:
            out.shows[0, hand[depth(board, 2 * seat)] - 1] = 1
            out.shows[1, hand[board.sizes[seat] - 1 - depth(board, 2 * seat + 1)] - 1] = 1


@compiled
def _after(seat: int, players: int) -> int:
    return seat + 1 if seat + 1 < players else 0


@compiled
def _winning(board: Struct, seat: int) -> int:
    numbers, number = 0, board.numbers
    while number and board.turn >= 0:
        if not board.claimed >> number & 1 and would_win(board, seat, number):
            numbers |= 1 << number
        number -= 1
    return numbers


@compiled
def _write_board(board: Struct, seat: int, out: Struct) -> None:
    players, unclaimed = board.players, (2 << board.numbers) - 1 & ~board.claimed
    put_bits(out.slots, 0, board.opening >> TABLE)  # Two zeros spill into `trios`, written below.
    put_bits(out.unclaimed, 0, unclaimed >> 1)
    put_bits(out.chased, 0, 1 << board.chased >> 1)
    out.rules[0], out.rules[1] = board.three_win, board.links_win
    out.rules[2], out.swap_round[0] = board.sides < players, board.swap_round != 0
    other, turn = seat, board.turn
    for row in range(players):
        out.seats[row], out.turn[row] = 1, other == turn
        out.sizes[row] = board.sizes[np.uint64(other)]
        put_bits(out.trios, 12 * row, board.trios[np.uint64(other)] >> 1)
        other = _after(other, players)
    for at in range(2):
        action = turned(board.face_up[at], players - seat, players)
        out.face_up[np.uint64(action)] += at < board.shown


@compiled
def _write_recent(board: Struct, seat: int, recent: Struct, out: Struct) -> None:
    """All since the seat last began a turn: an agent is not asked to look while others play."""
    players, other, last = board.players, seat, recent.last
    for row in range(players):
        for at in range(3):
            number = recent.number[np.uint64(other), at]
            action = recent.action[np.uint64(other), at]
            out.reveals[row, at, np.uint64(turned(action, players - seat, players))] = number > 0
            put_bits(out.numbers, 12 * (3 * row + at), 1 << number >> 1)
        if recent.swapped[other]:
            _write_swaps(board, seat, recent, other, row, out)
        if other == last:
            break
        other = _after(other, players)


@compiled
def _write_swaps(board: Struct, seat: int, recent: Struct, of: int, row: int, out: Struct) -> None:
    sides, teams = board.sides, recent.swapped[of]
    teams = ((teams | teams << sides) >> seat % sides) & (1 << sides) - 1
    for team in range(MAX_SEATS // 2):
        out.swaps[row, team] = teams >> team & 1
    if teams & 1:
        out.gave[recent.gave[seat] - 1] = 1
        out.got[recent.gave[(seat + sides) % board.players] - 1] = 1


@compiled
def _write_memory(know: Struct, seat: int, recent: Struct, out: Struct) -> None:
    """All but what the seat's own hand shows."""
    # Read once: after each byte stored, the compiler would have to read them all again.
    board, other = know.board, seat
    players, reveals = board.players, board.reveals
    stale = -1 if know.seat >= 0 else recent.stale
    depths = (board.shown > 0) << 2 * board.face_up[0]
    depths += (board.shown > 1) << 2 * board.face_up[1]
    recent.stale &= -1 << MAX_SEATS | 1 << seat
    for row in range(1, players):
        other = _after(other, players)
        copy_row(out.at_least, 12 * row, know.least, 13 * other + 1, 12)
        copy_row(out.at_most, 12 * row, know.most, 13 * other + 1, 12)
        if stale >> other & 1:
            for at in range(3):
                recent.ends[2 * other, at] = recent.ends[2 * other + 1, at] = -1
        open_now = reveals >> 2 * other & 1
        for high in range(2):
            end = 2 * other + high
            deep = depths >> 2 * end & 3
            shows = recent.ends[np.uint64(end), deep]
            if (shows < 0) & open_now:
                shows = recent.ends[end, deep] = seen_at(know, end)
            put_bits(out.shows, 24 * row + 12 * high, open_now << (shows & 15) >> 1)
    slots = reveals >> TABLE
    for slot in range(MAX_CARDS):
        put_bits(out.shows, 12 * (TABLE + slot), (slots >> slot & 1) << know.table[slot] >> 1)
    # Last, since reading the hand's counts just after they were stored would stall.
    copy_row(out.at_least, 0, out.hand, 0, 12)
    copy_row(out.at_most, 0, out.hand, 0, 12)


def blank(count: int) -> tuple[Array, Array]:
    """Room for observations as rows of bytes, and the same memory as `LAYOUT` records."""
    rows = np.empty((count, LAYOUT.itemsize), np.int8)
    return rows, np.frombuffer(rows, LAYOUT)
