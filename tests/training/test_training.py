import numpy as np
import pytest

from tests.cli.running import trio_here
from tests.support import ROOT
from trio_game import Game, Rules, TrioError
from trio_game.bots import expert, make_bot
from trio_game.bots.expert.files import read_weights, shipped
from trio_game.bots.expert.judge import judge_reveals, judge_standing
from trio_game.bots.expert.memory import Network
from trio_game.bots.expert.network import THOUGHT
from trio_game.bots.expert.policy import expert_action, think
from trio_game.kernel import KEEP, action_of, knowledge_of, move_of, new_games, step
from trio_game.odds.counting import count_deals, workspace
from trio_game.rules import SETUPS
from trio_game.training.critic import critic_gradient
from trio_game.training.folder import open_run, train
from trio_game.training.gradients import ask_gradient, clue_gradient, scorer_gradient, td_targets
from trio_game.training.judging import judge_gradient
from trio_game.training.practice import SCHEDULE
from trio_game.training.rivals import CASUAL, COUNTER, EARLIER, LEARNER, LOOSE, NOVICE, SHARP
from trio_game.training.run import new_run
from trio_game.training.self_play import STEP, _sample_move, new_rollout, play_games

NET = shipped().weights
RELEASED = ROOT / "tests/release/stored/weights.npy"
CRITIC = new_run(1, 1)["critic"]
CRITIC["score"] = np.random.default_rng(1).normal(0, 0.3, CRITIC["score"].shape)
ROLLOUT = new_rollout()
FOUR = Rules("spicy", 4)


def practice(rules, styles, seed=1, critic=CRITIC, rollout=ROLLOUT):
    games = new_games(rules, len(styles), seed)
    return play_games(games, np.array(styles), np.repeat(NET, 2), critic, rollout)


def dealt(rules, seed):
    game = new_games(rules, 1, seed)[0]
    hands = game["hands"][: rules.players, : rules.hand_size].tolist()
    table, first = game["table"][: rules.table_size].tolist(), int(game["board"]["turn"])
    return Game(rules, hands, table, first=first)


def replayed(rules, seed, rollout):
    """The view before each move of a rollout of one game, from the readable rules."""
    game, views = dealt(rules, seed), []
    for seat, action in rollout.steps[["seat", "action"]].tolist():
        views.append(game.view(seat))
        game.play(move_of(action, seat))
    assert game.over
    return views


def assert_slopes(gradient, net, measure, part=None):
    """Each matrix's gradient is the slope of `measure` along it."""
    for name, slope in gradient.items():
        size, ends = np.linalg.norm(slope), []
        for sign in 1, -1:
            moved = net.copy()
            (moved[part] if part else moved)[name] += sign * 0.002 * slope / size
            ends.append(measure(moved))
        assert (ends[0] - ends[1]) / 0.004 == pytest.approx(size, rel=0.05), name


def records_of(network, view):
    return knowledge_of(view)[0], network.memory_of(view)[0], workspace()[0]


def thoughts_of(net, views):
    thoughts, network = np.zeros(len(views), THOUGHT), Network(net)
    for view, thought in zip(views, thoughts, strict=True):
        expert_action(net[0], *records_of(network, view), thought)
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
    assert np.mean(winners == 0) > 0.295


def test_the_gradients_of_the_policy_and_of_its_reading():
    rollout, _ = practice(FOUR, [[LEARNER] * 4])
    views, ends = replayed(FOUR, 1, rollout), rollout.steps["ends"][:, :4]
    advantage = np.random.default_rng(1).normal(size=(len(views), KEEP))
    advantage *= np.arange(KEEP) < rollout.thoughts["move_count"][:, None]

    def reading(net):
        chances = np.take_along_axis(thoughts_of(net, views)["ends"][:, :4], ends[..., None], 3)
        return np.log(chances[chances > 0]).sum()

    def scores(net):
        return (advantage * thoughts_of(net, views)["scores"]).sum()

    gradient = scorer_gradient(NET[0]["policy"], rollout.thoughts, advantage)
    assert_slopes(gradient, NET, scores, "policy")
    assert_slopes(clue_gradient(NET[0]["reader"], rollout.thoughts, ends), NET, reading, "reader")


@pytest.mark.parametrize("rules", [FOUR, Rules("simple", 4, teams=True)], ids=str)
def test_the_gradient_of_reading_the_asks(rules):
    rollout, _ = practice(rules, [[LEARNER] * len(rules.sides)])
    views, game = replayed(rules, 1, rollout), new_games(rules, 1, 1)[0]
    hands = []
    for action in rollout.steps["action"]:
        sizes = game["board"]["sizes"][:4]
        hands.append(
            [np.bincount(game["hands"][at, :n], minlength=13) for at, n in enumerate(sizes)]
        )
        step(game, action)

    def likelihood(net):
        network, total = Network(net), 0
        for view, held in zip(views, hands, strict=True):
            know, memory, work = records_of(network, view)
            think(net[0]["reader"], know, memory, work, np.zeros(1, THOUGHT)[0])
            leans = np.take_along_axis(work["supposed"]["lean"][:4], np.array(held)[..., None], 2)
            total += np.log1p(leans, dtype=float).sum() - np.log(
                count_deals(work["supposed"], work)
            )
        return total

    gradient = ask_gradient(NET[0]["reader"], rollout, len(rules.sides))
    assert_slopes(gradient, NET, likelihood, "reader")


@pytest.mark.parametrize("rules", [FOUR, Rules("simple", 4, teams=True)], ids=str)
def test_the_judge_is_taught_on_just_what_views_show(rules):
    styles = np.array([[CASUAL] * len(rules.sides)])
    rollout, _ = practice(rules, styles)
    steps, thoughts = rollout.steps.copy(), np.zeros(400, THOUGHT)
    targets = np.zeros((len(steps), 6), np.float32)
    games, nets = new_games(rules, 1, 1), np.repeat(NET, 2)
    judge_gradient(games, styles, steps, targets, nets, CRITIC, thoughts)

    game, thought, from_views = dealt(rules, 1), np.zeros(1, THOUGHT)[0], set()
    for seat, action in steps[["seat", "action"]].tolist():
        asks = [(judge_standing, each) for each in range(4) if not game.face_up]
        for judge, own in asks + [(judge_reveals, seat)] * (action < KEEP):
            records = *records_of(shipped(), game.view(own)), thought
            think(NET[0]["reader"], *records)
            judge(NET[0], *records)
            from_views.add(tuple(thought["scores"][: thought["move_count"]]))
        game.play(move_of(action, seat))
    taught = {tuple(one["scores"][: one["move_count"]]) for one in thoughts if one["move_count"]}
    assert taught <= from_views
    assert {len(scores) > 1 for scores in taught} == {True, False}


@pytest.mark.parametrize("rules", [Rules("nana", 2), FOUR, Rules("simple", 6, True)], ids=str)
@pytest.mark.parametrize("style", [LOOSE, SHARP, CASUAL, NOVICE])
def test_every_kind_of_rival_plays_legal_games_to_their_end(rules, style):
    rollout, winners = practice(rules, [[style] * len(rules.sides)])
    assert len(winners) == 1
    assert len(replayed(rules, 1, rollout)) == len(rollout.steps)


def test_the_imitations_of_the_levels_rank_as_the_levels_do():
    table = [[SHARP, CASUAL, NOVICE]] * 30
    winners = np.concatenate([practice(Rules(), table, seed)[1] for seed in range(10)])
    sharp, casual, novice = np.bincount(winners)
    assert sharp > 1.5 * casual > 2 * novice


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
    for move, after, evaluation in zip(
        rollout.steps, rollout.steps[1:], rollout.evaluations[1:], strict=False
    ):
        value = evaluation["chances"][0, (move["seat"] - after["turn"]) % 4]
        assert move["values"][move["choice"]] == pytest.approx(value, abs=1e-5)


def test_the_least_luck_still_picks_a_move_that_the_critic_values():
    game, thought, record = new_games(FOUR, 1, 1)[0], np.zeros(1, THOUGHT)[0], np.zeros(1, STEP)[0]
    game["random"] = 2**64 - 0x9E3779B97F4A7C15  # The generator's next draw is 0.
    thought["move_count"], thought["scores"][:3], record["choice"] = 3, (-15, 0, -1), -1
    _sample_move(game, thought, record)
    assert record["choice"] == 1


def test_a_gradient_that_is_not_finite_stops_the_run_and_spoils_nothing(tmp_path):
    runs = open_run(tmp_path, None, 1)
    before = (tmp_path / "run.npy").read_bytes()

    def spoil(work, batches):
        lesson = work(batches[0])
        lesson.gradients["policy"]["score"][0, 0] = np.nan
        return [lesson]

    with pytest.raises(TrioError, match="not finite"):
        train(tmp_path, runs, 60, print, spoil)
    assert (tmp_path / "run.npy").read_bytes() == before


def test_a_game_that_overruns_the_tape_is_dropped():
    rollout, winners = practice(FOUR, [[LEARNER] * 4] * 9, rollout=new_rollout(150))
    assert 0 < len(winners) < 9
    assert set(rollout.steps["game"]) == set(range(len(winners)))
    assert len(rollout.thoughts) == len(rollout.steps)


def test_a_run_in_pieces_ends_as_one_in_one_go(tmp_path, capsys):
    whole, pieces = tmp_path / "whole", tmp_path / "in" / "pieces"
    one = "--at-once", 1
    status, out, err = trio_here(capsys, "train", whole, "--steps", 4, "--seed", 3, *one)
    assert (status, out[:17]) == (0, "Done. Step 4 of 4")
    assert "Step 2 of 4" in err
    _, out, _ = trio_here(
        capsys, "train", pieces, "--steps", 3, "--seed", 3, "--minutes", 1e-9, *one
    )
    assert out.startswith("Paused; the same command goes on. Step 1 of 3")

    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(pieces, open_run(pieces, None, None), 60, interrupt)
    assert open_run(pieces, None, None)[0]["step"] == 2
    trio_here(capsys, "train", pieces, "--steps", 4)
    assert (pieces / "run.npy").read_bytes() == (whole / "run.npy").read_bytes()
    assert all(np.load(whole / "weights.npy")[part]["score"].any() for part in ("policy", "judge"))
    view = Game.deal(FOUR, seed=1, first=0).view(0)
    assert expert.Expert(weights=whole / "weights.npy").choose(view) in view.legal

    for flags, cause in [
        ("--seed 4", "has seed 3"),
        ("--steps 2", "is past 2"),
        (f"--start {RELEASED}", "needs a new folder"),
    ]:
        status, _, err = trio_here(capsys, "train", whole, *flags.split())
        assert (status, cause in err) == (2, True)


def test_a_run_is_the_same_on_any_cores_and_on_a_cluster(tmp_path, capsys):
    distributed = pytest.importorskip("distributed")

    def run(name, *flags):
        status, _, _ = trio_here(
            capsys, "train", tmp_path / name, "--steps=6", "--at-once=3", *flags
        )
        assert status == 0
        return (tmp_path / name / "run.npy").read_bytes()

    alone = run("alone", "--jobs", 1)
    assert run("threads", "--jobs", 3) == alone
    with distributed.LocalCluster(
        n_workers=2,
        processes=False,  # Or each would compile anew, and BLAS might round in another way.
        protocol="tcp",
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        worker_dashboard_address="127.0.0.1:0",
        local_directory=tmp_path / "dask",
    ) as cluster:
        assert run("cluster", "--scheduler", cluster.scheduler_address) == alone


def test_a_run_from_older_weights_begins_by_playing_as_they_do(tmp_path):
    open_run(tmp_path, None, None, RELEASED)
    grown, old = read_weights(tmp_path / "weights.npy"), read_weights(RELEASED)
    assert grown["reader"]["ask"].any(), "or it could never learn to read the asks"
    views = replayed(FOUR, 1, practice(FOUR, [[COUNTER] * 4])[0])
    assert np.array_equal(thoughts_of(grown, views)["scores"], thoughts_of(old, views)["scores"])


@pytest.mark.parametrize(
    ("file", "flags", "cause"),
    [
        ("run.npy", "", "not written by"),
        ("weights.npy", "", "has weights but no run"),
        ("other", "--minutes nan", "more than 0"),
        ("other", "--steps 0", "--steps"),
        ("other", "--at-once 0", "--at-once"),
        ("other", f"--start {__file__}", "not written by"),
        ("other", "--start nothing.npy", "nothing.npy"),
        ("other", "--seed -1", "--seed"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_overwritten(tmp_path, capsys, file, flags, cause):
    (tmp_path / file).write_text("mine")
    status, _, err = trio_here(capsys, "train", tmp_path, *flags.split())
    assert (status, cause in err) == (2, True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
