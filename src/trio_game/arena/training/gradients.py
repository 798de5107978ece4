"""From a tape of games to the direction in which each weight should move."""

import numpy as np

from trio_game.arena.training.games import Tape
from trio_game.bots.expert.network import POOLING, WIDE, add_row
from trio_game.kernel import KEEP, Array, Struct, compiled

Gradient = dict[str, Array]

_POINT = 0.0035
"""The chance of winning that one point of score stands for."""
_BREADTH, _HINDSIGHT = 0.55, 0.75


@compiled
def look_back(steps: Array, chances: Array, winners: Array, sides: int, trace: float) -> Array:
    """TD(lambda) targets for the critic's `chances`."""
    targets, ahead = np.zeros_like(chances), np.zeros(sides)
    for at in range(len(steps) - 1, -1, -1):
        step = steps[at]
        for column in range(sides):
            side = (step.turn + column) % sides
            if at == len(steps) - 1 or steps[at + 1].game != step.game:
                ahead[side] = side == winners[step.game]
            targets[at, column] = ahead[side]
            ahead[side] = trace * ahead[side] + (1 - trace) * chances[at, column]
    return targets


def nudges(tape: Tape, targets: Array, sides: int) -> Array:
    """How each score of each thought should change.

    Every reveal is drawn towards the critic's value of it. The move that was made also answers
    for a part of what the critic did not foresee; a swap answer has only that, in full.
    """
    learners = np.flatnonzero(tape.steps["choice"] >= 0)
    steps, rows = tape.steps[learners], np.arange(len(learners))
    columns, swaps = (steps["seat"] - steps["turn"]) % sides, steps["action"] >= KEEP
    real = np.arange(KEEP) < tape.thoughts["move_count"][:, None]
    chances, values = steps["chances"] * real, steps["values"]
    # Unlikely reveals count for more than their chances, so that a good one is found.
    weights = chances ** np.where(swaps, 1, _BREADTH)[:, None] * (values >= 0)
    weights /= weights.sum(1, keepdims=True)
    errors = values - _POINT * tape.thoughts["scores"]
    nudge: Array = weights * (errors - (weights * errors).sum(1, keepdims=True))
    before = tape.verdicts["chances"][learners, 0, columns]
    surprise = targets[learners, columns] - np.where(swaps, before, values[rows, steps["choice"]])
    surprise *= np.where(swaps, 1, _HINDSIGHT)
    nudge -= chances * surprise[:, None]
    nudge[rows, steps["choice"]] += surprise
    return nudge


@compiled
def _add_rows(rows: Array, places: Array, out: Array) -> None:
    for row in range(len(rows)):
        add_row(rows, row, 1.0, out, places[row])


def _sums(rows: Array, places: Array, count: int) -> Array:
    out = np.zeros((count, WIDE), np.float32)
    _add_rows(rows, places, out)
    return out


class _Rows:
    """The rows of one kind that the thoughts filled, laid end to end."""

    def __init__(self, thoughts: Array, count: str) -> None:
        self._thoughts, counts = thoughts, thoughts[count]
        self.starts = np.cumsum(counts) - counts
        self.thought = np.repeat(np.arange(len(thoughts)), counts)
        self.row = np.arange(len(self.thought)) - self.starts[self.thought]

    def __getitem__(self, field: str) -> Array:
        rows: Array = self._thoughts[field][self.thought, self.row]
        return rows


def reading_gradient(net: Struct, thoughts: Array, ends: Array) -> Gradient:
    """Of the log-likelihood of the true end cards."""
    clues = _Rows(thoughts, "clue_count")
    hand, high, number = clues["clue_about"].T
    true = ends[clues.thought, hand, high] == number
    tilt = (true - thoughts["ends"][clues.thought, hand, high, number]).astype(np.float32)[:, None]
    layer = clues["clue_layer"]
    return {"tilt": tilt.T @ layer, "clue": clues["clues"].T @ (tilt * net["tilt"] * (layer > 0))}


def policy_gradient(net: Struct, thoughts: Array, nudge: Array) -> Gradient:
    """Of the sum of `nudge * scores`."""
    moves, outcomes, numbers = (
        _Rows(thoughts, f"{kind}_count") for kind in ("move", "outcome", "number")
    )
    score = nudge[moves.thought, moves.row].astype(np.float32)[:, None]
    move_layer, move_figures = moves["move_layer"], moves["moves"]
    move = score * net["score"] * (move_layer > 0)
    outcome = (move @ net["mixed"].T)[moves.starts[outcomes.thought] + outcomes["outcome_move"]]
    outcome *= outcomes["outcome_chance"][:, None]
    outcome *= outcomes["outcome_layer"] > 0
    rows = numbers.starts[outcomes.thought] + outcomes["outcome_row"]
    term = _sums(outcome, rows, len(numbers.thought))
    shared = _sums(term, numbers.thought, len(thoughts))
    number_layer, context = numbers["number_layer"], thoughts["context"][:, 0].copy()
    number = term @ net["number_to_outcome"].T
    number += (POOLING * shared @ net["pooled_to_outcome"].T)[numbers.thought]
    number *= number_layer > 0
    return {
        "direct": score.T @ move_figures,
        "score": score.T @ move_layer,
        "move": move_figures.T @ move,
        "mixed": moves["mixed"].T @ move,
        "outcome": outcomes["outcomes"].T @ outcome,
        "number_to_outcome": number_layer.T @ term,
        "pooled_to_outcome": thoughts["pooled"][:, 0].T @ shared,
        "context_to_outcome": context.T @ shared,
        "number": numbers["numbers"].T @ number,
        "context_to_number": context.T @ _sums(number, numbers.thought, len(thoughts)),
    }
