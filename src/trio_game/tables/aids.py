"""Memory aids: the one way for a screen to hold a card that is no longer face up."""

from trio_game.rules import Miss, View
from trio_game.tables.screens import card_screen, last_ending, show_kind
from trio_game.tables.shapes import Aid, AidLevel


def aid_screen(view: View, aid: AidLevel, *, showing: bool = False) -> Aid | None:
    if aid == "none":
        return None
    memory, last = view.memory, view.last_turn
    seen = memory.seen
    if aid == "last_turn":
        missed = {card.place for card in last} if last and type(last_ending(view)) is Miss else ()
        seen = {place: sighting for place, sighting in seen.items() if place in missed}
    # A trio on show still lies in its hands, and pushes the cards above it along.
    taken = last if showing and show_kind(view) == "trio" else ()
    below = [card.place.seat for card in taken if card.move.kind == "low"]
    return {
        "level": aid,
        "last_turn": {"seat": last_ending(view).seat, "cards": [card_screen(card) for card in last]}
        if last
        else None,
        "marks": [
            {"seat": seat, "index": position + below.count(seat), "value": sighting.value}
            for (seat, position), sighting in seen.items()
        ],
        "before_swap": None if aid == "last_turn" else memory.before_swap,
    }
