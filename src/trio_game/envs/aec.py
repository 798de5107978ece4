"""PettingZoo's turn-by-turn interface."""

from typing import Any, ClassVar, SupportsIndex

from gymnasium import Space
from gymnasium.utils.seeding import np_random
from pettingzoo import AECEnv

from trio_game.envs import rendering, spaces, state
from trio_game.envs.episode import Episode
from trio_game.envs.settings import Settings
from trio_game.envs.views import Observation
from trio_game.kernel import Array
from trio_game.rules import Game


class AecEnv(AECEnv):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {
        "name": "trio_v0",
        "render_modes": rendering.MODES,
        "render_fps": rendering.FPS,
        "is_parallelizable": False,
    }

    def __init__(self, render_mode: str | None = None, **settings: Any) -> None:
        super().__init__()
        self._settings = Settings(**settings)
        self._rng, _ = np_random()
        self.render_mode = rendering.checked_mode(render_mode)
        self.possible_agents = [f"player_{seat}" for seat in range(self._settings.players)]
        self.action_spaces = {agent: spaces.action_space() for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.observation_space(self._settings) for agent in self.possible_agents
        }
        self.state_space = state.space(self._settings)

    @property
    def game(self) -> Game:
        """A copy of the referee, for records and for bots' views. It knows the hidden cards."""
        return self._episode.game.copy()

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng, _ = np_random(int(seed))
        self._episode = Episode.start(self._settings, self._rng, options)
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._go_on()

    def step(self, action: SupportsIndex) -> None:
        episode = self._episode
        if episode.to_act is None:
            self._was_dead_step(action)
            return
        events = episode.play(episode.move_for(action))
        # Cleared before this step's reward is added: the same agent may well be the next to look.
        self._cumulative_rewards[self.agent_selection] = 0.0
        self.rewards = dict(zip(self.agents, episode.rewards(events), strict=True))
        self._accumulate_rewards()
        self._go_on()

    def _go_on(self) -> None:
        self.terminations = dict.fromkeys(self.agents, self._episode.game.over)
        self.truncations = dict.fromkeys(self.agents, self._episode.capped)
        self.agent_selection: str = self.agents[self._episode.to_act or 0]
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        return self._episode.observe(self.possible_agents.index(agent))

    def state(self) -> Array:
        """What every seat knows and where every card lies, for a central critic."""
        return state.of(self._episode)

    def render(self) -> str | Array | None:
        """What a spectator sees."""
        return rendering.render(self._episode.game.view(None), self.render_mode)

    def close(self) -> None:
        """There is nothing to release, but PettingZoo wants this beside `render`."""
