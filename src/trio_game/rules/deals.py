"""Shuffling, and checking a deal that came from elsewhere."""

import random
from collections import Counter
from collections.abc import Iterable

from trio_game.rules.errors import InvalidSetupError, quoted
from trio_game.rules.setups import Rules, plain

Cards = tuple[int, ...]


def shuffled(rules: Rules, rng: random.Random) -> tuple[list[list[int]], list[int]]:
    """Hands and table from a fresh shuffle."""
    deck = [*rules.numbers] * 3
    rng.shuffle(deck)
    size = rules.hand_size
    hands = [deck[seat * size : (seat + 1) * size] for seat in range(rules.players)]
    return hands, deck[rules.players * size :]


def checked_seat(rules: Rules, seat: object, what: str) -> int:
    seat = plain(seat)
    if type(seat) is not int or not 0 <= seat < rules.players:
        raise InvalidSetupError(
            "no_such_seat", f"{what} must be from 0 to {rules.players - 1}, not {quoted(seat)}"
        )
    return seat


def checked_cards(rules: Rules, cards: Iterable[int], size: int, where: str) -> Cards:
    cards = tuple(map(plain, cards))
    if len(cards) != size:
        raise InvalidSetupError(
            "bad_deal", f"{where} has {len(cards)} cards, but {rules} deals it {size}"
        )
    numbers = rules.numbers
    for card in cards:
        if type(card) is not int or card not in numbers:
            raise InvalidSetupError(
                "bad_deal", f"{where} has {quoted(card)}, but the cards are 1 to {numbers[-1]}"
            )
    return cards


def checked_deal(
    rules: Rules, hands: Iterable[Iterable[int]], table: Iterable[int]
) -> tuple[tuple[Cards, ...], Cards]:
    """The deal with its hands sorted. Raises unless it is one whole deck, rightly shared."""
    given = list(hands)
    if len(given) != rules.players:
        raise InvalidSetupError("bad_deal", f"{len(given)} hands for {rules.players} players")
    held = tuple(
        tuple(sorted(checked_cards(rules, hand, rules.hand_size, f"seat {seat}'s hand")))
        for seat, hand in enumerate(given)
    )
    laid = checked_cards(rules, table, rules.table_size, "the table")
    copies = Counter(sum(held, laid))
    if wrong := [f"{copies[n]} of the number {n}" for n in rules.numbers if copies[n] != 3]:
        raise InvalidSetupError(
            "bad_deal", f"the deck has three of each number, but this deal has {', '.join(wrong)}"
        )
    return held, laid
