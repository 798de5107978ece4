"""How the sides of a practice game play, other than by a network or as `counter` does."""

from typing import Any

import numpy as np

from trio_game.bots.expert.sight import survey
from trio_game.kernel import KEEP, TABLE, Struct, as_variable, compiled, random_action, seen_at
from trio_game.kernel.game import random_below

# LOOSE is `counter` making any hopeful reveal half the time. The next three are rough, fast
# imitations of those bots, and stand for people. EARLIER is an earlier snapshot of the learner.
COUNTER, LOOSE, SHARP, CASUAL, NOVICE, LEARNER, EARLIER = range(7)

FORGETS = np.array([0, 0, 0, 0.3, 0.65, 0, 0])
"""By style, the chance of forgetting a hand or a table card before each of its turns."""
_FOCUS = np.array([0, 0, 6, 2, 1, 0, 0])
"""How strongly it prefers the better guess."""


@compiled
def uniform(game: Struct) -> Any:
    return random_below(game, as_variable(1 << 30)) / (1 << 30)


@compiled
def loosen(game: Struct, work: Struct, action: int) -> Any:
    """Half the time, trade an uncertain move for a random one that could still make a trio."""
    if uniform(game) < 0.5:
        return action
    sure = action < KEEP and work.finish[action].sum() > 0.999
    for _ in range(0 if sure else 8):
        other = random_action(game)
        if other >= KEEP or work.finish[other].sum() > 0:
            return other
    return action


@compiled
def _forget(game: Struct, know: Struct, chance: float) -> None:
    board = know.board
    for slot in range(board.table_size):
        if board.opening >> TABLE + slot & 1 and uniform(game) < chance:
            know.table[slot] = 0
    for hand in range(board.players):
        if hand != know.seat and uniform(game) < chance:
            for number in range(1, board.numbers + 1):
                if not board.claimed >> number & 1:
                    know.least[hand, number], know.most[hand, number] = 0, 3


@compiled
def _promise(know: Struct, sight: Struct, action: int) -> float:
    """A rule of thumb for how good a reveal is, from 1 for a trio that is known to be in reach."""
    board, seen = know.board, seen_at(know, action)
    if seen:
        return 0.0 if board.chased not in (0, seen) else 1.0 if sight.reach[seen] == 3 else 1e-4
    fit, best = 0.1 if action >= TABLE else 0.5, 0.0
    for rank in range(board.numbers):
        n = board.numbers - rank if action & 1 else rank + 1
        unplaced = sight.placed[n] < 3 and not board.claimed >> n & 1
        if unplaced and (action >= TABLE or know.most[action >> 1, n]):
            if board.chased in (0, n):
                best = max(best, fit * 4.0 ** sight.reach[n] / 100)
            fit /= 1 if action >= TABLE else 2
    return best


@compiled
def plain_action(game: Struct, know: Struct, sight: Struct, style: int) -> Any:
    """A move with no odds. The seat may forget some of `know` first."""
    board = know.board
    if board.swap_round:
        end = random_below(game, as_variable(2)) * (board.sizes[know.seat] - 1)
        return KEEP + game.hands[know.seat, end]
    if not board.shown:
        _forget(game, know, FORGETS[style])
    survey(know, sight)
    chosen, total = random_action(game), 0.0
    for action in range(KEEP):
        promise = _promise(know, sight, action) if board.reveals >> action & 1 else 0.0
        if promise == 1:
            return action
        total += promise ** _FOCUS[style]
        if uniform(game) * total < promise ** _FOCUS[style]:
            chosen = action
    return chosen
