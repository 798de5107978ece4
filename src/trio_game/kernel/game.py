"""A whole game as one record. Nothing here checks that an action is legal."""

from typing import Any

import numpy as np

from trio_game.kernel.actions import KEEP, MAX_CARDS, MAX_SEATS, TABLE
from trio_game.kernel.board import (
    BOARD,
    GOES_ON,
    TRIO,
    Struct,
    partner_of,
    position_of,
    start,
    turn_up,
)
from trio_game.kernel.compiling import compiled
from trio_game.kernel.records import record_type

GAME = record_type(
    [
        ("board", BOARD),
        ("random", "u8"),
        ("asked", "i8"),  # The seats that still owe a swap answer.
        ("swapped", "i8"),  # The teams that swapped in the last round to close.
        ("offers", "i1", MAX_SEATS),
        ("hands", "i1", (MAX_SEATS, MAX_CARDS)),  # Sorted; the first `sizes[seat]` count.
        ("table", "i1", MAX_CARDS),
    ]
)

ROUND_CLOSED = 3
"""What `step` returns besides GOES_ON, MISS and TRIO."""


@compiled
def random_below(game: Struct, limit: int) -> Any:
    """A draw from the game's own generator (SplitMix64), so that threads share nothing."""
    game.random += np.uint64(0x9E3779B97F4A7C15)
    bits = game.random
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return np.int64(bits >> np.uint64(32)) * limit >> 32


@compiled
def deal(game: Struct) -> None:
    """Shuffle, deal, and draw the first player."""
    board = game.board
    size, held = board.hand_size, board.players * board.hand_size
    # The deck is two bits a number: how many copies are left.
    deck = (1 << 2 * board.numbers) - 1
    for card in range(3 * board.numbers):
        pick, number = random_below(game, 3 * board.numbers - card), 0
        while pick >= deck >> 2 * number & 3:
            pick -= deck >> 2 * number & 3
            number += 1
        deck -= 1 << 2 * number
        if card < held:
            _sort_in(game, card // size, card % size, number + 1)
        else:
            game.table[card - held] = number + 1
    begin(game, random_below(game, board.players))


@compiled
def begin(game: Struct, first: int) -> None:
    """Start play on the cards that the record holds."""
    start(game.board, first)
    game.swapped = 0
    game.asked = game.board.swap_round | game.board.swap_round << game.board.sides


@compiled
def _sort_in(game: Struct, seat: int, size: int, number: int) -> None:
    at = size
    while at > 0 and game.hands[seat, at - 1] > number:
        game.hands[seat, at] = game.hands[seat, at - 1]
        at -= 1
    game.hands[seat, at] = number


@compiled
def to_act(game: Struct) -> Any:
    """The lowest seat asked in a swap round, or else the seat in turn; -1 once it is over."""
    if not game.asked:
        return game.board.turn
    seat = 0
    while not game.asked >> seat & 1:
        seat += 1
    return seat


@compiled
def legal(game: Struct) -> Any:
    """The actions open to the seat to act, as a mask."""
    if not game.asked:
        return game.board.reveals
    seat, mask = to_act(game), np.int64(1 << KEEP)
    for at in range(game.board.sizes[seat]):
        mask |= 1 << KEEP + np.int64(game.hands[seat, at])
    return mask


@compiled
def card_at(game: Struct, action: int) -> Any:
    """The number that a reveal would show. Secret."""
    if action >= TABLE:
        return np.int64(game.table[action - TABLE])
    return np.int64(game.hands[action >> 1, position_of(game.board, action)])


@compiled
def step(game: Struct, action: int) -> int:
    """Play an action for the seat to act, and say what came of it."""
    if action >= KEEP:
        return _answer(game, action - KEEP)
    value = card_at(game, action)
    outcome = turn_up(game.board, action, value)
    if outcome == TRIO:
        _collect(game, value)
    return outcome


@compiled
def _collect(game: Struct, number: int) -> None:
    board = game.board
    for seat in range(board.players):
        # Copies from the high end are already outside the hand's size.
        gone = 0
        while gone < 3 and game.hands[seat, gone] == number:
            gone += 1
        for at in range(board.sizes[seat]):
            game.hands[seat, at] = game.hands[seat, at + gone]
    game.asked = board.swap_round | board.swap_round << board.sides


@compiled
def _answer(game: Struct, number: int) -> int:
    board, seat = game.board, to_act(game)
    sides = board.sides
    game.offers[seat] = number
    game.asked &= ~(1 << seat)
    if number == 0:
        game.asked &= ~(1 << partner_of(board, seat))
    if game.asked:
        return GOES_ON
    game.swapped = 0
    for team in range(sides):
        if board.swap_round >> team & 1 and game.offers[team] and game.offers[team + sides]:
            game.swapped |= 1 << team
    for seat in range(board.players):
        if game.swapped >> seat % sides & 1:
            last = board.sizes[seat] - 1
            for at in range(last):
                if game.hands[seat, at] >= game.offers[seat]:
                    game.hands[seat, at] = game.hands[seat, at + 1]
            _sort_in(game, seat, last, game.offers[partner_of(board, seat)])
    board.swap_round = 0
    return ROUND_CLOSED


@compiled
def random_action(game: Struct) -> Any:
    """Any legal action, each as likely as the next."""
    if game.asked:
        mask = legal(game)
        while True:
            action = KEEP + random_below(game, game.board.numbers + 1)
            if mask >> action & 1:
                return action
    ends = 2 * game.board.players
    while True:
        action = random_below(game, ends + game.board.table_size)
        action += (action >= ends) * (TABLE - ends)
        if game.board.reveals >> action & 1:
            return action
