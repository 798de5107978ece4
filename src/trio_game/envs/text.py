"""A view as plain text."""

from trio_game.rules import Place, View


def describe(view: View, remember: bool = False) -> str:
    """The table from that seat. A card is `?` unless it is face up, its own, or remembered."""
    known = {Place(view.seat, at): card for at, card in enumerate(view.hand)}
    known = view.known if remember else known
    up = {card.place: card.value for card in view.face_up}

    def card(place: Place) -> str:
        return f"[{up[place]}]" if place in up else str(known.get(place, "?"))

    lines = [f"{view.rules}: {_phase(view)}"]
    for seat, size in enumerate(view.hand_sizes):
        hand = " ".join(card(Place(seat, at)) for at in range(size)) or "-"
        trios = f", trios {' '.join(map(str, view.trios[seat]))}" if view.trios[seat] else ""
        lines.append(f"seat {seat}{' (you)' if seat == view.seat else ''}: {hand}{trios}")
    if view.slots:
        slots = (card(Place(None, at)) if there else "-" for at, there in enumerate(view.slots))
        lines.append(f"table: {' '.join(slots)}")
    if view.last_turn and not view.face_up:
        lines.append(f"last turn: {', '.join(f'{c.move} was {c.value}' for c in view.last_turn)}")
    return "\n".join(lines)


def _phase(view: View) -> str:
    if view.winners:
        return f"won by seat {' and seat '.join(map(str, view.winners))} ({view.won_by})"
    return f"{'swap round, then ' if view.in_swap_round else ''}seat {view.turn} to play"
