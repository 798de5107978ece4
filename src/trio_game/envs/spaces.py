"""The Gymnasium spaces of one seat."""

from typing import Any

import numpy as np
from gymnasium import Space, spaces

from trio_game.envs.layout import HIGHEST, SIZES
from trio_game.envs.settings import Settings
from trio_game.kernel import ACTIONS, Array
from trio_game.rules.setups import HOUSE_RULES


def highest_values(settings: Settings) -> Array:
    highest: Array = HIGHEST[: SIZES[settings.observation]].copy()
    # Only under that house rule: a saved model refuses a space that differs from its own.
    if "trios_to_win" in settings.rules.house_rules:
        highest[0] = 1 + HOUSE_RULES["trios_to_win"][-1]
    return highest


def observation_space(settings: Settings) -> Space[Any]:
    return spaces.Dict(
        observation=spaces.Box(0, highest_values(settings), dtype=np.int8),
        action_mask=spaces.Box(0, 1, (ACTIONS,), np.int8),
    )


def action_space() -> Space[Any]:
    return spaces.Discrete(ACTIONS)
