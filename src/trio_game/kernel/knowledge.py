"""What one seat knows, as one record that follows the game move by move.

Cards are revealed only from the ends of a sorted hand, so all that was ever shown of it comes to a
least and a most count of each number: a lowest card of 4 says "no 1, 2 or 3, and a 4 at least".
That stays true when the 4 is claimed. Only swaps need more: see `blur`.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from trio_game.kernel.actions import KEEP, MAX_CARDS, MAX_SEATS, TABLE, action_of
from trio_game.kernel.board import (
    BOARD,
    TRIO,
    Array,
    Struct,
    blank_board,
    depth,
    partner_of,
    start,
    turn_up,
)
from trio_game.kernel.compiling import compiled
from trio_game.kernel.following import follow
from trio_game.kernel.game import ROUND_CLOSED, card_at, step
from trio_game.kernel.records import record_type
from trio_game.rules import Event, NoSwap, Reveal, Swap, View

KNOWLEDGE = record_type(
    [
        ("board", BOARD),
        ("seat", "i8"),  # -1 for a spectator.
        ("exact", "?"),  # No swap has hidden anything.
        ("least", "i1", (MAX_SEATS, 13)),  # By hand and number.
        ("most", "i1", (MAX_SEATS, 13)),
        ("table", "i1", MAX_CARDS),  # The number seen in each slot, or 0.
        # By team, number, and the copies in the first and second partner's hand: how likely that
        # is, given what was known before their swaps, relative to a fresh deal.
        ("blur", "f8", (MAX_SEATS // 2, 13, 4, 4)),
        # By hand, number and copies: such deals count 1 + this many times. It is 0 for the exact
        # odds, and `expert` sets it on a copy by what the others have asked for.
        ("lean", "f4", (MAX_SEATS, 13, 4)),
    ]
)

# With odds of 1.3 / hand size for each card to cross, about one card crosses each way.
_CROSSING = 1.3


@compiled
def sit_down(know: Struct, seat: int, first: int, hand: Array) -> None:
    """Start a game, knowing only the rules on `know.board` and one's own hand."""
    board = know.board
    start(board, first)
    know.seat, know.exact = seat, True
    know.table[:] = 0
    for number in range(1, board.numbers + 1):
        for other in range(board.players):
            know.least[other, number] = 0
            know.most[other, number] = 0 if other == seat else 3
        for team in range(board.players - board.sides):
            know.blur[team, number] = 1.0
    if seat >= 0:
        for at in range(board.hand_size):
            know.least[seat, hand[at]] += 1
            know.most[seat, hand[at]] += 1


@compiled
def see_reveal(know: Struct, action: int, value: int) -> None:
    board = know.board
    if action >= TABLE:
        know.table[action - TABLE] = value
    else:
        hand, deep = action >> 1, depth(board, action)
        for number in range(1, board.numbers + 1):
            face_up = deep if number == board.chased else 0
            if number == value:
                know.least[hand, number] = max(know.least[hand, number], face_up + 1)
            elif (number > value) == (action & 1):
                know.most[hand, number] = min(know.most[hand, number], face_up)
    if turn_up(board, action, value) == TRIO:
        for hand in range(board.players):
            know.least[hand, value] = know.most[hand, value] = 0


@compiled
def hand_over(know: Struct, giver: int, number: int) -> None:
    """A known number passes from a seat to its partner. The caller minds the hand sizes."""
    team, taker = giver % know.board.sides, partner_of(know.board, giver)
    blur = know.blur[team, number]
    for held in range(1, 4):
        for other in range(4 - held):
            # A hand is as likely as it was before, though its count now has another factorial.
            ratio = (other + 1) / held
            if giver == team:
                blur[held - 1, other + 1] = blur[held, other] * ratio
            else:
                blur[other + 1, held - 1] = blur[other, held] * ratio
    know.least[giver, number] = max(know.least[giver, number] - 1, 0)
    know.most[giver, number] -= 1
    know.least[taker, number] += 1
    know.most[taker, number] = min(know.most[taker, number] + 1, 3)


@compiled
def see_swap(know: Struct, team: int, gave: int, got: int) -> None:
    """A team swapped. `gave` and `got` are 0 unless it was the seat's own."""
    board = know.board
    if gave:
        hand_over(know, partner_of(board, know.seat), got)
        hand_over(know, know.seat, gave)
        return
    know.exact = False
    for number in range(1, board.numbers + 1):
        if not board.claimed >> number & 1:
            _blur(know, team, number)


@compiled
def _blur(know: Struct, team: int, number: int) -> None:
    """One copy may have crossed each way, unseen. The pair's joint count stays what it was."""
    one, two = team, team + know.board.sides
    blur, least, most = know.blur[team, number], know.least, know.most
    to_two, to_one = _CROSSING / know.board.sizes[one], _CROSSING / know.board.sizes[two]
    for a in range(4):
        for b in range(4):
            fits = least[one, number] <= a <= most[one, number]
            if not (fits and least[two, number] <= b <= most[two, number]):
                blur[a, b] = 0.0
    least[one, number] = least[two, number] = 3
    most[one, number] = most[two, number] = 0
    for joint in range(4):
        fewer = 0.0
        for a in range(joint + 1):
            b = joint - a
            same, more = blur[a, b], blur[a + 1, b - 1] if b else 0.0
            left, came = b * to_two, a * to_one
            weight = same * (1 + left * came) + more * left + fewer * came
            blur[a, b], fewer = weight / ((1 + left) * (1 + came)), same
            if weight > 0:
                least[one, number] = min(least[one, number], a)
                least[two, number] = min(least[two, number], b)
                most[one, number] = max(most[one, number], a)
                most[two, number] = max(most[two, number], b)


@compiled
def seen_at(know: Struct, action: int) -> Any:
    """The number that a reveal will show, if the seat has seen it there; else 0."""
    if action >= TABLE:
        return np.int64(know.table[action - TABLE])
    hand, deep = action >> 1, depth(know.board, action)
    for high in range(2):
        # In a short hand, the card may have been seen from the other end.
        ahead = deep if high == action & 1 else know.board.sizes[hand] - 1 - deep
        for rank in range(know.board.numbers):
            number = know.board.numbers - rank if high else rank + 1
            ahead -= know.least[hand, number]
            if ahead < 0:
                return number
            if know.most[hand, number] > know.least[hand, number]:
                break
    return 0


@compiled
def seat_all(game: Struct, seats: Array) -> None:
    """Give each seat its knowledge of a game that has just been dealt."""
    for seat in range(game.board.players):
        sit_down(seats[seat], seat, game.board.turn, game.hands[seat])


@compiled
def play(game: Struct, seats: Array, action: int) -> int:
    """`step`, and tell each seat what it may see of it."""
    board = game.board
    value = card_at(game, action) if action < KEEP else 0
    outcome = step(game, action)
    for seat in range(board.players):
        know = seats[seat]
        if value:
            see_reveal(know, action, value)
        elif outcome == ROUND_CLOSED:
            know.board.swap_round = 0
            gave, got = game.offers[seat], game.offers[partner_of(board, seat)]
            for team in range(board.sides):
                if game.swapped >> team & 1:
                    ours = np.int64(team == seat % board.sides)
                    see_swap(know, team, gave * ours, got * ours)
    return outcome


def knowledge_of(view: View) -> Array:
    """A view as an array of one `KNOWLEDGE` record, equal to the one that `play` keeps."""
    return follow(view, KNOWLEDGE, _at_the_deal, _see_events)


def _at_the_deal(knows: Array, view: View) -> None:
    knows["board"] = blank_board(view.rules)
    seat = -1 if view.seat is None else view.seat
    sit_down(knows[0], seat, view.first, np.array(view.dealt, np.int8))


def _see_events(knows: Array, events: Sequence[Event]) -> None:
    codes: list[int] = []
    for event in events:
        if isinstance(event, Reveal):
            codes += action_of(event.move), event.value, 0
        elif isinstance(event, Swap):
            codes += KEEP + 1 + event.seats[0], event.gave or 0, event.got or 0
        elif isinstance(event, NoSwap):
            codes += KEEP, 0, 0
    _see_codes(knows, np.array(codes, np.int64))


@compiled
def _see_codes(knows: Array, codes: Array) -> None:
    """All in one call, since passing a record to compiled code costs more than an event does."""
    know = knows[0]
    for at in range(0, len(codes), 3):
        action = codes[at]
        if action < KEEP:
            see_reveal(know, action, codes[at + 1])
        else:
            know.board.swap_round = 0
            if action > KEEP:
                see_swap(know, action - KEEP - 1, codes[at + 1], codes[at + 2])
