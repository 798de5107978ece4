"""From a view and a guess at where the cards lie now, back to a deal and its moves."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NoReturn

from trio_game.rules.board import Board, after_swap
from trio_game.rules.deals import Cards, checked_deal
from trio_game.rules.errors import InvalidSetupError
from trio_game.rules.events import NoSwap, Reveal, Swap, Trio
from trio_game.rules.moves import Move, Place
from trio_game.rules.record import Record
from trio_game.rules.swaps import Offers, Stretch, find_swaps

if TYPE_CHECKING:
    from trio_game.rules.view import View

Layout = tuple[Iterable[Iterable[int]], Iterable[int | None]]
"""Hands and table, shaped as `Game.hands` and `Game.table`."""


def refuse_deal(why: str) -> NoReturn:
    raise InvalidSetupError("bad_deal", f"this deal does not fit the view: {why}")


class Past:
    """What a view's events say of the cards, gathered once for all the deals tried on it."""

    def __init__(self, view: "View") -> None:
        rules = view.rules
        self._claimed_from: list[Cards] = [()] * rules.players
        self._claimed_slots: dict[int, int] = {}
        self._unclaimed = [*rules.numbers]
        self._stretches = {team: [Stretch(())] for team in rules.sides if rules.teams}
        board = Board(rules, view.first)
        for event in view.events:
            if isinstance(event, Reveal):
                place = board.locate(event.move)
                if rules.teams:
                    self._see(board, event, place)
                board.reveal(event.move, place, event.value)
            elif isinstance(event, Trio):
                self._unclaimed.remove(event.value)
                for (seat, position), value, _ in board.last_turn:
                    if seat is None:
                        self._claimed_slots[position] = value
                    else:
                        self._claimed_from[seat] += (value,)
            elif isinstance(event, Swap):
                offers = (event.gave, event.got) if event.gave and event.got else None
                if offers and view.seat != event.seats[0]:
                    offers = offers[1], offers[0]
                self._stretches[event.seats].append(Stretch(self._unclaimed[:], offers))

    def _see(self, board: Board, event: Reveal, place: Place) -> None:
        """Nothing lies beyond a revealed card but the cards already turned up from that end."""
        assert place.seat is not None
        team = board.rules.side(place.seat)
        stretch, partner = self._stretches[team][-1], team.index(place.seat)
        least, most = stretch.least[partner], stretch.most[partner]
        beyond = [card.value for card in board.face_up if card.move == event.move]
        for number in self._unclaimed:
            if number == event.value:
                least[number] = max(least[number], beyond.count(number) + 1)
            elif (number > event.value) == (event.move.kind == "high"):
                most[number] = min(most[number], beyond.count(number))

    def swaps(self, hands: Sequence[Cards]) -> dict[tuple[int, ...], list[Offers]] | None:
        """Each team's swaps that lead to these hands, or `None` if some team has none that do."""
        found = {}
        for team, stretches in self._stretches.items():
            one, two = (hands[seat] + self._claimed_from[seat] for seat in team)
            if (swaps := find_swaps(stretches, one, two)) is None:
                return None
            found[team] = swaps
        return found

    def with_claimed(
        self, hands: Sequence[Cards], table: Sequence[int | None]
    ) -> tuple[list[Cards], list[int]]:
        """The whole deck: these cards, and the claimed ones back where they were taken from."""
        return (
            [hand + claimed for hand, claimed in zip(hands, self._claimed_from, strict=True)],
            [self._claimed_slots[at] if card is None else card for at, card in enumerate(table)],
        )


def supposed_record(view: "View", deal: Layout) -> Record:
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


def _checked(view: "View", deal: Layout) -> tuple[list[Cards], list[int | None]]:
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


def _moves(view: "View", swaps: dict[tuple[int, ...], list[Offers]]) -> Iterator[Move]:
    ahead = {team: iter(offers) for team, offers in swaps.items()}
    for event in view.events:
        if isinstance(event, Reveal):
            yield event.move
        elif isinstance(event, Swap):
            for seat, number in zip(event.seats, next(ahead[event.seats]), strict=True):
                yield Move("offer", seat, number)
        elif isinstance(event, NoSwap):
            yield from _kept(view, event.seats, event.offered)


def _open_answers(view: "View") -> Iterator[Move]:
    """The fewest answers that bring an open swap round to where the view has it."""
    for team in view._board.swap_round:
        if team[0] not in view.swapping:
            yield from _kept(view, team, view.offered if view.seat in team else None)
        elif view.seat in team and not view.legal:
            # A bot request does not say what its seat offered.
            yield Move("offer", view.seat, view.offered or view.hand[0])


def _kept(view: "View", team: tuple[int, ...], offered: int | None) -> Iterator[Move]:
    if offered is None or view.seat is None:
        yield Move("keep", team[0])
    else:
        yield Move("offer", view.seat, offered)
        yield Move("keep", team[1 - team.index(view.seat)])
