"""What every plain bot owes: legal moves, an end to each game, and no state."""

import json
import os
import random
import subprocess
from collections import Counter

import pytest

from tests.support import TRIO, house_rules, positions
from trio_game import SETUPS, Game, Rules, TrioError, read_request, write_request
from trio_game.bots import COMPILED, LEVELS, NAMES, make_bot

PLAIN = [name for name in NAMES if name not in COMPILED]
THINKING = [name for name in LEVELS if name not in COMPILED]


@pytest.mark.parametrize("rules", [*SETUPS, *house_rules(6, seed=7)], ids=str)
@pytest.mark.parametrize("name", THINKING)
def test_a_table_of_one_bot_finishes(name, rules):
    bot = make_bot(name)
    for seed in range(2):
        game = Game.deal(rules, seed=seed)
        while not game.over:
            game.play(bot.choose(game.view(game.to_act)))
            assert len(game.moves) < 1000


def test_a_table_of_random_bots_finishes():
    game, bot = Game.deal(Rules("nana", 2), seed=0), make_bot("random")
    while not game.over:
        game.play(bot.choose(game.view(game.to_act)))
        assert len(game.moves) < 30_000


@pytest.mark.parametrize("name", PLAIN)
def test_the_answer_rests_on_the_request_and_the_seed_alone(name):
    views = [
        game.view(game.to_act)
        for rules in (*SETUPS, *house_rules(0))
        for step, game in enumerate(positions(rules, 1))
        if not game.over and step % 9 == 0 and step < 150
    ]
    random.Random(0).shuffle(views)
    answers = [make_bot(name, 7).choose(view) for view in views]
    assert all(move in view.legal for move, view in zip(answers, views, strict=True))
    assert answers != [make_bot(name, 8).choose(view) for view in views]
    requests = [write_request(view) for view in views]
    for request in requests:
        request["legal"].reverse()
    elsewhere = subprocess.run(
        [*TRIO, "bot", name, "--seed", "7"],
        input="".join(json.dumps(request) + "\n" for request in requests),
        env={**os.environ, "PYTHONHASHSEED": "123"},
        capture_output=True,
        text=True,
    )
    assert elsewhere.stdout.splitlines() == [str(move) for move in answers]


@pytest.mark.parametrize("name", PLAIN)
def test_a_seat_asked_out_of_order_in_a_swap_round_answers_as_its_request_would(name):
    game, bot = Game.deal(Rules("spicy", 6, teams=True), seed=2), make_bot(name)
    game.play(f"offer 0 {game.hands[0][0]}")
    for seat in game.asked:
        view = game.view(seat)
        assert bot.choose(view) == bot.choose(read_request(write_request(view)))
        assert bot.choose(view) in view.legal


def test_random_favours_no_move():
    view = Game.deal(Rules("simple", 3), seed=0, first=0).view(0)
    counts = Counter(make_bot("random", seed).choose(view) for seed in range(3000))
    assert counts.keys() == set(view.legal)
    assert 150 < min(counts.values()) <= max(counts.values()) < 250


def test_an_unknown_name_lists_the_bots():
    with pytest.raises(TrioError, match="no bot 'shrap': choose from random, novice"):
        make_bot("shrap")
