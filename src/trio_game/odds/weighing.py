"""The backward pass of `dense.py`, for Numba."""

from math import comb

import numpy as np

from trio_game.kernel import TABLE, Struct, compiled, compiled_twin
from trio_game.odds import dense
from trio_game.odds.counting import (
    GUARDS,
    INDEX,
    LANE,
    SPLIT_LANES,
    TABLE_LANE,
    count_deals,
    list_fitting,
)

_LANES = (1 << INDEX) - 1 - GUARDS


def _hands_asked(lanes: list[int], ends: int, end: int) -> int:
    asked = {lane for copy, lane in enumerate(lanes) if ends >> copy & 1 == end} - {TABLE_LANE}
    return sum(16 << LANE * lane for lane in asked)


# A split's three copies can be asked for in eight ways: bit c of `ends` takes copy c from on high.
_LOWS, _HIGHS = (
    np.array([[_hands_asked(s, ends, end) for ends in range(8)] for s in SPLIT_LANES.tolist()])
    for end in (0, 1)
)
_EARLIER = np.array([[s[:copy].count(s[copy]) for copy in range(3)] for s in SPLIT_LANES.tolist()])
_CHOOSE = np.array([[comb(slots, copies) for copies in range(4)] for slots in range(11)], float)


@compiled_twin(dense.weigh)
def weigh(know: Struct, work: Struct, cards: bool | np.bool_) -> bool:
    """Compiled callers pass `cards` as a `np.bool_`: for a literal, Numba compiles it again."""
    board = know.board
    work.finish[:] = 0.0
    total = count_deals(know, work)
    if total == 0:
        return False
    if cards:
        work.hands[: board.players] = work.copies[: board.players] = work.unseen_slot[:] = 0.0
    work.after[work.begins[work.layers]] = 1 / total
    for layer in range(work.layers - 1, -1, -1):
        number = work.number[layer]
        open_to_chase = board.chased in (0, number)
        _step_back(work, layer, open_to_chase, cards)
        if open_to_chase:
            _plan(know, work, layer)
        if number == board.chased and not cards:
            break
    return True


@compiled
def _step_back(work: Struct, layer: int, reach: bool, cards: bool | np.bool_) -> None:
    """Weigh the states before a layer and, if `reach`, each way to ask for each split's copies."""
    number, splits = work.number[layer], work.splits[layer]
    full = work.upper[work.layers - 1]
    deltas, weights, kinds = work.delta[layer], work.weight[layer], work.split[layer]
    first, middle, end = work.begins[layer], work.begins[layer + 1], work.begins[layer + 2]
    for at in range(middle, end):
        work.scratch[np.uint64(work.state[at] >> INDEX)] = work.after[at]
    work.mass[:splits] = work.reach[:splits] = 0.0
    for at in range(first, middle):
        state, before, after = work.state[at], work.before[at], 0.0
        # The hands that hold a lower number, so that this one is not at their low end.
        no_low = ~(GUARDS - (state & _LANES))
        for fit in range(list_fitting(work, layer, state)):
            split = np.uint64(work.fitting[fit])
            onward = state + deltas[split]
            share = work.scratch[np.uint64(onward >> INDEX)] * weights[split]
            after += share
            kind, no_high = np.uint64(kinds[split]), ~((onward | GUARDS) - full)
            if reach and not _LOWS[kind, 0] & no_low & no_high:
                for ends in range(8):
                    blocked = _LOWS[kind, ends] & no_low | _HIGHS[kind, ends] & no_high
                    work.reach[split, ends] += 0.0 if blocked else before * share
            if cards:
                work.mass[split] += before * share
                for copy in range(3):
                    hand = SPLIT_LANES[kind, copy]
                    if hand != TABLE_LANE:
                        position = np.uint64((state >> LANE * hand & 15) + _EARLIER[kind, copy])
                        work.hands[np.uint64(hand), position, np.uint64(number)] += before * share
        work.after[at] = after
    for at in range(middle, end):
        work.scratch[np.uint64(work.state[at] >> INDEX)] = 0.0
    if cards:
        _count_copies(work, layer)


@compiled
def _count_copies(work: Struct, layer: int) -> None:
    """From the chance of each split, how many copies each hand and the unseen slots hold."""
    number = work.number[layer]
    for split in range(work.splits[layer]):
        kind, delta, chance = work.split[layer, split], work.delta[layer, split], work.mass[split]
        for copy in range(3):
            hand = SPLIT_LANES[kind, copy]
            if hand != TABLE_LANE and not _EARLIER[kind, copy]:
                work.copies[hand, number, delta >> LANE * hand & 3] += chance
        if work.unseen_slots:
            unseen = delta >> LANE * TABLE_LANE & 3
            work.unseen_slot[number] += chance * unseen / work.unseen_slots


@compiled
def _plan(know: Struct, work: Struct, layer: int) -> None:
    """Credit each reveal with the likeliest three places that include it and the cards face up."""
    board, number = know.board, work.number[layer]
    # Asks of the hands are counted in three bits per action, the top one a guard.
    made, guards = 0, 0o444444444444
    for at in range(board.shown):
        if board.face_up[at] < TABLE:
            made += 1 << 3 * board.face_up[at]
    best = best_with_unseen = 0.0
    for split in range(work.splits[layer]):
        kind = work.split[layer, split]
        unseen = work.delta[layer, split] >> LANE * TABLE_LANE & 3
        for ends in range(8):
            if work.reach[split, ends] == 0:
                continue
            asks = guards - made
            for copy in range(3):
                if SPLIT_LANES[kind, copy] != TABLE_LANE:
                    asks += 1 << 3 * (2 * SPLIT_LANES[kind, copy] + (ends >> copy & 1))
            if asks & guards != guards:
                continue
            chance = work.reach[split, ends] / _CHOOSE[work.unseen_slots, unseen]
            best = max(best, chance)
            if unseen:
                best_with_unseen = max(best_with_unseen, chance)
            for copy in range(3):
                action = 2 * SPLIT_LANES[kind, copy] + (ends >> copy & 1)
                if action < TABLE and asks >> 3 * action & 3:
                    work.finish[action, number] = max(work.finish[action, number], chance)
    for slot in range(board.table_size):
        if board.reveals >> TABLE + slot & 1:
            if know.table[slot] == number:
                work.finish[TABLE + slot, number] = best
            elif know.table[slot] == 0:
                work.finish[TABLE + slot, number] = best_with_unseen
