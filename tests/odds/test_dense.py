"""The compiled code is held to NumPy's: the same odds, deals, scores, advice and observations."""

import random

import numpy as np
import pytest

from tests.coach.games import played
from tests.support import house_rules, positions
from trio_game import SETUPS
from trio_game._accelerator import accelerator
from trio_game.bots import make_bot
from trio_game.bots.expert.files import shipped
from trio_game.bots.expert.network import THOUGHT
from trio_game.bots.expert.policy import expert_action
from trio_game.coach import advice, review
from trio_game.envs import observe
from trio_game.kernel import knowledge_of
from trio_game.kernel.following import bookmark
from trio_game.odds import Odds, sample_deals
from trio_game.odds.counting import workspace

pytest.importorskip("numba")
pytestmark = [
    pytest.mark.filterwarnings("error::RuntimeWarning"),  # NumPy's word for an overflow.
    pytest.mark.parametrize("rules", [*SETUPS, *house_rules(3, seed=5)], ids=str),
]


@pytest.fixture
def both_ways(monkeypatch):
    def run(work, *args):
        for mode in ("never", "always"):
            monkeypatch.setenv("TRIO_COMPILE", mode)
            accelerator.prefer(mode)
            assert accelerator.on == (mode == "always")
            bookmark.cache_clear()  # Or the second way would take over the first one's record.
            yield work(*args)

    return run


def some_positions(rules, count):
    """From all through three games, with swap rounds and the ends."""
    games = [game.copy() for seed in range(3) for game in positions(rules, seed)]
    rng = random.Random(0)
    swaps = [game for game in games if game.asked]
    return [games[0], games[-1], *rng.sample(games, min(count, len(games))), *swaps[-1:]]


def numbers_in(odds):
    cards = [card for row in (*odds.hands, odds.table) for card in row if card]
    plans = [[trios.get(n, 0) for n in range(1, 13)] for trios in odds.trios.values()]
    return np.array(cards + plans)


def test_the_odds_and_the_deals(rules, both_ways):
    rng = random.Random(1)
    for game in some_positions(rules, 12):
        view = game.view(rng.choice([game.to_act, game.to_act, 0, None]))
        plain, fast = map(numbers_in, both_ways(Odds.of, view))
        assert plain == pytest.approx(fast, abs=1e-9)
        for certain in (0, 1):
            assert np.array_equal(plain == certain, fast == certain)
        plain, fast = both_ways(lambda view: sample_deals(view, 20, seed=5), view)
        assert plain == fast


def thought_of(view):
    thought = np.zeros(1, THOUGHT)[0]
    know, memory = knowledge_of(view)[0], shipped().memory_of(view)[0]
    return expert_action(shipped().weights[0], know, memory, workspace()[0], thought), thought


def test_what_the_bots_see_and_do(rules, both_ways):
    for game in some_positions(rules, 4):
        if game.over:
            continue
        view = game.view(game.to_act)
        plain, fast = both_ways(make_bot("counter").choose, view)
        assert plain == fast
        (plain, plain_thought), (fast, fast_thought) = both_ways(thought_of, view)
        assert plain == fast
        for part in ("clues", "context", "numbers", "outcomes", "moves", "scores"):
            assert np.allclose(plain_thought[part], fast_thought[part], rtol=0, atol=1e-9), part
        plain, fast = both_ways(observe, view)
        assert np.array_equal(plain["observation"], fast["observation"])


def test_what_the_coach_says(rules, both_ways):
    # With five players, seat 3 has a chance of exactly a half, which is one of the thresholds.
    record = played(rules, 1, "novice").record()
    plain, fast = both_ways(review, record, min(3, rules.players - 1))
    assert plain == fast
    for game in some_positions(rules, 3):
        plain, fast = both_ways(advice, game.view(game.to_act))
        assert plain == fast
