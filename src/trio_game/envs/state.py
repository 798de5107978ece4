"""The whole game as one array, hidden cards included: PettingZoo's `state`."""

import numpy as np
from gymnasium.spaces import Box

from trio_game.envs.episode import Episode
from trio_game.envs.settings import Settings
from trio_game.envs.spaces import highest_values
from trio_game.kernel import Array
from trio_game.kernel.actions import MAX_CARDS


def space(settings: Settings) -> Box:
    observations = np.tile(highest_values(settings), settings.players)
    secrets = np.ones((MAX_CARDS + settings.players) * 12, np.int8)
    return Box(0, np.concatenate([observations, secrets]), dtype=np.int8)


def of(episode: Episode) -> Array:
    """Each seat's observation, and then a row of 12 for each slot and for each seat's offer."""
    game, seats = episode.game, range(episode.settings.players)
    slots = [*game.table, *[None] * (MAX_CARDS - len(game.table))]
    offers = [game.view(seat).offered for seat in seats]
    secrets = np.array([number or 0 for number in slots + offers])[:, None] == np.arange(1, 13)
    observations = [episode.observe(seat)["observation"] for seat in seats]
    return np.concatenate([*observations, secrets.ravel()])
