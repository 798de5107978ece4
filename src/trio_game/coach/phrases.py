"""What the coach says, as codes with parameters for a client to word."""

from trio_game.coach.shapes import Card, Phrase
from trio_game.rules import Move, Place, View


def phrase(code: str, **params: object) -> Phrase:
    return {"code": code, "params": params}


def card(view: View, move: Move, place: Place | None = None) -> Card:
    """The card that a move asks for, or one further in from that end, as a player would name it."""
    seat, index = place or view.place_of(move)
    if seat is None:
        return {"seat": None, "index": index, "end": None, "depth": 0}
    if move.kind == "low":
        return {"seat": seat, "index": index, "end": "low", "depth": index}
    return {"seat": seat, "index": index, "end": "high", "depth": view.hand_sizes[seat] - 1 - index}


def settled(chance: float) -> float:
    """Without the last bits, which differ with Numba and would decide ties and thresholds.

    >>> settled(0.49999999999999994)
    0.5
    """
    return round(chance, 12)


def rounded(chance: float) -> float:
    """Four places, but never to impossible or to certain.

    >>> rounded(1e-9), rounded(1 / 3), rounded(1.0)
    (0.0001, 0.3333, 1.0)
    """
    if chance in (0, 1):
        return float(chance)
    return min(0.9999, max(0.0001, round(settled(chance), 4)))
