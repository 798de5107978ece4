"""Where the known cards lie, and which of them a turn can reach."""

from trio_game.kernel import Struct, compiled, record_type
from trio_game.kernel.actions import MAX_SEATS

SIGHT = record_type(
    [
        ("front", "i8", (MAX_SEATS, 2)),  # The number known at each end of each hand, or 0,
        ("behind", "i8", (MAX_SEATS, 2)),  # and the next number in from it.
        ("at_ends", "i8", (MAX_SEATS, 13)),
        # By number: the copies whose place is known, and those of them that a turn can reach.
        ("placed", "i8", 13),
        ("reach", "i8", 13),
        # By number: the best number that its trio would uncover, and that one's reach then.
        ("uncovers", "i8", 13),
        ("uncovered", "i8", 13),
    ]
)


@compiled
def survey(know: Struct, sight: Struct) -> None:
    """Where the known cards lie, once those face up have gone back."""
    board = know.board
    sight.reach[:] = sight.uncovers[:] = sight.uncovered[:] = 0
    for slot in range(board.table_size):
        sight.reach[know.table[slot]] += 1
    for number in range(13):
        sight.placed[number] = sight.reach[number]
    for hand in range(board.players):
        for high in range(2):
            front = behind = 0
            for rank in range(board.numbers):
                number = board.numbers - rank if high else rank + 1
                if know.least[hand, number]:
                    front, behind = (front, number) if front else (number, 0)
                if behind or know.most[hand, number] > know.least[hand, number]:
                    break
            sight.front[hand, high], sight.behind[hand, high] = front, behind
        for number in range(1, board.numbers + 1):
            at_end = (sight.front[hand, 0] == number) | (sight.front[hand, 1] == number)
            sight.at_ends[hand, number] = know.least[hand, number] * at_end
            sight.reach[number] += sight.at_ends[hand, number]
            sight.placed[number] += know.least[hand, number]
    for end in range(2 * board.players):
        hand = end >> 1
        front, behind = sight.front[hand, end & 1], sight.behind[hand, end & 1]
        if behind and not sight.at_ends[hand, behind]:
            reach = sight.reach[behind] + know.least[hand, behind]
            if reach > sight.uncovered[front]:
                sight.uncovers[front], sight.uncovered[front] = behind, reach
