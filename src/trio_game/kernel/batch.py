"""Many games at once, on every core."""

import os
from collections.abc import Callable
from typing import TypeVar

import numpy as np

from trio_game.kernel.actions import KEEP
from trio_game.kernel.board import Array, blank_board
from trio_game.kernel.compiling import compiled, require_numba
from trio_game.kernel.game import GAME, begin, deal, random_action, step
from trio_game.kernel.knowledge import KNOWLEDGE, seat_all
from trio_game.rules import Record, Rules

T = TypeVar("T")


def new_games(rules: Rules, count: int, seed: int | None = None) -> Array:
    """Freshly dealt `GAME` records. Each has its own generator, for later deals too."""
    require_numba()
    games = np.zeros(count, GAME)
    games["board"] = blank_board(rules)
    games["random"] = np.random.SeedSequence(seed).generate_state(count, np.uint64)
    _deal_all(games)
    return games


def dealt_game(record: Record) -> Array:
    """An array of one game: a record's deal, before its first move."""
    games = np.zeros(1, GAME)
    games["board"] = blank_board(record.rules)
    games["hands"][0, : record.rules.players, : record.rules.hand_size] = np.sort(record.hands)
    games["table"][0, : record.rules.table_size] = record.table
    begin(games[0], record.first)
    return games


def new_seats(games: Array) -> Array:
    """`KNOWLEDGE` records by game and seat, for games of one setup that have not begun."""
    seats = np.zeros((len(games), games["board"]["players"].max(initial=0)), KNOWLEDGE)
    seats["board"] = games["board"][:, None]
    _seat_everyone(games, seats)
    return seats


def on_all_cores(work: Callable[..., T], *arrays: Array, jobs: int | None = None) -> list[T]:
    """Call `work` on matching slices of the arrays, in threads, and list what it returns."""
    from concurrent.futures import ThreadPoolExecutor  # A browser has no threads.

    jobs = jobs or os.cpu_count() or 1
    # More slices than threads, so that one long game does not leave the other cores idle.
    count = max(1, min(len(arrays[0]), 4 * jobs))
    with ThreadPoolExecutor(jobs) as pool:
        return list(pool.map(work, *(np.array_split(array, count) for array in arrays)))


@compiled
def _deal_all(games: Array) -> None:
    for at in range(len(games)):
        deal(games[at])


@compiled
def _seat_everyone(games: Array, seats: Array) -> None:
    for at in range(len(games)):
        seat_all(games[at], seats[at])


@compiled
def play_randomly(games: Array, max_turns: int) -> int:
    """Play each game to its end or the cap with random moves, and count the reveals."""
    reveals = 0
    for at in range(len(games)):
        game = games[at]
        while game.board.turn >= 0 and game.board.turns < max_turns:
            action = random_action(game)
            step(game, action)
            reveals += action < KEEP
    return reveals
