"""Games to test the terminal on."""

import json

from trio_game import Game
from trio_game.bots import make_bot
from trio_game.terminal.sitting import Sitting
from trio_game.words import Words

ENGLISH = Words()
RECORD = {
    "format": "trio-record",
    "version": 1,
    "rules": {"mode": "simple", "players": 3},
    "names": ["Sam", "Ana", "Ben"],
    "first": 0,
    "hands": [
        [1, 2, 2, 4, 5, 8, 9, 11, 12],
        [1, 3, 3, 5, 6, 7, 9, 10, 12],
        [2, 4, 4, 6, 7, 8, 10, 11, 11],
    ],
    "table": [7, 1, 10, 3, 12, 5, 8, 6, 9],
}
# Seat 0 can take the sevens with table 0, table 1 and table 2.
WINNABLE = RECORD | {
    "hands": [
        [1, 1, 2, 2, 3, 3, 4, 4, 5],
        [1, 2, 3, 4, 5, 5, 6, 6, 6],
        [8] * 3 + [9] * 3 + [10] * 3,
    ],
    "table": [7, 7, 7, 11, 11, 11, 12, 12, 12],
}


def sitting(**changes):
    return Sitting.from_dict(RECORD | changes)


def saved(data):
    """The only saved game in a data folder."""
    (path,) = (data / "terminal").glob("game-*.json")
    return Sitting.from_dict(json.loads(path.read_text()))


def view_to_move(game):
    """What whoever is to move may know."""
    whole = Game.from_record(game.record())
    return whole.view(whole.to_act)


def good_move(game):
    return make_bot("sharp").choose(view_to_move(game))
