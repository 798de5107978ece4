"""OpenSpiel's interface. Importing this registers the game as `python_trio`."""

import random
import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

import numpy as np
import pyspiel

from trio_game.envs.episode import Episode
from trio_game.envs.layout import SIZES
from trio_game.envs.settings import Settings, remembers
from trio_game.envs.text import describe
from trio_game.envs.views import actions_of, move_for, parts
from trio_game.kernel import ACTIONS
from trio_game.odds import sample_deals
from trio_game.rules import Event, Game, IllegalMoveError, Reveal, TrioError, Win
from trio_game.rules.deals import checked_seat
from trio_game.rules.setups import HOUSE_RULES

# A parameter cannot be None, so 0 stands for a rule's usual value, and -1 for a drawn starter.
_UNSET = dict.fromkeys(HOUSE_RULES, 0) | {"first": -1}
_DEFAULTS = {k: v for k, v in asdict(Settings()).items() if k != "trio_reward"} | _UNSET
_TYPE = pyspiel.GameType(
    short_name="python_trio",
    long_name="Python Trio",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=6,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=_DEFAULTS,
)


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, params: dict[str, Any] | None = None) -> None:
        given = {k: v for k, v in (params or {}).items() if (k, v) not in _UNSET.items()}
        first = given.pop("first", None)
        self.settings = settings = Settings(**given)
        rules, max_turns = settings.rules, int(settings.max_turns)
        self.first = None if first is None else checked_seat(rules, first, "the first seat")
        answers = rules.players * len(rules.numbers) if rules.teams else 0
        info = pyspiel.GameInfo(
            num_distinct_actions=ACTIONS,
            max_chance_outcomes=max(len(rules.numbers), rules.players),
            num_players=rules.players,
            min_utility=settings.loss,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=3 * max_turns + answers,
        )
        named = rules.to_dict() | {"observation": settings.observation, "max_turns": max_turns}
        if self.first is not None:
            named["first"] = self.first
        super().__init__(_TYPE, info, named)
        _allow_recursion(self.max_history_length())

    def __reduce__(self) -> tuple[Any, ...]:
        # OpenSpiel's own pickling rebuilds the C++ half alone.
        return SpielGame, (self.get_parameters(),)

    def new_initial_state(self) -> "SpielState":
        return SpielState(self)

    def max_chance_nodes_in_history(self) -> int:
        return 3 * len(self.settings.rules.numbers) + 1

    def make_py_observer(self, kind: Any = None, params: Any = None) -> "Observer":
        if isinstance(kind, dict):  # From C++, the parameters come first if there is no kind.
            kind, params = None, kind
        kind = kind or pyspiel.IIGObservationType(perfect_recall=False)
        if params or not kind.public_info or kind.private_info.name != "SINGLE_PLAYER":
            raise TrioError("bad_observer", "an observer sees the public cards and one seat's own")
        return Observer(self.settings.observation, kind.perfect_recall)


def _allow_recursion(history: int) -> None:
    """OpenSpiel's Python solvers recurse once an action, and a random game is thousands long."""
    # Far deeper, and a runaway recursion elsewhere could crash Python instead of raising.
    frames = min(history + 500, 4000)
    if sys.getrecursionlimit() < frames:
        sys.setrecursionlimit(frames)


class SpielState(pyspiel.State):  # type: ignore[misc]
    """Chance deals each card, hands first, as its number less one, and then draws who starts."""

    def __init__(self, game: SpielGame) -> None:
        super().__init__(game)
        self.cards: tuple[int, ...] = ()
        self.episode: Episode | None = None
        self.paid = (0.0,) * game.settings.players
        # All that each seat has seen and done, which only ever grows.
        self.logs = tuple(f"seat {seat}" for seat in range(game.settings.players))

    @property
    def _settings(self) -> Settings:
        settings: Settings = self.get_game().settings
        return settings

    @property
    def game(self) -> Game | None:
        """A copy of the referee once the cards are dealt. It knows the hidden cards."""
        return self.episode.game.copy() if self.episode else None

    def current_player(self) -> Any:
        if self.episode is None:
            return pyspiel.PlayerId.CHANCE
        seat = self.episode.to_act
        return pyspiel.PlayerId.TERMINAL if seat is None else seat

    def is_terminal(self) -> bool:
        return self.episode is not None and self.episode.to_act is None

    def returns(self) -> list[float]:
        return list(self.paid)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        rules = self._settings.rules
        left = Counter([*rules.numbers] * 3) - Counter(self.cards)
        if not left:
            first = self.get_game().first
            seats = range(rules.players) if first is None else (first,)
            return [(seat, 1 / len(seats)) for seat in seats]
        return [(number - 1, copies / left.total()) for number, copies in sorted(left.items())]

    def _legal_actions(self, player: int) -> list[int]:
        assert self.episode
        game = self.episode.game
        return sorted(actions_of(game.legal_moves(player), player, game.rules.players))

    def _action_to_string(self, player: int, action: int) -> str:
        rules = self._settings.rules
        if player != pyspiel.PlayerId.CHANCE:
            return str(move_for(action, player, rules.players))
        dealing = len(self.cards) < 3 * len(rules.numbers)
        return f"deal {action + 1}" if dealing else f"seat {action} starts"

    def _apply_action(self, action: int) -> None:
        episode = self.episode
        if episode is None:
            self._deal(action)
            return
        if (mover := episode.to_act) is None:
            raise IllegalMoveError("game_over", "the game is over")
        move = episode.move_for(action)
        events = episode.play(move)
        if events and isinstance(events[0], Reveal):
            news = _lines(events)
            self.logs = tuple(log + news for log in self.logs)
            if isinstance(events[-1], Win):
                self.paid = tuple(episode.rewards(events))
            return
        # A seat's own answers are not all among its events, and only it sees them.
        self.logs = tuple(
            log
            + (f"\n{move}" if seat == mover else "")
            + (_lines(episode.game.view(seat).events[-len(events) :]) if events else "")
            for seat, log in enumerate(self.logs)
        )

    def _deal(self, action: int) -> None:
        settings = self._settings
        rules, size, cards = settings.rules, settings.rules.hand_size, self.cards
        if len(cards) < 3 * len(rules.numbers):
            if action + 1 not in rules.numbers or cards.count(action + 1) == 3:
                raise IllegalMoveError("no_such_card", f"the deck has no {action + 1} left")
            self.cards += (action + 1,)
            return
        if (first := self.get_game().first) not in (None, action):
            raise IllegalMoveError("bad_seat", f"seat {first} starts this game, not seat {action}")
        hands = [sorted(cards[seat * size : (seat + 1) * size]) for seat in range(rules.players)]
        game = Game(rules, hands, cards[rules.players * size :], first=action)
        self.episode = Episode(settings, game)
        self.logs = tuple(
            f"{log}\ndealt {' '.join(map(str, hand))}\nseat {action} starts"
            for log, hand in zip(self.logs, hands, strict=True)
        )

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "SpielState":
        """A state that the player cannot tell from this one, each by its chance of being dealt."""
        rules = self._settings.rules
        if rules.teams:
            raise NotImplementedError("a team game cannot be resampled: its swaps are hidden moves")
        rng = random.Random(sampler())
        if self.episode is None:
            cards = rng.sample([*rules.numbers] * 3, len(self.cards))
        else:
            cards = _redealt(self.episode.game, player, rng)
        state: SpielState = self.get_game().new_initial_state()
        for action in [card - 1 for card in cards] + self.history()[len(cards) :]:
            state.apply_action(action)
        return state

    def __str__(self) -> str:
        dealt = f"dealt {' '.join(map(str, self.cards))}"
        if self.episode is None:
            return dealt
        game = self.episode.game
        return f"{dealt}\nseat {game.first} starts\n{', '.join(map(str, game.moves))}"


def _redealt(game: Game, seat: int, rng: random.Random) -> list[int]:
    """The cards in the order of dealing. Those since claimed go back where all saw them."""
    view, record = game.view(seat), game.record()
    (deal,) = sample_deals(view, 1, seed=rng.getrandbits(64))
    claimed, cards = sum(view.trios, ()), []
    for now, dealt in zip(deal.hands, record.hands, strict=True):
        hand = [*now, *(card for card in dealt if card in claimed)]
        cards += rng.sample(hand, len(hand))
    return cards + [now or dealt for now, dealt in zip(deal.table, record.table, strict=True)]


def _lines(events: tuple[Event, ...]) -> str:
    return "".join("\n" + " ".join(map(str, event.to_dict().values())) for event in events)


class Observer:
    """With perfect recall there is only a string, since a history has no useful fixed size."""

    def __init__(self, observation: str, perfect_recall: bool) -> None:
        self._remember, self._perfect_recall = remembers(observation), perfect_recall
        self.tensor = None if perfect_recall else np.zeros(SIZES[observation], np.float32)
        self.dict = {} if self.tensor is None else parts(self.tensor)

    def set_from(self, state: SpielState, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = state.episode.observe(player)["observation"] if state.episode else 0

    def string_from(self, state: SpielState, player: int) -> str:
        if self._perfect_recall or state.episode is None:
            return state.logs[player]
        return describe(state.episode.game.view(player), self._remember)


pyspiel.register_game(_TYPE, SpielGame)
