"""Play recorded beforehand, so that neither side of a ratio is timed choosing its moves."""

import random
from collections.abc import Iterator
from typing import Any

import pyspiel

from trio_game import Game, Move, Rules, View
from trio_game.bots import make_bot
from trio_game.kernel import Struct

RULES = Rules("simple", 4)
GO_FISH = pyspiel.load_game("go_fish", {"players": 4})


def game_of(dealt: Struct) -> Game:
    """The same deal as a kernel game that has not begun."""
    hands = dealt["hands"][: RULES.players, : RULES.hand_size].tolist()
    table = dealt["table"][: RULES.table_size].tolist()
    return Game(RULES, hands, table, first=int(dealt["board"]["turn"]))


def sharp_moves(game: Game) -> Iterator[tuple[Move, View]]:
    """Play a game out with `sharp` in every seat: each move, and the view that led to it."""
    bot = make_bot("sharp")
    while not game.over:
        view = game.view(game.to_act)
        move = bot.choose(view)
        game.play(move)
        yield move, view


def draw_card(state: Any, deck: random.Random) -> Any:
    """OpenSpiel leaves it to the caller to draw each chance outcome."""
    return pyspiel.sample_action(state.chance_outcomes(), deck.random())[0]


def go_fish_games(count: int, deck: random.Random) -> list[list[int]]:
    """Each game's actions, cards included. Even random players of Go Fish collect every book."""
    players, games = random.Random(1), []
    for _ in range(count):
        state = GO_FISH.new_initial_state()
        while legal := state.legal_actions():
            chance = state.is_chance_node()
            state.apply_action(draw_card(state, deck) if chance else players.choice(legal))
        games.append(state.history())
    return games
