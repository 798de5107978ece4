"""What a reveal may hand to the next player, going by the deals that fit the seat's own view."""

from collections import Counter, defaultdict
from collections.abc import Container

from trio_game.coach.phrases import settled
from trio_game.odds import Deal, Odds
from trio_game.odds.chances import estimated_deals
from trio_game.rules import Move, View

# Enough for a standard error below 0.03. The seed is fixed, so that a view has one answer.
_DEALS = 300

_Spot = tuple[int | None, int]
"""Equal to a `Place`, and much quicker to make."""


def gift_risks(view: View, odds: Odds) -> dict[Move, float]:
    """For each reveal in mid-turn, the chance that the turn fails and leaves the next player a
    trio in reach whose every card they hold or have been shown."""
    assert view.turn is not None
    rival, chasing = (view.turn + 1) % view.rules.players, view.face_up[0].value
    places = {move: view.place_of(move) for move in view.legal}
    seen, finish = view.memory.seen, odds.finish
    gifts: Counter[Move] = Counter()
    matches: Counter[Move] = Counter()
    for deal in estimated_deals(view, _DEALS, seed=0):
        lacking = _lacking(deal, rival, seen)
        for move, place in places.items():
            if [] in lacking or [place] in lacking:
                seat, at = place
                value = deal.table[at] if seat is None else deal.hands[seat][at]
                (matches if value == chasing else gifts)[move] += 1
    risks = {}
    for move, place in places.items():
        match = odds.at(place).get(chasing, 0)
        fails_later = max(0, 1 - finish[move] / match) if match else 0
        risks[move] = settled((gifts[move] + matches[move] * fails_later) / _DEALS)
    return risks


def _lacking(deal: Deal, rival: int, seen: Container[_Spot]) -> list[list[_Spot]]:
    """For each trio that one turn could take, the cards of it that the rival does not know."""
    copies: dict[int, list[_Spot]] = defaultdict(list)
    for seat, hand in enumerate(deal.hands):
        ends = hand[:1] + hand[-1:]
        for at, value in enumerate(hand):
            if value in ends:
                copies[value].append((seat, at))
    for slot, there in enumerate(deal.table):
        if there:
            copies[there].append((None, slot))
    return [
        [spot for spot in spots if spot[0] != rival and spot not in seen]
        for spots in copies.values()
        if len(spots) == 3
    ]
