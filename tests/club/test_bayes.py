"""Ratings are fair to every seat, follow Bayes' rule, and survive any input."""

import math
import random

import numpy as np
import pytest

from trio_game.bots import LEVELS
from trio_game.bots.scale import TWO_SIDES
from trio_game.rules import SETUPS, Rules
from trio_game.service.club import bayes
from trio_game.service.club.bayes import (
    ANCHORS,
    START,
    Rating,
    chances,
    forfeited,
    is_settled,
    nearest_level,
    updated,
)

each_setup = pytest.mark.parametrize("rules", SETUPS, ids=str)
THREE = Rules("simple", 3)
SHARP = Rating(ANCHORS["sharp"], 0)


def tables(rules, means=range(600, 2000), deviations=(0, 0, 50, 90, 150, START.deviation)):
    rng = random.Random(str(rules))
    for _ in range(20):
        yield [Rating(rng.choice(means), rng.choice(deviations)) for _ in range(rules.players)]


def extreme_tables(rules):
    return tables(rules, (-1e9, -1e4, 0, 1500, 1e4, 1e9), (0, 1e-300, 1, 300, 1e300, math.inf))


@each_setup
def test_equal_losers_move_equally(rules):
    for winner in range(rules.players):
        after = updated(rules, [START] * rules.players, winner)
        assert len({one for seat, one in enumerate(after) if seat not in rules.side(winner)}) == 1


@each_setup
def test_seat_order_changes_nothing(rules):
    rng = random.Random(1)
    for ratings in tables(rules):
        sides = [rng.sample(side, len(side)) for side in rng.sample(rules.sides, len(rules.sides))]
        order = [seat for seats in zip(*sides, strict=True) for seat in seats]
        after = updated(rules, ratings, 0)
        moved = updated(rules, [ratings[seat] for seat in order], order.index(0))
        assert moved == [after[seat] for seat in order]


@pytest.mark.parametrize("rules", [rules for rules in SETUPS if rules.teams], ids=str)
def test_partners_share_a_result(rules):
    one, partner = rules.side(0)
    ratings = [Rating(1400, 100)] * rules.players
    even = updated(rules, ratings, one)
    assert even == updated(rules, ratings, partner)
    assert even[one] == even[partner]
    ratings[partner] = Rating(1800, 100)
    assert 1400 < updated(rules, ratings, one)[one].mean < even[one].mean
    ratings[partner] = Rating(1400, 200)
    after = updated(rules, ratings, one)
    assert after[partner].mean > after[one].mean


@each_setup
def test_a_win_raises_a_loss_lowers_and_a_bot_stays(rules):
    for ratings in *tables(rules), *extreme_tables(rules):
        for side in rules.sides:
            after = updated(rules, ratings, side[0])
            for seat, (old, new) in enumerate(zip(ratings, after, strict=True)):
                if old.deviation == 0:
                    assert new == old
                else:
                    assert new.mean > old.mean if seat in side else new.mean < old.mean
                    assert math.isfinite(new.mean)
                    assert 0 < new.deviation <= START.deviation


@each_setup
def test_the_largest_numbers_do_not_overflow(rules):
    for ratings in tables(rules, (-1e308, 0, 1e308), (0, 1e308)):
        assert np.isfinite(updated(rules, ratings, 0)).all()
        assert sum(chances(rules, ratings)) == pytest.approx(1)


@each_setup
def test_leaving_never_pays(rules):
    for ratings in *tables(rules), *extreme_tables(rules):
        left = forfeited(rules, ratings, 1)
        assert left.mean < ratings[1].mean if ratings[1].deviation else left == ratings[1]
        assert all(left.mean <= updated(rules, ratings, side[0])[1].mean for side in rules.sides)


@each_setup
def test_an_update_matches_the_integrated_posterior(rules):
    """The integral is over every seat at once, on a product of Gauss-Hermite grids."""
    points, masses = np.polynomial.hermite_e.hermegauss({5: 9, 6: 7}.get(rules.players, 15))
    grid = np.indices([len(points)] * rules.players).reshape(rules.players, -1)
    prior = (masses / masses.sum())[grid].prod(axis=0)
    slope = math.log(10) / 400 * (TWO_SIDES if len(rules.sides) == 2 else 1)
    for ratings in [START] * rules.players, *list(tables(rules))[:4]:
        means, deviations = np.array([bayes._drifted(one) for one in ratings]).T
        skills = means[:, None] + deviations[:, None] * points[grid]
        odds = np.exp([slope * skills[list(side)].mean(axis=0) for side in rules.sides])
        joint = prior * odds / odds.sum(axis=0)
        assert chances(rules, ratings) == pytest.approx(joint.sum(axis=1), abs=0.04)
        for side, posterior in zip(rules.sides, joint, strict=True):
            mean = np.average(skills, axis=1, weights=posterior)
            spread = np.average((skills - mean[:, None]) ** 2, axis=1, weights=posterior) ** 0.5
            error = np.array(updated(rules, ratings, side[0])).T - [mean, spread]
            assert (abs(error) <= [[0.1], [0.04]] * deviations + 1e-6).all()


def career(strength, games, rating=START, seed=1):
    """A player of that strength against two of `sharp`, with wins drawn from the model."""
    rng, odds = random.Random(seed), 10 ** ((strength - SHARP.mean) / 400)
    for _ in range(games):
        winner = 0 if rng.random() < odds / (odds + 2) else 1
        rating = updated(THREE, [rating, SHARP, SHARP], winner)[0]
    return rating


def test_a_rating_settles_in_a_few_dozen_games():
    assert not is_settled(START)
    assert not any(is_settled(career(SHARP.mean, 10, seed=seed)) for seed in range(20))
    assert all(is_settled(career(SHARP.mean, 40, seed=seed)) for seed in range(20))


def test_a_rating_never_freezes():
    veteran = career(1400, 2000)
    assert veteran.mean == pytest.approx(1400, abs=100)
    assert career(1700, 200, veteran).mean == pytest.approx(1700, abs=100)


def test_the_anchors_are_the_ladder():
    assert tuple(ANCHORS) == LEVELS
    assert list(ANCHORS.values()) == sorted(set(ANCHORS.values()))
    assert [nearest_level(mean + 5) for mean in ANCHORS.values()] == list(LEVELS)
    assert (nearest_level(-1e300), nearest_level(1e300)) == ("novice", "expert")
