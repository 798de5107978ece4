"""The figures that describe each move to the network, and each number that it may show.

A move's figures:

     0-9    its worth this turn; `counter` would make it; its chance of a trio, a win, a match
    10-22   the place: own, table, or the owner's role; public; known; its depth; the owner's state
    23-27   keep; offer; the card would land at an end; its copies; it lies at an end now

An outcome's figures:

     0-7    its chance; the trio's chance after it; a match; a miss; its rank from that end
     8-13   copies then in public reach, and in the seat's own
    14-19   by role, the chance that the trio is then sure for another seat
    20-31   the place or the offer, as for the move
"""

from math import log, sqrt
from typing import Any

from trio_game.bots.expert.compiling import compiled_part
from trio_game.bots.expert.network import MOVE, OUTCOME, PARTNER
from trio_game.bots.expert.position import lacks, trios_of
from trio_game.bots.expert.reading import FAINT
from trio_game.kernel import KEEP, TABLE, Array, Struct, seen_at
from trio_game.kernel.board import depth

# The figures of a move from which training makes its first, `counter`-like, score.
WORTH, COUNTERS_REVEAL, COUNTERS_SWAP = range(3)


@compiled_part
def _add_move(thought: Struct, action: int) -> Any:
    x = thought.moves[thought.move_count]
    for at in range(MOVE):
        x[at] = 0
    x[3] = 1
    thought.actions[thought.move_count] = action
    thought.move_count += 1
    return thought.move_count - 1


@compiled_part
def _add_outcome(thought: Struct, number: int, chance: float) -> Any:
    count = thought.outcome_count
    x = thought.outcomes[count]
    for at in range(OUTCOME):
        x[at] = 0
    x[0] = thought.outcome_chance[count] = chance
    thought.outcome_row[count] = thought.row[number]
    thought.outcome_move[count] = thought.move_count - 1
    thought.outcome_count += 1
    return count


@compiled_part
def _aftermath(
    know: Struct, memory: Struct, thought: Struct, action: int, n: int, move: Array, x: Array
) -> None:
    """What each seat could take once this reveal has shown `n` and the cards have gone back."""
    board, mine = know.board, thought.sight
    owner = action >> 1 if action < TABLE else -1
    in_reach = not move[18] or n == board.chased
    new_to_all, new_to_me = in_reach and not move[16], in_reach and not move[17]
    public = min(memory.sight.reach[n] + new_to_all, 3)
    private = min(mine.reach[n] + new_to_me, 3)
    if public:
        x[7 + public] = 1
    x[11], x[12], x[13] = private == 2, private == 3, private - public
    unplaced = max(3 - mine.placed[n], 1)
    for hand in range(board.players):
        if hand == know.seat:
            continue
        needs = lacks(memory, hand, n)
        threat = before = thought.stacks[hand, n, needs]
        if hand == owner:
            threat = min(before / x[0], 1.0)
        elif new_to_all and needs:
            threat = thought.stacks[hand, n, needs - 1]
            if new_to_me and needs - 1 > mine.at_ends[hand, n]:
                threat *= (unplaced - 1) / unplaced
        role = thought.role[hand]
        x[14 + role] = max(x[14 + role], threat)
        if role != PARTNER:
            x[18] = max(x[18], threat * thought.wins[hand, n])
            x[19] += threat - before


@compiled_part
def _describe_place(
    know: Struct, memory: Struct, thought: Struct, action: int, move: Array
) -> None:
    board, hand = know.board, action >> 1
    if action >= TABLE:
        move[11] = 1
    else:
        move[10 if hand == know.seat else 12 + thought.role[hand]] = 1
        move[18] = depth(board, action)
        move[19], move[20] = trios_of(board, hand) / 2, board.sizes[hand] / 6
        move[21] = memory.sight.front[hand, 1 - (action & 1)] > 0
    move[16], move[17] = seen_at(memory.public, action) > 0, seen_at(know, action) > 0
    move[22] = board.shown / 2


@compiled_part
def describe_reveal(
    know: Struct, memory: Struct, work: Struct, thought: Struct, action: int, counters: int
) -> None:
    board, hand, high = know.board, action >> 1, action & 1
    move = thought.moves[_add_move(thought, action)]
    _describe_place(know, memory, thought, action, move)
    plain = read = 0.0
    for n in range(1, board.numbers + 1):
        if action >= TABLE:
            seen = know.table[action - TABLE]
            exact = chance = 1.0 * (n == seen) if seen else work.unseen_slot[n]
        else:
            deep = depth(board, action)
            exact = work.hands[hand, board.sizes[hand] - 1 - deep if high else deep, n]
            chance = exact if deep else thought.ends[hand, high, n]
        if not exact:
            continue
        goes_on, wins = min(work.finish[action, n] / exact, 1.0), thought.wins[know.seat, n]
        plain += exact * goes_on * (1 + 2 * wins)
        read += chance * goes_on * (1 + 2 * wins)
        move[6] += chance * goes_on
        move[7] += chance * goes_on * wins
        if chance < FAINT:
            continue
        move[8] += chance * (n == board.chased)
        move[9] -= chance * log(chance) / 2
        x = thought.outcomes[_add_outcome(thought, n, chance)]
        x[1], x[2], x[3], x[4] = goes_on, goes_on * wins, sqrt(goes_on), goes_on > 1 - FAINT
        x[5], x[6] = n == board.chased, board.shown > 0 and n != board.chased
        x[7] = thought.ranks[high, n] / 4 if action < TABLE else 0
        _aftermath(know, memory, thought, action, n, move, x)
        for at in range(9):
            x[20 + at] = move[10 + at]
    move[WORTH], move[COUNTERS_REVEAL] = log(read + 0.02) / 2 + 1, action == counters
    move[4], move[5] = log(plain + 0.02) / 2 + 1, read


@compiled_part
def describe_answer(know: Struct, thought: Struct, action: int, counters: int) -> None:
    """A swap answer. An offer has one outcome: its number."""
    board, n = know.board, action - KEEP
    move = thought.moves[_add_move(thought, action)]
    move[COUNTERS_SWAP], move[24 if n else 23] = action == counters, 1
    if not n:
        return
    partner = (know.seat + board.sides) % board.players
    at_low = at_high = 0.0
    for other in range(1, board.numbers + 1):
        at_low += thought.ends[partner, 0, other] * (other >= n)
        at_high += thought.ends[partner, 1, other] * (other <= n)
    x = thought.outcomes[_add_outcome(thought, n, 1.0)]
    x[29], x[30], x[31] = 1, max(at_low, at_high), know.least[know.seat, n] - 1
    move[25], move[26], move[27] = x[30], x[31], thought.sight.at_ends[know.seat, n] > 0
