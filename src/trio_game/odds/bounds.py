"""The numbers that each card can be, by the reasoning that a player does in their head.

A hand is sorted, so a card lies between its neighbours; and a number whose three copies are all
placed is used up. That never rules the true number out, but the exact odds may rule out more.
"""

from collections.abc import Mapping
from functools import cache

from trio_game.rules import Place, Reveal, Swap, Trio, View
from trio_game.rules.board import Board

Bounds = dict[Place, tuple[int, ...]]

# A set of numbers is an int, with bit n standing for the number n.
_ANY = 0b1_1111_1111_1110


def bounds(view: View) -> Bounds:
    """For every unclaimed card, the numbers that it can be, ascending: one, where it is known.

    >>> from trio_game import Game, Rules
    >>> game = Game(Rules("nana", 2), [[1, 1, 1, 2, 2, 3, 3, 4, 4, 5],
    ...     [4, 5, 5, 6, 6, 6, 7, 7, 7, 8]], [2, 3, 8, 8, 9, 9, 9, 10, 10, 10])
    >>> _ = game.play("high 1")
    >>> bounds(game.view(0))[Place(1, 0)]
    (2, 3, 4, 5, 6, 7, 8)
    """
    return _narrowed(view, *_recalled(view))


def bounds_given(view: View, remembered: Mapping[Place, int]) -> Bounds:
    """The same, going by these cards alone. A false one can leave another card no number."""
    hands, table = [[_ANY] * size for size in view.hand_sizes], [_ANY] * len(view.slots)
    for (seat, position), number in remembered.items():
        (table if seat is None else hands[seat])[position] = 1 << number
    return _narrowed(view, hands, table)


def _recalled(view: View) -> tuple[list[list[int]], list[int]]:
    """Unlike `View.memory`, this keeps what a card said of its neighbours after it has gone."""
    rules = view.rules
    hands = [[_ANY] * rules.hand_size for _ in range(rules.players)]
    table = [_ANY] * rules.table_size
    board = Board(rules, view.first)
    for event in view.events:
        if type(event) is Reveal:
            seat, position = place = board.locate(event.move)
            board.reveal(event.move, place, event.value)
            (table if seat is None else hands[seat])[position] = 1 << event.value
        elif type(event) is Trio:
            # From the high end, so that the positions still to go stay true.
            for (seat, position), _, _ in sorted(board.last_turn, key=lambda c: -c.place.position):
                if seat is not None:
                    _keep_order(hands[seat])
                    del hands[seat][position]
        elif type(event) is Swap:
            _swap(hands, event, view.seat)
    return hands, table


def _swap(hands: list[list[int]], swap: Swap, own: int | None) -> None:
    for seat in swap.seats:
        _keep_order(hands[seat])
    pooled = 0
    for seat in swap.seats:
        pooled |= hands[seat][0] | hands[seat][-1]
    for seat in swap.seats:
        arrived = 1 << swap.gave if swap.gave and seat != own else pooled
        # One card out and one in moves every other card by one place at most.
        hand = hands[seat]
        row = [hand[0] | arrived, *hand, hand[-1] | arrived]
        hand[:] = [_from(row[at]) & _up_to(row[at + 2]) for at in range(len(hand))]
        hand[0] &= _up_to(arrived)
        hand[-1] &= _from(arrived)


def _narrowed(view: View, hands: list[list[int]], table: list[int]) -> Bounds:
    if view.seat is not None:
        hands[view.seat] = [1 << number for number in view.hand]
    slots = [slot for slot, there in enumerate(view.slots) if there]
    table = [table[slot] for slot in slots]
    claimed = sum(view.trios, ())
    in_play = sum(1 << number for number in view.rules.numbers if number not in claimed)
    hidden = [hand for seat, hand in enumerate(hands) if seat != view.seat]
    cards: list[int] = []
    while cards != (cards := [card for row in (*hands, table) for card in row]):
        free = sum(1 << n for n in _numbers(in_play) if cards.count(1 << n) < 3)
        for row in (*hidden, table):
            row[:] = [card & free if card & (card - 1) else card for card in row]
        for hand in hidden:
            _keep_order(hand)
    places = [Place(seat, at) for seat, hand in enumerate(hands) for at in range(len(hand))]
    places += [Place(None, slot) for slot in slots]
    return dict(zip(places, map(_numbers, cards), strict=True))


def _keep_order(hand: list[int]) -> None:
    for at in range(1, len(hand)):
        hand[at] &= _from(hand[at - 1])
    for at in range(len(hand) - 1, 0, -1):
        hand[at - 1] &= _up_to(hand[at])


@cache
def _from(numbers: int) -> int:
    """The lowest of these numbers and all above it. An empty set says nothing."""
    return _ANY & -(numbers & -numbers) or _ANY


@cache
def _up_to(numbers: int) -> int:
    return _ANY & (1 << numbers.bit_length()) - 1 or _ANY


@cache
def _numbers(numbers: int) -> tuple[int, ...]:
    return tuple(n for n in range(1, 13) if numbers >> n & 1)
