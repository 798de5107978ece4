"""Certain trios, and why a seat could be sure of each of their cards."""

from collections import Counter
from itertools import takewhile
from typing import Any, NamedTuple

from trio_game.coach.counting import between, counts
from trio_game.coach.phrases import card, phrase
from trio_game.coach.shapes import Phrase
from trio_game.odds import Odds
from trio_game.odds.bounds import bounds
from trio_game.rules import Move, Place, Swap, View

# How hard it is to see each kind of reason.
_EFFORT = {"why_own": 0, "why_shown": 0, "why_gave": 1, "why_squeezed": 1, "why_only_place": 1}
_COUNTING = 2


class SureTrio(NamedTuple):
    value: int
    moves: tuple[Move, ...]
    reasoning: list[Phrase]

    @property
    def effort(self) -> int:
        """0 for recall alone, 1 for a step of deduction, and 2 where it takes counting."""
        return max(_EFFORT.get(step["code"], _COUNTING) for step in self.reasoning)

    @property
    def shown(self) -> list[dict[str, Any]]:
        """The parameters of the cards that have to be remembered."""
        return [step["params"] for step in self.reasoning if step["code"] == "why_shown"]


def sure_trios(view: View, odds: Odds) -> list[SureTrio]:
    """Every trio that the seat in turn is certain to get if it tries, the easiest first."""
    values = {n for trios in odds.trios.values() for n, chance in trios.items() if chance == 1}
    found = []
    for value in sorted(values):
        line = _line(view, odds, value)
        # An estimate can round to 1 while a card is still in the slightest doubt.
        if len(line) + len(view.face_up) < 3:
            continue
        steps = [why(view, odds, move, place, value) for place, move in line.items()]
        found.append(SureTrio(value, tuple(line.values()), steps))
    return sorted(found, key=lambda trio: trio.effort)


def _line(view: View, odds: Odds, value: int) -> dict[Place, Move]:
    """The copies still face down, each with the move that asks for it."""
    line: dict[Place, Move] = {}
    for move, places in view.lines.items():
        for place in takewhile(lambda place: odds.at(place).keys() == {value}, places):
            line.setdefault(place, move)
    return line


def why(view: View, odds: Odds, move: Move, place: Place, value: int) -> Phrase:
    """The simplest reason to know that this card is a `value`."""
    about = {"card": card(view, move, place), "value": value}
    if place.seat == view.seat:
        return phrase("why_own", **about)
    if place in view.memory.seen:
        return phrase("why_shown", **about, turn=view.memory.seen[place].turn)
    if len(can_be := odds.at(place)) > 1:
        return phrase("why_either", **about, values=list(can_be))
    swaps = [event for event in view.events if isinstance(event, Swap) and event.gave]
    if swaps and place.seat in swaps[-1].seats and swaps[-1].gave == value:
        return phrase("why_gave", **about)
    ranges = bounds(view)
    placed = Counter(can[0] for other, can in ranges.items() if len(can) == 1 and other != place)
    claimed = sum(view.trios, ())
    low, high = between(view, place)
    others = [number for number in range(low, high + 1) if number != value]
    # On the table, or in a hand of one, no order narrows anything.
    narrowed = (low, high) != (1, view.rules.highest)
    if narrowed and all(number in claimed or placed[number] == 3 for number in others):
        return phrase("why_squeezed", **about, low=low, high=high, gone=others)
    fitting = [other for other, can in ranges.items() if value in can]
    if len(fitting) == 3:
        return phrase("why_only_place", **about)
    one_hand = all(other.seat == place.seat or len(ranges[other]) == 1 for other in fitting)
    code = "why_only_hand" if one_hand else "why_counted"
    return phrase(code, **about, because=counts(view, place, value))
