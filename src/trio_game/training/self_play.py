"""Self-play in the kernel, recording all that learning needs."""

from math import exp
from typing import Any, NamedTuple

import numpy as np

from trio_game.bots.counter import counter_action
from trio_game.bots.expert.asks import EVIDENCE
from trio_game.bots.expert.memory import MEMORY, note_reveal, note_swap
from trio_game.bots.expert.network import THOUGHT
from trio_game.bots.expert.policy import expert_action
from trio_game.kernel import KEEP, ROUND_CLOSED, Array, Struct, as_variable, compiled, new_seats
from trio_game.kernel.actions import MAX_SEATS
from trio_game.kernel.board import partner_of
from trio_game.kernel.game import card_at, to_act
from trio_game.kernel.knowledge import play, sit_down
from trio_game.odds.counting import workspace
from trio_game.training.critic import EVALUATION, POSITION, evaluate, value_after
from trio_game.training.rivals import EARLIER, LEARNER, LOOSE, SHARP, loosen, plain_action, uniform

_HOPELESS = 14.0
"""A move that scores this far below the best is never sampled, and the critic skips it."""

STEP = np.dtype(
    [
        ("game", "i8"),
        ("turn", "i8"),
        ("seat", "i8"),
        ("action", "i8"),
        ("swapped", "i8"),  # The teams that swapped upon it.
        ("choice", "i8"),  # The index of a learner's move among its candidates; else -1.
        ("ends", "i8", (MAX_SEATS, 2)),  # The true lowest and highest card of each hand.
        # For each candidate: the policy's chance of it, and the critic's value of the position
        # that it leads to on the true deal, or -1 if the critic skipped it.
        ("chances", "f8", KEEP),
        ("values", "f8", KEEP),
        # By hand, number and copies: 1 if it holds so many, less the learner's chance of that.
        ("surprise", "f4", (MAX_SEATS, 13, 4)),
    ]
)

# What is kept for each game, beside a memory for each network, which reads the asks its own way.
EPISODE = np.dtype(
    [
        ("position", POSITION),
        ("traded", "i8", MAX_SEATS),  # What each seat gave in its last swap.
        ("networks", "i8"),  # How many of the memories are kept.
    ],
    align=True,
)


class Rollout(NamedTuple):
    """`thoughts` has a row for each learner's move, and the others for each move."""

    steps: Array
    evaluations: Array
    evidence: Array
    thoughts: Array


def new_rollout(moves: int = 4096) -> Rollout:
    return Rollout(*(np.zeros(moves, kind) for kind in (STEP, EVALUATION, EVIDENCE, THOUGHT)))


def set_out(games: Array, styles: Array) -> tuple[Array, Array, Array]:
    """The `KNOWLEDGE`, `MEMORY` and `EPISODE` records of games that have not begun."""
    memories, episodes = np.zeros((len(games), 2), MEMORY), np.zeros(len(games), EPISODE)
    memories["public"]["board"] = games["board"][:, None]
    _open_memories(games, memories)
    episodes["position"]["styles"][:, : styles.shape[1]] = styles
    episodes["networks"] = 1 + (styles == EARLIER).any(axis=1)
    return new_seats(games), memories, episodes


def play_games(
    games: Array, styles: Array, nets: Array, critic: Array, rollout: Rollout
) -> tuple[Rollout, Array]:
    """Play copies of these games. `styles` has a row for each, and a column for each side.

    `nets` holds the learner and an earlier snapshot. Returns the rows of `rollout` that were
    written, and the winning sides. A game that does not fit is dropped, with those after it.
    """
    games = games.copy()
    moves = _play_all(games, *set_out(games, styles), nets, critic, workspace(), rollout)
    steps, winners = rollout.steps[:moves], games["board"]["winner"]
    thoughts = rollout.thoughts[: np.count_nonzero(steps["choice"] >= 0)]
    written = Rollout(steps, rollout.evaluations[:moves], rollout.evidence[:moves], thoughts)
    return written, winners[winners >= 0]


@compiled
def _open_memories(games: Array, memories: Array) -> None:
    for at in range(len(games)):
        for memory in memories[at]:
            sit_down(memory.public, as_variable(-1), games[at].board.turn, games[at].hands[0])


@compiled
def recall_swap(memory: Struct, episode: Struct, seat: int) -> None:
    """Make the shared memory that seat's own."""
    memory.gave = episode.traded[seat]
    memory.got = episode.traded[partner_of(memory.public.board, seat)]


@compiled
def play_move(
    game: Struct, seats: Array, memories: Array, episode: Struct, nets: Array, action: int
) -> Any:
    """Play it, and keep the memories up to date. Returns the teams that swapped."""
    board = game.board
    for at in range(episode.networks if action < KEEP else 0):
        note_reveal(nets[at].reader, memories[at], action, card_at(game, action))
    swapped = game.swapped if play(game, seats, action) == ROUND_CLOSED else 0
    for team in range(board.sides):
        if swapped >> team & 1:
            for memory in memories:
                note_swap(memory, team)
            for seat in (team, partner_of(board, team)):
                episode.traded[seat] = game.offers[seat]
    return swapped


@compiled
def _sample_move(game: Struct, thought: Struct, record: Struct) -> None:
    """Sample from the softmax of the scores, and mark with 0 the moves for the critic to value."""
    top, total = thought.scores[: thought.move_count].max(), 0.0
    for at in range(thought.move_count):
        record.chances[at] = exp(thought.scores[at] - top)
        total += record.chances[at]
        record.values[at] = 0 if thought.scores[at] > top - _HOPELESS else -1
    luck = uniform(game)
    for at in range(thought.move_count):
        record.chances[at] /= total
        # Luck that falls on a hopeless move goes to a neighbour.
        if record.values[at] == 0 and (luck >= 0 or record.choice < 0):
            record.choice = at
        luck -= record.chances[at]


@compiled
def _note_the_truth(game: Struct, work: Struct, record: Struct) -> None:
    """What the learner's reading of the hands should have been."""
    board = game.board
    for hand in range(board.players):
        record.ends[hand, 0] = game.hands[hand, 0]
        record.ends[hand, 1] = game.hands[hand, max(board.sizes[hand] - 1, 0)]
        for number in range(1, board.numbers + 1):
            surprise, held = record.surprise[hand, number], 0
            for at in range(board.sizes[hand]):
                held += game.hands[hand, at] == number
            surprise[0] = 0
            for copies in range(1, 4):
                surprise[copies] = (copies == held) - work.copies[hand, number, copies]
                surprise[0] -= surprise[copies]


@compiled
def _play_all(
    games: Array,
    seats: Array,
    memories: Array,
    episodes: Array,
    nets: Array,
    critic: Array,
    works: Array,
    rollout: Rollout,
) -> int:
    work, moves, thoughts = works[0], 0, 0
    for at in range(len(games)):
        game, episode, public, began = games[at], episodes[at], memories[at, 0].public, moves
        board, position = game.board, episode.position
        while board.turn >= 0:
            if moves == len(rollout.steps):
                return began
            seat, record, thought = to_act(game), rollout.steps[moves], rollout.thoughts[thoughts]
            know, style = seats[at, seat], position.styles[seat % board.sides]
            record.choice, trio_chance = -1, 0.0
            if style >= LEARNER:
                memory = memories[at, style - LEARNER]
                recall_swap(memory, episode, seat)
                action = expert_action(nets[style - LEARNER], know, memory, work, thought)
            elif style >= SHARP:
                action = plain_action(game, know, position.sight, style)
                # With no odds, a rough figure must do.
                work.finish[:, board.chased] = 4.0 ** (position.sight.reach[board.chased] - 3)
            else:
                action = counter_action(know, work)
            if style == LOOSE:
                action = loosen(game, work, action)
            elif style == LEARNER:
                _sample_move(game, thought, record)
                _note_the_truth(game, work, record)
                action, thoughts = thought.actions[record.choice], thoughts + 1
                for move in range(0 if board.swap_round else thought.move_count):
                    if record.values[move] == 0:
                        reveal = thought.actions[move]
                        value = value_after(critic[0], game, public, work, position, reveal)
                        record.values[move] = value
            for reveal in range(KEEP if board.shown else 0):
                trio_chance = max(trio_chance, work.finish[reveal, board.chased])
            position.game, position.public, position.trio_chance = game, public, trio_chance
            evaluate(critic[0], position, rollout.evaluations[moves])
            record.game, record.turn, record.seat, record.action = at, board.turn, seat, action
            record.swapped = play_move(game, seats[at], memories[at], episode, nets, action)
            rollout.evidence[moves] = memories[at, 0].evidence
            rollout.evidence[moves].count *= action < KEEP
            moves += 1
    return moves
