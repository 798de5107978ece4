"""What must have been so, for a seat to have seen what it did."""

from collections.abc import Iterable, Sequence

from trio_game.rules.board import Board
from trio_game.rules.deals import Cards
from trio_game.rules.events import Event, Reveal, Swap, Trio
from trio_game.rules.moves import Place
from trio_game.rules.setups import Rules
from trio_game.rules.swaps import Offers, Stretch, find_swaps


class Past:
    """What a view's events say of the cards, gathered once for all the deals tried on it."""

    def __init__(
        self, rules: Rules, first: int, viewer: int | None, events: Iterable[Event]
    ) -> None:
        self.claimed_from: list[Cards] = [()] * rules.players
        self._claimed_slots: dict[int, int] = {}
        self._unclaimed = [*rules.numbers]
        self.stretches = {team: [Stretch(())] for team in rules.sides if rules.teams}
        board = Board(rules, first)
        for event in events:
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
                        self.claimed_from[seat] += (value,)
            elif isinstance(event, Swap):
                offers = (event.gave, event.got) if event.gave and event.got else None
                if offers and viewer != event.seats[0]:
                    offers = offers[1], offers[0]
                self.stretches[event.seats].append(Stretch(self._unclaimed[:], offers))

    def _see(self, board: Board, event: Reveal, place: Place) -> None:
        """Nothing lies beyond a revealed card but the cards already turned up from that end."""
        assert place.seat is not None
        team = board.rules.side(place.seat)
        stretch, partner = self.stretches[team][-1], team.index(place.seat)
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
        for team, stretches in self.stretches.items():
            one, two = (hands[seat] + self.claimed_from[seat] for seat in team)
            if (swaps := find_swaps(stretches, one, two)) is None:
                return None
            found[team] = swaps
        return found

    def with_claimed(
        self, hands: Sequence[Cards], table: Sequence[int | None]
    ) -> tuple[list[Cards], list[int]]:
        """The whole deck: these cards, and the claimed ones back where they were taken from."""
        return (
            [hand + claimed for hand, claimed in zip(hands, self.claimed_from, strict=True)],
            [self._claimed_slots[at] if card is None else card for at, card in enumerate(table)],
        )
