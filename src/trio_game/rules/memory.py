"""Perfect recall of the cards that were revealed."""

from collections.abc import Iterable
from typing import NamedTuple

from trio_game.rules.board import Board
from trio_game.rules.events import Event, Miss, NoSwap, Reveal, Swap, Trio
from trio_game.rules.moves import Place, Shown
from trio_game.rules.setups import Rules


class Sighting(NamedTuple):
    """A card's number, the last turn (from 1) on which it was shown, and how often it has been."""

    value: int
    turn: int
    times: int


class Memory(NamedTuple):
    """What the reveals so far have told everyone."""

    seen: dict[Place, Sighting]
    """By the place that each card has now. A swap takes both of its hands out of this."""
    before_swap: tuple[tuple[int, ...], ...]
    """Per seat, the unclaimed numbers seen in its hand before a swap, which may have moved them."""
    turn: int
    """The number of the turn now being played, from 1."""


def recall(rules: Rules, first: int, events: Iterable[Event]) -> Memory:
    board = Board(rules, first)
    seen: dict[Place, Sighting] = {}
    before_swap: list[set[int]] = [set() for _ in range(rules.players)]
    turn = 1
    for event in events:
        if isinstance(event, Reveal):
            place = board.place_of(event.move)
            board.reveal(event.move, place, event.value)
            seen[place] = Sighting(event.value, turn, seen[place].times + 1 if place in seen else 1)
        elif isinstance(event, Miss):
            turn += 1
        elif isinstance(event, Trio):
            turn += 1
            seen = _close_gaps(seen, board.last_turn)
            for numbers in before_swap:
                numbers.discard(event.value)
        elif isinstance(event, Swap | NoSwap):
            board.swap_round = ()
            if isinstance(event, Swap):
                for place in list(seen):
                    if place.seat is not None and place.seat in event.seats:
                        before_swap[place.seat].add(seen.pop(place).value)
    return Memory(seen, tuple(tuple(sorted(numbers)) for numbers in before_swap), turn)


def _close_gaps(seen: dict[Place, Sighting], trio: tuple[Shown, ...]) -> dict[Place, Sighting]:
    taken = [card.place for card in trio]
    moved = {}
    for place, sighting in seen.items():
        if place not in taken:
            seat, position = place
            if seat is not None:
                position -= sum(hand == seat and at < position for hand, at in taken)
            moved[Place(seat, position)] = sighting
    return moved
