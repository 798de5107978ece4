"""`Game.from_view`: a view and a deal make a game."""

import random

import numpy as np
import pytest

from tests.odds.test_chances import assert_drawn_from, swapping_game
from tests.support import house_rules, lively_move, positions
from trio_game import (
    SETUPS,
    Game,
    InvalidRecordError,
    InvalidSetupError,
    Record,
    Rules,
    read_request,
    write_request,
)
from trio_game.bots import make_bot
from trio_game.odds import Odds, sample_deals
from trio_game.odds.chances import estimated_deals

TEAMS = [rules for rules in SETUPS if rules.teams]
FOUR_HANDS = [
    [1, 2, 3, 4, 5, 6, 7, 8, 9],
    [1, 2, 3, 4, 5, 6, 10, 11, 12],
    [1, 2, 3, 7, 8, 9, 10, 11, 12],
    [4, 5, 6, 7, 8, 9, 10, 11, 12],
]


def played(game, *moves):
    for move in moves:
        game.play(move)
    return game


def supposed(view, deal):
    game = Game.from_view(view, deal)
    assert (game.hands, game.table) == tuple(deal)
    assert game.view(view.seat) == view
    return game


def any_view(game, rng):
    return game.view(rng.choice([*range(game.rules.players), None]))


@pytest.mark.parametrize("rules", [*SETUPS, *house_rules(12, seed=3)], ids=str)
def test_a_sampled_deal_gives_a_whole_game_at_any_moment(rules):
    rng = random.Random(1)
    for real in positions(rules, 2):
        if not (real.over or rng.random() < (0.3 if real.asked else 0.03)):
            continue
        view = any_view(real, rng)
        game = supposed(view, *sample_deals(view, 1, seed=len(real.moves)))
        again = Game.from_record(Record.from_json(game.record().to_json()))
        assert (again.hands, again.view(view.seat)) == (game.hands, view)
        other = game.view(rng.randrange(rules.players))
        assert read_request(write_request(other)) == other
        Odds.of(other)
        if not game.over:
            bot = make_bot(rng.choice(["casual", "sharp", "counter"]))
            assert bot.choose(game.view(game.to_act)) in game.legal_moves()
    while not game.over:
        game.play(lively_move(game, rng))


@pytest.mark.parametrize("rules", [r for r in SETUPS if not r.teams], ids=str)
def test_without_swaps_the_true_deal_gives_the_true_game(rules):
    for real in positions(rules, 0):
        if len(real.moves) % 9 == 0 or real.over:
            assert supposed(real.view(1), (real.hands, real.table)).record() == real.record()


@pytest.mark.parametrize("games", [positions, swapping_game])
@pytest.mark.parametrize("rules", [*TEAMS, Rules("simple", 4, True, trios_to_win=6)], ids=str)
def test_swaps_are_always_found_for_the_true_deal(rules, games):
    rng = random.Random(0)
    for seed in range(8):
        for real in games(rules, seed):
            if real.over or rng.random() < (0.3 if real.asked else 0.04):
                view = any_view(real, rng)
                twin = supposed(view, (real.hands, real.table)).view(view.seat)
                assert (twin.swapping, twin.offered) == (view.swapping, view.offered)


def test_a_request_from_a_seat_that_has_answered_keeps_the_round_open():
    real = played(Game(Rules("simple", 4, True), FOUR_HANDS), "keep 1", "offer 0 5")
    game = supposed(read_request(write_request(real.view(0))), (real.hands, real.table))
    assert game.asked == (1, 2, 3)


def playable(view, deal):
    try:
        Game.from_view(view, deal)
    except InvalidSetupError:
        return False
    return True


def test_samples_leave_out_the_estimates_that_no_swaps_lead_to():
    unplayable = 0
    for seed in range(4):
        *_, real = swapping_game(Rules("spicy", 6, True), seed)
        view = real.view(None)
        unplayable += sum(not playable(view, d) for d in estimated_deals(view, 25, seed=0))
        deals = sample_deals(view, 25, seed=0)
        assert [playable(view, deal) for deal in deals] == [True] * 25
    assert unplayable >= 10


@pytest.mark.parametrize("rules", TEAMS, ids=str)
def test_samples_are_the_playable_ones_of_deals_that_follow_the_odds(rules):
    *_, real = positions(rules, 1)
    view = Game.from_record(real.record(), upto=len(real.moves) // 3).view(1)
    estimates = estimated_deals(view, 1500, seed=1)
    assert_drawn_from(Odds.of(view), estimates)
    kept = [deal for deal in estimates[:150] if playable(view, deal)]
    assert sample_deals(view, len(kept), seed=1) == kept


def test_made_up_swaps_favour_no_number():
    real = Game(Rules("simple", 4, True), FOUR_HANDS)
    view = played(real, "keep 0", "offer 1 1", "offer 3 12").view(None)
    offers = [
        Game.from_view(view, deal).moves[-1].number for deal in sample_deals(view, 600, seed=0)
    ]
    assert all(25 <= offers.count(number) <= 80 for number in range(1, 13))


def test_a_forged_view_that_needs_two_swaps_in_one_is_refused_in_good_time():
    hands = [
        [1, 1, 1, 4, 5, 6, 7, 8, 9],
        [2, 3, 3, 4, 5, 6, 10, 11, 12],
        [2, 2, 3, 7, 8, 9, 10, 11, 12],
        [4, 5, 6, 7, 8, 9, 10, 11, 12],
    ]
    real = played(Game(Rules("simple", 4, True), hands), "keep 0", "keep 1")
    played(real, "low 1", "low 1", "low 3", "low 3", *["low 0"] * 3, "offer 1 2", "offer 3 4")
    # Seat 1 had a 2 and a 3 at its low end, and can have given away only one of them.
    request = write_request(played(real, "low 1").view(0))
    request["events"][-1]["value"] = 4
    view = read_request(request)
    assert estimated_deals(view, 1)
    with pytest.raises(InvalidRecordError, match="no deal"):
        sample_deals(view, 1)


def test_a_deal_may_be_unsorted_lists_of_numpy_integers():
    real = played(Game.deal(Rules(), seed=1), "low 1", "table 2")
    deal = [np.array(hand[::-1]) for hand in real.hands], np.array(real.table)
    assert Game.from_view(real.view(0), deal).record().to_json() == real.record().to_json()


HANDS = [[1, 1, 2, 4, 5, 6, 7, 8, 9, 10], [1, 3, 4, 5, 6, 7, 8, 9, 10, 10]]
OURS, THEIRS = HANDS[0][2:], HANDS[1][1:]
TABLE = [3, 3, 2, 2, 4, 5, 6, 7, 8, 9]


@pytest.mark.parametrize(
    ("deal", "complaint"),
    [
        (None, "a pair of the hands and the table"),
        ((HANDS, TABLE), r"the hands have \[8, 9\] cards, not \[10, 10\]"),
        (([OURS, THEIRS], TABLE[1:]), "the table has 10 slots"),
        (([OURS, THEIRS], [None, *TABLE[1:]]), "None in just the claimed ones"),
        (([OURS, THEIRS], [1, *TABLE[1:]]), "4 of the number 1"),
        (([OURS, THEIRS], ["3", *TABLE[1:]]), "the cards are 1 to 10"),
        (([[3, *OURS[1:]], THEIRS], [2, *TABLE[1:]]), r"seat 0 holds \[2, 4,"),
        (([OURS, THEIRS], TABLE[::-1]), "move 4, table 0, showed 3 and not 9"),
    ],
)
def test_a_deal_that_does_not_fit_is_refused_with_the_reason(deal, complaint):
    real = played(Game(Rules("nana", 2), HANDS, TABLE), "low 0", "low 0", "low 1", "table 0")
    supposed(real.view(0), (real.hands, real.table))
    with pytest.raises(InvalidSetupError, match=complaint):
        Game.from_view(real.view(0), deal)


def test_a_partner_must_hold_the_card_that_it_was_given():
    real = played(Game(Rules("simple", 4, True), FOUR_HANDS), "offer 0 4", "offer 2 1", "keep 1")
    hands = list(real.hands)
    hands[2], hands[3] = (2, 3, 5, 7, 8, 9, 10, 11, 12), (4, 4, 6, 7, 8, 9, 10, 11, 12)
    with pytest.raises(InvalidSetupError, match="no swaps lead"):
        Game.from_view(real.view(0), (hands, ()))
