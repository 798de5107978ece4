"""The backward pass of `dense.py`, for Numba."""

from math import comb
from typing import Any

import numpy as np

from trio_game.kernel import TABLE, Struct, compiled, compiled_twin
from trio_game.odds import dense
from trio_game.odds.counting import BLOCK, GUARDS, INDEX, LANE, SPLIT_LANES, TABLE_LANE, count_deals

_LANES = (1 << INDEX) - 1 - GUARDS


def _hands_asked(lanes: list[int], ends: int, end: int) -> int:
    asked = {lane for copy, lane in enumerate(lanes) if ends >> copy & 1 == end} - {TABLE_LANE}
    return sum(16 << LANE * lane for lane in asked)


# A split's three copies can be asked for in eight ways: bit c of `ends` takes copy c from on high.
_LOWS, _HIGHS = (
    np.array([[_hands_asked(s, ends, end) for ends in range(8)] for s in SPLIT_LANES.tolist()])
    for end in (0, 1)
)
# For each hand in a split, its guard bit shifted down by the copies that it gets.
_HELD = np.array(
    [sum(16 << LANE * h >> s.count(h) for h in {*s} - {TABLE_LANE}) for s in SPLIT_LANES.tolist()]
)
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
    first, middle, end = work.begins[layer], work.begins[layer + 1], work.begins[layer + 2]
    for at in range(middle, end):
        work.scratch[np.uint64(work.state[at] >> INDEX)] = work.after[at]
    work.after[first:middle] = work.reach[: work.splits[layer]] = 0.0
    for start in range(first, middle, BLOCK):
        count, lanes = min(BLOCK, middle - start), 0
        at_ends = _find_ends(work, start, count) if reach else 0
        for split in range(work.splits[layer]):
            delta, weight = work.delta[layer, split], work.weight[layer, split]
            for at in range(count):
                onward = work.state[np.uint64(start + at)] + delta
                work.share[at] = work.scratch[np.uint64(onward >> INDEX)] * weight
                work.after[np.uint64(start + at)] += work.share[at]
            if reach and not _HELD[work.split[layer, split]] & ~at_ends:
                _add_reach(work, layer, split, start, count)
            for lane in range(TABLE_LANE + 1 if cards else 0):
                copies = delta >> LANE * lane & 3
                if copies:
                    lanes |= 1 << lane
                    for at in range(count):
                        work.shares[lane, np.uint64(copies - 1), at] += work.share[at]
        for lane in range(TABLE_LANE + 1):
            if lanes >> lane & 1:
                _add_places(work, work.number[layer], lane, start, count)
    for at in range(middle, end):
        work.scratch[np.uint64(work.state[at] >> INDEX)] = 0.0


@compiled
def _find_ends(work: Struct, start: int, count: int) -> Any:
    """Fill `work.at_ends` with bits like those of `_HELD`, and return all that are set."""
    full, marks = work.upper[work.layers - 1], 0
    for at in range(count):
        state = work.state[np.uint64(start + at)] & _LANES
        lowest, at_ends = (GUARDS - state) & GUARDS, 0
        for copies in range(1, 4):
            filled = GUARDS - ((state + copies * (GUARDS >> 4)) ^ full)
            at_ends |= (lowest | filled & GUARDS) >> copies
        work.at_ends[at] = at_ends
        marks |= at_ends
    return marks


@compiled
def _add_reach(work: Struct, layer: int, split: int, start: int, count: int) -> None:
    """Add a block's chances that each way to ask for a split's copies finds them."""
    kind, delta = work.split[layer, split], work.delta[layer, split]
    held, full, found = _HELD[kind], work.upper[work.layers - 1], 0
    for at in range(count):
        work.in_reach[np.uint64(found)] = at
        found += held & ~work.at_ends[at] == 0
    for row in range(found):
        at = work.in_reach[row]
        state, chance = work.state[start + at], work.before[start + at] * work.share[at]
        # The hands that hold a lower number, and those that hold a higher.
        no_low, no_high = ~(GUARDS - (state & _LANES)), ~(((state + delta) | GUARDS) - full)
        for ends in range(8):
            blocked = _LOWS[kind, ends] & no_low | _HIGHS[kind, ends] & no_high
            work.reach[split, ends] += 0.0 if blocked else chance


@compiled
def _add_places(work: Struct, number: int, lane: int, start: int, count: int) -> None:
    """Add a block's chances of the number at each place of a lane, and clear `work.shares`."""
    placed, size = work.placed, work.upper[work.layers - 1] >> LANE * lane & 15
    for at in range(count):
        below = np.uint64(work.state[np.uint64(start + at)] >> LANE * lane & 15)
        before = work.before[np.uint64(start + at)]
        for more in range(3):
            placed[below, more] += before * work.shares[lane, more, at]
            work.shares[lane, more, at] = 0.0
    second = third = 0.0  # The chances that a later copy lies at this place, and at the next.
    for place in range(size):
        one, two, three = placed[place, 0], placed[place, 1], placed[place, 2]
        placed[place, 0] = placed[place, 1] = placed[place, 2] = 0.0
        if lane == TABLE_LANE:
            work.unseen_slot[number] += (one + 2 * two + 3 * three) / size
            continue
        work.hands[lane, place, number] += one + two + three + second
        second, third = two + three + third, three
        work.copies[lane, number, 1] += one
        work.copies[lane, number, 2] += two
        work.copies[lane, number, 3] += three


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
