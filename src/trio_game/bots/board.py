"""What the compiled bots and training ask of a kernel board, beyond the kernel's own needs."""

from trio_game.kernel import Struct, compiled
from trio_game.kernel.board import depth


@compiled
def partner_of(board: Struct, seat: int) -> int:
    """The seat itself, in a game without teams."""
    return int((seat + board.sides) % board.players)


@compiled
def trios_of(board: Struct, seat: int) -> int:
    """How many trios that seat's side holds."""
    held = board.trios[seat] | board.trios[partner_of(board, seat)]
    count = 0
    for number in range(1, 13):
        count += held >> number & 1
    return count


@compiled
def position_of(board: Struct, action: int) -> int:
    """Where the card that an ask would turn up lies in its hand, from the low end."""
    shown = depth(board, action)
    return int(board.sizes[action >> 1] - 1 - shown if action & 1 else shown)
