"""Games and phrases for the coach's tests."""

import re

from tests.support import ROOT
from trio_game import Game, Rules
from trio_game.bots import make_bot

HANDS = [
    [1, 1, 3, 4, 6, 8, 9, 11, 12],
    [1, 2, 4, 5, 7, 8, 10, 10, 12],
    [2, 3, 5, 6, 7, 9, 10, 11, 11],
]
TABLE = [5, 12, 3, 8, 2, 7, 9, 4, 6]
PROTOCOL = (ROOT / "docs" / "protocol-learning.md").read_text(encoding="utf-8")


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
    """A client can only word the codes and parameters that the protocol lists."""
    for phrase in phrases(reply):
        code, given = phrase["code"], set(phrase["params"])
        assert f"`{code}`" in PROTOCOL
        if code.startswith("why_"):
            given -= {"card", "value"}
        if not code.startswith(("lesson_", "puzzle_")):
            listed = re.findall(rf"\| `{code}` (?=\|([^|]*)\|)", PROTOCOL)
            assert given in [set(re.findall(r"`(\w+)`", cell)) for cell in listed], phrase
