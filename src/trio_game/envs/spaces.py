"""The Gymnasium spaces of one seat."""

from typing import Any

import numpy as np
from gymnasium import Space, spaces

from trio_game.envs.layout import HIGHEST, SIZES
from trio_game.kernel import ACTIONS


def observation_space(observation: str) -> Space[Any]:
    return spaces.Dict(
        observation=spaces.Box(0, HIGHEST[: SIZES[observation]], dtype=np.int8),
        action_mask=spaces.Box(0, 1, (ACTIONS,), np.int8),
    )


def action_space() -> Space[Any]:
    return spaces.Discrete(ACTIONS)
