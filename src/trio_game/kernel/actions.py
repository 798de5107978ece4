"""Moves as small integers, the same in every setup."""

from trio_game.rules import Move

MAX_SEATS = 6
MAX_CARDS = 10
"""In one hand, or on the table."""

# Below TABLE, an action is 2 * seat for that hand's lowest card, plus one for its highest.
TABLE = 2 * MAX_SEATS
KEEP = TABLE + MAX_CARDS
"""Also the count of reveals. Offering the number n is KEEP + n."""
ACTIONS = KEEP + 13


def action_of(move: Move) -> int:
    """The action for a legal move.

    >>> move_of(action_of(Move("offer", 2, 5)), seat=2)
    Move(kind='offer', target=2, number=5)
    """
    kind, target, number = move
    if kind == "table":
        return TABLE + target
    if kind in ("low", "high"):
        return 2 * target + (kind == "high")
    return KEEP + (number or 0)


def move_of(action: int, seat: int) -> Move:
    """The move that an action means when `seat` makes it."""
    if action < TABLE:
        return Move("high" if action % 2 else "low", action // 2)
    if action < KEEP:
        return Move("table", action - TABLE)
    return Move("keep", seat) if action == KEEP else Move("offer", seat, action - KEEP)
