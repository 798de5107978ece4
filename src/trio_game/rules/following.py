"""Following the events of a bot request or a view's file on a board, as the seat would have."""

import json
from collections import Counter
from typing import Any

from trio_game.rules.board import Board, after_swap, swap_answers, without_trio
from trio_game.rules.deals import checked_cards, checked_seat
from trio_game.rules.errors import quoted
from trio_game.rules.events import Event, NoSwap, Swap, Trio
from trio_game.rules.moves import Move
from trio_game.rules.reading import read_rules, refuse, required
from trio_game.rules.view import View

_TYPES = ("reveal", "miss", "trio", "swap", "no_swap", "win")


class Follower:
    """With `lean`, whatever follows from the rest may be left out, and there may be no seat."""

    def __init__(self, fields: dict[str, Any], *, lean: bool = False) -> None:
        rules, self.lean = read_rules(fields), lean
        self.first = checked_seat(rules, required(fields, "first", int), '"first"')
        self.seat: int | None = None
        self.dealt: tuple[int, ...] = ()
        if not lean or fields.get("seat", 0) is not None:
            self.seat = checked_seat(rules, required(fields, "seat", int), '"seat"')
            cards = required(fields, "dealt", list)
            self.dealt = tuple(sorted(checked_cards(rules, cards, rules.hand_size, '"dealt"')))
        elif fields.get("dealt"):
            refuse('an onlooker has no "dealt": give the "seat" that holds it')
        if fourth := [n for n, copies in Counter(self.dealt).items() if copies > 3]:
            refuse(f'"dealt" has more than three of the number {fourth[0]}')
        self.board, self.hand = Board(rules, self.first), self.dealt
        self.events: list[Event] = []
        # What the last reveal caused, which the next events report.
        self.due: list[Event] = []

    def follow(self, data: dict[str, Any]) -> None:
        kind = required(data, "type", str)
        while self.lean and self.due and self.due[0].type != kind:
            self.events.append(self.due.pop(0))
        if not self.due:
            if kind == "reveal":
                self._reveal(Move.parse(required(data, "move", str)), required(data, "value", int))
            elif kind in ("swap", "no_swap") and self.board.swap_round:
                self._settle(data)
            elif kind in _TYPES:
                refuse(f"a {quoted(kind)} cannot come here")
            else:
                refuse(f"there is no type {quoted(kind)}: write one of {', '.join(_TYPES)}")
        event = self.due.pop(0)
        wanted = event.to_dict()
        if any(data.get(key) != wanted[key] for key in wanted if key in data or not self.lean):
            refuse(f"the rules call for {json.dumps(wanted)} here")
        self.events.append(event)

    def view(self) -> View:
        """The seat is taken to be still asked in an open swap round."""
        board, seat = self.board.copy(), self.seat
        swapping = tuple(sorted(sum(board.swap_round, ())))
        legal = board.reveals if board.turn == seat and not swapping else ()
        if seat is not None and seat in swapping:
            legal = swap_answers(seat, self.hand)
        events = (*self.events, *self.due)
        return View(board, self.first, seat, self.dealt, self.hand, events, legal, swapping, None)

    def _reveal(self, move: Move, value: int) -> None:
        board = self.board
        place = board.place_of(move)
        if value not in board.rules.numbers:
            self._cannot(move, value, f"the cards are 1 to {board.rules.highest}")
        if self._taken(value):
            self._cannot(move, value, f"the {value}s have been taken")
        own = place.seat is not None and place.seat == self.seat
        if own and (held := self.hand[place.position]) != value:
            self._cannot(move, value, f"the seat's own hand has {held} there")
        self.due += board.reveal(move, place, value)
        if any(isinstance(event, Trio) for event in self.due):
            self.hand = without_trio(self.hand, value)
            if self.seat is not None and len(self.hand) != board.hand_sizes[self.seat]:
                self._cannot(move, value, f"the seat holds a fourth {value}")

    def _taken(self, number: int) -> bool:
        return any(number in trios for trios in self.board.trios)

    def _cannot(self, move: Move, value: int, why: str) -> None:
        code = "no_deal_fits" if self.lean else "bad_record"
        refuse(f"{move} cannot show {quoted(value)}: {why}", code)

    def _settle(self, data: dict[str, Any]) -> None:
        team, self.board.swap_round = self.board.swap_round[0], self.board.swap_round[1:]
        ours = self.seat in team
        if data.get("seats", [*team]) != [*team]:
            refuse(f"the rules call for seats {[*team]} here: the teams go in ascending order")
        if self.lean and not ours and any(data.get(key) for key in ("gave", "got", "offered")):
            refuse(f"only seats {[*team]} know which cards they offered")
        if data["type"] == "no_swap":
            offered = ours and data.get("offered") is not None
            number = required(data, "offered", int) if offered else None
            if self.lean and offered and number not in self.hand:
                refuse(f"the seat had no {quoted(number)} to offer")
            self.due.append(NoSwap(team, number))
        elif ours:
            gave, got = required(data, "gave", int), required(data, "got", int)
            if gave not in self.hand or got not in self.board.rules.numbers or self._taken(got):
                refuse(f"the seat cannot have given a {quoted(gave)} for a {quoted(got)}")
            self.hand = after_swap(self.hand, gave, got)
            self.due.append(Swap(team, gave, got))
        else:
            self.due.append(Swap(team))
