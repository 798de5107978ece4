"""The figures that describe a position to the network: each number left, and the setting.

A number's figures. "By role" is for the next seat, the second, later ones and a partner.

     0-5    it is 7; it is face up; how far it is from an end, and from the sevens
     6-16   copies in public reach, in the seat's own reach, buried, and under unseen slots
    17-19   the chance of its trio this turn, and of its likeliest unseen end
    20-23   it would win: for the seat, and by role
    24-32   by role, the chance that it is at an unseen end, and that its trio is sure
    33-36   its links: how many are left, in reach, in the seat's hand, and near an end
    37-43   what its trio would uncover, to all and to the seat
    44-47   it was given, or got, in a swap; copies with the partner, and in anyone's reach

The context is the setting, then the figures of the sevens and of the number face up:

     0-4    1; the cards face up; the best chance of a trio
     5-9    the setup
    10-15   each side's trios
    16-19   numbers left, unseen slots, idle turns, the seat's cards
    20-23   in a swap round, who plays next
"""

from math import sqrt
from typing import Any

import numpy as np

from trio_game.bots.expert.compiling import as_variable, compiled_part
from trio_game.bots.expert.memory import survey
from trio_game.bots.expert.network import (
    LATER,
    NEXT,
    NUMBER,
    PARTNER,
    SECOND,
    SETTING,
    clear,
)
from trio_game.kernel import KEEP, Array, Struct, would_win
from trio_game.rules import LINKS

_LINKS = np.array([[*LINKS.get(number, ()), 0, 0][:2] for number in range(13)])


@compiled_part
def take_stock(know: Struct, thought: Struct) -> None:
    """Fill the tables of `thought` that need no odds."""
    board = know.board
    survey(know, thought.sight)
    for ahead in range(board.players):
        seat = (know.seat + ahead) % board.players
        role = NEXT if ahead == 1 else SECOND if ahead == 2 else LATER
        thought.role[seat] = PARTNER if ahead == board.sides else role
        for number in range(1, board.numbers + 1):
            thought.wins[seat, number] = would_win(board, seat, number) > 0
    left = 0
    for number in range(1, board.numbers + 1):
        thought.row[number] = thought.ranks[0, number] = left
        left += 1 - (board.claimed >> number & 1)
    for number in range(1, board.numbers + 1):
        thought.ranks[1, number] = max(left - 1 - thought.ranks[0, number], 0)
    thought.number_count = left


@compiled_part
def trios_of(board: Struct, seat: int) -> int:
    """How many trios that seat's side holds."""
    held = board.trios[seat] | board.trios[(seat + board.sides) % board.players]
    count = 0
    for number in range(1, 13):
        count += held >> number & 1
    return count


@compiled_part
def lacks(memory: Struct, hand: int, number: int) -> Any:
    """How many copies that seat must hold at an end to be sure of the trio."""
    return 3 - memory.sight.reach[number] + memory.sight.at_ends[hand, number]


@compiled_part
def _cards(know: Struct, memory: Struct, work: Struct, thought: Struct, n: int, x: Array) -> None:
    """Where a number's copies lie, and who can take them."""
    board, seat, public, mine = know.board, know.seat, memory.sight, thought.sight
    if public.reach[n]:
        x[5 + public.reach[n]] = 1
    x[9] = public.placed[n] - public.reach[n]
    if mine.reach[n]:
        x[9 + mine.reach[n]] = 1
    x[13] = mine.at_ends[seat, n] - public.at_ends[seat, n]
    x[14] = know.least[seat, n] - mine.at_ends[seat, n]
    if x[14]:
        below = above = 0
        for other in range(1, board.numbers + 1):
            below += (know.least[seat, other] > 0) & (other < n)
            above += (know.least[seat, other] > 0) & (other > n)
        x[15] = 1 / max(min(below, above), 1)
    x[16] = work.unseen_slot[n] * work.unseen_slots
    best = 0.0
    for action in range(KEEP):
        best = max(best, work.finish[action, n])
    x[17], x[18] = best, sqrt(best)
    x[47] = (mine.reach[n] + x[16]) / 3
    for hand in range(board.players):
        if hand == seat:
            continue
        role = thought.role[hand]
        for high in range(2):
            if not public.front[hand, high]:
                x[19] = max(x[19], thought.ends[hand, high, n])
                x[24 + role] += thought.ends[hand, high, n]
                x[47] += thought.ends[hand, high, n] / 3
        threat = thought.stacks[hand, n, lacks(memory, hand, n)]
        x[28 + role] = max(x[28 + role], threat)
        if role == PARTNER:
            for position in range(board.sizes[hand]):
                x[46] += work.hands[hand, position, n]
        else:
            x[21 + role] = max(x[21 + role], thought.wins[hand, n])
            x[32] = max(x[32], threat * thought.wins[hand, n])


@compiled_part
def _stakes(know: Struct, memory: Struct, thought: Struct, n: int, x: Array) -> None:
    """What a number's trio would win, link to and uncover."""
    board, seat, ranks = know.board, know.seat, thought.ranks
    public, mine = memory.sight, thought.sight
    rank = min(ranks[0, n], ranks[1, n])
    x[0], x[1], x[2], x[3] = n == 7, n == board.chased, rank == 0, rank / 4
    x[4] = abs(ranks[0, n] - ranks[0, 7]) / 4
    x[5] = (rank if n == 7 else ranks[int(n > 7), 7]) / 4
    x[20] = thought.wins[seat, n]
    for at in range(2 * board.links_win):
        link = _LINKS[n, at]
        if 0 < link <= board.numbers and not board.claimed >> link & 1:
            x[33] += 0.5
            x[34] = max(x[34], mine.reach[link] / 2)
            x[35] = max(x[35], know.least[seat, link] / 2)
            x[36] += 1 / (1 + min(ranks[0, link], ranks[1, link]))
    if public.uncovers[n]:
        x[37], x[38] = public.uncovered[n] / 2, public.uncovered[n] == 3
        x[39] = thought.wins[(seat + 1) % board.players, public.uncovers[n]]
    if mine.uncovers[n]:
        x[40], x[41] = mine.uncovered[n] / 2, mine.uncovered[n] == 3
        x[42], x[43] = thought.wins[seat, mine.uncovers[n]], mine.uncovers[n] == 7
    x[44], x[45] = n == memory.gave, n == memory.got


@compiled_part
def describe_position(know: Struct, memory: Struct, work: Struct, thought: Struct) -> None:
    board, seat, x = know.board, know.seat, thought.context[0]
    clear(thought.numbers, thought.number_count)
    clear(thought.context, as_variable(1))
    for number in range(1, board.numbers + 1):
        if not board.claimed >> number & 1:
            row = thought.numbers[thought.row[number]]
            _stakes(know, memory, thought, number, row)
            _cards(know, memory, work, thought, number, row)
            x[3] = max(x[3], row[17])
    x[0], x[1], x[2], x[4] = 1, board.shown == 1, board.shown == 2, x[3] == 0
    x[5], x[6], x[7] = board.links_win, board.three_win, board.sides < board.players
    x[8], x[9] = (board.players - 4) / 2, board.sides == 2
    ours = trios_of(board, seat)
    x[10], x[11] = ours == 1, ours >= 2
    for ahead in range(1, board.sides):
        theirs = trios_of(board, (seat + ahead) % board.players)
        x[11 + min(ahead, 3)] = max(x[11 + min(ahead, 3)], theirs / 2)
        x[15] += theirs >= 2
    x[16], x[17] = thought.number_count / 6 - 1, work.unseen_slots / 6
    x[18], x[19] = min(memory.idle, 2) / 2, board.sizes[seat] / 6
    if board.swap_round:
        x[20], x[21] = 1, board.turn == seat
        x[22] = board.turn == (seat + board.sides) % board.players
        x[23] = (seat - board.turn) % board.players / 3
    for at in range(NUMBER):
        x[SETTING + at] = thought.numbers[thought.row[7], at]
        if board.chased:
            x[SETTING + NUMBER + at] = thought.numbers[thought.row[board.chased], at]
