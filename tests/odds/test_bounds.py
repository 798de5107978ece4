"""The ranges always hold the truth, and say what a careful player would see."""

import pytest

from tests.support import house_rules, positions
from trio_game import SETUPS, Game, Place, Rules
from trio_game.odds.bounds import bounds, bounds_given

HANDS = [
    [1, 1, 2, 4, 5, 8, 9, 11, 12],
    [2, 3, 3, 5, 6, 7, 9, 10, 12],
    [1, 4, 4, 6, 7, 8, 10, 11, 11],
]
TABLE = [7, 2, 10, 3, 12, 5, 8, 6, 9]


def after(*moves):
    game = Game(Rules("simple", 3), HANDS, TABLE)
    for move in moves:
        game.play(move)
    return game


@pytest.mark.parametrize("rules", [*SETUPS, *house_rules(6, seed=4)], ids=str)
def test_every_range_holds_the_true_number_and_every_card_seen_is_known(rules):
    for seed in range(4 if rules.teams else 1):
        for step, game in enumerate(positions(rules, seed)):
            truth = {Place(None, slot): card for slot, card in enumerate(game.table) if card}
            for seat, hand in enumerate(game.hands):
                truth |= {Place(seat, at): card for at, card in enumerate(hand)}
            view = game.view([None, *range(rules.players)][step % (rules.players + 1)])
            for ranges in bounds(view), bounds_given(view, view.known):
                assert ranges.keys() == truth.keys()
                assert all(truth[place] in ranges[place] for place in truth)
                assert all(ranges[place] == (card,) for place, card in view.known.items())


def test_a_card_lies_between_its_known_neighbours():
    ranges = bounds(after("low 1", "high 2", "low 2", "table 0").view(None))
    assert ranges[Place(1, 4)] == tuple(range(2, 13))
    assert ranges[Place(2, 4)] == tuple(range(1, 12))


def test_a_number_is_used_up_once_its_three_copies_are_placed():
    game = after("low 2", "table 0")
    assert bounds(game.view(0))[Place(None, 1)] == tuple(range(2, 13))
    assert bounds(game.view(1))[Place(None, 1)] == tuple(range(1, 13))


def test_a_claimed_card_still_bounds_the_hand_that_it_left():
    hands = [
        [3, 3, 4, 5, 6, 7, 8, 9, 9],
        [3, 4, 4, 5, 5, 6, 6, 7, 7],
        [8, 8, 9, 10, 10, 10, 11, 11, 11],
    ]
    game = Game(Rules("simple", 3), hands, [1, 2, 12] * 3)
    for move in "low 0", "low 0", "low 1":
        game.play(move)
    assert bounds(game.view(None))[Place(1, 0)] == tuple(range(4, 13))


def test_the_card_given_to_a_partner_bounds_that_hand():
    hands = [[*range(1, 10)], [*range(4, 13)], [*range(2, 11)], [1, 1, 2, 3, 10, 11, 11, 12, 12]]
    game = Game(Rules("simple", 4, teams=True), hands)
    for move in "offer 0 1", "offer 2 5", "keep 1":
        game.play(move)
    assert bounds(game.view(0))[Place(2, 0)] == (1,)
    assert len(bounds(game.view(1))[Place(2, 0)]) == 12
