"""Teaching the judge: games are gone through again, stopping at some positions and reveals.

It learns a position's chance from the critic's targets, which rest on who won, and a reveal's
from the critic's value of it. Both see the true deal, and the judge learns their mean for a view.
"""

import numpy as np

from trio_game.bots.expert.judge import CHANCE_PER_POINT, judge_reveals, judge_standing
from trio_game.bots.expert.policy import think
from trio_game.kernel import KEEP, Array, compiled
from trio_game.kernel.game import random_below
from trio_game.odds.counting import workspace
from trio_game.training.critic import value_after
from trio_game.training.gradients import Gradient, scorer_gradient
from trio_game.training.rivals import LEARNER, uniform
from trio_game.training.self_play import play_move, recall_swap, set_out

_REVEALS = 0.3
"""The share of them to stop at. Between turns it always stops, for one of the seats."""

_STOP = np.dtype([("step", "i8"), ("seat", "i8"), ("values", "f8", KEEP)])


def judge_gradient(
    games: Array,
    styles: Array,
    steps: Array,
    targets: Array,
    nets: Array,
    critic: Array,
    thoughts: Array,
) -> Gradient:
    """From games as they were dealt, and the `steps` played. It overwrites `thoughts`."""
    stops, (seats, memories, episodes) = np.zeros(len(thoughts), _STOP), set_out(games, styles)
    episodes["networks"] = 1
    count = _replay(
        games.copy(), seats, memories, episodes, steps, nets, critic, workspace(), stops, thoughts
    )
    stops, thoughts = stops[:count], thoughts[:count]
    real = np.arange(KEEP) < thoughts["move_count"][:, None]
    scores = np.where(real, thoughts["scores"], 0)
    errors = (stops["values"] / CHANCE_PER_POINT - scores) * real
    moves = real.sum(axis=1, keepdims=True)
    slopes = (errors - errors.sum(axis=1, keepdims=True) / moves) * real / np.sqrt(moves)

    standing = np.flatnonzero(stops["seat"] >= 0)
    step = stops["step"][standing]
    column = (stops["seat"][standing] - steps["turn"][step]) % styles.shape[1]
    slopes[standing, 0] = targets[step, column] - 1 / (1 + np.exp(-scores[standing, 0]))
    return scorer_gradient(nets[0]["judge"], thoughts, slopes)


@compiled
def _replay(
    games: Array,
    seats: Array,
    memories: Array,
    episodes: Array,
    steps: Array,
    nets: Array,
    critic: Array,
    works: Array,
    stops: Array,
    thoughts: Array,
) -> int:
    """Fill a thought for each stop: a seat's position, or with seat -1 the reveals in turn."""
    net, work, count = nets[0], works[0], 0
    for number in range(len(steps)):
        at, action = steps[number].game, steps[number].action
        game, episode, memory = games[at], episodes[at], memories[at, 0]
        board, position = game.board, episode.position
        if count + 2 > len(stops):
            break
        if not board.shown:
            seat = random_below(game, board.players)
            recall_swap(memory, episode, seat)
            think(net.reader, seats[at, seat], memory, work, thoughts[count])
            judge_standing(net, seats[at, seat], memory, work, thoughts[count])
            stops[count].step, stops[count].seat = number, seat
            count += 1
        if action < KEEP and uniform(game) < _REVEALS:
            stop, thought, side = stops[count], thoughts[count], board.turn % board.sides
            recall_swap(memory, episode, board.turn)
            think(net.reader, seats[at, board.turn], memory, work, thought)
            judge_reveals(net, seats[at, board.turn], memory, work, thought)
            # A reveal is worth what it leads to if the seat goes on well, whoever sits there.
            style, position.styles[side] = position.styles[side], LEARNER
            for move in range(thought.move_count):
                reveal = thought.actions[move]
                value = value_after(critic[0], game, memory.public, work, position, reveal)
                stop.values[move] = value
            position.styles[side], stop.seat = style, -1
            count += 1
        play_move(game, seats[at], memories[at], episode, nets, action)
    return count
