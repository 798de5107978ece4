"""The vector environment's compiled loop. It finishes each game's step while that is in the cache.

`seats` holds each seat's `KNOWLEDGE` or, for speed, one spectator's: without swaps, a seat knows
only its own hand besides.
"""

from typing import Any

import numpy as np

from trio_game.bots.counter import counter_action
from trio_game.envs.layout import RECENT, turned, write
from trio_game.envs.rows import borrowed, put_bits
from trio_game.kernel import (
    ACTIONS,
    KEEP,
    ROUND_CLOSED,
    TABLE,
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
from trio_game.kernel.board import depth, turn_up
from trio_game.kernel.game import card_at
from trio_game.kernel.knowledge import see_reveal, sit_down

EPISODE = np.dtype(
    [
        ("max_turns", "i8"),
        ("trio_reward", "f8"),
        ("loss", "f8"),
        ("memory", "?"),
        ("self_play", "?"),
        ("illegal", "?"),
        ("over", "?"),
        ("trios", "i4"),  # Those not yet rewarded, four bits to a side.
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
    recent.last = (game.board.turn + game.board.players - 1) % game.board.players
    recent.stale, recent.repeats = -1, 0
    for seat in range(MAX_SEATS):
        recent.swapped[seat] = 0
        for at in range(3):
            recent.number[seat, at] = 0
    episode.mover, episode.trios, episode.illegal, episode.over = -1, 0, False, False


@compiled
def _play(game: Struct, seats: Array, episode: Struct, action: int) -> None:
    board, recent, seat = game.board, episode.recent, game.board.turn
    number = 0
    if action < KEEP:
        if board.shown == 0:
            recent.last = seat
            recent.number[seat, 1] = recent.number[seat, 2] = recent.swapped[seat] = 0
        number = card_at(game, action)
        recent.action[seat, board.shown], recent.number[seat, board.shown] = action, number
    if len(seats) > 1:
        outcome = play(game, seats, action)
    else:
        reveal = 1 << (3 * action + depth(board, action) if action < TABLE else 2 * TABLE + action)
        if recent.repeats & reveal and board.shown < 2:  # A third card may end in a trio.
            turn_up(seats[0].board, action, number)
        else:
            see_reveal(seats[0], action, number)
            recent.repeats |= reveal
            recent.stale |= 1 << (action >> 1)
        outcome = step(game, action)
    if outcome == TRIO:
        episode.trios += (episode.mover >= 0) << 4 * (seat % board.sides)
        recent.stale, recent.repeats = -1, 0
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
    episode.mover, players = to_act(game), game.board.players
    seated = (action < 2 * players) | (action >= TABLE)
    action = turned(action, episode.mover, players)
    if seated & legal(game) >> action:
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
    seat = 0
    while episode.trios and seat < board.players:  # A win comes with a trio.
        side = seat % board.sides
        paid = 0.0 if board.winner < 0 else 1.0 if board.winner == side else episode.loss
        result.rewards[seat] = paid + (episode.trios >> 4 * side & 15) * episode.trio_reward
        seat += 1
    episode.trios = 0
    if episode.illegal:
        result.rewards[episode.mover] = -1.0
    result.reward, result.illegal = result.rewards[max(episode.mover, 0)], episode.illegal
    result.terminated = board.winner >= 0 or episode.illegal
    result.truncated = episode.over and not result.terminated


@compiled
def _mask(game: Struct, seat: int) -> Any:
    """`legal`, with seats counted from that one."""
    mask, hands = legal(game), 2 * game.board.players
    ends = (1 << hands) - 1
    return mask & ~ends | (mask & ends | (mask & ends) << hands) >> 2 * seat & ends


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
    """Play the `actions`, if any, and any random bots' moves. `results` must come zeroed."""
    seats, masks = borrowed(seats), borrowed(masks)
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
        _pay(game.board, episode, result)
        know = knows[min(seat, len(knows) - 1)]
        write(know, seat, game.hands[seat], episode.recent, episode.memory, observations[at])
        mask = 0 if episode.over else _mask(game, seat)
        for start in (0, 12, ACTIONS - 12):
            put_bits(masks, ACTIONS * at + start, mask >> start)


@compiled
def meet_counter(games: Array, seats: Array, episodes: Array, actions: Array, works: Array) -> None:
    """Play the `actions` and `counter`'s moves: apart from `advance`, as it is slow to compile."""
    for at in range(len(games)):
        game, knows, episode = games[at], seats[at], episodes[at]
        _act(game, knows, episode, actions[at])
        while _bot_to_act(game, knows, episode):
            _play(game, knows, episode, counter_action(knows[to_act(game)], works[0]))
