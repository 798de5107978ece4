from pathlib import Path

import numpy as np
import pytest

from tests.cli.running import trio_here
from trio_game import Game, Rules
from trio_game.bots import expert, make_bot
from trio_game.bots.expert.memory import memory_of
from trio_game.bots.expert.network import THOUGHT
from trio_game.bots.expert.policy import expert_action
from trio_game.kernel import KEEP, action_of, knowledge_of, move_of, new_games
from trio_game.odds.counting import workspace
from trio_game.rules import SETUPS
from trio_game.training.critic import COUNTER, EARLIER, LEARNER, critic_gradient
from trio_game.training.folder import open_run, train
from trio_game.training.gradients import policy_gradient, reading_gradient, td_targets
from trio_game.training.run import SCHEDULE, new_run
from trio_game.training.self_play import new_rollout, play_games

NET = np.load(Path(expert.__file__).with_name("weights.npy"))
CRITIC = new_run(1, 1)["critic"]
CRITIC["score"] = np.random.default_rng(1).normal(0, 0.3, CRITIC["score"].shape)
ROLLOUT = new_rollout()
FOUR = Rules("spicy", 4)


def practice(rules, styles, seed=1, critic=CRITIC, rollout=ROLLOUT):
    return play_games(rules, np.array(styles), np.repeat(NET, 2), critic, seed, rollout)


def replayed(rules, seed, rollout):
    """The view before each move of a rollout of one game, from the readable rules."""
    dealt = new_games(rules, 1, seed)[0]
    hands = dealt["hands"][: rules.players, : rules.hand_size].tolist()
    table, first = dealt["table"][: rules.table_size].tolist(), int(dealt["board"]["turn"])
    game, views = Game(rules, hands, table, first=first), []
    for seat, action in rollout.steps[["seat", "action"]].tolist():
        views.append(game.view(seat))
        game.play(move_of(action, seat))
    assert game.over
    return views


def assert_slopes(gradient, net, measure):
    """Each matrix's gradient is the slope of `measure` along it."""
    for name, slope in gradient.items():
        size, ends = np.linalg.norm(slope), []
        for sign in 1, -1:
            moved = net.copy()
            moved[name] += sign * 0.002 * slope / size
            ends.append(measure(moved))
        assert (ends[0] - ends[1]) / 0.004 == pytest.approx(size, rel=0.05), name


def thoughts_of(net, views):
    thoughts = np.zeros(len(views), THOUGHT)
    for view, thought in zip(views, thoughts, strict=True):
        expert_action(net[0], knowledge_of(view)[0], memory_of(view)[0], workspace()[0], thought)
    return thoughts


def test_every_setup_is_practised():
    assert set(SCHEDULE) == set(SETUPS)


def test_among_counters_the_measured_bot_is_the_one_that_people_play():
    for rules in (FOUR, Rules("spicy", 6, True)):
        rollout, _ = practice(rules, [[EARLIER] + [COUNTER] * (len(rules.sides) - 1)])
        bots = ["expert" if seat in rules.sides[0] else "counter" for seat in range(rules.players)]
        moves = [make_bot(bots[view.seat]).choose(view) for view in replayed(rules, 1, rollout)]
        assert list(map(action_of, moves)) == list(rollout.steps["action"])


@pytest.mark.parametrize("rules", [FOUR, Rules("simple", 4, True), Rules("nana", 2)], ids=str)
def test_practice_shows_the_policy_just_what_a_view_does(rules):
    for seed in range(3):
        rollout, _ = practice(rules, [[LEARNER] * len(rules.sides)], seed)
        from_views = thoughts_of(NET, replayed(rules, seed, rollout))
        for ours, theirs in zip(rollout.thoughts, from_views, strict=True):
            count = theirs["move_count"]
            assert list(ours["scores"][:count]) == list(theirs["scores"][:count])
        rollout, _ = practice(rules, [[EARLIER] * len(rules.sides)], seed)
        moves = [make_bot("expert").choose(view) for view in replayed(rules, seed, rollout)]
        assert list(map(action_of, moves)) == list(rollout.steps["action"])


def test_the_shipped_weights_beat_counter():
    table = [[EARLIER, COUNTER, COUNTER, COUNTER]] * 64
    winners = np.concatenate([practice(FOUR, table, seed)[1] for seed in range(64)])
    assert len(winners) == 4096
    assert np.mean(winners == 0) > 0.275


def test_the_gradients_of_the_policy_and_of_its_reading():
    rollout, _ = practice(FOUR, [[LEARNER] * 4])
    views, ends = replayed(FOUR, 1, rollout), rollout.steps["ends"][:, :4]
    advantage = np.random.default_rng(1).normal(size=(len(views), KEEP))
    advantage *= np.arange(KEEP) < rollout.thoughts["move_count"][:, None]

    def reading(net):
        chances = np.take_along_axis(thoughts_of(net, views)["ends"][:, :4], ends[..., None], 3)
        return np.log(chances[chances > 0]).sum()

    gradient = policy_gradient(NET[0], rollout.thoughts, advantage)
    assert_slopes(gradient, NET, lambda net: (advantage * thoughts_of(net, views)["scores"]).sum())
    assert_slopes(reading_gradient(NET[0], rollout.thoughts, ends), NET, reading)


def test_the_gradient_of_the_critic():
    def likelihood(critic):
        chances = practice(FOUR, [[COUNTER] * 4], critic=critic)[0].evaluations["chances"][:, 0]
        return (targets[:, :4] * np.log(chances[:, :4], dtype=float)).sum()

    rollout, winners = practice(FOUR, [[COUNTER] * 4])
    targets = td_targets(rollout.steps, rollout.evaluations["chances"][:, 0], winners, 4, 1.0)
    assert list(targets.argmax(1)) == list((winners[0] - rollout.steps["turn"]) % 4)
    assert_slopes(critic_gradient(CRITIC[0], rollout.evaluations, targets), CRITIC, likelihood)


def test_the_value_foreseen_for_a_move_is_that_of_the_position_it_leads_to():
    rollout, _ = practice(FOUR, [[LEARNER] * 4])
    for step, after, evaluation in zip(
        rollout.steps, rollout.steps[1:], rollout.evaluations[1:], strict=False
    ):
        value = evaluation["chances"][0, (step["seat"] - after["turn"]) % 4]
        assert step["values"][step["choice"]] == pytest.approx(value, abs=1e-5)


def test_a_game_that_overruns_the_tape_is_dropped():
    rollout, winners = practice(FOUR, [[LEARNER] * 4] * 9, rollout=new_rollout(150))
    assert 0 < len(winners) < 9
    assert set(rollout.steps["game"]) == set(range(len(winners)))
    assert len(rollout.thoughts) == len(rollout.steps)


def test_a_run_in_pieces_ends_as_one_in_one_go(tmp_path, capsys):
    whole, pieces = tmp_path / "whole", tmp_path / "in" / "pieces"
    status, out, err = trio_here(capsys, "train", whole, "--steps", 4, "--seed", 3)
    assert (status, out[:17]) == (0, "Done. Step 4 of 4")
    assert "Step 2 of 4" in err
    _, out, _ = trio_here(capsys, "train", pieces, "--steps", 3, "--seed", 3, "--minutes", 1e-9)
    assert out.startswith("Paused; the same command goes on. Step 1 of 3")

    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(pieces, open_run(pieces, None, None), 60, interrupt)
    assert open_run(pieces, None, None)[0]["step"] == 2
    trio_here(capsys, "train", pieces, "--steps", 4)
    assert (pieces / "run.npy").read_bytes() == (whole / "run.npy").read_bytes()
    assert np.load(whole / "weights.npy")["score"].any()
    view = Game.deal(FOUR, seed=1, first=0).view(0)
    assert expert.Expert(weights=whole / "weights.npy").choose(view) in view.legal

    for flags, cause in [("--seed 4", "has seed 3"), ("--steps 2", "is past 2")]:
        status, _, err = trio_here(capsys, "train", whole, *flags.split())
        assert (status, cause in err) == (2, True)


@pytest.mark.parametrize(
    ("file", "flags", "cause"),
    [
        ("run.npy", "", "not written by"),
        ("weights.npy", "", "has weights but no run"),
        ("other", "--minutes nan", "more than 0"),
        ("other", "--steps 0", "--steps"),
        ("other", "--seed -1", "--seed"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_overwritten(tmp_path, capsys, file, flags, cause):
    (tmp_path / file).write_text("mine")
    status, _, err = trio_here(capsys, "train", tmp_path, *flags.split())
    assert (status, cause in err) == (2, True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
