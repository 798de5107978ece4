"""The part of a game that everyone sees, as one record. A set is a mask of bits."""

from functools import cache
from typing import Any

import numpy as np

from trio_game.kernel.actions import MAX_SEATS, TABLE
from trio_game.kernel.compiling import compiled
from trio_game.kernel.records import record_type
from trio_game.rules import LINKS, Rules

Struct = Any
"""One element of a structured array. Compiled code takes it by reference."""
Array = np.ndarray[Any, Any]

BOARD = record_type(
    [
        ("players", "i8"),
        ("sides", "i8"),  # Seat s plays for side s % sides.
        ("numbers", "i8"),
        ("hand_size", "i8"),
        ("table_size", "i8"),
        ("links_win", "?"),
        ("trios_to_win", "i1"),  # 0 where no count of trios wins.
        ("turn", "i8"),  # -1 once the game is over.
        ("turns", "i8"),  # How many have ended.
        ("winner", "i8"),  # A side, or -1.
        ("won_by", "i8"),  # An index into WON_BY.
        ("swap_round", "i8"),  # The teams asked in the open round.
        ("opening", "i8"),  # The reveals that can open a turn.
        ("reveals", "i8"),  # The reveals open now.
        ("claimed", "i8"),
        ("chased", "i8"),  # The number face up, or 0.
        ("shown", "i8"),
        ("face_up", "i1", 3),  # The first `shown` are this turn's actions.
        ("sizes", "i1", MAX_SEATS),
        ("trios", "i2", MAX_SEATS),  # Per seat, the numbers that it claimed itself.
    ]
)

WON_BY = (None, "sevens", "linked", "three")
GOES_ON, MISS, TRIO = range(3)

_LINKED = np.array([sum(1 << other for other in LINKS.get(n, ())) for n in range(13)])


@cache
def blank_board(rules: Rules) -> Array:
    """A board that knows its rules and awaits `start`."""
    board = np.zeros((), BOARD)
    board["players"], board["sides"] = rules.players, len(rules.sides)
    board["numbers"] = len(rules.numbers)
    board["hand_size"], board["table_size"] = rules.hand_size, rules.table_size
    board["links_win"] = rules.mode != "simple"
    board["trios_to_win"] = rules.trios_to_win or 0
    board.flags.writeable = False
    return board


@compiled
def start(board: Struct, first: int) -> None:
    board.turn, board.winner = first, -1
    board.turns = board.won_by = board.claimed = board.chased = board.shown = 0
    for seat in range(board.players):
        board.sizes[seat], board.trios[seat] = board.hand_size, 0
    board.face_up[:] = 0
    hands, slots = (1 << 2 * board.players) - 1, (1 << board.table_size) - 1
    board.reveals = board.opening = hands | slots << TABLE
    board.swap_round = (1 << board.sides) - 1 if board.sides < board.players else 0


@compiled
def depth(board: Struct, action: int) -> int:
    """How often this turn has already made that reveal."""
    first = (board.shown > 0) & (board.face_up[0] == action)
    second = (board.shown > 1) & (board.face_up[1] == action)
    return int(first) + int(second)


@compiled
def position_of(board: Struct, action: int) -> int:
    """Where the card that an ask would turn up lies in its hand, from the low end."""
    shown = depth(board, action)
    return int(board.sizes[action >> 1] - 1 - shown if action & 1 else shown)


@compiled
def partner_of(board: Struct, seat: int) -> int:
    """The seat itself, in a game without teams."""
    return int((seat + board.sides) % board.players)


@compiled
def trios_of(board: Struct, seat: int) -> int:
    """How many trios that seat's side holds."""
    held = board.trios[seat] | board.trios[partner_of(board, seat)]
    count = 0
    for number in range(1, 13):
        count += held >> number & 1
    return count


@compiled
def would_win(board: Struct, seat: int, number: int) -> int:
    """How that trio would win for the seat's side, as an index into WON_BY; 0 if it would not."""
    held = np.int64(board.trios[seat])
    if board.sides < board.players:
        held |= board.trios[partner_of(board, seat)]
    if number == 7:
        return 1
    if board.links_win and held & _LINKED[number]:
        return 2
    lacking = np.int64(board.trios_to_win) - 1
    while held and lacking > 0:
        held &= held - 1
        lacking -= 1
    return 3 if lacking == 0 else 0


@compiled
def turn_up(board: Struct, action: int, value: int) -> int:
    """Show a card, and say what came of it: GOES_ON, MISS or TRIO."""
    shown, seat = board.shown, board.turn
    matches = shown == 0 or value == board.chased
    board.face_up[shown] = action
    if matches and shown < 2:
        board.shown, board.chased = shown + 1, value
        if action >= TABLE:
            board.reveals &= ~(1 << action)
        elif board.sizes[action >> 1] == 1 + (shown > 0 and board.face_up[0] >> 1 == action >> 1):
            board.reveals &= ~(3 << (action & ~1))
        return GOES_ON
    board.shown = board.chased = 0
    board.turns += 1
    board.turn = seat + 1 if seat + 1 < board.players else 0
    if matches:
        _claim(board, seat, value)
    board.reveals = board.opening
    return TRIO if matches else MISS


@compiled
def _claim(board: Struct, seat: int, number: int) -> None:
    for at in range(3):
        action = np.int64(board.face_up[at])
        if action >= TABLE:
            board.opening &= ~(1 << action)
        else:
            board.sizes[action >> 1] -= 1
            if board.sizes[action >> 1] == 0:
                board.opening &= ~(3 << (action & ~1))
    board.won_by = would_win(board, seat, number)
    board.trios[seat] |= 1 << number
    board.claimed |= 1 << number
    sides = board.sides
    if board.won_by:
        board.winner, board.turn, board.opening = seat % sides, -1, 0
    elif sides < board.players:
        for team in range(sides):
            if team != seat % sides and board.sizes[team] and board.sizes[team + sides]:
                board.swap_round |= 1 << team
