import json
from dataclasses import replace
from unittest.mock import patch

import pytest

from tests.coach.games import HANDS, after, check_documented, phrases, played
from tests.support import house_rules
from trio_game import SETUPS, Game, Move, Rules, TrioError
from trio_game.coach import progress, review
from trio_game.coach.progress import Tally
from trio_game.coach.scripts import LESSONS
from trio_game.coach.verdicts import Choice
from trio_game.kernel.knowledge import see_reveal
from trio_game.odds import Odds
from trio_game.odds.dense import Deals
from trio_game.words import Teller, Words

# Seat 1's highest is shown as a 12 on turn 1 and table card 1 on turn 2. Seat 0 has the third.
TWELVES = "high 1, table 0, table 1, table 2,"


def last_turn(game, seat=0):
    return review(game.record(), seat)["turns"][-1]


def verdict(turn):
    return turn["kind"], turn["reason"]["code"]


def test_a_forgotten_trio_is_a_slip_that_names_the_turn():
    turn = last_turn(after(TWELVES + "table 4, table 5", first=1))
    assert verdict(turn) == ("memory_slip", "slip_forgot")
    highest = {"seat": 1, "index": 8, "end": "high", "depth": 0}
    assert turn["reason"]["params"] == {"card": highest, "value": 12, "turn": 1}
    assert (turn["turn"], turn["move"], turn["best"], turn["mistake"]) == (3, 4, 1, True)
    assert turn["played"] < 0.2
    reasons = sorted(step["code"] for step in turn["better"]["reasoning"])
    assert reasons == ["why_own", "why_shown", "why_shown"]


def test_asking_for_a_card_shown_as_another_number_is_a_slip():
    turn = last_turn(after(TWELVES + "high 0, high 1, table 2", first=1))
    assert verdict(turn) == ("memory_slip", "slip_asked")
    assert (turn["reason"]["params"]["value"], turn["reason"]["params"]["turn"]) == (3, 2)
    assert (turn["played"], turn["move"], turn["better"]["move"]) == (0, 6, "table 1")


def test_recall_counts_the_turns_that_tested_it():
    taken = review(after(TWELVES + "high 0, high 1, table 1", first=1).record(), 0)
    assert verdict(taken["turns"][0]) == ("good", "sure_trio")
    assert taken["recall"] == {"tested": 1, "recalled": 1}
    assert taken["chart"]["trios"] == [{"turn": 3, "seat": 0, "value": 12}]
    lost = review(after(TWELVES + "table 4, table 5", first=1).record(), 0)
    assert lost["recall"] == {"tested": 1, "recalled": 0}


def test_a_good_guess_has_the_same_chances_whether_or_not_it_comes_off():
    deals = HANDS, [HANDS[0], HANDS[2], HANDS[1]]
    lucky, unlucky = (last_turn(after("low 0, low 0, low 1", hands)) for hands in deals)
    assert (lucky["kind"], unlucky["kind"]) == ("good", "bad_luck")
    # The last 1 is one of 27 cards that seat 0 has not seen, and each rival holds nine of them.
    assert lucky["played"] == unlucky["played"] == round(1 / 3, 4)
    assert lucky["best"] == unlucky["best"]
    assert unlucky["better"] is None


def test_a_trio_that_nobody_showed_but_could_be_worked_out():
    hands = [[1, 2, 2, 3, 3, 4, 4, 5, 9, 9], [1, 1, 4, 5, 5, 6, 6, 7, 9, 10]]
    table = [2, 3, 6, 7, 7, 8, 8, 8, 10, 10]
    # Once every table card has been shown, the last 1 can only be seat 0's lowest.
    moves = "table 0, table 1, table 2, table 3, table 4, table 5, table 5, table 6, table 7,"
    moves += "table 8, table 9, high 1, table 0, table 1"
    turn = last_turn(after(moves, hands, table, first=0, mode="nana"), seat=1)
    assert turn["best"] == 1
    assert verdict(turn) == ("missed_deduction", "missed_certain")
    assert turn["reason"]["params"] == {"value": 1}
    assert turn["better"]["reasoning"][0]["code"] == "why_only_hand"


def test_a_certain_trio_whose_number_is_in_doubt_is_explained_without_the_hidden_card():
    hands = [[1, 3, 3, 5, 5, 7, 9, 10, 12], [2, 4, 4, 6, 8, 8, 11, 11, 11], [*range(1, 10)]]
    table = [1, 9, 10, 12, 6, 2, 12, 10, 7]
    moves = "low 0, table 2, high 1, high 1, high 1, low 1, low 1, high 0, table 8, table 4,"
    moves += "table 1, low 0, low 0, low 2, table 8, low 2, low 2, high 1, high 1, table 5,"
    moves += "table 7, high 1, high 2, high 2, table 6, high 0, high 0, table 5, table 7"
    better = last_turn(after(moves, hands, table))["better"]
    assert (better["move"], better["chance"]) == ("table 0", 1)
    either = {"code": "why_either", "params": {"card": better["card"], "values": [1, 12]}}
    assert better["reasoning"] == [either]


def test_the_card_given_in_a_swap_is_a_reason():
    moves = "offer 0 1, offer 2 2, keep 1, low 0, high 0, low 1, high 1, low 3, high 3, low 0"
    game = after(f"{moves}, high 0", LESSONS["swaps"].hands, [])
    ones = Choice(game.view(0), Odds.of(game.view(0))).sure[-1]
    assert (ones.value, ones.reasoning[1]["code"]) == (1, "why_gave")


def test_a_card_ruled_out_by_the_order_of_a_hand():
    # The highest of nine cards cannot be a 1.
    turn = last_turn(after("low 2, table 0, table 1, table 2, low 0, low 0, high 1", first=1))
    assert turn["kind"] == "missed_deduction"
    assert turn["reason"]["code"] == "ruled_out"
    assert turn["better"]["move"] == "low 1"


def test_showing_nothing_new_may_be_deliberate():
    turn = last_turn(after("table 0, table 2, table 3, table 4, table 0, table 2", first=1))
    assert verdict(turn) == ("quiet", "quiet")
    assert not turn["mistake"]


def test_a_quiet_move_names_its_card_since_the_rest_of_the_turn_may_show_more():
    turn = last_turn(after("table 0, table 2, table 3, table 4, table 0, table 8", first=1))
    assert verdict(turn) == ("quiet", "quiet")
    assert turn["reason"]["params"]["card"] == turn["reveals"][0]["card"]


def test_of_two_equal_guesses_the_one_that_leaves_the_next_player_the_trio_is_a_gift():
    for hands in HANDS, [HANDS[0], HANDS[2], HANDS[1]]:
        turn = last_turn(after("low 0, low 0, low 2", hands))
        assert (turn["kind"], turn["better"]["move"]) == ("gift", "low 1")
        assert turn["reason"]["params"]["chance"] == pytest.approx(1 / 3, abs=0.08)


def test_a_gift_is_judged_without_the_next_players_hand():
    # With two 12s known to all, turning up the third hands the trio on.
    hands = [
        [3, 4, 4, 5, 6, 8, 9, 11, 12],
        [1, 1, 2, 5, 7, 8, 10, 10, 12],
        [1, 2, 3, 6, 7, 9, 10, 11, 11],
    ]
    table = [5, 12, 3, 8, 2, 7, 9, 4, 6]
    game = after(TWELVES + "table 5, high 0", hands, table, first=1)
    view = after(TWELVES + "table 5", hands, table, first=1).view(0)
    gift = Choice(view, Odds.of(view)).judge(game.moves[-1])
    assert gift.kind == "gift"
    assert (gift.reason["params"]["seat"], gift.reason["params"]["chance"]) == (1, 1)
    assert gift.reason["params"]["safer"] < 0.75


@pytest.mark.parametrize("rules", [*SETUPS, *house_rules(4, seed=13)], ids=str)
def test_every_mistake_has_a_better_move_and_words(rules):
    for seed in range(3):
        record = played(rules, seed, "novice").record()
        seat = seed % rules.players
        found = json.loads(json.dumps(review(record, seat)))
        check_documented(found)
        assert len(set(found["moments"])) == min(3, len(found["turns"]))
        for phrase in phrases(found):
            assert Teller(Words(), list("ABCDEF"), seat).say(phrase).endswith(".")
        for turn in found["turns"]:
            assert turn["played"] <= turn["best"]
            if not turn["mistake"]:
                continue
            game, better = Game.from_record(record, upto=turn["move"]), turn["better"]
            reveal = turn["reveals"][turn["move"] - turn["start"]]
            assert better["move"] != reveal["move"]
            assert Move.parse(better["move"]) in game.legal_moves(seat)
            for_a_win = turn["reason"]["code"] == "missed_win"
            assert better["chance"] >= reveal["played"] - 0.05 * for_a_win
            assert turn["exact"] or better["chance"] == 1 or reveal["played"] == 0
            for step in better["reasoning"]:
                card = step["params"]["card"]
                there = game.table if card["seat"] is None else game.hands[card["seat"]]
                said = step["params"].get("values") or [step["params"]["value"]]
                assert there[card["index"]] in said
            assert better["reasoning"] or better["chance"] < 1 or not turn["exact"]


def test_a_record_may_stop_anywhere_but_not_go_on_for_ever():
    assert review(after("").record(), 1)["turns"] == []
    assert last_turn(after("low 0"))["outcome"] is None
    endless = replace(after("").record(), moves=(Move("low", 0), Move("high", 0)) * 1001)
    with pytest.raises(TrioError, match="2,002 moves"):
        review(endless, 0)
    with pytest.raises(TrioError, match="from 0 to 2"):
        review(Game.deal(Rules(), seed=0).record(), 3)


def test_a_long_record_is_followed_once_and_counted_only_after_news(monkeypatch):
    monkeypatch.setenv("TRIO_COMPILE", "never")
    record = replace(after("").record(), moves=(Move("low", 0), Move("high", 0)) * 200)
    with (
        patch("trio_game.kernel.knowledge.see_reveal", wraps=see_reveal) as seen,
        patch("trio_game.odds.dense.Deals", wraps=Deals) as counted,
    ):
        assert review(record, 0)["outlook"] is None
    assert seen.call_count <= 400
    assert counted.call_count <= 1


def test_progress_needs_enough_to_go_on():
    slip, reach = ("memory_slip", "recall"), ("missed_deduction", "reach")
    games = [Tally(4, 1, (slip, reach, reach, reach)), Tally(0, 0, ()), Tally(4, 3, (slip,))]
    assert progress.trend(games) == {"earlier": 0.25, "lately": 0.75}
    assert progress.trend(games[:2]) is None
    recurring = {"kind": "memory_slip", "times": 2, "games": 2, "puzzle": "recall"}
    assert progress.recurring(games) == recurring
    assert progress.recurring(games[:1]) is None
