import json
import pickle
from collections import Counter
from itertools import permutations
from pathlib import Path

import numpy as np
import pytest

from tests.cli.running import trio
from tests.support import house_rules, positions
from trio_game import (
    SETUPS,
    Game,
    InvalidRecordError,
    Move,
    Rules,
    Trio,
    TrioError,
    read_request,
    write_request,
)
from trio_game._accelerator import accelerator
from trio_game.bots import COMPILED, LEVELS, expert, make_bot
from trio_game.bots.expert import Expert, features
from trio_game.bots.expert.files import shipped
from trio_game.bots.expert.network import THOUGHT, WEIGHTS
from trio_game.bots.expert.policy import PATIENCE, expert_action
from trio_game.kernel import knowledge_of
from trio_game.odds import Odds
from trio_game.odds.counting import workspace
from trio_game.odds.weighing import weigh

EXPERT = make_bot("expert")
SHIPPED = Path(expert.__file__).with_name("weights.npy")
NO_SEVENS = Rules("nana", 2, highest=6, hand_size=5)


def thought_of(view, litter=0):
    thought = np.full(THOUGHT.itemsize, litter, np.uint8).view(THOUGHT)[0]
    net, know, memory = shipped().weights[0], knowledge_of(view)[0], shipped().memory_of(view)[0]
    expert_action(net, know, memory, workspace()[0], thought)
    return thought


def views(rules, seed):
    return [game.view(game.to_act) for game in positions(rules, seed) if not game.over]


@pytest.fixture
def shirker(tmp_path):
    """The worst weights: they want a public card, and no chance of a trio, and read wildly."""
    net = np.zeros(1, WEIGHTS)
    for name in "ask", "lean":
        net["reader"][name] = np.random.default_rng(1).normal(0, 9, net["reader"][name].shape)
    wants = net["policy"]["direct"][0, 0].view(features.MOVE)[0]
    wants.trio_chance, wants.place.public = -10, 100
    np.save(tmp_path / "shirker.npy", net)
    return Expert(weights=tmp_path / "shirker.npy")


def test_it_is_the_top_level_and_its_weights_are_small():
    assert LEVELS[-1] == "expert"
    assert "expert" in COMPILED
    assert SHIPPED.stat().st_size < 1_000_000


@pytest.mark.parametrize("name", ["ASK", "CLUE", "CONTEXT", "MOVE", "OUTCOME"])
def test_plain_python_reads_each_float_of_a_row_by_one_name(name):
    """An attribute of NumPy's own, such as `size`, would hide a feature of the same name."""

    def floats(value):
        if not value.dtype.names:
            return value.ravel().tolist()
        return [one for field in value.dtype.names for one in floats(getattr(value, field))]

    layout = getattr(features, name)
    row = np.arange(features.width(layout), dtype=np.float32)
    assert floats(row.view(layout)[0]) == row.tolist()


@pytest.mark.parametrize("rules", [*SETUPS, *house_rules(6, seed=10)], ids=str)
def test_a_table_of_experts_finishes(rules):
    game = Game.deal(rules, seed=1)
    while not game.over:
        game.play(EXPERT.choose(game.view(game.to_act)))
    assert game.view(None).memory.turn <= 100


@pytest.mark.parametrize(
    "rules", [Rules("spicy", 4, teams=True), Rules("nana", 2), NO_SEVENS], ids=str
)
def test_its_answer_depends_on_the_request_alone(rules):
    for view in views(rules, 2):
        move = EXPERT.choose(view)
        assert move in view.legal
        assert make_bot("expert", 5).choose(read_request(write_request(view))) == move
        clean, littered = thought_of(view), thought_of(view, litter=255)
        count = clean["move_count"]
        assert list(clean["scores"][:count]) == list(littered["scores"][:count])


@pytest.mark.parametrize("rules", house_rules(6, seed=11), ids=str)
def test_under_a_house_rule_its_inputs_stay_small_and_count_down_to_the_win(rules):
    for view in views(rules, 1)[::3]:
        thought = thought_of(view, litter=127)
        for part in ("clue", "number", "outcome", "move"):
            assert (abs(thought[f"{part}s"][: thought[f"{part}_count"]]) <= 5).all(), part
        assert (abs(thought["context"]) <= 5).all()
        context = thought["context"][0].view(features.CONTEXT)[0]
        if rules.trios_to_win:
            needed = [
                rules.trios_needed([n for s in side for n in view.trios[s]]) for side in rules.sides
            ]
            ours = needed.pop(rules.team_of(view.seat))
            assert (context.one_trio, context.two_trios) == (ours == 2, ours == 1)
            assert context.rivals_with_two_trios == needed.count(1)


def test_it_answers_trio_bot():
    view = views(Rules("simple", 4), 3)[7]
    EXPERT.choose(view)
    done = trio("bot", "expert", input=json.dumps(write_request(view)) + "\n")
    assert done.returncode == 0
    assert str(EXPERT.choose(view)) in done.stdout


@pytest.mark.parametrize(
    "rules", [Rules("simple", 3), Rules("spicy", 4, teams=True), NO_SEVENS], ids=str
)
def test_no_weights_can_make_it_loop(rules, shirker):
    longest = 0
    for seed in range(3):
        game, idle = Game.deal(rules, seed=seed), 0
        while not game.over:
            while game.view(None).in_swap_round:
                game.play(shirker.choose(game.view(game.to_act)))
            seat, public = game.turn, len(game.view(None).known)
            while game.turn == seat:
                events = game.play(shirker.choose(game.view(seat)))
            moved_on = isinstance(events[1], Trio) or len(game.view(None).known) > public
            idle = 0 if moved_on else idle + 1
            longest = max(longest, idle)
            assert idle <= PATIENCE
    assert longest == PATIENCE


def test_no_weights_can_make_it_pass_up_a_certain_win(shirker):
    hands = [[1, 1, 1, 2, 3, 4, 5, 7, 7, 7], [2, 3, 4, 5, 6, 6, 8, 8, 9, 10]]
    game = Game(Rules("nana", 2), hands, [2, 3, 4, 5, 6, 8, 9, 9, 10, 10])
    for _ in range(3):
        assert shirker.choose(game.view(0)) == Move("high", 0)
        game.play("high 0")
    assert game.winners == (0,)


def test_its_reading_of_hands_beats_the_plain_odds_and_keeps_what_they_rule_out():
    counter, gain = make_bot("counter"), []
    for seed in range(25):
        game = Game.deal(Rules("simple", 4), seed=seed)
        while not game.over:
            view = game.view(game.turn)
            if not view.face_up:
                ends, odds = thought_of(view)["ends"], Odds.of(view)
                for seat, hand in enumerate(game.hands):
                    for high in range(2 if hand else 0):
                        read, plain = ends[seat, high, 1:], np.array(odds.hands[seat][-high])
                        assert list(read > 0) == list(plain > 0)
                        gain.append(np.log(read[hand[-high] - 1] / plain[hand[-high] - 1]))
            game.play(counter.choose(view))
    assert np.mean(gain) > 0.01


def test_it_refuses_a_request_that_no_deal_fits():
    request = write_request(Game.deal(Rules("simple", 3), seed=1, first=0).view(0))
    request["events"] = [{"type": "reveal", "seat": 0, "move": "low 1", "value": 12}]
    with pytest.raises(InvalidRecordError, match="no deal"):
        EXPERT.choose(read_request(request))


def test_it_refuses_a_file_that_is_not_weights(tmp_path):
    file, good = tmp_path / "weights.npy", SHIPPED.read_bytes()
    for content in b"", b"hello", good[:40], good[:-1], pickle.dumps(np.load(SHIPPED)):
        file.write_bytes(content)
        with pytest.raises(TrioError, match="not written by"):
            Expert(weights=file)
    for array in np.array([{}]), np.zeros(3), np.zeros(2, WEIGHTS):
        np.save(file, array)
        with pytest.raises(TrioError, match="not written by"):
            Expert(weights=file)
    file.write_bytes(good[:-4] + np.float32("nan").tobytes())
    with pytest.raises(TrioError, match="not numbers"):
        Expert(weights=file)


def test_a_guess_at_the_third_copy_moves_it_from_the_guessers_hand_to_the_other_places():
    hands = [
        [2, 3, 4, 6, 8, 9, 9, 11, 12],
        [2, 4, 5, 6, 7, 8, 10, 10, 12],
        [2, 3, 5, 6, 7, 9, 10, 11, 11],
    ]
    game = Game(Rules("simple", 3), hands, [1, 1, 3, 8, 12, 7, 5, 4, 1], first=0)
    # Two 1s are shown on the table. Seat 1 guesses at the third, so it is unlikely to hold it.
    for move in ["table 0", "table 1", "low 0", "table 2", "table 0"]:
        game.play(move)
    view = game.view(2)
    plain, read = Odds.of(view), thought_of(view)["ends"]
    assert 0 < read[1, 0, 1] < plain.hands[1][0][0] / 2
    assert workspace()[0]["unseen_slot"][1] > 1.3 * plain.table[8][0]


@pytest.mark.parametrize("mode", ["always", "never"])
def test_leaned_odds_are_those_of_the_deals_weighted_one_by_one(mode, monkeypatch):
    monkeypatch.setenv("TRIO_COMPILE", mode)
    rules = Rules("simple", 3, trios_to_win=1, highest=3, hand_size=2)
    view = Game.deal(rules, seed=1, first=0).view(0)
    know, work = knowledge_of(view)[0], workspace()[0]
    know["lean"] = np.random.default_rng(1).uniform(-0.9, 3, know["lean"].shape)
    unseen = [*(Counter(3 * [1, 2, 3]) - Counter(view.hand)).elements()]
    copies, lowest = np.zeros((3, 4, 4)), np.zeros(4)
    for deal in permutations(unseen):
        held = [(h, n, deal[2 * h - 2 : 2 * h].count(n)) for h in (1, 2) for n in (1, 2, 3)]
        weight = np.prod([1 + float(know["lean"][at]) for at in held])
        lowest[min(deal[:2])] += weight
        for at in held:
            copies[at] += weight
    with accelerator.metered():
        assert weigh(know, work, np.True_)
    assert work["hands"][1, 0, :4] == pytest.approx(lowest / lowest.sum())
    assert work["copies"][1:3, :4, 1:] == pytest.approx(copies[1:, :, 1:] / lowest.sum())
