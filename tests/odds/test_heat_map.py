from xml.etree import ElementTree

import pytest

from tests.support import house_rules, positions
from trio_game import Game, Rules
from trio_game.odds import Odds

TINY = Rules("simple", 2, trios_to_win=1, highest=3, hand_size=2)


def test_odds_print_the_cards_in_doubt_and_then_what_is_certain():
    game = Game(TINY, [[1, 1], [2, 3]], [3, 1, 2, 2, 3])
    for move in ("table 0", "table 2", "table 3", "table 4"):
        game.play(move)
    # A 1, a 2 and a 3 are left, and any of them may be the one on the table.
    odds = Odds.of(game.view(0))
    assert repr(odds) == "<Odds: exact, 3 of 9 cards in doubt>"
    assert str(odds).splitlines() == [
        "Odds in percent: exact, 3 of 9 cards in doubt",
        "                 1   2   3",
        "seat 1, card 0  67  33   .",
        "seat 1, card 1   .  33  67",
        "table, any ?    33  33  33",
        "seat 0: 1 1",
        "table: 3 ? 2 2 3",
        "best for a trio this turn: low 1 (100%), high 1 (100%), table 1 (100%)",
    ]


@pytest.mark.parametrize("rules", [Rules(), Rules("spicy", 6, True), *house_rules(0)], ids=str)
def test_the_notebooks_heat_map_says_what_the_text_does(rules):
    for game in positions(rules, 1):
        if len(game.moves) % 40 == 0 or game.over:
            odds = Odds.of(game.view(0))
            page = ElementTree.fromstring(odds._repr_html_().replace("<br>", "<br/>"))
            assert " ".join(page.itertext()).split() == str(odds).split()
            assert ("estimated" in repr(odds)) == (not odds.exact)
