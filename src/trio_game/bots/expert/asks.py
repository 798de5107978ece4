"""Reading a reveal: what choosing it says about the numbers in the asker's hand.

Each reveal adds to the asker's leanings, and these weigh the deals inside the odds. So a sign that
one hand lacks a number also makes it likelier in the others and on the table. No weight is zero:
what is possible stays possible, and what is certain stays certain.
"""

from math import exp

import numpy as np

from trio_game.bots.expert.features import ASK, OWN_CARD, SIGNS, UNSEEN_SLOT, blank, width
from trio_game.bots.expert.network import WIDE, apply, rectify
from trio_game.kernel import TABLE, Struct, as_variable, compiled, record_type, seen_at, would_win
from trio_game.kernel.actions import MAX_SEATS
from trio_game.kernel.board import depth, partner_of

_BURIED = 9
_TOO_DEEP = 4
"""An ask says next to nothing about a number that lies this far from both ends."""
_STRONGEST = 5.0
"""The bound on a leaning, since people forget and bluff."""

EVIDENCE = record_type(
    [
        # By hand, end and number: how many numbers may lie beyond it there, or _BURIED.
        ("beyond", "i8", (MAX_SEATS, 2, 13)),
        ("open_ends", "i8", 13),  # The others' unseen ends at which it is the first that can be.
        ("on_offer", "i8", 13),  # Its public copies in reach, the asker's aside.
        ("count", "i8"),
        ("numbers", "i8", 12),
        ("asks", "f4", (12, width(ASK))),
        ("layer", "f4", (12, WIDE)),
        ("leanings", "f4", (12, 4)),
    ]
)


@compiled
def _survey_ends(memory: Struct) -> None:
    board, sight, evidence = memory.public.board, memory.sight, memory.evidence
    least, most, placed, numbers = (
        memory.public.least,
        memory.public.most,
        sight.placed,
        board.numbers,
    )
    beyond, open_ends = evidence.beyond, evidence.open_ends
    beyond[:] = _BURIED
    open_ends[:] = 0
    for end in range(2 * board.players):
        hand, high, passed = end >> 1, end & 1, 0
        for rank in range(numbers if board.sizes[hand] else 0):
            n = numbers - rank if high else rank + 1
            if least[hand, n] or (most[hand, n] and placed[n] < 3):
                beyond[hand, high, n] = passed
                if least[hand, n] or passed == _TOO_DEEP:
                    break
                open_ends[n] += not passed and hand != board.turn
                passed += 1
    for n in range(1, numbers + 1):
        on_offer = sight.reach[n] - sight.at_ends[board.turn, n]
        evidence.on_offer[n] = 0 if board.claimed >> n & 1 else on_offer


@compiled
def _aim_of(memory: Struct, action: int) -> int:
    """The number that a reveal is most plainly after, or 0."""
    board = memory.public.board
    aim = int(board.chased or seen_at(memory.public, action))
    for n in range(1, board.numbers + 1 if action < TABLE and not aim else 0):
        if not memory.evidence.beyond[action >> 1, action & 1, n]:
            aim = n
    return aim


@compiled
def _describe_reveal(memory: Struct, action: int, kind: int, ask: Struct) -> None:
    """The features that are the same for every number."""
    board, asker = memory.public.board, memory.public.board.turn
    ask.bias, ask.opening, ask.two_shown = 1, board.shown == 0, board.shown == 2
    for slot in range(board.table_size):
        ask.unseen_slots += (not memory.public.table[slot]) / 8
    ask.unseen_slot, ask.deeper = kind == UNSEEN_SLOT, depth(board, action) > 0
    if action < TABLE:
        ask.asks_next = action >> 1 == (asker + 1) % board.players
        ask.with_partner = action >> 1 != asker and action >> 1 == partner_of(board, asker)
    turns = memory.openings[asker].sum()
    ask.turns, ask.same_openings = min(turns, 4) / 4, min(memory.openings[asker, kind], 2) / 2
    ask.lapses, ask.repeats = min(memory.lapses[asker], 2) / 2, min(memory.repeats[asker], 4) / 4
    ask.players, ask.hand_size = (board.players - 4) / 2, board.sizes[asker] / 8
    ask.teams, ask.links_win = board.sides < board.players, board.links_win


@compiled
def _describe_number(memory: Struct, n: int, high: int, ask: Struct) -> None:
    board, evidence, sight = memory.public.board, memory.evidence, memory.sight
    asker, on_offer = board.turn, evidence.on_offer
    beyond, held = evidence.beyond[asker, high, n], memory.public.least[asker, n]
    ask.is_chased, ask.is_seven = n == board.chased, n == 7
    ask.wins_for_asker = would_win(board, asker, n) > 0
    ask.next_wins = would_win(board, (asker + 1) % board.players, n) > 0
    ask.at_asker_end, ask.next_to_asker_end = beyond == 0, beyond == 1
    ask.beyond, ask.held = min(beyond, _TOO_DEEP) / 4, held
    rank = others = 0
    for other in range(1, board.numbers + 1):
        if other != n and not board.claimed >> other & 1:
            rank += (other > n) == high
            others = max(others, sight.reach[other])
    ask.outermost, ask.second_outermost = rank == 0, rank == 1
    if on_offer[n]:
        ask.on_offer[min(on_offer[n], 2) - 1] = 1
    if others:
        ask.others_on_offer[others - 1] = 1
    ask.buried_elsewhere = sight.placed[n] - held - on_offer[n]
    ask.open_ends = evidence.open_ends[n] / 4
    passed = memory.signs[asker, high, n].view(SIGNS)[0].began_with_on_offer
    ask.passed_one, ask.passed_two = passed[0], passed[1]


@compiled
def _describe_aim(memory: Struct, action: int, kind: int, n: int, high: int, ask: Struct) -> None:
    """How the reveal bears on the number."""
    board, evidence = memory.public.board, memory.evidence
    aim, same_side = _aim_of(memory, action), action & 1 == high
    if kind < UNSEEN_SLOT:
        ask.same_side, ask.other_side = same_side, not same_side
    elif kind == OWN_CARD:
        ask.own_same_side, ask.own_other_side = same_side, not same_side
    elif kind != UNSEEN_SLOT:
        ask.public_copy = seen_at(memory.public, action) == n
        ask.public_other = 1 - ask.public_copy
    if action < TABLE:
        beyond = evidence.beyond[action >> 1, action & 1, n]
        ask.could_be_first, ask.could_be_second = beyond == 0, beyond == 1
        ask.cannot_be = beyond == _BURIED
    if aim and aim != n:
        if evidence.on_offer[aim]:
            ask.aim_on_offer[min(evidence.on_offer[aim], 2) - 1] = 1
        ask.aim_open_ends = evidence.open_ends[aim] / 4
        ask.aim_wins = would_win(board, board.turn, aim) > 0


@compiled
def read_ask(reader: Struct, memory: Struct, action: int, kind: int) -> None:
    """Add a reveal that is about to be made to the asker's leanings."""
    board, public, evidence = memory.public.board, memory.public, memory.evidence
    asker, count = board.turn, as_variable(0)
    _survey_ends(memory)
    # The last row serves as a pattern for the others, until it is needed itself.
    _describe_reveal(memory, action, kind, blank(evidence.asks[-1], ASK))
    for n in range(1, board.numbers + 1):
        from_low, from_high = evidence.beyond[asker, 0, n], evidence.beyond[asker, 1, n]
        open_to_doubt = public.most[asker, n] > public.least[asker, n]
        if open_to_doubt and min(from_low, from_high) < _TOO_DEEP:
            evidence.asks[count], evidence.numbers[count] = evidence.asks[-1], n
            ask, high = evidence.asks[count].view(ASK)[0], int(from_high < from_low)
            _describe_number(memory, n, high, ask)
            _describe_aim(memory, action, kind, n, high, ask)
            count += 1
    evidence.count = count
    evidence.layer[:count] = evidence.leanings[:count] = 0
    apply(evidence.asks, count, reader.ask, evidence.layer)
    rectify(evidence.layer, count)
    apply(evidence.layer, count, reader.lean, evidence.leanings)
    for row in range(count):
        for copies in range(4):
            memory.leanings[asker, evidence.numbers[row], copies] += evidence.leanings[row, copies]


@compiled
def lean(know: Struct, memory: Struct) -> None:
    """Weigh the deals that fit `know` by the other seats' asks."""
    for hand in range(know.board.players):
        for n in range(1, know.board.numbers + 1 if hand != know.seat else 0):
            leanings = memory.leanings[hand, n]
            for copies in range(4):
                leaning = np.float64(leanings[copies] - leanings[0])
                know.lean[hand, n, copies] = exp(min(max(leaning, -_STRONGEST), _STRONGEST)) - 1
