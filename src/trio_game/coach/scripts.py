"""The lessons' deals and scripts. The learner has seat 0."""

from typing import NamedTuple

from trio_game.rules import Rules


class Task(NamedTuple):
    """Moves for the learner to make, in any order. `trap` is a code and the taps that earn it."""

    say: str
    moves: str
    trap: tuple[str, str] = ("", "")


class Watch(NamedTuple):
    """Moves of the other seats."""

    say: str
    moves: str


class Lesson(NamedTuple):
    rules: Rules
    hands: list[list[int]]
    table: list[int]
    first: int
    script: list[Task | Watch]
    optional: bool = False


_HANDS = [
    [1, 1, 3, 4, 6, 8, 9, 11, 12],
    [1, 2, 4, 5, 7, 8, 10, 10, 12],
    [2, 3, 5, 6, 7, 9, 10, 11, 11],
]
_TABLE = [5, 12, 3, 8, 2, 7, 9, 4, 6]

LESSONS = {
    "ends": Lesson(
        Rules("simple", 3),
        _HANDS,
        _TABLE,
        0,
        [Task("sorted", "low 0"), Task("again", "low 0"), Task("ask", "low 1")],
    ),
    "clues": Lesson(
        Rules("simple", 3),
        _HANDS,
        _TABLE,
        0,
        [
            Task("table", "table 0"),
            Task("try", "high 2"),
            Watch("miss", ""),
            Watch("watch", "table 1, table 2, low 2, high 1"),
            Task("clue", "table 1, high 1, high 0"),
        ],
    ),
    "sevens": Lesson(
        Rules("simple", 3),
        [
            [6, 7, 8, 9, 9, 10, 11, 12, 12],
            [1, 1, 2, 2, 3, 3, 4, 5, 7],
            [1, 2, 4, 5, 8, 9, 10, 11, 12],
        ],
        [6, 10, 7, 3, 8, 6, 11, 4, 5],
        1,
        [
            Watch("watch_sevens", "table 2, table 0, high 1, table 5"),
            Task("reach", "low 0, table 0, table 5", ("wrong_buried", "table 2, high 1")),
            Watch("freed", "table 1, low 2, table 3, high 0"),
            Task("sevens", "low 0, table 2, high 1"),
        ],
    ),
    "links": Lesson(
        Rules("spicy", 3),
        [
            [2, 2, 5, 6, 7, 8, 10, 12, 12],
            [2, 3, 3, 4, 6, 7, 9, 11, 12],
            [1, 1, 3, 4, 6, 8, 9, 10, 11],
        ],
        [9, 5, 1, 10, 7, 4, 5, 11, 8],
        0,
        [
            Task("links", "low 0, low 0, low 1"),
            Watch("corners", "table 1, table 0, high 1, table 6"),
            Task("linked", "low 0, table 1, table 6", ("wrong_unlinked", "high 0, high 1")),
        ],
        optional=True,
    ),
    "swaps": Lesson(
        Rules("simple", 4, teams=True),
        [
            [1, 2, 2, 5, 6, 8, 9, 10, 11],
            [1, 3, 4, 6, 7, 9, 10, 12, 12],
            [2, 3, 4, 5, 7, 8, 10, 11, 12],
            [1, 3, 4, 5, 6, 7, 8, 9, 11],
        ],
        [],
        0,
        [
            Task("offer", "offer 0 1"),
            Watch("swapped", "offer 2 2, keep 1"),
            Task("got", "low 0, low 0, low 0"),
            Watch(
                "rivals_swap", "offer 1 10, offer 3 5, high 2, high 3, high 2, low 3, low 1, low 0"
            ),
            Task("gave", "low 2, low 1, low 3"),
        ],
        optional=True,
    ),
}
