"""The bot protocol's request: a view as JSON, and back."""

from collections import Counter
from typing import Any

from trio_game.rules.board import Board, after_swap, swap_answers, without_trio
from trio_game.rules.deals import checked_cards, checked_seat
from trio_game.rules.errors import TrioError, quoted
from trio_game.rules.events import Event, NoSwap, Swap, Trio
from trio_game.rules.moves import Move, Place
from trio_game.rules.reading import expect, parse_json, read_rules, refuse, required
from trio_game.rules.view import View


def write_request(view: View, *, conveniences: bool = False) -> dict[str, Any]:
    """The six keys of a request and, with `conveniences`, what most bots would work out first."""
    request: dict[str, Any] = {
        "rules": view.rules.to_dict(),
        "first": view.first,
        "seat": view.seat,
        "dealt": list(view.dealt),
        "events": [event.to_dict() for event in view.events],
        "legal": [str(move) for move in view.legal],
    }
    if conveniences:
        known = view.known
        request |= {
            "hand": list(view.hand),
            "face_up": [card.value for card in view.face_up],
            "trios": [list(trios) for trios in view.trios],
            "known": {
                "hands": [
                    [known.get(Place(seat, at)) for at in range(size)]
                    for seat, size in enumerate(view.hand_sizes)
                ],
                "table": [known.get(Place(None, slot)) for slot in range(len(view.slots))],
            },
            "shows": {
                str(move): known.get(view.place_of(move))
                for move in (() if view.in_swap_round else view.legal)
            },
        }
    return request


def read_request(data: bytes | str | dict[str, Any]) -> View:
    """The view that a request describes. Raises `InvalidRecordError` if no game can lead to it."""
    fields = expect(parse_json(data) if isinstance(data, bytes | str) else data, dict, "a request")
    try:
        return _read(fields)
    except TrioError as error:
        refuse(str(error), error.code, **error.params)


def _read(fields: dict[str, Any]) -> View:
    rules = read_rules(fields)
    first = checked_seat(rules, required(fields, "first", int), '"first"')
    seat = checked_seat(rules, required(fields, "seat", int), '"seat"')
    cards = checked_cards(rules, required(fields, "dealt", list), rules.hand_size, '"dealt"')
    dealt = tuple(sorted(cards))
    follower = _Follower(Board(rules, first), seat, dealt)
    for number, event in enumerate(required(fields, "events", list), 1):
        try:
            follower.follow(expect(event, dict, "an event"))
        except TrioError as error:
            refuse(f"event {number}: {error}", error.code)
    if follower.due:
        refuse(f"the events stop short of a {follower.due[0].type}")
    board, hand = follower.board, follower.hand
    given = {Move.parse(text) for text in required(fields, "legal", list)}
    legal: tuple[Move, ...] = ()
    if board.swap_round:
        if given and rules.side(seat) in board.swap_round:
            legal = swap_answers(seat, hand)
    elif board.turn == seat:
        legal = board.reveals
    if given != set(legal):
        refuse(f'"legal" does not fit the events: see {min(given ^ set(legal), key=str)}')
    swapping = tuple(sorted(sum(board.swap_round, ())))
    view = View(board, first, seat, dealt, hand, tuple(follower.events), legal, swapping, None)
    _check_cards(view)
    return view


def _check_cards(view: View) -> None:
    for number, copies in Counter([*view.known.values(), *sum(view.trios, ()) * 3]).items():
        if copies > 3:
            refuse(f"the events show more than three of the number {number}")
    for seat in range(view.rules.players):
        row = sorted((at, card) for (hand, at), card in view.known.items() if hand == seat)
        if (cards := [card for _, card in row]) != sorted(cards):
            refuse(f"the events show seat {seat}'s hand out of order")


class _Follower:
    """Follows the events of a request on a board, as the seat would have."""

    def __init__(self, board: Board, seat: int, hand: tuple[int, ...]) -> None:
        self.board, self.seat, self.hand = board, seat, hand
        self.events: list[Event] = []
        # What the last reveal caused, which the next events must report.
        self.due: list[Event] = []

    def follow(self, data: dict[str, Any]) -> None:
        kind = required(data, "type", str)
        if not self.due:
            if kind == "reveal":
                self._reveal(Move.parse(required(data, "move", str)), required(data, "value", int))
            elif kind in ("swap", "no_swap") and self.board.swap_round:
                self._settle(data)
            else:
                refuse(f"a {quoted(kind)} cannot come here")
        event = self.due.pop(0)
        if any(data.get(key) != value for key, value in event.to_dict().items()):
            refuse(f"the rules call for {event.to_dict()} here")
        if isinstance(event, Trio):
            self.hand = without_trio(self.hand, event.value)
            if len(self.hand) != self.board.hand_sizes[self.seat]:
                refuse(f"the seat holds a fourth {event.value}")
        self.events.append(event)

    def _reveal(self, move: Move, value: int) -> None:
        place = self.board.place_of(move)
        if value not in self.board.rules.numbers or (
            place.seat == self.seat and self.hand[place.position] != value
        ):
            refuse(f"{move} cannot show a {quoted(value)}")
        self.due += self.board.reveal(move, place, value)

    def _settle(self, data: dict[str, Any]) -> None:
        team, self.board.swap_round = self.board.swap_round[0], self.board.swap_round[1:]
        ours = self.seat in team
        if data["type"] == "no_swap":
            offered = ours and data.get("offered") is not None
            self.due.append(NoSwap(team, required(data, "offered", int) if offered else None))
        elif ours:
            gave, got = required(data, "gave", int), required(data, "got", int)
            if gave not in self.hand or got not in self.board.rules.numbers:
                refuse(f"the seat cannot have given a {quoted(gave)} for a {quoted(got)}")
            self.hand = after_swap(self.hand, gave, got)
            self.due.append(Swap(team, gave, got))
        else:
            self.due.append(Swap(team))
