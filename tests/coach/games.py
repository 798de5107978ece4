"""Games and phrases for the coach's tests."""

import json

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
# The codes that have each set of parameters. Any other has none.
PHRASES = {
    "card": "expert_ends expert_waits expert_later good_quiet hint_safe "
    "hint_look hint_no_trio wrong_end wrong_card",
    "value": "hint_offer wrong_offer own_cards missed_certain out_of_reach sure_trio "
    "public_deduced",
    "chance": "long_shot bad_luck puzzle_guess left_for_win for_the_game",
    "card value": "wrong_known own_mismatch why_own why_gave why_only_place",
    "card value because": "why_only_hand why_counted",
    "low high": "count_between",
    "gone": "count_gone",
    "values kinds cards places": "count_room count_crowd",
    "card value turn": "slip_asked slip_forgot why_shown",
    "card value chance": "hint_own hint_deduced hint_likeliest hint_doubtful hint_for_the_win "
    "missed_win",
    "card chance played": "likelier close estimated expert_reads",
    "card value turn chance": "hint_shown",
    "value next": "hint_offer_uncovers",
    "value chance": "found_trio public_likely",
    "value turn": "public_shown",
    "card seat chance because": "public_best",
    "card chance": "quiet expert_asks expert_wins good_gave_up",
    "value because": "good_left",
    "card seat chance safer": "gift",
    "card value low high": "ruled_out",
    "card value low high gone": "why_squeezed",
    "card value values": "why_either",
    "card values": "why_either",
}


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
        listed = [set(params.split()) for params, codes in PHRASES.items() if code in codes.split()]
        assert given in (listed or [set()]), phrase
