"""Gymnasium's interface: the agent in seat 0, and bots in the others."""

from collections.abc import Sequence
from typing import Any, SupportsIndex

import gymnasium
from gymnasium.error import ResetNeeded

from trio_game.bots import Bot
from trio_game.envs import rendering, spaces
from trio_game.envs.episode import Episode
from trio_game.envs.settings import Settings, bad_option, seated
from trio_game.envs.views import Observation
from trio_game.kernel import Array
from trio_game.rules import Game

Info = dict[str, Any]


class SingleEnv(gymnasium.Env[Observation, SupportsIndex]):
    metadata = {"render_modes": rendering.MODES, "render_fps": rendering.FPS}  # noqa: RUF012

    def __init__(
        self,
        bots: str | Bot | Sequence[str | Bot] = "random",
        render_mode: str | None = None,
        **settings: Any,
    ) -> None:
        self._settings = Settings(**settings)
        others = self._settings.players - 1
        one = isinstance(bots, str) or not isinstance(bots, Sequence)
        self._chosen: list[Any] = [bots] * others if one else list(bots)  # type: ignore[arg-type]
        if len(self._chosen) != others:
            raise bad_option("bots", f"one bot, or one for each of {others} other seats", bots)
        self._bots = [seated(bot, 0) for bot in self._chosen]
        self._episode: Episode | None = None
        self._forfeited = False
        self.render_mode = rendering.checked_mode(render_mode)
        self.observation_space = spaces.observation_space(self._settings)
        self.action_space = spaces.action_space()

    @property
    def game(self) -> Game:
        """A copy of the referee, for records. It knows the hidden cards."""
        return self._begun().game.copy()

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        while True:
            episode = Episode.start(self._settings, self.np_random, options)
            self._bots = [seated(bot, int(self.np_random.integers(2**32))) for bot in self._chosen]
            self._let_bots_play(episode)
            # Gymnasium has no way to report a game that ended before the agent's first move.
            if episode.to_act == 0:
                break
            if (given := (options or {}).get("game")) is not None:
                raise bad_option('options["game"]', "a game in which seat 0 gets to act", given)
        self._episode, self._forfeited = episode, False
        return self._look(), {}

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        episode = self._begun()
        if episode.to_act is None or self._forfeited:
            raise ResetNeeded("the game is over: call reset")
        move = episode.move_for(action)
        # Gymnasium expects an answer to every action in the space, whatever the mask.
        self._forfeited = move not in episode.game.legal_moves(0)
        if self._forfeited:
            reward = -1.0
        else:
            reward = episode.rewards(episode.play(move))[0] + self._let_bots_play(episode)
        ended = episode.game.over or self._forfeited
        return self._look(), reward, ended, episode.capped, {"illegal": self._forfeited}

    def action_masks(self) -> Array:
        """The mask as booleans, under the name that maskable learners look for."""
        return self._observe()["action_mask"].astype(bool)

    def render(self) -> Any:
        """What the agent's seat sees."""
        return rendering.render(self._begun().game.view(0), self.render_mode)

    def _begun(self) -> Episode:
        if self._episode is None:
            raise ResetNeeded("there is no game yet: call reset")
        return self._episode

    def _let_bots_play(self, episode: Episode) -> float:
        reward = 0.0
        while seat := episode.to_act:
            move = self._bots[seat - 1].choose(episode.game.view(seat))
            reward += episode.rewards(episode.play(move))[0]
        return reward

    def _observe(self) -> Observation:
        seen = self._begun().observe(0)
        if self._forfeited:
            seen["action_mask"][:] = 0
        return seen

    def _look(self) -> Observation:
        if self.render_mode == "human":
            self.render()
        return self._observe()
