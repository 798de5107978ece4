"""What OpenSpiel's searches need: a state to start from, and a judge of the states they reach."""

import random
from copy import deepcopy
from itertools import groupby
from typing import Any

import numpy as np
from open_spiel.python.algorithms.mcts import Evaluator

from trio_game.bots import Bot
from trio_game.envs.settings import bad_option, seated
from trio_game.envs.spiel import SpielGame, SpielState
from trio_game.envs.views import actions_of, to_action
from trio_game.kernel import Array
from trio_game.rules import Game, Move


def state_of(game: Game, params: dict[str, Any]) -> SpielState:
    if not isinstance(game, Game):
        raise bad_option("game", "a Game (for a view, see Game.from_view)", game)
    record = game.record()
    state = SpielGame(game.rules.to_dict() | params).new_initial_state()
    for card in sum(record.hands, ()) + record.table:
        state.apply_action(card - 1)
    state.apply_action(game.first)
    for swapping, moves in groupby(record.moves, lambda move: move.kind in ("offer", "keep")):
        if swapping:
            _answer(state, {move.target: move for move in moves})
        else:
            for move in moves:
                _play(state, move)
    return state


def _play(state: SpielState, move: Move) -> None:
    if state.is_terminal():
        cap = state.get_game().settings.max_turns
        raise bad_option("max_turns", "above the turns that the game has had", cap)
    state.apply_action(actions_of((move,), state.current_player(), state.num_players())[0])


def _answer(state: SpielState, answers: dict[int, Move]) -> None:
    """A game takes a round's answers in any order, and a state only in the order of the seats."""
    assert state.episode
    game = state.episode.game
    kept = {game.rules.team_of(seat) for seat, move in answers.items() if move.kind == "keep"}
    while game.asked:
        seat = game.asked[0]
        if seat not in answers and game.rules.team_of(seat) not in kept:
            return
        _play(state, answers.get(seat, Move("keep", seat)))


class BotEvaluator(Evaluator):  # type: ignore[misc]
    """Random moves hardly ever finish a game, so their rollouts give a search nothing to go by."""

    def __init__(self, bot: str | Bot, seed: int | None) -> None:
        seated(bot, 0)  # Refuse a bad one now, and not in the middle of a search.
        self._bot, self._rng = bot, random.Random(seed)

    def _fresh_bot(self) -> Bot:
        # With one seed, a built-in bot would make the same guesses in every rollout.
        return seated(self._bot, self._rng.getrandbits(32))

    def evaluate(self, state: SpielState) -> Array:
        """The returns after the bot has played every seat, each from its own view."""
        while state.is_chance_node():
            outcomes, chances = zip(*state.chance_outcomes(), strict=True)
            state = state.child(self._rng.choices(outcomes, chances)[0])
        if state.is_terminal():
            return np.array(state.returns())
        assert state.episode
        episode, bot = deepcopy(state.episode), self._fresh_bot()
        while (seat := episode.to_act) is not None:
            events = episode.play(bot.choose(episode.game.view(seat)))
        return np.array(episode.rewards(events))

    def prior(self, state: SpielState) -> list[tuple[int, float]]:
        """Half on the bot's own move, and half spread over all."""
        if state.episode is None:
            return state.chance_outcomes()
        view, actions = state.episode.game.view(state.current_player()), state.legal_actions()
        chosen = to_action(self._fresh_bot().choose(view), view)
        return [(action, 0.5 / len(actions) + 0.5 * (action == chosen)) for action in actions]
