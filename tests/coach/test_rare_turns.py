"""Turns too rare for the many-game tests. Each record ends with seat 0's turn in question."""

import json
from pathlib import Path

import pytest

from trio_game import Record
from trio_game.coach import review

CASES = map(json.loads, Path(__file__).with_name("turns.jsonl").read_text().splitlines())
RECORDS = {case["name"]: case["record"] for case in CASES}


def last_turn(name):
    return review(Record.from_dict(RECORDS[name]), 0)["turns"][-1]


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("shown card, even chance to win", "out_of_reach"),
        ("shown card, likely trio", "missed_win"),
        ("a shade less likely, but wins", "missed_win"),
    ],
)
def test_passing_up_a_good_chance_to_win_is_a_mistake(name, code):
    turn = last_turn(name)
    assert (turn["kind"], turn["reason"]["code"]) == ("missed_deduction", code)


def test_a_turn_never_costs_the_whole_game():
    assert last_turn("two certain wins passed up")["cost"] == 0.99


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("costly, then left as the expert would", "good_left"),
        ("costly, then a close call", "close"),
    ],
)
def test_a_costly_first_card_does_not_hide_what_there_is_to_say_of_the_second(name, code):
    turn = last_turn(name)
    assert (turn["kind"], turn["reason"]["code"]) == ("fair", code)
    assert (turn["expert_at"], turn["move"] - turn["start"]) == (0, 1)


def test_a_costly_try_for_the_game_says_why_a_certain_trio_was_not_better():
    turn = last_turn("costly try for the game")
    assert (turn["kind"], turn["reason"]["code"], turn["best"]) == ("fair", "for_the_game", 1)
    assert turn["cost"] >= 0.05


def test_the_experts_trio_is_named_if_the_verdicts_would_have_cost_too():
    turn = last_turn("two certain trios")
    assert turn["expert"]["move"] != turn["better"]["move"]
    assert turn["expert"]["chance"] == turn["better"]["chance"] == 1
