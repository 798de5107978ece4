"""Trio for reinforcement learning.

The environments share their actions, observations and these `options`, which
`docs/environments.md` describes: `observation`, `max_turns`, `trio_reward` and the house rules.
"""

import sys
from collections.abc import Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, Unpack

from trio_game._extras import require
from trio_game.envs.settings import HouseRules, Options, Settings
from trio_game.envs.views import observe, parts, to_action, to_move
from trio_game.rules import Game, Rules

if TYPE_CHECKING:
    from trio_game.bots import Bot
    from trio_game.envs.single import SingleEnv
    from trio_game.envs.vector import VectorEnv

__all__ = [
    "aec_env",
    "gym_env",
    "observe",
    "openspiel_evaluator",
    "openspiel_game",
    "openspiel_state",
    "parts",
    "register",
    "to_action",
    "to_move",
    "vector_env",
]


def aec_env(
    mode: str = "simple",
    players: int = 3,
    teams: bool = False,
    *,
    render_mode: str | None = None,
    **options: Unpack[Options],
) -> Any:
    """A PettingZoo `AECEnv`, with an agent in every seat."""
    pettingzoo = require("pettingzoo", "rl")
    _register_with_gymnasium()
    from trio_game.envs.aec import AecEnv

    env = AecEnv(render_mode, mode=mode, players=players, teams=teams, **options)
    return pettingzoo.utils.OrderEnforcingWrapper(env)


def gym_env(
    mode: str = "simple",
    players: int = 3,
    teams: bool = False,
    *,
    bots: "str | Bot | Sequence[str | Bot]" = "random",
    render_mode: str | None = None,
    **options: Unpack[Options],
) -> "SingleEnv":
    """A Gymnasium `Env` for seat 0. `bots` is one bot for all the other seats, or one for each."""
    _register_with_gymnasium()
    from trio_game.envs.single import SingleEnv

    return SingleEnv(bots, render_mode, mode=mode, players=players, teams=teams, **options)


def vector_env(
    num_envs: int,
    mode: str = "simple",
    players: int = 3,
    teams: bool = False,
    *,
    bots: str | None = "random",
    max_episode_steps: int | None = None,
    **options: Unpack[Options],
) -> "VectorEnv":
    """A compiled Gymnasium `VectorEnv`: against `random` or `counter`, or self-play with `None`."""
    _register_with_gymnasium()
    from trio_game.envs.vector import VectorEnv

    setup: dict[str, Any] = {"mode": mode, "players": players, "teams": teams}
    return VectorEnv(num_envs, bots, max_episode_steps=max_episode_steps, **setup, **options)


def openspiel_game(
    mode: str = "simple",
    players: int = 3,
    teams: bool = False,
    *,
    observation: str = Settings.observation,
    max_turns: int = Settings.max_turns,
    first: int | None = None,
    **house_rules: Unpack[HouseRules],
) -> Any:
    """A `pyspiel.Game`. The seat that starts is drawn, unless it is given as `first`."""
    require("pyspiel", "openspiel")
    from trio_game.envs.spiel import SpielGame

    setup = Rules(mode, players, teams, **house_rules).to_dict()
    return SpielGame(setup | {"observation": observation, "max_turns": max_turns, "first": first})


def openspiel_state(
    game: Game, *, observation: str = Settings.observation, max_turns: int = Settings.max_turns
) -> Any:
    """A `pyspiel.State` that stands where the game does, with its deal and moves as history."""
    require("pyspiel", "openspiel")
    from trio_game.envs.spiel_search import state_of

    return state_of(game, {"observation": observation, "max_turns": max_turns})


def openspiel_evaluator(bot: "str | Bot" = "sharp", seed: int | None = None) -> Any:
    """An `Evaluator` for OpenSpiel's searches, which plays a state out with that bot."""
    require("pyspiel", "openspiel")
    from trio_game.envs.spiel_search import BotEvaluator

    return BotEvaluator(bot, seed)


def register() -> None:
    """Enter `trio_v0`, `Trio-v0` and `python_trio` with whichever libraries are installed."""
    if find_spec("pyspiel"):
        import trio_game.envs.spiel  # noqa: F401 (importing registers it, as is OpenSpiel's way)

        if not find_spec("gymnasium"):
            return
    _register_with_gymnasium()
    if find_spec("pettingzoo"):
        import pettingzoo

        if "trio-v0" not in pettingzoo.aec_registry:
            pettingzoo.register("aec", "trio_v0", entry_point=aec_env)


def _register_with_gymnasium() -> None:
    gymnasium = require("gymnasium", "rl")
    if "Trio-v0" not in gymnasium.registry:
        gymnasium.register(
            "Trio-v0",
            entry_point=f"{__name__}.single:SingleEnv",
            vector_entry_point=f"{__name__}.vector:VectorEnv",
        )


# `gymnasium.make("trio_game.envs:Trio-v0")` imports this module, and calls nothing in it.
# Anyone else should not have to wait for Gymnasium to load.
if "gymnasium" in sys.modules:
    _register_with_gymnasium()
