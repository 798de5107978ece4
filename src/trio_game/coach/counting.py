"""The count that a player can do to be sure of a card that nobody has shown."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement

from trio_game.coach.phrases import phrase
from trio_game.coach.shapes import Phrase
from trio_game.rules import Move, Place, Reveal, Swap, View

_Ranges = dict[Place, tuple[int, int]]


def between(view: View, place: Place) -> tuple[int, int]:
    """The range that a hand's order leaves for a card, going by taken cards too."""
    low, high = 1, view.rules.numbers[-1]
    if place.seat is None:
        return low, high
    asked: set[Move] = set()
    for event in view.events:
        if not isinstance(event, Reveal):
            asked.clear()
            if isinstance(event, Swap) and place.seat in event.seats:
                low, high = 1, view.rules.numbers[-1]
        # Only a card that was at the very end bounds all the rest.
        elif event.move.target == place.seat and event.move not in asked:
            asked.add(event.move)
            low = max(low, event.value) if event.move.kind == "low" else low
            high = min(high, event.value) if event.move.kind == "high" else high
    for (seat, at), seen in view.memory.seen.items():
        if seat == place.seat:
            low = max(low, seen.value) if at < place.position else low
            high = min(high, seen.value) if at > place.position else high
    return low, high


def counts(view: View, place: Place, value: int) -> list[Phrase]:
    """Why the card is no lower, and no higher. Empty where it takes what a swap told."""
    places = [Place(s, at) for s, size in enumerate(view.hand_sizes) for at in range(size)]
    places += [Place(None, slot) for slot, there in enumerate(view.slots) if there]
    ranges = {hidden: between(view, hidden) for hidden in places if hidden not in view.known}
    claimed = sum(view.trios, ())
    unseen = Counter({n: 3 for n in view.rules.numbers if n not in claimed})
    unseen -= Counter(view.known.values())
    low, high = ranges[place]
    found = [] if place.seat is None else [phrase("count_between", low=low, high=high)]
    if gone := [number for number in range(low, high + 1) if not unseen[number]]:
        found.append(phrase("count_gone", gone=gone))
    for others in range(low, value), range(value + 1, high + 1):
        if not (values := [number for number in others if unseen[number]]):
            continue
        misfits = _misfits(_supposing(ranges, place, values[0], values[-1]), unseen, values)
        if not (smallest := min(misfits, key=lambda misfit: misfit[0], default=None)):
            return []
        found.append(smallest[1])
    return found


def _supposing(ranges: _Ranges, place: Place, least: int, most: int) -> _Ranges:
    """The ranges if that card lay in this one, which bounds the rest of its hand too."""
    supposed = {}
    for other, (low, high) in ranges.items():
        bound = other == place or (other.seat == place.seat and place.seat is not None)
        above, below = other.position >= place.position, other.position <= place.position
        supposed[other] = (
            max(low, least) if bound and above else low,
            min(high, most) if bound and below else high,
        )
    return supposed


def _misfits(
    ranges: _Ranges, unseen: Counter[int], values: list[int]
) -> Iterator[tuple[int, Phrase]]:
    """Each run of numbers with too few places or too many, and how much there is to count.

    By Hall's theorem, there is one whenever the unseen cards cannot be dealt into these ranges.
    """
    fitting = [{n for n in unseen if low <= n <= high} for low, high in ranges.values()]
    for first, last in combinations_with_replacement(sorted(unseen), 2):
        run = {n for n in unseen if first <= n <= last}
        cards = sum(unseen[n] for n in run)
        about = {"values": values, "kinds": sorted(run), "cards": cards}
        if (room := sum(bool(fits & run) for fits in fitting)) < cards:
            yield cards, phrase("count_room", **about, places=room)
        if (crowd := sum(fits <= run for fits in fitting)) > cards:
            yield crowd, phrase("count_crowd", **about, places=crowd)
