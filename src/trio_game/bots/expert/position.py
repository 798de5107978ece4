"""The features of a position: each number left, and the context that all moves share."""

from math import sqrt
from typing import Any

import numpy as np

from trio_game.bots.expert.features import CONTEXT, LATER, NEXT, NUMBER, PARTNER, SECOND, blank
from trio_game.bots.expert.sight import survey
from trio_game.kernel import KEEP, Struct, compiled, would_win
from trio_game.kernel.board import partner_of, trios_of
from trio_game.rules import LINKS

_LINKS = np.array([[*LINKS.get(number, ()), 0, 0][:2] for number in range(13)])


@compiled
def take_stock(know: Struct, thought: Struct) -> None:
    """Fill the tables of `thought` that need no odds."""
    board = know.board
    survey(know, thought.sight)
    for ahead in range(board.players):
        seat = (know.seat + ahead) % board.players
        role = NEXT if ahead == 1 else SECOND if ahead == 2 else LATER
        thought.role[seat] = PARTNER if ahead and seat == partner_of(board, know.seat) else role
        for number in range(1, board.numbers + 1):
            thought.wins[seat, number] = would_win(board, seat, number) > 0
    left = 0
    for number in range(1, board.numbers + 1):
        thought.row[number] = thought.ranks[0, number] = left
        left += 1 - (board.claimed >> number & 1)
    for number in range(1, board.numbers + 1):
        thought.ranks[1, number] = max(left - 1 - thought.ranks[0, number], 0)
    if board.numbers < 7:
        # The network never met a deck without sevens, so it is told that they lie beyond the top.
        thought.ranks[0, 7], thought.ranks[1, 7] = left, 0
    thought.number_count = left


@compiled
def trios_of_three(board: Struct, seat: int) -> Any:
    """The side's trios as if three won, which is all that the networks know: two is one short."""
    head_start = 3 - np.int64(board.trios_to_win) if board.trios_to_win else 0
    return max(trios_of(board, seat) + head_start, 0)


@compiled
def open_link(board: Struct, number: int, which: int) -> Any:
    """The number's first or second link, or 0 if it has none that can still help to win."""
    link = _LINKS[number, which]
    return link * (board.links_win and link <= board.numbers and not board.claimed >> link & 1)


@compiled
def lacks(memory: Struct, hand: int, number: int) -> Any:
    """How many copies that seat must hold at an end to be sure of the trio."""
    return 3 - memory.sight.reach[number] + memory.sight.at_ends[hand, number]


@compiled
def _cards(
    know: Struct, memory: Struct, work: Struct, thought: Struct, n: int, features: Struct
) -> None:
    """Where a number's copies lie, and who can take them."""
    board, seat, public, mine = know.board, know.seat, memory.sight, thought.sight
    if public.reach[n]:
        features.public_reach[public.reach[n] - 1] = 1
    features.public_buried = public.placed[n] - public.reach[n]
    if mine.reach[n]:
        features.own_reach[mine.reach[n] - 1] = 1
    features.secret_at_own_ends = mine.at_ends[seat, n] - public.at_ends[seat, n]
    features.buried_in_own_hand = know.least[seat, n] - mine.at_ends[seat, n]
    if features.buried_in_own_hand:
        below = above = 0
        for other in range(1, board.numbers + 1):
            below += (know.least[seat, other] > 0) & (other < n)
            above += (know.least[seat, other] > 0) & (other > n)
        features.nearness_to_own_end = 1 / max(min(below, above), 1)
    features.under_unseen_slots = work.unseen_slot[n] * work.unseen_slots
    best = 0.0
    for action in range(KEEP):
        best = max(best, work.finish[action, n])
    features.trio_chance, features.root_trio_chance = best, sqrt(best)
    features.in_anyones_reach = (mine.reach[n] + features.under_unseen_slots) / 3
    for hand in range(board.players):
        if hand == seat:
            continue
        role, wins = thought.role[hand], thought.wins[hand, n]
        for high in range(2):
            if not public.front[hand, high]:
                chance = thought.ends[hand, high, n]
                features.likeliest_unseen_end = max(features.likeliest_unseen_end, chance)
                features.at_unseen_ends[role] += chance
                features.in_anyones_reach += chance / 3
        threat = thought.stacks[hand, n, lacks(memory, hand, n)]
        features.threat[role] = max(features.threat[role], threat)
        if role == PARTNER:
            # Summed first: in float32, each step could round either way on the odds' last bit.
            features.with_partner = work.hands[hand, : board.sizes[hand], n].sum()
        else:
            features.wins_for_rival[role] = max(features.wins_for_rival[role], wins)
            features.winning_threat = max(features.winning_threat, threat * wins)


@compiled
def _stakes(know: Struct, memory: Struct, thought: Struct, n: int, features: Struct) -> None:
    """What a number's trio would win, link to and uncover."""
    board, seat, ranks, wins = know.board, know.seat, thought.ranks, thought.wins
    public, mine = memory.sight, thought.sight
    rank = min(ranks[0, n], ranks[1, n])
    features.is_seven, features.is_chased = n == 7, n == board.chased
    features.outermost, features.rank = rank == 0, rank / 4
    features.distance_to_sevens = abs(ranks[0, n] - ranks[0, 7]) / 4
    features.sevens_rank = (rank if n == 7 else ranks[int(n > 7), 7]) / 4
    features.wins = wins[seat, n]
    for which in range(2):
        link = open_link(board, n, which)
        if link:
            features.links_left += 0.5
            features.link_reach = max(features.link_reach, mine.reach[link] / 2)
            features.link_held = max(features.link_held, know.least[seat, link] / 2)
            features.link_outerness += 1 / (1 + min(ranks[0, link], ranks[1, link]))
    if public.uncovers[n]:
        features.public_uncovered_reach = public.uncovered[n] / 2
        features.public_uncovers_trio = public.uncovered[n] == 3
        features.uncovered_wins_for_next = wins[(seat + 1) % board.players, public.uncovers[n]]
    if mine.uncovers[n]:
        features.own_uncovered_reach = mine.uncovered[n] / 2
        features.own_uncovers_trio = mine.uncovered[n] == 3
        features.uncovered_wins = wins[seat, mine.uncovers[n]]
        features.uncovers_seven = mine.uncovers[n] == 7
    features.gave, features.got = n == memory.gave, n == memory.got


@compiled
def _rivals(know: Struct, memory: Struct, thought: Struct, context: Struct) -> None:
    """How well the rivals have remembered, how near they are to a win, and how many move first."""
    board, seat = know.board, know.seat
    rivals, wait = board.players - board.players // board.sides, (seat - board.turn) % board.players
    context.fewest_repeats, context.waiting = 1, wait > 0
    context.rounds = min(board.turns / board.players, 12) / 6
    for ahead in range(board.players):
        other = (board.turn + ahead) % board.players
        if other % board.sides == seat % board.sides:
            continue
        repeats = min(memory.repeats[other], 4) / 4
        context.rival_lapses += min(memory.lapses[other], 2) / rivals
        context.rival_repeats += 2 * repeats / rivals
        context.fewest_repeats = min(context.fewest_repeats, repeats)
        context.rivals_before += (ahead < wait) / 4
        context.rivals_with_one_trio += (trios_of_three(board, other) == 1) / 2
        for n in range(1, board.numbers + 1):
            if n != 7 and not board.claimed >> n & 1:
                context.rivals_winning_numbers += thought.wins[other, n] / rivals / 4


@compiled
def describe_position(know: Struct, memory: Struct, work: Struct, thought: Struct) -> None:
    board, seat, context = know.board, know.seat, blank(thought.context[0], CONTEXT)
    for number in range(1, board.numbers + 1):
        if not board.claimed >> number & 1:
            features = blank(thought.numbers[thought.row[number]], NUMBER)
            _stakes(know, memory, thought, number, features)
            _cards(know, memory, work, thought, number, features)
            context.trio_chance = max(context.trio_chance, features.trio_chance)
            if number == 7:
                context.sevens = features
            if number == board.chased:
                context.chased = features
    context.bias, context.hopeless = 1, context.trio_chance == 0
    context.one_shown, context.two_shown = board.shown == 1, board.shown == 2
    context.links_win, context.three_win = board.links_win, board.trios_to_win > 0
    context.teams, context.two_sides = board.sides < board.players, board.sides == 2
    context.players = (board.players - 4) / 2
    ours = trios_of_three(board, seat)
    context.one_trio, context.two_trios = ours == 1, ours >= 2
    for ahead in range(1, board.sides):
        rival = (seat + ahead) % board.players
        role, theirs = thought.role[rival], trios_of_three(board, rival)
        context.rival_trios[role] = max(context.rival_trios[role], theirs / 2)
        context.rivals_with_two_trios += theirs >= 2
    context.numbers_left, context.unseen_slots = thought.number_count / 6 - 1, work.unseen_slots / 6
    context.idle_turns, context.hand_size = min(memory.idle, 2) / 2, board.sizes[seat] / 6
    _rivals(know, memory, thought, context)
    if board.swap_round:
        context.swap_round, context.plays_next = 1, board.turn == seat
        context.partner_plays_next = board.turn == partner_of(board, seat)
        context.turns_to_wait = (seat - board.turn) % board.players / 3
