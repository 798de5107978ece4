"""Games and phrases for the coach's tests."""

import json
import re

from tests.support import ROOT
from trio_game import Game, Rules
from trio_game.bots import make_bot
from trio_game.words import FOLDER

HANDS = [
    [1, 1, 3, 4, 6, 8, 9, 11, 12],
    [1, 2, 4, 5, 7, 8, 10, 10, 12],
    [2, 3, 5, 6, 7, 9, 10, 11, 11],
]
TABLE = [5, 12, 3, 8, 2, 7, 9, 4, 6]
CATALOGUE = json.loads((FOLDER / "en.json").read_text(encoding="utf-8"))
PROTOCOL = (ROOT / "docs" / "protocol-learning.md").read_text(encoding="utf-8")
PHRASES = [
    [set(re.findall(r"`(\w+)`", cell)) for cell in row]
    for row in re.findall(r"^\|(.*)\|(.*)\|$", PROTOCOL.partition("## Phrases")[2], re.M)
]


def after(moves, hands=HANDS, table=TABLE, first=0, mode="simple"):
    game = Game(Rules(mode, len(hands), teams=not table), hands, table, first=first)
    for move in filter(None, moves.split(",")):
        game.play(move)
    return game


def played(rules, seed, level="casual"):
    game, bot = Game.deal(rules, seed=seed), make_bot(level, seed)
    while not game.over:
        game.play(bot.choose(game.view(game.to_act)))
    return game


def phrases(value):
    """Every phrase anywhere in a reply."""
    if isinstance(value, dict):
        if value.keys() == {"code", "params"}:
            yield value
        value = list(value.values())
    if isinstance(value, list):
        for part in value:
            yield from phrases(part)


def check_documented(reply):
    """A client can only word the catalogue's codes, from the parameters that are listed."""
    for phrase in phrases(reply):
        code, given = phrase["code"], set(phrase["params"])
        assert f"say.{code}" in CATALOGUE
        listed = [params for codes, params in PHRASES if code in codes]
        assert given in (listed or [set()]), phrase
