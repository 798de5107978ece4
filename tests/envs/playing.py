"""What the environments' tests share."""

import random

import numpy as np

from tests.support import house_rules, lively_move
from trio_game import SETUPS, Game, Rules
from trio_game.envs import openspiel_game

# The last has more seats than numbers.
HOUSE = [*house_rules(3), Rules("simple", 5, trios_to_win=1, highest=3, hand_size=1)]
GAMES = [*SETUPS, *HOUSE]

HANDS = [
    [1, 2, 2, 4, 5, 8, 9, 11, 12],
    [1, 3, 3, 5, 6, 7, 9, 10, 12],
    [2, 4, 4, 6, 7, 8, 10, 11, 11],
]
TABLE = [7, 1, 10, 3, 12, 5, 8, 6, 9]


def same(one, other):
    return one.keys() == other.keys() and all(np.array_equal(one[key], other[key]) for key in one)


def any_legal(seen, rng):
    return rng.choice(np.flatnonzero(seen["action_mask"]))


def played(rules, seed, moves):
    """An unfinished game, up to that many moves in."""
    game, rng = Game.deal(rules, seed=seed), random.Random(seed)
    for _ in range(moves):
        onward = game.copy()
        onward.play(lively_move(game, rng))
        if onward.over:
            break
        game = onward
    return game


def spiel_state(game, **options):
    """That game as an OpenSpiel state, by way of its strings, without `openspiel_state`."""
    record = game.record()
    state = openspiel_game(**game.rules.to_dict(), **options).new_initial_state()
    for action in [card - 1 for card in sum(record.hands, ()) + record.table] + [game.first]:
        state.apply_action(action)
    for move in record.moves:
        state.apply_action(state.string_to_action(str(move)))
    return state
