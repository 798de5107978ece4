"""Reading the other hands: a small network tilts the odds of each end card by its owner's asks.

It is taught by the true cards, apart from the choice of moves. It only tilts: what the odds rule
out stays out.

A clue is about one end card being one number. Its figures:

     0-7    1; the exact chance; the number's rank from that end; its public copies; it would win
     8-15   the owner's `signs` about the number
    16-26   the owner's openings: since that end changed, the last one, and its lean to that end
    27-31   the other end is public; teams; what a partner gave in the last swap
"""

from math import exp, log

from trio_game.bots.expert.compiling import as_variable, compiled_part
from trio_game.bots.expert.memory import KINDS, SIGNS, UNSEEN_SLOT
from trio_game.bots.expert.network import CLUE, PARTNER, apply, clear, dot, rectify
from trio_game.kernel import Array, Struct

FAINT = 0.004
"""Chances this near to 0 or 1 are not worth a row of the network."""


@compiled_part
def _describe(
    know: Struct, memory: Struct, thought: Struct, hand: int, high: int, number: int, x: Array
) -> None:
    for at in range(CLUE):
        x[at] = 0
    chance, rank = thought.ends[hand, high, number], thought.ranks[high, number]
    x[0], x[1], x[2] = 1, chance, log(chance) / 3
    x[3], x[4], x[5] = rank == 0, rank == 1, rank / 4
    x[6] = memory.sight.reach[number] / 2
    x[7] = thought.wins[hand, number]
    for sign in range(SIGNS):
        x[8 + sign] = memory.signs[hand, high, number, sign]
    for kind in range(KINDS):
        # Asks at this end come first, whichever it is.
        at = kind ^ high if kind < UNSEEN_SLOT else kind
        x[16 + at] = min(memory.lately[hand, high, kind], 3) / 2
        x[21 + at] = memory.opened[hand] == kind + 1
    x[26] = (memory.openings[hand, high] - memory.openings[hand, 1 - high]) / 3
    x[27] = memory.sight.front[hand, 1 - high] > 0
    x[28] = know.board.sides < know.board.players
    if thought.role[hand] == PARTNER and memory.got:
        x[29], x[30] = 1, memory.got == number
        x[31] = 1 / (1 + thought.ranks[high, memory.got])


@compiled_part
def read_hands(net: Struct, know: Struct, memory: Struct, work: Struct, thought: Struct) -> None:
    """Fill `thought.ends` and `thought.stacks`."""
    board, ends, count = know.board, thought.ends, as_variable(0)
    for end in range(2 * board.players):
        hand, high = end >> 1, end & 1
        position = max(board.sizes[hand] - 1, 0) * high
        for number in range(1, board.numbers + 1):
            chance = ends[hand, high, number] = work.hands[hand, position, number]
            if FAINT < chance < 1 - FAINT:
                _describe(know, memory, thought, hand, high, number, thought.clues[count])
                about = thought.clue_about[count]
                about[0], about[1], about[2] = hand, high, number
                count += 1
    thought.clue_count = count
    clear(thought.clue_layer, count)
    apply(thought.clues, count, net.clue, thought.clue_layer)
    rectify(thought.clue_layer, count)
    for at in range(count):
        about = thought.clue_about[at]
        ends[about[0], about[1], about[2]] *= exp(dot(thought.clue_layer, at, net.tilt))
    for hand in range(board.players):
        size = board.sizes[hand]
        for number in range(1, board.numbers + 1):
            for copies in range(4):
                thought.stacks[hand, number, copies] = copies == 0
        for high in range(2 if size else 0):
            total = 0.0
            for number in range(1, board.numbers + 1):
                total += ends[hand, high, number]
            for number in range(1, board.numbers + 1):
                ends[hand, high, number] /= total
                exact = work.hands[hand, (size - 1) * high, number]
                for deep in range(min(size, 3) if exact else 0):
                    # An upper bound, since the odds do not say how two places go together.
                    inner = work.hands[hand, size - 1 - deep if high else deep, number]
                    chance = ends[hand, high, number] * min(inner / exact, 1.0)
                    chance += thought.stacks[hand, number, deep + 1]
                    thought.stacks[hand, number, deep + 1] = min(chance, 1.0)
