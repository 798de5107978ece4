"""The expert's weights, the record that one decision is worked out in, and the layers.

Each number left is described and encoded. So is each outcome: a move with a number that it may
show. A move is scored from the mean of its outcomes, by their chances. No weight belongs to a
seat, a slot or a number, so one network plays every setup.
"""

import numpy as np

from trio_game.bots.expert.features import ASK, CLUE, CONTEXT, MOVE, NUMBER, OUTCOME, width
from trio_game.bots.expert.sight import SIGHT
from trio_game.kernel import KEEP, Array, Struct, as_variable, compiled, compiled_twin, record_type
from trio_game.kernel.actions import MAX_CARDS, MAX_SEATS

WIDE, NARROW = 64, 32

READER = record_type(
    [
        ("ask", "<f4", (width(ASK), WIDE)),
        ("lean", "<f4", (WIDE, 4)),
        ("clue", "<f4", (width(CLUE), NARROW)),
        ("tilt", "<f4", (1, NARROW)),
    ]
)
SCORER = record_type(
    [
        ("context_to_number", "<f4", (width(CONTEXT), WIDE)),
        ("number", "<f4", (width(NUMBER), WIDE)),
        ("context_to_outcome", "<f4", (width(CONTEXT), WIDE)),
        ("pooled_to_outcome", "<f4", (WIDE, WIDE)),
        ("number_to_outcome", "<f4", (WIDE, WIDE)),
        ("outcome", "<f4", (width(OUTCOME), WIDE)),
        ("mixed", "<f4", (WIDE, NARROW)),
        ("move", "<f4", (width(MOVE), NARROW)),
        ("score", "<f4", (1, NARROW)),
        ("direct", "<f4", (1, width(MOVE))),
    ]
)
# The policy's scores choose the move. The judge's, of the same features, are chances to win.
WEIGHTS = record_type([("reader", READER), ("policy", SCORER), ("judge", SCORER)])

_CLUES = 2 * (MAX_SEATS - 1) * 12
_OUTCOMES = (2 * MAX_SEATS + 1) * 12 + MAX_CARDS
POOLING = 0.25

THOUGHT = record_type(
    [
        ("sight", SIGHT),  # Of the seat's own knowledge.
        ("role", "i8", MAX_SEATS),  # What each other seat is to this one: NEXT to PARTNER.
        ("wins", "f8", (MAX_SEATS, 13)),  # 1 where that trio would win for that seat.
        ("ends", "f8", (MAX_SEATS, 2, 13)),  # The odds of each end card, after reading its owner.
        ("stacks", "f8", (MAX_SEATS, 13, 4)),  # The chance of at least so many copies at an end.
        ("ranks", "i8", (2, 13)),  # How many numbers are left below, and above.
        ("row", "i8", 13),  # Each number's row in `numbers`.
        ("clue_count", "i8"),
        ("clue_about", "i8", (_CLUES, 3)),  # Hand, end and number.
        ("clues", "f4", (_CLUES, width(CLUE))),
        ("clue_layer", "f4", (_CLUES, NARROW)),
        ("context", "f4", (1, width(CONTEXT))),
        ("shared", "f4", (1, WIDE)),
        ("pooled", "f4", (1, WIDE)),
        ("number_count", "i8"),
        ("numbers", "f4", (12, width(NUMBER))),
        ("number_layer", "f4", (12, WIDE)),
        ("number_term", "f4", (12, WIDE)),
        ("outcome_count", "i8"),
        ("outcome_row", "i8", _OUTCOMES),
        ("outcome_move", "i8", _OUTCOMES),
        ("outcome_chance", "f4", _OUTCOMES),
        ("outcomes", "f4", (_OUTCOMES, width(OUTCOME))),
        ("outcome_layer", "f4", (_OUTCOMES, WIDE)),
        ("move_count", "i8"),
        ("actions", "i8", KEEP),
        ("moves", "f4", (KEEP, width(MOVE))),
        ("mixed", "f4", (KEEP, WIDE)),
        ("move_layer", "f4", (KEEP, NARROW)),
        ("scores", "f8", KEEP),
    ]
)


def _apply(inputs: Array, count: int, weights: Array, out: Array) -> None:
    terms = inputs[:count, :, None] * weights
    fours = (terms[:, 0::4] + terms[:, 1::4]) + (terms[:, 2::4] + terms[:, 3::4])
    for at in range(fours.shape[1]):
        out[:count] += fours[:, at]


@compiled_twin(_apply)
def apply(inputs: Array, count: int, weights: Array, out: Array) -> None:
    """`out[:count] += inputs[:count] @ weights`, for a multiple of four inputs.

    It uses no BLAS, and its twin adds in the same order, so that all machines round alike.
    """
    for row in range(count):
        for at in range(0, inputs.shape[1], 4):
            a, b = inputs[row, at], inputs[row, at + 1]
            c, d = inputs[row, at + 2], inputs[row, at + 3]
            if (a != 0) | (b != 0) | (c != 0) | (d != 0):
                for to in range(out.shape[1]):
                    out[row, to] += (a * weights[at, to] + b * weights[at + 1, to]) + (
                        c * weights[at + 2, to] + d * weights[at + 3, to]
                    )


def _rectify(rows: Array, count: int) -> None:
    rows[:count] = np.maximum(rows[:count], 0)


@compiled_twin(_rectify)
def rectify(rows: Array, count: int) -> None:
    for row in range(count):
        for at in range(rows.shape[1]):
            rows[row, at] = max(rows[row, at], np.float32(0))


def _add_row(rows: Array, row: int, times: float, out: Array, to: int) -> None:
    out[to] += np.float32(times) * rows[row]


@compiled_twin(_add_row)
def add_row(rows: Array, row: int, times: float, out: Array, to: int) -> None:
    for at in range(out.shape[1]):
        out[to, at] += np.float32(times) * rows[row, at]


def _dot(rows: Array, row: int, weights: Array) -> float:
    return float((rows[row] * weights[0]).cumsum(dtype=np.float64)[-1])


@compiled_twin(_dot)
def dot(rows: Array, row: int, weights: Array) -> float:
    total = 0.0
    for at in range(rows.shape[1]):
        total += rows[row, at] * weights[0, at]
    return total


@compiled
def encode(rows: Array, count: int, weights: Array, bias: Array, layer: Array, pool: Array) -> None:
    """Put each row through the same ReLU layer, and sum them into `pool`. The critic shares it."""
    top = as_variable(0)
    layer[:] = 0
    apply(rows, count, weights, layer)
    for row in range(count):
        add_row(bias, top, 1.0, layer, row)
    rectify(layer, count)
    pool[:] = 0
    for row in range(count):
        add_row(layer, row, POOLING, pool, top)


@compiled
def score_moves(net: Struct, thought: Struct) -> None:
    """Fill `thought.scores` from its features, with a `SCORER`."""
    numbers, outcomes, moves = thought.number_count, thought.outcome_count, thought.move_count
    top, one = as_variable(0), as_variable(1)
    thought.shared[:] = 0
    apply(thought.context, one, net.context_to_number, thought.shared)
    encode(
        thought.numbers, numbers, net.number, thought.shared, thought.number_layer, thought.pooled
    )

    thought.shared[:] = 0
    apply(thought.context, one, net.context_to_outcome, thought.shared)
    apply(thought.pooled, one, net.pooled_to_outcome, thought.shared)
    thought.number_term[:numbers] = 0
    apply(thought.number_layer, numbers, net.number_to_outcome, thought.number_term)
    for row in range(numbers):
        add_row(thought.shared, top, 1.0, thought.number_term, row)

    thought.outcome_layer[:outcomes] = 0
    apply(thought.outcomes, outcomes, net.outcome, thought.outcome_layer)
    for at in range(outcomes):
        add_row(thought.number_term, thought.outcome_row[at], 1.0, thought.outcome_layer, at)
    rectify(thought.outcome_layer, outcomes)
    thought.mixed[:moves] = 0
    for at in range(outcomes):
        chance = np.float64(thought.outcome_chance[at])
        add_row(thought.outcome_layer, at, chance, thought.mixed, thought.outcome_move[at])

    thought.move_layer[:moves] = 0
    apply(thought.mixed, moves, net.mixed, thought.move_layer)
    apply(thought.moves, moves, net.move, thought.move_layer)
    rectify(thought.move_layer, moves)
    for at in range(moves):
        thought.scores[at] = dot(thought.move_layer, at, net.score)
        thought.scores[at] += dot(thought.moves, at, net.direct)
