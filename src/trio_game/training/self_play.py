"""Self-play in the kernel, recording all that learning needs."""

from math import exp
from typing import Any, NamedTuple

import numpy as np

from trio_game.bots.counter import counter_action
from trio_game.bots.expert.memory import MEMORY, note_reveal, note_swap
from trio_game.bots.expert.network import THOUGHT
from trio_game.bots.expert.policy import expert_action
from trio_game.kernel import (
    KEEP,
    ROUND_CLOSED,
    TABLE,
    Array,
    Struct,
    as_variable,
    compiled,
    new_games,
    new_seats,
    play,
    random_action,
    to_act,
)
from trio_game.kernel.actions import MAX_SEATS
from trio_game.kernel.board import partner_of, position_of
from trio_game.kernel.game import card_at, random_below, step
from trio_game.kernel.knowledge import see_reveal, sit_down
from trio_game.odds.counting import workspace
from trio_game.rules import Rules
from trio_game.training.critic import EVALUATION, LEARNER, LOOSE, POSITION, evaluate

_HOPELESS = 14.0
"""A move that scores this far below the best is never sampled, and the critic skips it."""

STEP = np.dtype(
    [
        ("game", "i8"),
        ("turn", "i8"),
        ("seat", "i8"),
        ("action", "i8"),
        ("choice", "i8"),  # The index of a learner's move among its candidates; else -1.
        ("ends", "i8", (MAX_SEATS, 2)),  # The true lowest and highest card of each hand.
        # For each candidate: the policy's chance of it, and the critic's value of the position
        # that it leads to on the true deal, or -1 if the critic skipped it.
        ("chances", "f8", KEEP),
        ("values", "f8", KEEP),
    ]
)


class Rollout(NamedTuple):
    """`steps` and `evaluations` have a row for each move, `thoughts` for each learner's move."""

    steps: Array
    evaluations: Array
    thoughts: Array


def new_rollout(moves: int = 4096) -> Rollout:
    return Rollout(np.zeros(moves, STEP), np.zeros(moves, EVALUATION), np.zeros(moves, THOUGHT))


def play_games(
    rules: Rules, styles: Array, nets: Array, critic: Array, seed: int, rollout: Rollout
) -> tuple[Rollout, Array]:
    """Play a game for each row of `styles`, which has a column for each side.

    `nets` holds the learner and an earlier snapshot. Returns the rows of `rollout` that were
    written, and the winning sides. A game that does not fit is dropped, with those after it.
    """
    games = new_games(rules, len(styles), seed)
    memories, positions = np.zeros(len(games), MEMORY), np.zeros(len(games), POSITION)
    memories["public"]["board"] = games["board"]
    positions["styles"][:, : styles.shape[1]] = styles
    seats, works = new_seats(games), workspace()
    moves = _play_all(games, seats, memories, positions, nets, critic, works, rollout)
    steps, winners = rollout.steps[:moves], games["board"]["winner"]
    thoughts = rollout.thoughts[: np.count_nonzero(steps["choice"] >= 0)]
    return Rollout(steps, rollout.evaluations[:moves], thoughts), winners[winners >= 0]


@compiled
def _sample_move(game: Struct, thought: Struct, record: Struct) -> None:
    """Sample from the softmax of the scores, and mark with 0 the moves for the critic to value."""
    top, total = thought.scores[: thought.move_count].max(), 0.0
    for at in range(thought.move_count):
        record.chances[at] = exp(thought.scores[at] - top)
        total += record.chances[at]
        record.values[at] = 0 if thought.scores[at] > top - _HOPELESS else -1
    luck = random_below(game, as_variable(1 << 30)) / (1 << 30)
    for at in range(thought.move_count):
        record.chances[at] /= total
        if luck >= 0 and record.values[at] == 0:
            record.choice = at
        luck -= record.chances[at]


@compiled
def _value_after(
    critic: Struct,
    game: Struct,
    memory: Struct,
    work: Struct,
    position: Struct,
    action: int,
    evaluation: Struct,
) -> Any:
    """The chance that the seat in turn wins if it makes that reveal, on the true deal."""
    board, card = game.board, card_at(game, action)
    position.game, position.public = game, memory.public
    after = position.game.board
    see_reveal(position.public, action, card)
    step(position.game, action)
    if after.turn < 0:
        return 1.0
    if action >= TABLE:
        shows = 1.0 if memory.public.table[action - TABLE] else work.unseen_slot[card]
    else:
        shows = work.hands[action >> 1, position_of(board, action), card]
    position.trio_chance = work.finish[action, card] / shows if after.shown else 0.0
    evaluate(critic, position, evaluation)
    return np.float64(evaluation.chances[0, (board.turn - after.turn) % board.sides])


@compiled
def _loosen(game: Struct, work: Struct, action: int) -> Any:
    """Half the time, trade an uncertain move for a random one that could still make a trio."""
    if random_below(game, as_variable(2)):
        return action
    sure = action < KEEP and work.finish[action].sum() > 0.999
    for _ in range(0 if sure else 8):
        other = random_action(game)
        if other >= KEEP or work.finish[other].sum() > 0:
            return other
    return action


@compiled
def _play_move(game: Struct, seats: Array, memory: Struct, traded: Array, action: int) -> None:
    """Play it, and keep the expert's memory and what each seat gave in a swap up to date."""
    board = game.board
    if action < KEEP:
        note_reveal(memory, action, card_at(game, action))
    if play(game, seats, action) == ROUND_CLOSED:
        for team in range(board.sides):
            if game.swapped >> team & 1:
                note_swap(memory, team)
                for seat in (team, partner_of(board, team)):
                    traded[seat] = game.offers[seat]


@compiled
def _play_all(
    games: Array,
    seats: Array,
    memories: Array,
    positions: Array,
    nets: Array,
    critic: Array,
    works: Array,
    rollout: Rollout,
) -> int:
    work, moves, thoughts = works[0], 0, 0
    for at in range(len(games)):
        game, memory, position, began = games[at], memories[at], positions[at], moves
        board, traded = game.board, np.zeros(MAX_SEATS, np.int64)
        sit_down(memory.public, as_variable(-1), board.turn, game.hands[0])
        while board.turn >= 0:
            if moves == len(rollout.steps):
                return began
            seat, record, evaluation = (
                to_act(game),
                rollout.steps[moves],
                rollout.evaluations[moves],
            )
            know, style = seats[at, seat], position.styles[seat % board.sides]
            thought, record.choice = rollout.thoughts[thoughts], -1
            if style >= LEARNER:
                memory.gave, memory.got = traded[seat], traded[partner_of(board, seat)]
                action = expert_action(nets[style - LEARNER], know, memory, work, thought)
            else:
                action = counter_action(know, work)
            if style == LOOSE:
                action = _loosen(game, work, action)
            elif style == LEARNER:
                _sample_move(game, thought, record)
                action, thoughts = thought.actions[record.choice], thoughts + 1
                for move in range(0 if board.swap_round else thought.move_count):
                    if record.values[move] == 0:
                        record.values[move] = _value_after(
                            critic[0],
                            game,
                            memory,
                            work,
                            position,
                            thought.actions[move],
                            evaluation,
                        )
            position.game, position.public, position.trio_chance = game, memory.public, 0.0
            for reveal in range(KEEP if board.shown else 0):
                position.trio_chance = max(position.trio_chance, work.finish[reveal, board.chased])
            evaluate(critic[0], position, evaluation)
            record.game, record.turn, record.seat, record.action = at, board.turn, seat, action
            for hand in range(board.players):
                record.ends[hand, 0] = game.hands[hand, 0]
                record.ends[hand, 1] = game.hands[hand, max(board.sizes[hand] - 1, 0)]
            _play_move(game, seats[at], memory, traded, action)
            moves += 1
    return moves
