"""Reading the end cards: a small network tilts their odds, which `asks.py` has already leaned.

It is taught by the true cards, apart from the choice of moves. It only tilts: what the odds rule
out stays out.
"""

from math import exp, log

from trio_game.bots.expert.features import CLUE, KINDS, PARTNER, SIGNS, UNSEEN_SLOT, blank
from trio_game.bots.expert.network import apply, dot, rectify
from trio_game.kernel import Struct, as_variable, compiled

FAINT = 0.004
"""Chances this near to 0 or 1 are not worth a row of the network."""


@compiled
def _describe(
    know: Struct, memory: Struct, thought: Struct, hand: int, high: int, number: int, clue: Struct
) -> None:
    chance, rank = thought.ends[hand, high, number], thought.ranks[high, number]
    clue.bias, clue.chance, clue.log_chance = 1, chance, log(chance) / 3
    clue.outermost, clue.second_outermost, clue.rank = rank == 0, rank == 1, rank / 4
    clue.public_reach = memory.sight.reach[number] / 2
    clue.wins_for_owner = thought.wins[hand, number]
    clue.signs = memory.signs[hand, high, number].view(SIGNS)[0]
    for kind in range(KINDS):
        # Asks at this end come first, whichever it is.
        at = kind ^ high if kind < UNSEEN_SLOT else kind
        clue.recent_openings[at] = min(memory.lately[hand, high, kind], 3) / 2
        clue.last_opening[at] = memory.opened[hand] == kind + 1
    clue.lean_to_this_end = (memory.openings[hand, high] - memory.openings[hand, 1 - high]) / 3
    clue.other_end_public = memory.sight.front[hand, 1 - high] > 0
    clue.teams = know.board.sides < know.board.players
    if thought.role[hand] == PARTNER and memory.got:
        clue.partner_gave, clue.partner_gave_this = 1, memory.got == number
        clue.given_outerness = 1 / (1 + thought.ranks[high, memory.got])


@compiled
def read_hands(reader: Struct, know: Struct, memory: Struct, work: Struct, thought: Struct) -> None:
    """Fill `thought.ends` and `thought.stacks`."""
    board, ends, count = know.board, thought.ends, as_variable(0)
    for end in range(2 * board.players):
        hand, high = end >> 1, end & 1
        position = max(board.sizes[hand] - 1, 0) * high
        for number in range(1, board.numbers + 1):
            chance = ends[hand, high, number] = work.hands[hand, position, number]
            if FAINT < chance < 1 - FAINT:
                clue = blank(thought.clues[count], CLUE)
                _describe(know, memory, thought, hand, high, number, clue)
                about = thought.clue_about[count]
                about[0], about[1], about[2] = hand, high, number
                count += 1
    thought.clue_count = count
    thought.clue_layer[:count] = 0
    apply(thought.clues, count, reader.clue, thought.clue_layer)
    rectify(thought.clue_layer, count)
    for at in range(count):
        about = thought.clue_about[at]
        ends[about[0], about[1], about[2]] *= exp(dot(thought.clue_layer, at, reader.tilt))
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
