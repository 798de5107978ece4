"""A game with a turn cap and rewards: what the environments on `rules/` have in common."""

from typing import Any, SupportsIndex

from trio_game.envs.settings import Settings, bad_option
from trio_game.envs.views import Observation, move_for, observe
from trio_game.rules import Event, Game, Miss, Move, Trio, Win


class Episode:
    def __init__(self, settings: Settings, game: Game) -> None:
        self.settings, self.game, self.turns = settings, game, 0

    @classmethod
    def start(cls, settings: Settings, rng: Any, options: dict[str, Any] | None) -> "Episode":
        """A fresh deal from a NumPy generator, or a copy of `options["game"]`."""
        game = (options or {}).get("game")
        if game is None:
            return cls(settings, Game.deal(settings.rules, seed=int(rng.integers(2**63))))
        if not isinstance(game, Game) or game.rules != settings.rules or game.over:
            raise bad_option('options["game"]', f"an unfinished Game of {settings.rules}", game)
        return cls(settings, game.copy())

    def __deepcopy__(self, _: object) -> "Episode":
        # OpenSpiel clones a state by deep copies, for every simulation.
        twin = Episode(self.settings, self.game.copy())
        twin.turns = self.turns
        return twin

    @property
    def capped(self) -> bool:
        return self.turns >= self.settings.max_turns and not self.game.over

    @property
    def to_act(self) -> int | None:
        """`None` once the game is won or capped."""
        return None if self.capped else self.game.to_act

    def move_for(self, action: SupportsIndex) -> Move:
        return move_for(action, self.game.to_act or 0, self.settings.players)

    def play(self, move: Move | str) -> tuple[Event, ...]:
        events = self.game.play(move)
        self.turns += len(events) > 1 and isinstance(events[1], Miss | Trio)
        return events

    def rewards(self, events: tuple[Event, ...]) -> list[float]:
        """What those events pay each seat."""
        settings = self.settings
        rewards = [0.0] * settings.players
        for event in events:
            if isinstance(event, Trio):
                for seat in settings.rules.side(event.seat):
                    rewards[seat] += float(settings.trio_reward)
            elif isinstance(event, Win):
                for seat in range(settings.players):
                    rewards[seat] += 1.0 if seat in event.seats else settings.loss
        return rewards

    def observe(self, seat: int) -> Observation:
        seen = observe(self.game.view(seat), self.settings.observation)
        if seat != self.to_act:
            seen["action_mask"][:] = 0
        return seen
