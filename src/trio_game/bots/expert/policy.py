"""The expert's choice, for the bot and for self-play alike.

Why it cannot loop: after `PATIENCE` turns that made nothing public, it keeps to reveals that can
still make a trio. Some trio is always within reach, so such a turn takes one or shows a card that
it was not sure of. Only a swap hides cards again, and swaps wait for a trio.
"""

from typing import Any

import numpy as np

from trio_game.bots.counter import best_reveal, counter_action
from trio_game.bots.expert.asks import lean
from trio_game.bots.expert.network import score_moves
from trio_game.bots.expert.options import describe_answer, describe_reveal
from trio_game.bots.expert.position import describe_position, take_stock
from trio_game.bots.expert.reading import read_hands
from trio_game.kernel import KEEP, TABLE, Struct, compiled
from trio_game.odds.weighing import weigh

PATIENCE = 2
_SURE = 1 - 1e-9
_TIE = 1e-5
"""Closer scores are equal, so that the rounding of a float32 input decides nothing."""


@compiled
def distinct_reveals(know: Struct) -> Any:
    """The legal reveals as a mask, with the first unseen slot standing for all of them."""
    reveals, unseen_slot = np.int64(know.board.reveals), False
    for action in range(TABLE, KEEP):
        if reveals >> action & 1 and not know.table[action - TABLE]:
            reveals ^= int(unseen_slot) << action
            unseen_slot = True
    return reveals


@compiled
def _candidates(know: Struct, memory: Struct, work: Struct, thought: Struct) -> Any:
    """The reveals to choose among, as a mask."""
    board, distinct = know.board, distinct_reveals(know)
    hopeful = winning = 0
    for action in range(KEEP):
        if not distinct >> action & 1:
            continue
        chance = to_win = 0.0
        for number in range(1, board.numbers + 1):
            chance += work.finish[action, number]
            to_win += work.finish[action, number] * thought.wins[know.seat, number]
        hopeful |= (chance > 0) << action
        winning |= (to_win > _SURE) << action
    if winning:
        return winning
    return hopeful if hopeful and memory.idle >= PATIENCE else distinct


@compiled
def think(reader: Struct, know: Struct, memory: Struct, work: Struct, thought: Struct) -> bool:
    """Work out the odds and describe the position, with no moves yet. False if no deal fits."""
    work.supposed = know
    lean(work.supposed, memory)
    if not weigh(work.supposed, work, np.bool_(True)):
        return False
    take_stock(know, thought)
    read_hands(reader, know, memory, work, thought)
    describe_position(know, memory, work, thought)
    thought.move_count = thought.outcome_count = 0
    return True


@compiled
def describe_reveals(
    know: Struct, memory: Struct, work: Struct, thought: Struct, reveals: int
) -> None:
    counters = best_reveal(know, work)
    for action in range(KEEP):
        if reveals >> action & 1:
            describe_reveal(know, memory, work, thought, action, counters)


@compiled
def expert_action(net: Struct, know: Struct, memory: Struct, work: Struct, thought: Struct) -> Any:
    """The best action, or -1 if no deal fits. `thought` is left with every candidate's score."""
    board = know.board
    counters = counter_action(know, work) if board.swap_round else 0
    if not think(net.reader, know, memory, work, thought):
        return -1
    if board.swap_round:
        for number in range(board.numbers + 1):
            if not number or know.least[know.seat, number]:
                describe_answer(know, thought, KEEP + number, counters)
    else:
        describe_reveals(know, memory, work, thought, _candidates(know, memory, work, thought))
    score_moves(net.policy, thought)
    best = 0
    for at in range(thought.move_count):
        if thought.scores[at] > thought.scores[best] + _TIE:
            best = at
    return thought.actions[best]
