"""`sharp` is a yardstick: per setup, a digest of every move of three games."""

import hashlib

import pytest

from trio_game import SETUPS, Game
from trio_game.bots import make_bot

GOLDEN = {
    "Simple, 3 players": "4d194ab3ffca",
    "Simple, 4 players": "3adc8246b495",
    "Simple, 5 players": "2e4bab6fe52d",
    "Simple, 6 players": "acebd2e2c33f",
    "Spicy, 3 players": "610311b6ab49",
    "Spicy, 4 players": "15b048df24b1",
    "Spicy, 5 players": "65cd6a6c2540",
    "Spicy, 6 players": "838fa95c733f",
    "Simple, 4 players in teams": "04110c71da35",
    "Simple, 6 players in teams": "610aff88aae2",
    "Spicy, 4 players in teams": "af720e2cc967",
    "Spicy, 6 players in teams": "e1645bc3968b",
    "nana, 2 players": "e57215092c99",
    "nana, 3 players": "cb26ead1a9c4",
    "nana, 4 players": "71bd31e75da7",
    "nana, 5 players": "2e4bab6fe52d",
}


def digest(rules):
    moves = []
    for seed in range(3):
        game, bot = Game.deal(rules, seed=seed), make_bot("sharp", seed)
        while not game.over:
            game.play(bot.choose(game.view(game.to_act)))
        moves += map(str, game.moves)
    return hashlib.sha256(";".join(moves).encode()).hexdigest()[:12]


@pytest.mark.parametrize("rules", SETUPS, ids=str)
def test_its_decisions_are_pinned(rules):
    assert digest(rules) == GOLDEN[str(rules)]
