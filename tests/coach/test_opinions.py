"""What the review and the coach say in the expert's name, against the games themselves."""

import random
from collections import Counter
from functools import cache

import numpy as np
import pytest

from tests.coach.games import after, check_documented, phrases, played
from tests.coach.test_fairness import HOUSE, other_deal
from trio_game import LINKS, SETUPS, Game, Miss, Rules, Trio
from trio_game.bots import LEVELS, make_bot
from trio_game.bots.expert.outlook import chance_to_win
from trio_game.coach import advice, review
from trio_game.coach.opinions import Advisor
from trio_game.coach.progress import tally
from trio_game.coach.verdicts import Choice
from trio_game.odds import Odds

# Hundreds of games take minutes on NumPy. `test_dense.py` shows that it gives the same reviews.
pytest.importorskip("numba")

EXPERT = make_bot("expert")
SMALL = [rules for rules in SETUPS if rules.players <= 4]
SPICY, TEAMS = Rules("spicy", 4), Rules("simple", 4, teams=True)


@cache
def reviewed(level, count, rules=None):
    records = [played(rules or SMALL[n % len(SMALL)], n, level).record() for n in range(count)]
    return [(record, review(record, 0)) for record in records]


def turns_of(*games):
    for record, found in (game for some in games for game in some):
        for turn in found["turns"]:
            yield record, turn


def wins_by(view, move):
    trios = Odds.of(view).trios[move]
    return sum(trios.get(number, 0) for number in view.winning_numbers(0))


def is_quiet(view, move):
    seen = view.memory.seen.get(view.place_of(move))
    return bool(seen and view.face_up) and seen.value != view.face_up[0].value


@pytest.mark.parametrize("rules", [*SMALL, *HOUSE], ids=str)
def test_cards_that_the_seat_could_not_know_change_nothing_in_a_review(rules):
    rng, whole, compared = random.Random(1), played(rules, 2, "casual").record(), 0
    for upto in 7, 14, len(whole.moves):
        record = Game.from_record(whole, upto=min(upto, len(whole.moves))).record()
        if other := other_deal(record, 1, rng):
            compared += 1
            assert review(other, 1) == review(record, 1)
    assert compared


def test_the_expert_finds_no_cost_and_no_forgotten_trio_in_its_own_games():
    for _, found in reviewed("expert", 40):
        assert found["outlook"]["cost"] == 0
        assert "memory_slip" not in found["counts"]
        assert all(turn["expert_agrees"] == bool(turn["better"]) for turn in found["turns"])
        won = found["outlook"]["chances"][-1] == 1
        assert found["outlook"]["summary"]["code"] == ("result_earned" if won else "result_unlucky")


def test_the_figures_add_up_and_the_moments_are_the_costliest():
    for record, found in *reviewed("casual", 30), *reviewed("counter", 100):
        check_documented(found)
        outlook, costs = found["outlook"], [turn["cost"] for turn in found["turns"]]
        *before, end = outlook["chances"]
        won = 0 in Game.from_record(record).winners
        assert (len(before), end) == (found["chart"]["turns"], won)
        assert all(0 < chance < 1 for chance in before)
        assert outlook["cost"] == pytest.approx(sum(costs))
        assert outlook["share"] - outlook["cost"] + outlook["luck"] == pytest.approx(end)
        assert [costs[at] for at in found["moments"]] == sorted(costs, reverse=True)[:3]
        code = outlook["summary"] and outlook["summary"]["code"]
        erred = any(turn["mistake"] for turn in found["turns"])
        assert (code in ("result_lucky", "result_costly")) == (outlook["cost"] >= 0.2 and erred)
        assert (code == "result_subtle") == (outlook["cost"] >= 0.2 and not erred)
        blamed = any(turn["mistake"] and not turn["expert_agrees"] for turn in found["turns"])
        praised = code in ("result_earned", "result_unlucky")
        assert praised == (bool(costs) and outlook["cost"] <= 0.05 and not blamed)
        assert (
            code
            not in (("result_costly", "result_unlucky"), ("result_lucky", "result_earned"))[not won]
        )
        assert tally(record, 0)[:2] == (found["recall"]["tested"], found["recall"]["recalled"])


def test_weaker_levels_lose_more_by_their_choices():
    lost = [
        np.mean([found["outlook"]["cost"] for _, found in reviewed(level, 30)])
        for level in ("counter", "casual", "novice")
    ]
    assert 2 * lost[0] < lost[1] < lost[2]


def test_the_move_that_is_called_the_experts_is_the_one_that_it_makes():
    said = Counter()
    for record, turn in turns_of(reviewed("casual", 30), reviewed("counter", 30)):
        if turn["expert_agrees"]:
            view = Game.from_record(record, upto=turn["move"]).view(0)
            move, made = EXPERT.choose(view), record.moves[turn["move"]]
            assert Odds.of(view).finish[move] == Odds.of(view).finish[made]
        if not (expert := turn["expert"]):
            continue
        view = Game.from_record(record, upto=turn["start"] + turn["expert_at"]).view(0)
        move, code = EXPERT.choose(view), expert["reason"]["code"]
        assert str(move) == expert["move"] != turn["reveals"][turn["expert_at"]]["move"]
        assert expert["chance"] == pytest.approx(Odds.of(view).finish[move], abs=1e-4)
        assert (code == "expert_ends") == is_quiet(view, move)
        declines = not expert["chance"] and turn["reveals"][turn["expert_at"]]["best"] > 0
        assert (code == "expert_waits") == (declines and not is_quiet(view, move))
        assert 0.01 <= expert["gain"] <= turn["cost"]
        made, params = record.moves[turn["start"] + turn["expert_at"]], expert["reason"]["params"]
        lead = round(Odds.of(view).finish[move] - Odds.of(view).finish[made], 9)
        if code == "expert_wins":
            assert params["chance"] == pytest.approx(wins_by(view, move), abs=1e-4)
            assert params["chance"] - wins_by(view, made) > 0.049
        elif code == "expert_reads":
            assert params["chance"] - params["played"] > 0.049
            assert lead < 0.05
        elif expert["chance"]:
            assert params.get("chance") == (expert["chance"] if lead >= 0.02 else None)
            assert (code == "expert_asks") == (lead >= 0.02)
        else:
            assert code in ("expert_ends", "expert_waits", "expert_later")
        said[code] += 1
    assert min(said[f"expert_{why}"] for why in ("asks", "ends", "later", "reads", "wins")) >= 3


def makes_a_trio(game, move):
    """On the true deal, going on by the exact odds."""
    events = game.play(move)
    while game.face_up and not game.over:
        finish = Odds.of(game.view(0)).finish
        events = game.play(max(finish, key=finish.get))
    return any(isinstance(event, Trio) for event in events)


def test_the_card_that_the_expert_reads_as_likelier_makes_more_trios():
    trios = [
        [
            makes_a_trio(Game.from_record(record, upto=turn["start"] + turn["expert_at"]), move)
            for move in (turn["expert"]["move"], turn["reveals"][turn["expert_at"]]["move"])
        ]
        for record, turn in turns_of(reviewed("counter", 100), reviewed("casual", 30))
        if turn["expert"] and turn["expert"]["reason"]["code"] == "expert_reads"
    ]
    experts, players = np.sum(trios, axis=0)
    assert experts > 1.5 * players > 0


def test_a_costly_turn_is_never_well_played_and_still_tells_of_its_trio():
    said = Counter()
    for _, turn in turns_of(reviewed("counter", 100), reviewed("casual", 30)):
        if turn["cost"] >= 0.05 and not turn["mistake"]:
            assert turn["kind"] in ("fair", "quiet")
            code = turn["reason"]["code"]
            assert (code in ("sure_trio", "found_trio")) == (turn["outcome"] == "trio")
            assert code not in ("bad_luck", "long_shot")
            if code == "no_mistake":
                assert turn["start"] + turn["expert_at"] == turn["move"]
            said[code] += 1
        else:
            assert turn["reason"]["code"] != "no_mistake"
    assert min(said["no_mistake"], said["sure_trio"] + said["found_trio"]) >= 3


def test_either_of_two_certain_wins_costs_nothing():
    hands = [[1, 1, 1, 2, 3, 4, 5, 7, 7, 7], [2, 3, 4, 5, 6, 6, 8, 8, 9, 10]]
    game = Game(Rules("nana", 2, trios_to_win=1), hands, [2, 3, 4, 5, 6, 8, 9, 9, 10, 10], first=0)
    view = game.view(0)
    advisor = Advisor(Choice(view, Odds.of(view)))
    agreed = {str(move): advisor.cost(move) for move in view.legal if advisor.agrees(move)}
    assert agreed == {"low 0": 0, "high 0": 0}


def test_the_same_card_from_the_other_end_of_a_hand_costs_nothing():
    compared = 0
    for record, _ in reviewed("casual", 30):
        game = Game.from_record(record, upto=0)
        for move in record.moves:
            view = game.view(game.to_act)
            if not view.in_swap_round and 1 in view.hand_sizes:
                best, advisor = EXPERT.choose(view), Advisor(Choice(view, Odds.of(view)))
                twins = [m for m in view.legal if view.place_of(m) == view.place_of(best)]
                assert all(map(advisor.agrees, twins))
                compared += len(twins) > 1
            game.play(move)
    assert compared >= 3


def test_each_reason_for_a_good_quiet_miss_or_a_trio_left_is_true():
    said = Counter()
    games = reviewed("expert", 40), reviewed("expert", 60, SPICY), reviewed("casual", 30)
    for record, turn in turns_of(*games):
        code, params = turn["reason"]["code"], turn["reason"]["params"]
        if not code.startswith("good_"):
            continue
        assert (turn["kind"], turn["mistake"]) == ("good", False)
        game, move = Game.from_record(record, upto=turn["move"]), record.moves[turn["move"]]
        view, said = game.view(0), said + Counter(p["code"] for p in phrases(turn["reason"]))
        odds = Odds.of(view)
        if code != "good_left":
            assert is_quiet(view, move)
            assert is_quiet(view, EXPERT.choose(view))
            assert params.get("chance", 0) == pytest.approx(max(odds.finish.values()), abs=1e-4)
            continue
        value = params["value"]
        assert max(trios.get(value, 0) for trios in odds.trios.values()) == 1
        assert odds.trios[move].get(value, 0) < 1
        assert odds.trios[EXPERT.choose(view)].get(value, 0) < 1
        (why,) = params["because"]
        check_reason_to_leave(game, move, value, why)
    assert min(said[code] for code in ("good_quiet", "good_gave_up", "good_left")) >= 3
    assert sum(code.startswith("left_") for code in said) >= 2


def check_reason_to_leave(game, move, value, why):
    view = game.view(0)
    if why["code"] == "left_for_win":
        assert why["params"]["chance"] == pytest.approx(wins_by(view, move), abs=1e-4)
        assert why["params"]["chance"] >= 0.05
    elif why["code"] == "left_no_link":
        ours = {number for seat in game.rules.side(0) for number in game.trios[seat]}
        assert set(LINKS[value]) <= set(sum(game.trios, ())) - ours
    elif why["code"] == "left_hidden":
        shown = [s.value for place, s in view.memory.seen.items() if place.seat == 0]
        assert view.hand.count(value) > shown.count(value)
    else:
        assert any(value in hand and len(hand) - hand.count(value) >= 2 for hand in game.hands)


def test_a_certain_win_shows_on_the_chart_and_passing_it_up_has_a_cost():
    hands = [[1, 1, 1, 2, 3, 4, 5, 7, 7, 7], [2, 3, 4, 5, 6, 6, 8, 8, 9, 10]]
    game = after("table 0, table 1", hands, [2, 3, 4, 5, 6, 8, 9, 9, 10, 10], mode="nana")
    found = review(game.record(), 0)
    assert found["outlook"]["chances"][0] == 0.99
    assert found["turns"][0]["mistake"]
    assert found["turns"][0]["cost"] >= 0.1
    assert found["outlook"]["summary"] is None


def test_the_chart_is_never_below_the_exact_chance_to_win_in_the_turn_to_come():
    for record, found in *reviewed("casual", 30), *reviewed("sharp", 30, TEAMS):
        for turn in found["turns"]:
            view = Game.from_record(record, upto=turn["start"]).view(0)
            exact = max(wins_by(view, move) for move in view.legal)
            assert found["outlook"]["chances"][turn["turn"] - 1] >= exact - 0.011


def test_a_fair_try_is_called_the_best_on_offer_only_if_it_was():
    said = Counter()
    for record, turn in turns_of(reviewed("counter", 100), reviewed("casual", 30)):
        code, first = turn["reason"]["code"], turn["reveals"][0]
        said[code] += 1
        if code == "long_shot":
            assert first["best"] - first["played"] < 0.0501
        elif code == "for_the_game":
            view = Game.from_record(record, upto=turn["start"]).view(0)
            chance = wins_by(view, record.moves[turn["start"]])
            assert turn["reason"]["params"]["chance"] == pytest.approx(chance, abs=1e-4)
            assert chance > 0
            assert first["best"] > first["played"]
    assert min(said["long_shot"], said["for_the_game"]) >= 2


def test_a_game_is_not_summed_up_if_a_stand_in_played_some_of_it():
    record, found = reviewed("expert", 40)[0]
    assert found["outlook"]["summary"]
    assert review(record, 0, stood_in={found["turns"][0]["start"]})["outlook"]["summary"] is None


def test_the_coach_adds_the_experts_move_only_where_it_differs_from_the_hint():
    shown = 0
    for seed in range(20):
        game = Game.deal(SMALL[seed % len(SMALL)], seed=seed)
        while not game.over:
            view = game.view(game.to_act)
            told, move = advice(view), EXPERT.choose(view)
            if told["expert"]:
                shown += 1
                assert told["expert"]["move"] == str(move) != told["hint"]["move"]
                assert advice(game.view(None))["expert"] is None
                hint, expert = told["hint"], told["expert"]
                if hint["reason"]["code"] == "hint_doubtful" and expert["chance"] == hint["chance"]:
                    # Not merely the sure card that the hint keeps for later.
                    sure = {hint["reason"]["params"]["value"]: 1}
                    reads = expert["reason"]["code"] == "expert_reads"
                    assert reads or Odds.of(view).at(view.place_of(move)) != sure
            game.play(move)
    assert shown >= 5


def test_the_chances_come_true_at_tables_of_every_level():
    """A coarse guard. `benchmarks/outlook.py` measures each tenth."""
    rng, rows = random.Random(1), []
    for seed in range(150):
        game = Game.deal(rules := rng.choice(SMALL), seed=seed)
        bots, said = [make_bot(rng.choice(LEVELS[:3]), seed) for _ in range(rules.players)], []
        while not game.over:
            events = game.play(bots[game.to_act].choose(game.view(game.to_act)))
            if not game.over and isinstance(events[-1:] and events[-1], Miss | Trio):
                said += [(own, chance_to_win(game.view(own))) for own in [rng.randrange(2)]]
        rows += [(chance, own in game.winners) for own, chance in said]
    chances, wins = np.array(rows).T
    for band in chances < 0.2, (chances >= 0.2) & (chances < 0.5), chances >= 0.5:
        assert wins[band].mean() == pytest.approx(chances[band].mean(), abs=0.08)
    assert np.mean((wins - chances) ** 2) < 0.9 * wins.var()
