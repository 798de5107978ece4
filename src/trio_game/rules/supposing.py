"""From a view and a guess at where the cards lie now, back to a deal and its moves."""

from collections.abc import Iterable, Iterator
from typing import NoReturn

from trio_game.rules.board import after_swap
from trio_game.rules.deals import Cards, checked_deal
from trio_game.rules.errors import InvalidSetupError
from trio_game.rules.events import NoSwap, Reveal, Swap
from trio_game.rules.moves import Move
from trio_game.rules.record import Record
from trio_game.rules.swaps import Offers
from trio_game.rules.view import View

Layout = tuple[Iterable[Iterable[int]], Iterable[int | None]]
"""Hands and table, shaped as `Game.hands` and `Game.table`."""


def refuse_deal(why: str) -> NoReturn:
    raise InvalidSetupError("bad_deal", f"this deal does not fit the view: {why}")


def supposed_record(view: View, deal: Layout) -> Record:
    """A record that ends in this deal. Only a replay tells whether it shows what the view saw."""
    hands, table = _checked(view, deal)
    whole, laid = checked_deal(view.rules, *view._past.with_claimed(hands, table))
    claimed = sum(view.trios, ())
    hands = [tuple(card for card in hand if card not in claimed) for hand in whole]
    if view.seat is not None and hands[view.seat] != view.hand:
        refuse_deal(f"seat {view.seat} holds {list(view.hand)}")
    swaps = view._past.swaps(hands)
    if swaps is None:
        refuse_deal("no swaps lead from the cards that were shown to these hands")
    dealt = list(whole)
    for (one, two), offers in swaps.items():
        for gave, got in reversed(offers):
            dealt[one] = after_swap(dealt[one], got, gave)
            dealt[two] = after_swap(dealt[two], gave, got)
    moves = (*_moves(view, swaps), *_open_answers(view))
    return Record(view.rules, tuple(dealt), laid, view.first, moves)


def _checked(view: View, deal: Layout) -> tuple[list[Cards], list[int | None]]:
    try:
        given, laid = deal
        hands, table = [tuple(hand) for hand in given], list(laid)
    except (TypeError, ValueError):
        refuse_deal("a deal is a pair of the hands and the table")
    if (sizes := tuple(map(len, hands))) != view.hand_sizes:
        refuse_deal(f"the hands have {list(view.hand_sizes)} cards, not {list(sizes)}")
    if tuple(card is not None for card in table) != view.slots:
        refuse_deal(f"the table has {len(view.slots)} slots, with None in just the claimed ones")
    return hands, table


def _moves(view: View, swaps: dict[tuple[int, ...], list[Offers]]) -> Iterator[Move]:
    ahead = {team: iter(offers) for team, offers in swaps.items()}
    for event in view.events:
        if isinstance(event, Reveal):
            yield event.move
        elif isinstance(event, Swap):
            for seat, number in zip(event.seats, next(ahead[event.seats]), strict=True):
                yield Move("offer", seat, number)
        elif isinstance(event, NoSwap):
            yield from _kept(view, event.seats, event.offered)


def _open_answers(view: View) -> Iterator[Move]:
    """The fewest answers that bring an open swap round to where the view has it."""
    for team in view._board.swap_round:
        if team[0] not in view.swapping:
            yield from _kept(view, team, view.offered if view.seat in team else None)
        elif view.seat in team and not view.legal:
            # A bot request does not say what its seat offered.
            yield Move("offer", view.seat, view.offered or view.hand[0])


def _kept(view: View, team: tuple[int, ...], offered: int | None) -> Iterator[Move]:
    if offered is None or view.seat is None:
        yield Move("keep", team[0])
    else:
        yield Move("offer", view.seat, offered)
        yield Move("keep", team[1 - team.index(view.seat)])
