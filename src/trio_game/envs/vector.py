"""Gymnasium's vector interface, on the kernel."""

from collections.abc import Sequence
from numbers import Integral
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.utils.seeding import np_random
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space

from trio_game.envs import batch, spaces
from trio_game.envs.layout import LAYOUT, SIZES
from trio_game.envs.settings import Settings, bad_option, check_count, remembers
from trio_game.envs.views import Observation
from trio_game.kernel import ACTIONS, KNOWLEDGE, Array, new_games
from trio_game.odds.counting import workspace
from trio_game.rules import InvalidMoveError
from trio_game.rules.errors import quoted
from trio_game.rules.setups import plain

MAX_ENVS = 65_536
"""About a gigabyte with six players."""

_NO_LIMIT = 2**63 - 1

Info = dict[str, Any]


class VectorEnv(gymnasium.vector.VectorEnv[Observation, Any, Array]):
    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int,
        bots: str | None = "random",
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        **settings: Any,
    ) -> None:
        # Training scripts pass `render_mode=None` to `make_vec` as a matter of course.
        if render_mode is not None:
            wanted = "None (rendering needs vectorization_mode='sync')"
            raise bad_option("a batch's render_mode", wanted, render_mode)
        self._settings = Settings(**settings)
        check_count("num_envs", num_envs, MAX_ENVS)
        self._max_steps = _NO_LIMIT
        if max_episode_steps not in (None, -1):  # Gymnasium's two ways to ask for no limit.
            check_count("max_episode_steps", max_episode_steps, _NO_LIMIT)
            self._max_steps = int(max_episode_steps or 0)
        if bots not in ("random", "counter", None):
            wanted = "'random', 'counter' or None (the others need vectorization_mode='sync')"
            raise bad_option("a batch's bots", wanted, bots)
        self._bots, self.num_envs = bots, int(num_envs)
        self._tables: tuple[Array, ...] = ()
        self._all = np.ones(self.num_envs, bool)
        self.single_observation_space = spaces.observation_space(self._settings)
        self.single_action_space = spaces.action_space()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        if options:
            raise bad_option("a batch's reset options", "empty", options)
        if seed is None or _is_seed(seed):
            super().reset(seed=plain(seed))
            games = self._new_games(self.num_envs, self.np_random)
        else:
            games = self._seeded_one_by_one(seed)
        episodes, settings = np.zeros(self.num_envs, batch.EPISODE), self._settings
        for key in ("max_turns", "trio_reward", "loss"):
            episodes[key] = getattr(settings, key)
        episodes["max_steps"] = self._max_steps
        episodes["memory"] = remembers(settings.observation)
        episodes["self_play"], episodes["over"] = self._bots is None, True
        each_seat = settings.teams or self._bots == "counter"
        seats = np.zeros((self.num_envs, settings.players if each_seat else 1), KNOWLEDGE)
        seats["board"] = games["board"][:, None]
        self._tables = games, seats, episodes
        seen, results = self._advance(np.zeros(self.num_envs, np.int64))
        return seen, self._info(seat=results["seat"]) if self._bots is None else {}

    def step(self, actions: Any) -> tuple[Observation, Array, Array, Array, Info]:
        if not self._tables:
            raise ResetNeeded("there are no games yet: call reset")
        seen, results = self._advance(self._checked(actions))
        info = self._info(illegal=results["illegal"])
        if self._bots is None:
            rewards = results["rewards"][:, : self._settings.players]
            info |= self._info(seat=results["seat"], rewards=rewards)
        reward, ended, capped = (results[k].copy() for k in ("reward", "terminated", "truncated"))
        return seen, reward, ended, capped, info

    def _new_games(self, count: int, rng: np.random.Generator) -> Array:
        return new_games(self._settings.rules, count, int(rng.integers(2**63)))

    def _seeded_one_by_one(self, seeds: Any) -> Array:
        """Each game as in a batch of one with that seed."""
        listed = seeds.tolist() if isinstance(seeds, np.ndarray) else seeds
        fits = isinstance(listed, Sequence) and len(listed) == self.num_envs
        if not fits or not all(seed is None or _is_seed(seed) for seed in listed):
            wanted = f"a whole number from 0 up, or a list of {self.num_envs} of them"
            raise bad_option("a batch's seed", wanted, seeds)
        games = self._new_games(self.num_envs, self.np_random)
        given = {at: int(seed) for at, seed in enumerate(listed) if seed is not None}
        for at, seed in given.items():
            games[at] = self._new_games(1, np_random(seed)[0])[0]
        if given:  # So that the resets which follow repeat too.
            self.np_random = np.random.default_rng([*given.values()])
        return games

    def _checked(self, actions: Any) -> Array:
        try:
            given: Array = np.asarray(actions)
        except ValueError:  # Rows of different lengths.
            given = np.empty(0)
        fits = given.shape == (self.num_envs,) and given.dtype.kind in "iu"
        if not fits or given.min() < 0 or given.max() >= ACTIONS:
            raise InvalidMoveError(
                "not_an_action",
                f"a step takes {self.num_envs} whole numbers from 0 to {ACTIONS - 1}, "
                f"not {quoted(actions, 80)}",
            )
        return given.astype(np.int64)

    def _advance(self, actions: Array) -> tuple[Observation, Array]:
        games, seats, episodes = self._tables
        if self._bots == "counter":
            batch.meet_counter(games, seats, episodes, actions, workspace())
            actions = actions[:0]
        rows = np.empty((self.num_envs, LAYOUT.itemsize), np.int8)
        masks = np.zeros((self.num_envs, ACTIONS), np.int8)
        results = np.zeros(self.num_envs, batch.RESULT)
        batch.advance(games, seats, episodes, actions, rows, masks, results)
        rows = np.ascontiguousarray(rows[:, : SIZES[self._settings.observation]])
        return {"observation": rows, "action_mask": masks}, results

    def _info(self, **arrays: Array) -> Info:
        """Gymnasium pairs each key with a mask of the games that have it."""
        info = {}
        for key, array in arrays.items():
            info[key], info[f"_{key}"] = array, self._all.copy()
        return info


def _is_seed(value: object) -> bool:
    return isinstance(value, Integral) and int(value) >= 0
