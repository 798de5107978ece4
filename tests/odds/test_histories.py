"""The exact search and the walk, which stand in where hardly any estimated deal fits."""

import random
import time
from itertools import islice, product

import numpy as np
import pytest

from tests.odds.test_chances import swapping_game
from tests.odds.test_supposed import TEAMS, any_view, playable, played, supposed
from trio_game import Game, InvalidRecordError, Rules
from trio_game.odds import sample_deals, write_view
from trio_game.odds.chances import estimated_deals
from trio_game.odds.histories import Histories
from trio_game.odds.sums import Sums
from trio_game.rules.following import Follower


def walked(view, count):
    histories, rng = Histories(view), random.Random(0)
    return list(islice(histories.walk(histories.find(rng), rng), count))


def test_a_real_view_that_one_estimate_in_1800_fits_is_sampled_quickly():
    hands = [
        [4, 4, 6, 7, 11, 11],
        [5, 6, 8, 9, 10, 12],
        [2, 3, 4, 5, 7, 11],
        [3, 3, 6, 10, 10, 12],
        [1, 7, 8, 9, 9, 12],
        [1, 1, 2, 2, 5, 8],
    ]
    moves = (
        "offer 0 4, offer 1 5, offer 2 2, offer 3 12, offer 4 1, offer 5 8, high 5, high 5, low 2, "
        "high 0, high 1, high 4, high 0, offer 1 1, offer 2 11, offer 4 9, offer 5 5, high 3, "
        "high 3, high 1, offer 0 4, offer 2 3, offer 3 3, offer 5 11, low 5, low 5, low 0, low 2, "
        "high 2, low 5, low 5, low 4, offer 0 3, offer 2 11, offer 3 6, offer 5 2, high 5, high 0, "
        "high 4, high 3"
    )
    view = played(Game(Rules("simple", 6, True), hands, first=4), *moves.split(", ")).view(None)
    assert sum(playable(view, deal) for deal in estimated_deals(view, 200, seed=0)) <= 2
    deals = sample_deals(view, 40, seed=0)
    began = time.process_time()
    assert sample_deals(view, 40, seed=0) == deals
    assert time.process_time() - began < 3
    assert len(deals) == 40
    assert len({supposed(view, deal).hands for deal in deals}) > 35
    assert sample_deals(view, 1, seed=1) != deals[:1]


def test_a_hand_that_changed_by_more_cards_than_it_swapped_is_refused_quickly():
    hands = [
        [8, 9, 9, 12, 12, 12],
        [1, 2, 3, 4, 5, 5],
        [1, 2, 3, 11, 11, 11],
        [1, 2, 3, 10, 10, 10],
        [4, 6, 6, 7, 7, 8],
        [4, 5, 6, 7, 8, 9],
    ]
    real = played(Game(Rules("simple", 6, True), hands), "keep 0", "keep 1", "keep 2")
    # Seats 2, 3 and 5 take the trios, so that seats 1 and 4 swap after each.
    for misses, holder in (["high 1", "low 0"] * 2, 0), ([], 2), (["high 3", "low 0"], 3):
        played(real, *misses, *[f"high {holder}"] * 3)
        while real.asked:
            real.play(real.legal_moves(real.to_act)[1])
    # All six of seat 1's cards were at most 5, and it has swapped only three times since.
    fields = write_view(real.view(None))
    follower = Follower(fields, lean=True)
    for event in *fields["events"], {"type": "reveal", "move": "low 1", "value": 6}:
        follower.follow(event)
    view = follower.view()
    assert estimated_deals(view, 1)
    began = time.process_time()
    with pytest.raises(InvalidRecordError, match="no deal"):
        sample_deals(view, 1)
    assert time.process_time() - began < 1


@pytest.mark.parametrize("rules", [*TEAMS, Rules("simple", 6, True, trios_to_win=6)], ids=str)
def test_a_real_view_has_a_history_and_the_walk_keeps_to_the_view(rules):
    rng = random.Random(0)
    for seed in range(3):
        for real in swapping_game(rules, seed):
            if real.over or rng.random() < (0.1 if real.asked else 0.01):
                view = any_view(real, rng)
                for hands in walked(view, 2):
                    supposed(view, (hands, ()))


def test_the_walk_follows_real_shuffles_with_random_offers():
    hands = [
        [1, 1, 1, 7, 8, 9, 10, 11, 12],
        [2, 3, 4, 5, 6, 7, 8, 9, 10],
        [2, 2, 4, 5, 6, 7, 8, 11, 12],
        [3, 3, 4, 5, 6, 9, 10, 11, 12],
    ]
    real = played(Game(Rules("simple", 4, True), hands, first=1), "keep 0", "keep 1")
    played(real, "low 1", "low 3", *["low 0"] * 3, "offer 1 10", "offer 3 3", "low 1", "low 1")
    rng = np.random.default_rng(0)
    deck = np.tile(np.array(hands[1:], np.int8).ravel(), (200_000, 1))
    deals = rng.permuted(deck, axis=1).reshape(-1, 3, 9)
    deals = deals[(deals[:, 0].min(axis=1) == 2) & (deals[:, 2].min(axis=1) == 3)]
    deals[:, [0, 2], 0] = deals[:, [2, 0], 0]  # The hands are unsorted, so this is a random swap.
    deals.sort(axis=2)
    deals = deals[(deals[:, 0, :2] == [2, 3]).all(axis=1)]
    steps = np.array([hands[1:] for hands in walked(real.view(0), 1000)])
    true, seen = ((each[..., None] == np.arange(13)).mean(axis=0) for each in (deals, steps))
    assert np.abs(true - seen).max() < 0.06


def test_the_walk_hands_a_card_back_as_often_as_random_offers_do():
    hands = [
        [1, 1, 1, 2, 3, 4, 5, 6, 7],
        [2, 3, 4, 5, 6, 7, 8, 9, 10],
        [2, 3, 4, 8, 9, 10, 11, 11, 12],
        [5, 6, 7, 8, 9, 10, 11, 12, 12],
    ]
    real = played(Game(Rules("simple", 4, True), hands), "keep 0", "offer 1 2", "offer 3 5")
    view = played(real, *["low 0"] * 3, "offer 1 3", "offer 3 6").view(0)
    histories, rng = Histories(view), random.Random(0)
    paths = histories.find(rng)
    back = [(1, 3, 1) in paths for _ in islice(histories.walk(paths, rng), 600)]
    assert np.mean(back) == pytest.approx(1 / 9, abs=0.04)


def test_sums_are_solved_just_when_trying_everything_solves_them():
    rng, solved = random.Random(0), 0
    for _ in range(300):
        sums, rows = Sums(), [(rng.sample(range(9), 4), rng.choice([1, 2, 2, 3])) for _ in range(6)]
        for _ in range(9):
            sums.unknown(0, 1)
        for parts, total in rows:
            sums.require(sums.unknown(total, total), *parts)

        def holds(values, rows=rows):
            return all(sum(values[part] for part in parts) == total for parts, total in rows)

        values = sums.solve(rng)
        assert holds(values) if values else not any(map(holds, product((0, 1), repeat=9)))
        solved += bool(values)
    assert 50 < solved < 250


@pytest.mark.parametrize("pigeons", [6, 7])
def test_a_search_that_starts_afresh_many_times_still_ends_rightly(pigeons):
    sums = Sums()
    rows = [[sums.unknown(0, 1) for _ in range(6)] for _ in range(pigeons)]
    for row in rows:
        sums.require(sums.unknown(1, 1), *row)
    for hole in zip(*rows, strict=True):
        sums.require(sums.unknown(0, 1), *hole)
    assert (sums.solve(random.Random(0)) is None) == (pigeons == 7)
