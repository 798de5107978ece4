"""From a rollout to the critic's targets, the advantages and the expert's gradients.

The gradients are written by hand, since they can then reuse the layers that play worked out.
"""

import numpy as np

from trio_game.bots.expert.network import POOLING, WIDE, add_row
from trio_game.kernel import KEEP, Array, Struct, compiled
from trio_game.kernel.actions import MAX_SEATS
from trio_game.training.self_play import Rollout

Gradient = dict[str, Array]

_TEMPERATURE = 0.0035
"""The chance of winning that one point of score stands for."""
_EXPLORATION = 0.55
"""The power on a reveal's chance in its weight. Below 1, a good but unlikely one is found."""
_POLICY_GRADIENT_WEIGHT = 0.75


@compiled
def td_targets(steps: Array, chances: Array, winners: Array, sides: int, decay: float) -> Array:
    """TD(lambda) targets for the critic's `chances`, with `decay` as lambda."""
    targets, ahead = np.zeros_like(chances), np.zeros(sides)
    for at in range(len(steps) - 1, -1, -1):
        step = steps[at]
        for column in range(sides):
            side = (step.turn + column) % sides
            if at == len(steps) - 1 or steps[at + 1].game != step.game:
                ahead[side] = side == winners[step.game]
            targets[at, column] = ahead[side]
            ahead[side] = decay * ahead[side] + (1 - decay) * chances[at, column]
    return targets


def advantages(rollout: Rollout, targets: Array, sides: int) -> Array:
    """The advantage of each candidate move, weighted for use as the gradient of its score.

    The first term pulls every reveal's score towards the critic's value of it. The second is a
    policy gradient on the move that was made, with that value as its baseline. The critic values
    no swap answer, so these rely on the second term, with the position's value as the baseline.
    """
    learners = np.flatnonzero(rollout.steps["choice"] >= 0)
    steps, rows = rollout.steps[learners], np.arange(len(learners))
    columns, swaps = (steps["seat"] - steps["turn"]) % sides, steps["action"] >= KEEP
    real = np.arange(KEEP) < rollout.thoughts["move_count"][:, None]
    chances, values = steps["chances"] * real, steps["values"]
    weights = chances ** np.where(swaps, 1, _EXPLORATION)[:, None] * (values >= 0)
    weights /= weights.sum(1, keepdims=True)
    errors = values - _TEMPERATURE * rollout.thoughts["scores"]
    advantage: Array = weights * (errors - (weights * errors).sum(1, keepdims=True))
    before = rollout.evaluations["chances"][learners, 0, columns]
    td_error = targets[learners, columns] - np.where(swaps, before, values[rows, steps["choice"]])
    td_error *= np.where(swaps, 1, _POLICY_GRADIENT_WEIGHT)
    advantage -= chances * td_error[:, None]
    advantage[rows, steps["choice"]] += td_error
    return advantage


@compiled
def _segment_sums(rows: Array, places: Array, count: int) -> Array:
    out = np.zeros((count, WIDE), np.float32)
    for row in range(len(rows)):
        add_row(rows, row, 1.0, out, places[row])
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


@compiled
def _later_surprise(steps: Array, sides: int) -> Array:
    """For each reveal, the surprise about the asker's hand from then until its next swap."""
    out, later = np.zeros((len(steps), 13, 4), np.float32), np.zeros((MAX_SEATS, 13, 4), np.float32)
    for at in range(len(steps) - 1, -1, -1):
        step = steps[at]
        last = at == len(steps) - 1 or steps[at + 1].game != step.game
        for hand in range(MAX_SEATS):
            if last or step.swapped >> hand % sides & 1:
                later[hand] = 0
        out[at] = later[step.seat]
        if step.choice >= 0:
            later += step.surprise
    return out


def ask_gradient(net: Struct, rollout: Rollout, sides: int) -> Gradient:
    """The gradient of the log-likelihood of the true deal, over the learner's moves."""
    asks = _Rows(rollout.evidence, "count")
    leanings = _later_surprise(rollout.steps, sides)[asks.thought, asks["numbers"]]
    layer = asks["layer"]
    slope = leanings @ net["lean"].T * (layer > 0)
    return {"lean": layer.T @ leanings, "ask": asks["asks"].T @ slope}


def clue_gradient(net: Struct, thoughts: Array, ends: Array) -> Gradient:
    """The gradient of the log-likelihood of the true end cards."""
    clues = _Rows(thoughts, "clue_count")
    hand, high, number = clues["clue_about"].T
    true = ends[clues.thought, hand, high] == number
    tilt = (true - thoughts["ends"][clues.thought, hand, high, number]).astype(np.float32)[:, None]
    layer = clues["clue_layer"]
    return {"tilt": tilt.T @ layer, "clue": clues["clues"].T @ (tilt * net["tilt"] * (layer > 0))}


def scorer_gradient(net: Struct, thoughts: Array, advantage: Array) -> Gradient:
    """The gradient of the sum of `advantage * scores`."""
    moves, outcomes, numbers = (
        _Rows(thoughts, f"{kind}_count") for kind in ("move", "outcome", "number")
    )
    score = advantage[moves.thought, moves.row].astype(np.float32)[:, None]
    move_layer, move_features = moves["move_layer"], moves["moves"]
    move = score * net["score"] * (move_layer > 0)
    outcome = (move @ net["mixed"].T)[moves.starts[outcomes.thought] + outcomes["outcome_move"]]
    outcome *= outcomes["outcome_chance"][:, None]
    outcome *= outcomes["outcome_layer"] > 0
    rows = numbers.starts[outcomes.thought] + outcomes["outcome_row"]
    term = _segment_sums(outcome, rows, len(numbers.thought))
    shared = _segment_sums(term, numbers.thought, len(thoughts))
    number_layer, context = numbers["number_layer"], thoughts["context"][:, 0].copy()
    number = term @ net["number_to_outcome"].T
    number += (POOLING * shared @ net["pooled_to_outcome"].T)[numbers.thought]
    number *= number_layer > 0
    return {
        "direct": score.T @ move_features,
        "score": score.T @ move_layer,
        "move": move_features.T @ move,
        "mixed": moves["mixed"].T @ move,
        "outcome": outcomes["outcomes"].T @ outcome,
        "number_to_outcome": number_layer.T @ term,
        "pooled_to_outcome": thoughts["pooled"][:, 0].T @ shared,
        "context_to_outcome": context.T @ shared,
        "number": numbers["numbers"].T @ number,
        "context_to_number": context.T @ _segment_sums(number, numbers.thought, len(thoughts)),
    }
