"""The vector environment's compiled loop: each game's move, its rewards and its observation.

`seats` holds each seat's `KNOWLEDGE` or, for speed, one spectator's: without swaps, a seat knows
only its own hand besides.
"""

from typing import Any

import numpy as np

from trio_game.bots.counter import counter_action
from trio_game.envs.layout import RECENT, turned, write, write_bits
from trio_game.kernel import (
    KEEP,
    ROUND_CLOSED,
    TRIO,
    Array,
    Struct,
    compiled,
    deal,
    legal,
    play,
    random_action,
    step,
    to_act,
)
from trio_game.kernel.actions import MAX_SEATS
from trio_game.kernel.game import card_at
from trio_game.kernel.knowledge import see_reveal, sit_down

EPISODE = np.dtype(
    [
        ("max_turns", "i8"),
        ("max_steps", "i8"),
        ("steps", "i8"),  # The agent's, in this game.
        ("trio_reward", "f8"),
        ("loss", "f8"),
        ("memory", "?"),
        ("self_play", "?"),
        ("illegal", "?"),
        ("over", "?"),
        ("trios", "i1", MAX_SEATS),  # By side, those not yet rewarded.
        ("mover", "i8"),  # The seat of the agent's last action, or -1 before its first.
        ("recent", RECENT),
    ],
    align=True,
)

RESULT = np.dtype(
    [
        ("rewards", "f8", MAX_SEATS),
        ("reward", "f8"),
        ("seat", "i8"),
        ("terminated", "?"),
        ("truncated", "?"),
        ("illegal", "?"),
    ],
    align=True,
)


@compiled
def _begin(game: Struct, seats: Array, episode: Struct) -> None:
    deal(game)
    for seat in range(len(seats)):
        sit_down(seats[seat], seat if len(seats) > 1 else -1, game.board.turn, game.hands[seat])
    recent = episode.recent
    recent.last = (game.board.turn - 1) % game.board.players
    recent.number[:] = recent.swapped[:] = episode.trios[:] = 0
    episode.mover, episode.steps, episode.illegal, episode.over = -1, 0, False, False


@compiled
def _play(game: Struct, seats: Array, episode: Struct, action: int) -> None:
    board, recent, seat = game.board, episode.recent, game.board.turn
    if action < KEEP:
        if board.shown == 0:
            recent.last = seat
            recent.number[seat, 1] = recent.number[seat, 2] = recent.swapped[seat] = 0
        recent.action[seat, board.shown] = action
        recent.number[seat, board.shown] = card_at(game, action)
    if len(seats) > 1:
        outcome = play(game, seats, action)
    else:
        see_reveal(seats[0], action, card_at(game, action))
        outcome = step(game, action)
    if outcome == TRIO and episode.mover >= 0:
        episode.trios[seat % board.sides] += 1
    elif outcome == ROUND_CLOSED:
        recent.swapped[recent.last] = game.swapped
        for giver in range(board.players):
            if game.swapped >> giver % board.sides & 1:
                recent.gave[giver] = game.offers[giver]
    episode.over = board.turn < 0 or board.turns >= episode.max_turns


@compiled
def _act(game: Struct, seats: Array, episode: Struct, action: int) -> None:
    """Play the agent's action, or deal again if the game has ended."""
    if episode.over:
        _begin(game, seats, episode)
        return
    episode.mover = to_act(game)
    episode.steps += 1
    action = turned(action, episode.mover, game.board.players)
    if legal(game) >> action & 1:
        _play(game, seats, episode, action)
    else:
        episode.illegal = episode.over = True


@compiled
def _bot_to_act(game: Struct, seats: Array, episode: Struct) -> bool:
    if episode.over and episode.mover < 0:
        _begin(game, seats, episode)  # It ended before the agent could move.
    return not episode.over and to_act(game) != 0


@compiled
def _pay(board: Struct, episode: Struct, result: Struct) -> None:
    if episode.trios.any():  # A win comes with a trio.
        for seat in range(board.players):
            side = seat % board.sides
            paid = 0.0 if board.winner < 0 else 1.0 if board.winner == side else episode.loss
            result.rewards[seat] = paid + episode.trios[side] * episode.trio_reward
        episode.trios[:] = 0
    if episode.illegal:
        result.rewards[episode.mover] = -1.0
    result.reward, result.illegal = result.rewards[max(episode.mover, 0)], episode.illegal
    result.terminated = board.winner >= 0 or episode.illegal
    result.truncated = episode.over and not result.terminated


@compiled
def _mask(game: Struct, seat: int) -> Any:
    """`legal`, with seats counted from that one."""
    mask, ends = legal(game), 2 * game.board.players
    hands = (1 << ends) - 1
    twice = (mask & hands) | (mask & hands) << ends  # So that a shift rotates them.
    return (mask & ~hands) | (twice >> 2 * seat & hands)


@compiled
def advance(
    games: Array,
    seats: Array,
    episodes: Array,
    actions: Array,
    observations: Array,
    masks: Array,
    results: Array,
) -> None:
    """Play the `actions`, if any, and any random bots' moves. Masks and results come zeroed."""
    for at in range(len(games)):
        game, knows, episode, result = games[at], seats[at], episodes[at], results[at]
        if len(actions):
            _act(game, knows, episode, actions[at])
        seat = 0
        if episode.self_play:
            seat = result.seat = to_act(game) if game.board.turn >= 0 else episode.mover
        else:
            while _bot_to_act(game, knows, episode):
                _play(game, knows, episode, random_action(game))
        # Only now, since a step includes the bots' answers.
        episode.over |= episode.steps >= episode.max_steps
        _pay(game.board, episode, result)
        know = knows[min(seat, len(knows) - 1)]
        write(know, seat, game.hands[seat], episode.recent, episode.memory, observations[at])
        if not episode.over:
            write_bits(masks[at], _mask(game, seat))


@compiled
def meet_counter(games: Array, seats: Array, episodes: Array, actions: Array, works: Array) -> None:
    """Play the `actions` and `counter`'s moves: apart from `advance`, as it is slow to compile."""
    for at in range(len(games)):
        game, knows, episode = games[at], seats[at], episodes[at]
        _act(game, knows, episode, actions[at])
        while _bot_to_act(game, knows, episode):
            _play(game, knows, episode, counter_action(knows[to_act(game)], works[0]))
