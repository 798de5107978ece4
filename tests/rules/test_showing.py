"""Games and views as text and as pictures."""

import random
import re
import shutil
from xml.etree import ElementTree

import pytest

from scripts import card_art
from tests.support import house_rules, missing, positions
from trio_game import SETUPS, Game, Rules
from trio_game.odds import sample_deals

HANDS = [[1, 1, 2, 4, 5, 6, 7, 8, 9, 10], [3, 3, 4, 5, 6, 7, 8, 9, 10, 10]]
TABLE = [1, 3, 2, 2, 4, 5, 6, 7, 8, 9]


@pytest.fixture
def game():
    game = Game(Rules("nana", 2), HANDS, TABLE)
    for move in ("low 0", "low 0", "table 0", "table 2", "low 1", "high 1", "high 0"):
        game.play(move)
    return game


def test_a_game_prints_every_card(game):
    assert str(game).splitlines() == [
        "nana, 2 players",
        "seat 0 to reveal, chasing 10",
        "seat 0   2   4   5   6   7   8   9 [10]         trios: 1",
        "seat 1   3   3   4   5   6   7   8   9  10 [10]",
        "table    -   3   2   2   4   5   6   7   8   9",
    ]
    assert repr(game) == "<Game: nana, 2 players, after 7 moves: seat 0 to reveal, chasing 10>"


def test_a_view_prints_what_it_has_seen(game):
    assert str(game.view(0)).splitlines()[1:] == [
        "as seat 0 knows it: seat 0 to reveal, chasing 10",
        "seat 0   2   4   5   6   7   8   9 [10]         trios: 1",
        "seat 1   3   ?   ?   ?   ?   ?   ?   ?   ? [10]",
        "table    -   ?   2   ?   ?   ?   ?   ?   ?   ?",
    ]
    assert repr(game.view(0)).startswith("<View of seat 0 with [2, 4, 5, 6, 7, 8, 9, 10]: nana, 2")
    assert repr(game.view(None)) == (
        "<View of a spectator: nana, 2 players, seat 0 to reveal, chasing 10>"
    )


def test_the_status_names_a_swap_round_and_every_way_to_win():
    said = set()
    for rules in (Rules("spicy", 4, True), *(Rules(trios_to_win=count) for count in (1, 2, 6))):
        for seed in range(8):
            for game in positions(rules, seed):
                said.add(re.sub(r"seat \d", "seat S", repr(game).rpartition(": ")[2][:-1]))
    assert said >= {
        "swap round, then seat S to reveal",
        "seats 0 and 2 win with linked trios",
        "seat S wins with the sevens",
        "seat S wins with a trio",
        "seat S wins with 2 trios",
    }


def drawn(position, size):
    """The numbers in a picture's type of that size: 68 on a face, 50 on a back, 14 in a corner."""
    texts = ElementTree.fromstring(position._repr_svg_()).iterfind(f".//*[@font-size='{size}']")
    return [int(text.text) for text in texts]


def test_a_picture_has_faces_for_cards_in_sight_and_notes_for_those_remembered(game):
    assert drawn(game, 68) == [*game.hands[0], 1, *game.hands[1], *TABLE[1:]]
    assert drawn(game, 50) == []
    assert drawn(game.view(0), 68) == [*game.hands[0], 1, 10]
    assert drawn(game.view(0), 50) == [3, 2]
    assert game.view(0)._repr_svg_().count("<use ") == 18


def test_a_card_links_only_to_numbers_in_the_deck():
    rules = Rules("simple", 2, trios_to_win=1, highest=4, hand_size=1)
    game = Game(rules, [[1], [4]], [1, 1, 2, 2, 2, 3, 3, 3, 4, 4])
    assert drawn(game.view(0), 14) == []
    assert drawn(game.view(1), 14) == [3, 3]


def shown(position):
    return repr(position), str(position), position._repr_svg_()


@pytest.mark.parametrize("rules", [*SETUPS, *house_rules(4)], ids=str)
def test_a_view_shows_the_same_whatever_the_hidden_cards(rules):
    rng, changed = random.Random(0), 0
    for game in positions(rules, 1):
        if len(game.moves) % 11 == 0 or game.over:
            seat = rng.choice([*range(rules.players), None])
            view = game.view(seat)
            twin = Game.from_view(view, *sample_deals(view, 1, seed=0))
            assert shown(twin.view(seat)) == shown(view)
            changed += twin._repr_svg_() != game._repr_svg_()
    assert changed
    ElementTree.fromstring(game._repr_svg_())


def test_pictures_on_one_page_share_no_id_and_style_nothing(game):
    ids = []
    for position in (game, game.view(0), game.view(1), game.view(None)):
        svg = position._repr_svg_()
        own = re.findall(r' id="([^"]+)"', svg)
        assert set(re.findall(r'(?:href="|url\()#([^")]+)', svg)) <= set(own)
        assert re.fullmatch(r"@font-face\{[^{}]*\}", *re.findall("<style>(.*?)</style>", svg))
        ids += own
    assert len(ids) == len(set(ids)) > 0


def test_the_faces_are_those_of_the_browser_client():
    if not shutil.which("node"):
        missing("Node.js", "install it from nodejs.org or with your package manager")
    written = card_art.TARGET.read_text("utf-8")
    assert written == card_art.generated(), "run `python scripts/card_art.py`"
