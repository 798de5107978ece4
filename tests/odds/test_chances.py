import random
import subprocess
import sys
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from itertools import permutations

import numpy as np
import pytest

from tests.support import cases, every_house_rule, house_rules, lively_move, positions
from trio_game import (
    SETUPS,
    Game,
    InvalidRecordError,
    Move,
    Place,
    Record,
    Reveal,
    Rules,
    Swap,
    Trio,
    TrioError,
    read_request,
    write_request,
)
from trio_game.odds import Odds, sample_deals
from trio_game.odds.bounds import bounds
from trio_game.odds.chances import estimated_deals
from trio_game.odds.counting import WORK

GAMES = [*SETUPS, *house_rules(6, seed=6)]


def rows(hands, table):
    """One entry for each unclaimed card."""
    return np.array([card for hand in hands for card in hand] + [card for card in table if card])


def frequencies(deals):
    cards = np.array([rows(*deal) for deal in deals])
    return (cards[:, :, None] == np.arange(1, 13)).mean(axis=0)


def assert_drawn_from(odds, deals):
    chances, seen = rows(odds.hands, odds.table), frequencies(deals)
    assert not seen[chances == 0].any()
    margin = 4.5 * np.sqrt(chances * (1 - chances) / len(deals)) + 3 / len(deals)
    assert (abs(seen - chances) <= margin).all()


@pytest.mark.parametrize("case", cases("odds"))
def test_the_published_odds(case):
    odds = Odds.of(Game.from_record(Record.from_dict(case["record"])).view(case["seat"]))
    assert odds.exact
    assert [card is None for card in odds.table] == [card is None for card in case["odds"]["table"]]
    expected = rows(case["odds"]["hands"], case["odds"]["table"])
    assert abs(rows(odds.hands, odds.table) - expected).max() < 1e-9


def rejection_sample(game, seat, count):
    """Shuffle what the seat was not dealt, and keep each game that looks the same to it."""
    record, view, rules, rng = game.record(), game.view(seat), game.rules, random.Random(0)
    rest = list((Counter([*rules.numbers] * 3) - Counter(view.dealt)).elements())
    size, deals = rules.hand_size, []
    shown = [event.value for event in view.events if isinstance(event, Reveal)]
    while len(deals) < count:
        rng.shuffle(rest)
        hands = [rest[at * size : (at + 1) * size] for at in range(rules.players - 1)]
        hands.insert(seat, view.dealt)
        twin = Game(rules, hands, rest[(rules.players - 1) * size :], first=record.first)
        values = iter(shown)
        try:
            if all(
                event.value == next(values)
                for move in record.moves
                for event in twin.play(move)
                if isinstance(event, Reveal)
            ):
                deals.append((twin.hands, twin.table))
        except TrioError:
            continue
    return deals


def test_rejection_sampling_agrees_after_a_trio_and_a_stacked_pair():
    hands = [[1, 3, 4, 5, 6, 7, 8, 9, 10, 10], [1, 1, 2, 3, 4, 5, 6, 8, 9, 10]]
    game = Game(Rules("nana", 2), hands, [2, 2, 3, 4, 5, 6, 7, 7, 8, 9])
    for move in ("low 1", "low 1", "low 0", "low 1", "high 1"):
        game.play(move)
    assert game.trios[0] == (1,)
    assert_drawn_from(Odds.of(game.view(0)), rejection_sample(game, 0, 800))


def test_rejection_sampling_agrees_after_the_seats_own_swap():
    hands = [
        [1, 2, 3, 4, 5, 6, 7, 8, 9],
        [1, 2, 3, 4, 5, 6, 10, 11, 12],
        [1, 2, 3, 7, 8, 9, 10, 11, 12],
        [4, 5, 6, 7, 8, 9, 10, 11, 12],
    ]
    game = Game(Rules("simple", 4, teams=True), hands)
    for move in ("offer 0 9", "offer 2 2", "keep 1", "low 2", "high 3"):
        game.play(move)
    odds = Odds.of(game.view(0))
    assert odds.exact
    assert not Odds.of(game.view(1)).exact
    assert_drawn_from(odds, rejection_sample(game, 0, 1500))


def test_a_claimed_card_still_bounds_its_hand():
    hands = [[1, 1, 2, 4, 5, 6, 7, 8, 9, 10], [3, 3, 4, 5, 6, 7, 8, 9, 10, 10]]
    game = Game(Rules("nana", 2), hands, [3, 1, 2, 2, 4, 5, 6, 7, 8, 9])
    for move in ("low 1", "low 1", "table 0"):
        game.play(move)
    assert min(Odds.of(game.view(0)).at(Place(1, 0))) == 4


def every_deal(view):
    """Each equally likely way to lay out the cards whose places the seat has not seen."""
    ranges, known, sizes = bounds(view), view.known, view.hand_sizes
    live = Counter([n for n in view.rules.numbers if n not in sum(view.trios, ())] * 3)
    places = [Place(seat, at) for seat, size in enumerate(sizes) for at in range(size)]
    places += [Place(None, slot) for slot, there in enumerate(view.slots) if there]
    hidden = [place for place in places if place not in known]
    for cards in set(permutations((live - Counter(known.values())).elements())):
        deal = known | dict(zip(hidden, cards, strict=True))
        hands = [[deal[seat, at] for at in range(size)] for seat, size in enumerate(sizes)]
        if all(h == sorted(h) for h in hands) and all(deal[p] in ranges[p] for p in hidden):
            orders = [[1, 1, 2, 6][n] for hand in hands for n in Counter(hand).values()]
            yield deal, 1 / np.prod(orders)


def best_finish(board, deals, move):
    """Search the whole turn: the weight of the deals that end in each trio."""
    place, by_value, finish = board.place_of(move), defaultdict(list), {}
    for deal, weight in deals:
        by_value[deal[place]].append((deal, weight))
    for value, fitting in by_value.items():
        after = board.copy()
        events = after.reveal(move, place, value)
        if any(isinstance(event, Trio) for event in events):
            finish[value] = sum(weight for _, weight in fitting)
        elif len(events) == 1:
            onward = [best_finish(after, fitting, m).get(value, 0) for m in after.reveals]
            finish[value] = max(onward)
    return {value: weight for value, weight in finish.items() if weight}


def searched_odds(view):
    """The odds, once a search has found the same chances of a trio."""
    deals, odds = list(every_deal(view)), Odds.of(view)
    total = sum(weight for _, weight in deals)
    assert set(odds.trios) == set(view.legal)
    for move in view.legal:
        found = best_finish(view._board, deals, move)
        assert odds.trios[move] == pytest.approx({n: w / total for n, w in found.items()})
    return odds


def test_turn_chances_match_a_search_from_the_deal_on_in_the_smallest_games():
    small = [r for r in every_house_rule() if 3 * r.highest - r.hand_size <= 7]
    decks, doubtful = {(r.players, r.highest, r.hand_size): r for r in small}, 0
    for rules in decks.values():
        for game in positions(rules, 0):
            if not game.over:
                odds = searched_odds(game.view(game.turn))
                doubtful += any(0 < p < 1 for p in odds.finish.values())
    assert doubtful > 10


@pytest.mark.parametrize("rules", [r for r in SETUPS if not r.teams], ids=str)
def test_turn_chances_match_a_search_of_every_deal(rules):
    doubtful = Counter()
    for seed in range(300):
        for game in positions(rules, seed):
            view = game.view(game.turn)
            unseen = sum(view.hand_sizes) + sum(view.slots) - len(view.known)
            if game.over or unseen > 6 or doubtful[len(game.face_up)] >= 5:
                continue
            odds = searched_odds(view)
            doubtful[len(game.face_up)] += any(0 < p < 1 for p in odds.finish.values())
        if doubtful == {0: 5, 1: 5, 2: 5}:
            return
    pytest.fail(f"too few positions with any doubt in them: {doubtful}")


@pytest.mark.parametrize("rules", GAMES, ids=str)
def test_the_truth_always_has_a_chance(rules):
    rng = random.Random(0)
    for seed in range(12 if rules.teams else 2):
        for game in positions(rules, seed):
            if game.over or rng.random() < 0.2:
                odds = Odds.of(game.view(rng.choice([*range(rules.players), None])))
                truth = rows(game.hands, game.table)
                chances = rows(odds.hands, odds.table).reshape(len(truth), 12)
                assert chances[truth[:, None] == np.arange(1, 13)].all()
                assert bool(odds.trios) == (not game.over and not game.asked)


@pytest.mark.parametrize("rules", GAMES, ids=str)
def test_samples_fit_the_view_and_follow_the_odds(rules):
    *_, game = positions(rules, 1)
    game = Game.from_record(game.record(), upto=len(game.moves) // 3)
    view = game.view(1)
    odds = Odds.of(view)
    # After a hidden swap, `sample_deals` leaves out some of these: see test_supposed.py.
    deals = (sample_deals if odds.exact else estimated_deals)(view, 1500, seed=1)
    assert_drawn_from(odds, deals)
    for deal in deals[:100]:
        assert sorted(rows(*deal)) == sorted(rows(game.hands, game.table))
        assert all(list(hand) == sorted(hand) for hand in deal.hands)
    assert sample_deals(view, 3, seed=2) == sample_deals(view, 3, seed=2)


def test_whole_deals_are_drawn_as_often_as_their_shuffles():
    for game in positions(Rules("spicy", 3), 4):
        view = game.view(0)
        if sum(view.hand_sizes) + sum(view.slots) - len(view.known) <= 6:
            break
    weights = {
        tuple(deal[place] for place in sorted(deal, key=lambda p: (p.seat is None, p))): weight
        for deal, weight in every_deal(view)
    }
    assert len(set(weights.values())) > 1
    drawn = Counter(tuple(rows(*deal)) for deal in sample_deals(view, 8000, seed=0))
    assert set(drawn) == set(weights)
    for deal, weight in weights.items():
        expected = 8000 * weight / sum(weights.values())
        assert abs(drawn[deal] - expected) < 4.5 * expected**0.5


@pytest.mark.parametrize("rules", [r for r in GAMES if r.players > 4], ids=str)
def test_a_spectator_of_a_fresh_deal_fits_the_workspace(rules):
    odds = Odds.of(Game.deal(rules, seed=0).view(None))
    assert rows(odds.hands, odds.table).sum(axis=0) == pytest.approx(3)


def test_no_house_rule_can_overrun_the_workspace():
    """Numba checks no index. A state is a count for each hand and for the unseen slots."""
    for rules in every_house_rule():
        # By their cards in the hands: the states that are kept, and those with hands overfilled.
        kept, listed = (
            np.polynomial.polynomial.polypow([1] * (rules.hand_size + 1 + over), rules.players)
            for over in (0, 3)
        )
        assert listed.sum() <= WORK["scratch"].shape[0]
        so_far = 1
        for dealt in range(3, 3 * rules.highest + 1, 3):
            least = dealt - rules.table_size
            assert so_far + listed[max(least - 3, 0) : dealt + 1].sum() < WORK["state"].shape[0]
            so_far += kept[max(least, 0) : dealt + 1].sum()


def test_a_game_may_end_with_no_card_left(monkeypatch):
    game = Game(
        Rules("simple", 2, trios_to_win=2, highest=3, hand_size=3), [[1] * 3, [2] * 3], [3] * 3
    )
    for move in ["low 0"] * 3 + ["low 1"] * 3 + ["table 0", "table 1", "table 2"]:
        game.play(move)
    for mode in ("never", "always"):
        monkeypatch.setenv("TRIO_COMPILE", mode)
        assert Odds.of(game.view(0)) == Odds(((), ()), (None,) * 3, True, {})
        assert sample_deals(game.view(None), 1) == [(game.hands, game.table)]


def swapping_game(rules, seed):
    """Positions of a game in which every team swaps random cards whenever it may."""
    game, rng = Game.deal(rules, seed=seed), random.Random(seed)
    while not game.over:
        game.play(
            rng.choice(game.legal_moves(game.to_act)[1:]) if game.asked else lively_move(game, rng)
        )
        yield game


def test_a_pair_keeps_what_it_was_seen_to_hold():
    checked = 0
    for seed in range(10):
        before = None
        for game in swapping_game(Rules("spicy", 4, teams=True), seed):
            view = game.view(0)
            if before and Swap((1, 3)) == view.events[-1]:
                for deal in sample_deals(view, 20, seed=0):
                    assert before <= Counter(deal.hands[1] + deal.hands[3])
                checked += 1
            before = Counter(n for (seat, _), n in view.known.items() if seat in (1, 3))
    assert checked > 5


def test_estimates_after_swaps_are_calibrated():
    said, true = [], []
    for seed in range(150):
        for game in swapping_game(Rules("spicy", 4, teams=True), seed):
            if any(game.trios) and len(game.moves) % 7 == 0 and not game.over:
                odds = Odds.of(game.view(seed % 4))
                said.append(rows(odds.hands, ()))
                true.append(rows(game.hands, ())[:, None] == np.arange(1, 13))
    said, true = np.concatenate(said), np.concatenate(true)
    assert true[said == 1].all()
    assert not true[said == 0].any()
    for low in (0, 0.2, 0.4, 0.6, 0.8):
        band = (said > low) & (said < low + 0.2)
        assert true[band].mean() == pytest.approx(said[band].mean(), abs=0.04)


def test_a_very_long_team_game_changes_nothing():
    for game in swapping_game(Rules("spicy", 6, teams=True), 3):
        if sum(map(len, game.trios)) == 2 and not game.asked:
            break
    game.play("low 1")
    game.play("high 1")
    before = Odds.of(game.view(0))
    for _ in range(6000):
        game.play("low 1")
        game.play("high 1")
    assert Odds.of(game.view(0)) == before


def test_a_request_that_no_deal_fits_is_refused():
    request = write_request(Game.deal(Rules("simple", 3), seed=1, first=0).view(0))
    request["dealt"] = [1, 1, 1, 2, 2, 2, 3, 3, 3]
    request["events"] = [{"type": "reveal", "seat": 0, "move": "low 1", "value": 12}]
    view = read_request(request)
    for work_out in (Odds.of, lambda view: sample_deals(view, 1)):
        with pytest.raises(InvalidRecordError, match="no deal"):
            work_out(view)


def test_a_negative_count_of_samples_is_refused():
    view = Game.deal(Rules(), seed=1).view(0)
    assert sample_deals(view, 0) == []
    with pytest.raises(TrioError, match="negative"):
        sample_deals(view, -1)


def test_a_certain_trio_is_exactly_certain():
    hands = [[1, 1, 1, 2, 4, 5, 6, 7, 8, 9], [2, 3, 3, 4, 5, 6, 7, 8, 9, 10]]
    game = Game(Rules("nana", 2), hands, [2, 3, 4, 5, 6, 7, 8, 9, 10, 10])
    assert Odds.of(game.view(0)).trios[Move("low", 0)] == {1: 1.0}


def test_threads_do_not_disturb_each_other():
    views = [game.view(0) for game in positions(Rules("simple", 5), 1)][:40]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(Odds.of, views)) == [Odds.of(view) for view in views]


def test_importing_loads_nothing_heavy():
    script = "import sys, trio_game.odds; print({'numpy', 'numba'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
