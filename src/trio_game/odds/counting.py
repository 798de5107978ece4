"""The forward pass of `dense.py` and its samples, for Numba: it visits only states in reach.

The numbers are dealt out in rising order. A state is how many cards each hand has so far, and how
many unseen table slots are filled; a split is where one number's three copies go. Both are one
integer with a five-bit lane per hand and one for the table, whose top bits (`GUARDS`) let a single
subtraction compare all lanes. Above the lanes sits the state's index into a scratch array.

The index leaves room to overfill each hand, so the inner loops need not ask whether a split fits.
They take one split through many states, which leaves the processor no branch to guess.
"""

import threading
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import Any

import numpy as np

from trio_game.kernel import KEEP, KNOWLEDGE, Array, Struct, compiled, compiled_twin, record_type
from trio_game.kernel.actions import MAX_CARDS, MAX_SEATS
from trio_game.odds import dense

TABLE_LANE = MAX_SEATS
LANE = 5
INDEX = LANE * (TABLE_LANE + 1)
GUARDS = sum(16 << LANE * lane for lane in range(TABLE_LANE + 1))

_SPLITS = list(combinations_with_replacement(range(TABLE_LANE + 1), 3))
SPLIT_LANES = np.array(_SPLITS)
_PACKED = np.array([sum(1 << LANE * lane for lane in split) for split in _SPLITS])
# Copies that share a hand can be dealt in fewer distinct ways: the multinomial, less a constant.
_WAYS = np.array([1 / prod(factorial(s.count(h)) for h in range(MAX_SEATS)) for s in _SPLITS])
_TABLE_WAYS = np.array([1 / factorial(copies) for copies in range(4)])

# The most that a spectator of any deck can need. Pages that a pass never touches cost nothing.
_INDICES = 10**6
_STATES = 13 * 2**15

BLOCK = 128
"""The states that the backward pass takes at a time, so that its rows stay in the cache."""

WORK = record_type(
    [
        # Results of `weigh`, by action or place and then by number.
        ("finish", "f8", (KEEP, 13)),
        ("hands", "f8", (MAX_SEATS, MAX_CARDS, 13)),
        ("copies", "f8", (MAX_SEATS, 13, 4)),  # That a hand holds just one, two or three.
        ("unseen_slot", "f8", 13),
        ("supposed", KNOWLEDGE),  # For callers to try a "what if" on.
        # A layer for each unclaimed number.
        ("layers", "i8"),
        ("number", "i8", 12),
        ("splits", "i8", 12),
        ("split", "i8", (12, len(_SPLITS))),
        ("delta", "i8", (12, len(_SPLITS))),
        ("weight", "f8", (12, len(_SPLITS))),
        ("lower", "i8", 12),  # Bounds on the state after each layer.
        ("upper", "i8", 12),
        ("unseen_slots", "i8"),
        ("on_table", "i8", 13),
        ("room", "i8", MAX_SEATS),  # The cards of each hand that are not pinned.
        ("stride", "i8", TABLE_LANE + 1),
        ("begins", "i8", 14),  # Where the states before each layer start in `state`.
        ("mass", "f8", len(_SPLITS)),
        ("reach", "f8", (len(_SPLITS), 8)),
        # For a block: the weight of going on by one split, and by all that put one, two or three
        # copies in each lane.
        ("share", "f8", BLOCK),
        ("shares", "f8", (TABLE_LANE + 1, 3, BLOCK)),
        ("at_ends", "i8", BLOCK),  # By state: the copies that would lie at an end.
        ("in_reach", "i8", BLOCK),  # The states in which all of one split's do.
        ("placed", "f8", (MAX_CARDS + 1, 3)),  # By a lane's lower cards, and then its copies.
        ("scratch", "f8", _INDICES),  # All zero between passes.
        ("state", "i8", _STATES),
        ("before", "f8", _STATES),  # The weight of the ways to reach each state,
        ("after", "f8", _STATES),  # and to go on from it.
    ]
)

_local = threading.local()


def workspace() -> Array:
    """This thread's array of one `WORK` record, so that no pass allocates."""
    if not hasattr(_local, "work"):
        _local.work = np.zeros(1, WORK)
    work: Array = _local.work
    return work


@compiled
def within(state: int, lower: int, upper: int) -> bool:
    return ((state | GUARDS) - lower) & ((upper | GUARDS) - state) & GUARDS == GUARDS


@compiled
def _lay_out(know: Struct, work: Struct) -> bool:
    """List each number's possible splits, and bound the states that can still fill every hand."""
    board = know.board
    work.layers = 0
    work.on_table[:] = 0
    for slot in range(board.table_size):
        work.on_table[know.table[slot]] += 1
    work.unseen_slots = work.on_table[0]
    for number in range(1, board.numbers + 1):
        if not board.claimed >> number & 1:
            work.number[work.layers], work.lower[work.layers] = number, 0
            work.upper[work.layers] = work.unseen_slots << LANE * TABLE_LANE
            work.layers += 1
    stride = 1
    for hand in range(board.players):
        lower: Any = np.int64(board.sizes[hand])
        upper, most_unpinned = lower, 0
        for layer in range(work.layers - 1, -1, -1):
            work.lower[layer] += max(lower, 0) << LANE * hand
            work.upper[layer] += upper << LANE * hand
            number = work.number[layer]
            spare = 3 - work.on_table[number] + know.least[hand, number]
            for other in range(board.players):
                spare -= know.least[other, number]
            least, most = know.least[hand, number], min(know.most[hand, number], spare)
            if most < least:
                return False
            lower, upper = lower - most, upper - least
            most_unpinned = max(most_unpinned, most - least)
        if upper < 0:
            return False
        work.room[hand], work.stride[hand] = upper, stride
        stride *= upper + 1 + most_unpinned
    for layer in range(work.layers):
        _list_splits(know, work, layer)
    return True


@compiled
def _list_splits(know: Struct, work: Struct, layer: int) -> None:
    board, number = know.board, work.number[layer]
    seen = work.on_table[number] << LANE * TABLE_LANE
    least, most, index = seen, seen + (work.unseen_slots << LANE * TABLE_LANE), 0
    for hand in range(board.players):
        pinned = know.least[hand, number]
        least += pinned << LANE * hand
        most += min(know.most[hand, number], pinned + work.room[hand]) << LANE * hand
        index -= pinned * work.stride[hand]
    count = 0
    for split in range(len(_PACKED)):
        packed = _PACKED[split]
        if not within(packed, least, most):
            continue
        weight = _WAYS[split] * _TABLE_WAYS[(packed - seen) >> LANE * TABLE_LANE]
        for team in range(board.players - board.sides):
            one, two = packed >> LANE * team & 3, packed >> LANE * (team + board.sides) & 3
            weight *= know.blur[team, number, one, two]
        for hand in range(board.players):
            weight *= 1 + np.float64(know.lean[hand, number, packed >> LANE * hand & 3])
        if weight > 0:
            onward = index
            for copy in range(3):
                onward += work.stride[SPLIT_LANES[split, copy]]
            work.split[layer, count], work.weight[layer, count] = split, weight
            work.delta[layer, count] = packed - seen + (onward << INDEX)
            count += 1
    work.splits[layer] = count


@compiled
def count_deals(know: Struct, work: Struct) -> Any:
    """The weight of all deals that fit: 0 if none does."""
    if not _lay_out(know, work):
        return 0.0
    work.state[0], work.before[0], work.begins[0], work.begins[1] = 0, 1.0, 0, 1
    for layer in range(work.layers):
        _step_on(work, layer)
    last = work.begins[work.layers]
    return work.before[last] if work.begins[work.layers + 1] > last else 0.0


@compiled
def _step_on(work: Struct, layer: int) -> None:
    """List and weigh the states after a layer."""
    first, middle = work.begins[layer], work.begins[layer + 1]
    end = kept = middle
    # Unsigned indices spare each access Numba's test for a negative one.
    for split in range(work.splits[layer]):
        delta, weight = work.delta[layer, split], work.weight[layer, split]
        for at in range(first, middle):
            onward = work.state[np.uint64(at)] + delta
            index = np.uint64(onward >> INDEX)
            so_far = work.scratch[index]
            work.scratch[index] = so_far + work.before[np.uint64(at)] * weight
            work.state[np.uint64(end)] = onward
            end += so_far == 0
    lower, upper = work.lower[layer], work.upper[layer]
    for at in range(middle, end):
        state = work.state[np.uint64(at)]
        index = np.uint64(state >> INDEX)
        work.state[np.uint64(kept)], work.before[np.uint64(kept)] = state, work.scratch[index]
        work.scratch[index] = 0.0
        kept += within(state, lower, upper)
    work.begins[layer + 2] = kept


@compiled_twin(dense.draw_deals)
def draw_deals(know: Struct, work: Struct, uniforms: Array, cards: Array) -> bool:
    if not count_deals(know, work):
        return False
    deals = len(cards)
    states = np.full(deals, work.state[work.begins[work.layers]])
    for layer in range(work.layers - 1, -1, -1):
        first, end = work.begins[layer], work.begins[layer + 1]
        for at in range(first, end):
            work.scratch[work.state[at] >> INDEX] = at + 1
        for deal in range(deals):
            state, total = states[deal], 0.0
            for split in range(work.splits[layer]):
                earlier = state - work.delta[layer, split]
                if 0 <= earlier >> INDEX < _INDICES:
                    at = int(work.scratch[earlier >> INDEX]) - 1
                    if at >= 0 and work.state[at] == earlier:
                        total += work.before[at] * work.weight[layer, split]
                work.mass[split] = total
            split = 0
            while work.mass[split] <= uniforms[deal, layer] * total and work.mass[split] < total:
                split += 1
            states[deal] = state - work.delta[layer, split]
            for lane in range(TABLE_LANE + 1):
                for at in range(states[deal] >> LANE * lane & 15, state >> LANE * lane & 15):
                    cards[deal, lane, at] = work.number[layer]
        for at in range(first, end):
            work.scratch[work.state[at] >> INDEX] = 0.0
    return True
