"""What a reveal may hand to the next player, going by the deals that fit the seat's own view."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from trio_game.odds import Deal, Odds, sample_deals
from trio_game.rules import Move, Place, View

# Enough for a standard error below 0.03. The seed is fixed, so that a view has one answer.
_DEALS = 300


def gift_risks(view: View, odds: Odds) -> dict[Move, float]:
    """For each reveal in mid-turn, the chance that the turn fails and leaves the next player a
    trio in reach whose every card they hold or have been shown."""
    assert view.turn is not None
    rival, chasing = (view.turn + 1) % view.rules.players, view.face_up[0].value
    places = {move: view.place_of(move) for move in view.legal}
    seen, finish = view.memory.seen, odds.finish
    gifts: Counter[Move] = Counter()
    matches: Counter[Move] = Counter()
    for deal in sample_deals(view, _DEALS, seed=0):
        lacking = [
            {place for place in copies if place.seat != rival and place not in seen}
            for copies in _in_reach(deal)
        ]
        for move, place in places.items():
            if any(missing <= {place} for missing in lacking):
                seat, at = place
                value = deal.table[at] if seat is None else deal.hands[seat][at]
                (matches if value == chasing else gifts)[move] += 1
    risks = {}
    for move, place in places.items():
        match = odds.at(place).get(chasing, 0)
        fails_later = max(0, 1 - finish[move] / match) if match else 0
        risks[move] = (gifts[move] + matches[move] * fails_later) / _DEALS
    return risks


def _in_reach(deal: Deal) -> Iterator[list[Place]]:
    """The places of each trio that one turn could take."""
    copies = defaultdict(list)
    for seat, hand in enumerate(deal.hands):
        for at, value in enumerate(hand):
            if value in (hand[0], hand[-1]):
                copies[value].append(Place(seat, at))
    for slot, there in enumerate(deal.table):
        if there:
            copies[there].append(Place(None, slot))
    return (places for places in copies.values() if len(places) == 3)
