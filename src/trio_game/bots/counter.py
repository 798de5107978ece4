"""`counter`: the best exact chance of a trio this turn.

It cannot stall. Some trio is always within reach, so it always has a chance, and a turn that fails
shows it a card that it was not sure of. Only a swap undoes that, and swaps wait for a trio.
"""

from typing import Any

import numpy as np

from trio_game._accelerator import accelerator
from trio_game.bots.base import Bot
from trio_game.kernel import (
    KEEP,
    TABLE,
    Array,
    Struct,
    compiled,
    knowledge_of,
    move_of,
    play,
    seen_at,
    to_act,
    would_win,
)
from trio_game.kernel.board import partner_of
from trio_game.kernel.knowledge import hand_over
from trio_game.odds.chances import refuse_view
from trio_game.odds.counting import workspace
from trio_game.odds.weighing import weigh
from trio_game.rules import Move, View

_WINNING_TRIO = 3.0
"""What a trio that wins the game is worth, beside 1 for any other."""
_TIE = 1e-9
"""Closer values are equal, so that rounding decides nothing."""


class Counter(Bot):
    """Counts every deal that fits what it has seen. It uses no luck, so its seed is idle."""

    def choose(self, view: View) -> Move:
        with accelerator.metered():
            action = counter_action(knowledge_of(view)[0], workspace()[0])
        if action < 0:
            refuse_view()
        return move_of(action, view.seat or 0)


@compiled
def counter_action(know: Struct, work: Struct) -> Any:
    """The action of the seat that knows this, or -1 if no deal fits."""
    if know.board.swap_round:
        return _swap(know, work)
    return best_reveal(know, work) if weigh(know, work, np.bool_(False)) else -1


@compiled
def _worth(know: Struct, work: Struct, action: int) -> float:
    worth = 0.0
    for number in range(1, know.board.numbers + 1):
        if work.finish[action, number]:
            wins = would_win(know.board, know.seat, number)
            worth += work.finish[action, number] * (_WINNING_TRIO if wins else 1.0)
    return worth


@compiled
def best_reveal(know: Struct, work: Struct) -> int:
    """The reveal to make, once `weigh` has run."""
    best, best_worth, best_rank = -1, -1.0, 0
    for turn in range(KEEP):
        # The next player's hand comes first, since what it shows is no news to them.
        action = (turn + 2 * know.seat + 2) % TABLE if turn < TABLE else turn
        if not know.board.reveals >> action & 1:
            continue
        worth, seen = _worth(know, work, action), seen_at(know, action)
        own = action < TABLE and action >> 1 == know.seat
        # Among equals, risk the doubtful card first and show one's own last.
        rank = 0 if own else 1 if seen else 2
        if worth > best_worth * (1 + _TIE) or (
            worth >= best_worth * (1 - _TIE) and rank > best_rank
        ):
            best, best_worth, best_rank = action, worth, rank
    return best


@compiled
def _prospect(know: Struct, work: Struct) -> float:
    """What the seat's best opening reveal would be worth."""
    if not weigh(know, work, np.bool_(False)):
        return -1.0
    best = 0.0
    for action in range(KEEP):
        best = max(best, _worth(know, work, action))
    return best


@compiled
def _swap(know: Struct, work: Struct) -> int:
    """Offer the card that leaves the best turn once the partner is known to hold it."""
    seat, partner = know.seat, partner_of(know.board, know.seat)
    as_it_is = _prospect(know, work)
    if as_it_is < 0:
        return -1
    best, best_worth = KEEP, -1.0
    for number in range(1, know.board.numbers + 1):
        if know.least[seat, number]:
            work.supposed = know
            supposed = work.supposed
            hand_over(supposed, seat, number)
            supposed.board.sizes[seat] -= 1
            supposed.board.sizes[partner] += 1
            worth = _prospect(supposed, work)
            if worth > best_worth * (1 + _TIE):
                best, best_worth = KEEP + number, worth
    # A swap also tells of the partner's hand and blurs what rivals saw: only a sure thing beats it.
    return KEEP if as_it_is > 1 - _TIE and as_it_is > best_worth * (1 + _TIE) else best


def self_play(games: Array, seats: Array) -> None:
    """Play kernel games to their end with `counter` in every seat."""
    _self_play(games, seats, workspace())


@compiled
def _self_play(games: Array, seats: Array, works: Array) -> None:
    for at in range(len(games)):
        game = games[at]
        while game.board.turn >= 0:
            play(game, seats[at], counter_action(seats[at, to_act(game)], works[0]))
