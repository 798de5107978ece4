"""The features of each move, and of each number that it may show."""

from math import log, sqrt

from trio_game.bots.expert.features import MOVE, OUTCOME, PARTNER, blank
from trio_game.bots.expert.network import POOLING
from trio_game.bots.expert.position import lacks, trios_of_three
from trio_game.bots.expert.reading import FAINT
from trio_game.kernel import KEEP, TABLE, Struct, as_variable, compiled, seen_at
from trio_game.kernel.board import depth, partner_of, position_of


@compiled
def _add_move(thought: Struct, action: int) -> Struct:
    move = blank(thought.moves[thought.move_count], MOVE)
    move.bias = 1
    thought.actions[thought.move_count] = action
    thought.move_count += 1
    return move


@compiled
def _add_outcome(thought: Struct, number: int, chance: float) -> Struct:
    at = thought.outcome_count
    outcome = blank(thought.outcomes[at], OUTCOME)
    outcome.chance = thought.outcome_chance[at] = chance
    thought.outcome_row[at], thought.outcome_move[at] = thought.row[number], thought.move_count - 1
    thought.outcome_count += 1
    return outcome


@compiled
def _aftermath(
    know: Struct, memory: Struct, thought: Struct, action: int, n: int, outcome: Struct
) -> None:
    """What each seat could take once this reveal has shown `n` and the cards have gone back."""
    board, mine, place = know.board, thought.sight, outcome.place
    owner = action >> 1 if action < TABLE else -1
    in_reach = not place.depth or n == board.chased
    new_to_all, new_to_me = in_reach and not place.public, in_reach and not place.known
    public = min(memory.sight.reach[n] + new_to_all, 3)
    private = min(mine.reach[n] + new_to_me, 3)
    if public:
        outcome.public_reach[public - 1] = 1
    outcome.own_reach_two, outcome.own_reach_three = private == 2, private == 3
    outcome.secret_reach = private - public
    unplaced = max(3 - mine.placed[n], 1)
    for hand in range(board.players):
        if hand == know.seat:
            continue
        needs = lacks(memory, hand, n)
        threat = before = thought.stacks[hand, n, needs]
        if hand == owner:
            threat = min(before / outcome.chance, 1.0)
        elif new_to_all and needs:
            threat = thought.stacks[hand, n, needs - 1]
            if new_to_me and needs - 1 > mine.at_ends[hand, n]:
                threat *= (unplaced - 1) / unplaced
        role = thought.role[hand]
        outcome.threat[role] = max(outcome.threat[role], threat)
        if role != PARTNER:
            outcome.winning_threat = max(outcome.winning_threat, threat * thought.wins[hand, n])
            outcome.added_threat += threat - before


@compiled
def _describe_place(
    know: Struct, memory: Struct, thought: Struct, action: int, move: Struct
) -> None:
    board, hand, place = know.board, action >> 1, move.place
    place.table, place.own = action >= TABLE, hand == know.seat
    if action < TABLE:
        if not place.own:
            place.owner[thought.role[hand]] = 1
        place.depth = depth(board, action)
        move.owner_trios = trios_of_three(board, hand) / 2
        move.owner_hand_size = board.sizes[hand] / 6
        move.other_end_public = memory.sight.front[hand, 1 - (action & 1)] > 0
    place.public, place.known = seen_at(memory.public, action) > 0, seen_at(know, action) > 0
    move.cards_shown = board.shown / 2


@compiled
def describe_reveal(
    know: Struct, memory: Struct, work: Struct, thought: Struct, action: int, counters: int
) -> None:
    board, hand, high = know.board, action >> 1, action & 1
    move = _add_move(thought, action)
    _describe_place(know, memory, thought, action, move)
    exact_worth = worth = 0.0
    for n in range(1, board.numbers + 1):
        if action >= TABLE:
            seen = know.table[action - TABLE]
            exact = chance = 1.0 * (n == seen) if seen else work.unseen_slot[n]
        else:
            exact = work.hands[hand, position_of(board, action), n]
            chance = exact if move.place.depth else thought.ends[hand, high, n]
        if not exact:
            continue
        goes_on, wins = min(work.finish[action, n] / exact, 1.0), thought.wins[know.seat, n]
        exact_worth += exact * goes_on * (1 + 2 * wins)
        worth += chance * goes_on * (1 + 2 * wins)
        move.trio_chance += chance * goes_on
        move.win_chance += chance * goes_on * wins
        if chance < FAINT:
            continue
        move.match_chance += chance * (n == board.chased)
        move.entropy -= chance * log(chance) / 2
        outcome = _add_outcome(thought, n, chance)
        outcome.place, outcome.trio_chance, outcome.win_chance = move.place, goes_on, goes_on * wins
        outcome.root_trio_chance, outcome.trio_sure = sqrt(goes_on), goes_on > 1 - FAINT
        outcome.match, outcome.miss = n == board.chased, board.shown > 0 and n != board.chased
        outcome.rank = thought.ranks[high, n] / 4 if action < TABLE else 0
        _aftermath(know, memory, thought, action, n, outcome)
    move.worth, move.log_worth = worth, log(worth + 0.02) / 2 + 1
    move.log_exact_worth, move.counters_reveal = log(exact_worth + 0.02) / 2 + 1, action == counters


@compiled
def describe_answer(know: Struct, thought: Struct, action: int, counters: int) -> None:
    """A swap answer. An offer has one outcome: its number."""
    board, n = know.board, action - KEEP
    move = _add_move(thought, action)
    move.counters_swap, move.keep = action == counters, not n
    if not n:
        return
    partner = partner_of(board, know.seat)
    at_low = at_high = 0.0
    for other in range(1, board.numbers + 1):
        at_low += thought.ends[partner, 0, other] * (other >= n)
        at_high += thought.ends[partner, 1, other] * (other <= n)
    move.offer.made, move.offer.lands_at_end = 1, max(at_low, at_high)
    move.offer.other_copies = know.least[know.seat, n] - 1
    move.offered_from_end = thought.sight.at_ends[know.seat, n] > 0
    _add_outcome(thought, n, 1.0).offer = move.offer


@compiled
def describe_standing(know: Struct, memory: Struct, work: Struct, thought: Struct) -> None:
    """The position between two turns, as a move with an outcome for each number left.

    Only the judge sees this row. In it, `match` and `miss` are the chances that the seat in turn
    takes the trio, and that it wins by it.
    """
    board, seat = know.board, know.seat
    move = _add_move(thought, as_variable(KEEP))
    move.standing, move.fair_log_odds = 1, -log(board.sides - 1)
    for rival in range(1, board.sides):
        lead = trios_of_three(board, seat) - trios_of_three(board, (seat + rival) % board.players)
        move.lead += lead / (board.sides - 1)
    for n in range(1, board.numbers + 1):
        if board.claimed >> n & 1:
            continue
        outcome = _add_outcome(thought, n, POOLING)
        # Each seat in turn takes the trio if it can, unless an earlier one has.
        left = 1.0
        for ahead in range(board.players):
            hand = (board.turn + ahead) % board.players
            able = thought.stacks[hand, n, lacks(memory, hand, n)]
            if hand == seat:
                able = work.finish[:, n].max()
            takes, wins = left * able, thought.wins[hand, n]
            left -= takes
            if hand % board.sides == seat % board.sides:
                outcome.trio_chance += takes
                outcome.win_chance += takes * wins
            else:
                outcome.added_threat += takes
                outcome.winning_threat += takes * wins
            if not ahead:
                outcome.match, outcome.miss = takes, takes * wins
                move.sure_to_win += hand == seat and takes * wins > 1 - FAINT
    move.sure_to_win = min(move.sure_to_win, 1)
