"""The batch on the kernel, held to the environments on `rules/`."""

import random

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics

from tests.envs.playing import GAMES, same
from tests.support import lively_move
from trio_game import SETUPS, Game, InvalidMoveError, InvalidSetupError, Rules
from trio_game.bots import make_bot
from trio_game.envs import aec_env, gym_env, parts, register, to_action, vector_env

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def dealt(env, rules, at=0):
    """The deal of one game of the batch, which has no trio yet."""
    game = env._tables[0][at]
    hands = game["hands"][: rules.players, : rules.hand_size].tolist()
    first = int(game["board"]["turn"] - game["board"]["turns"]) % rules.players
    return Game(rules, hands, game["table"][: rules.table_size].tolist(), first=first)


def row(seen, at=0):
    return {key: array[at] for key, array in seen.items()}


def any_legal(seen, rng):
    return (rng.random(seen["action_mask"].shape) * seen["action_mask"]).argmax(1)


@pytest.mark.parametrize("rules", GAMES, ids=str)
def test_self_play_is_the_aec_environment_byte_for_byte(rules):
    rng = random.Random(0)
    for observation, max_turns, episodes in (("seen", 1000, 1), ("face_up", 3, 3)):
        options = {"observation": observation, "max_turns": max_turns, "trio_reward": 0.25}
        batch = vector_env(2, **rules.to_dict(), bots=None, **options)
        one = aec_env(**rules.to_dict(), **options)
        seen, info = batch.reset(seed=1)
        for _ in range(episodes):
            one.reset(options={"game": dealt(batch, rules, 1)})
            terminated = truncated = [False] * 2
            assert seen in batch.observation_space
            while not (terminated[1] or truncated[1]):
                game = one.unwrapped.game
                seat = game.to_act
                assert info["seat"][1] == seat
                move = rng.choice(game.legal_moves(seat)) if game.asked else lively_move(game, rng)
                action = to_action(move, game.view(seat))
                one.step(action)
                seen, reward, terminated, truncated, info = batch.step([action, action])
                assert same(row(seen, 1), one.observe(f"player_{info['seat'][1]}"))
                assert info["rewards"][1].tolist() == list(one.rewards.values())
                assert reward[1] == one.rewards[f"player_{seat}"]
                assert (terminated[1], truncated[1]) == one.last(observe=False)[2:4]
            seen, reward, terminated, truncated, info = batch.step([34, 34])
            assert not any(array[1] for array in (reward, terminated, truncated, info["illegal"]))


@pytest.mark.parametrize(
    "rules", [Rules("spicy", 4, teams=True), Rules("nana", 3), Rules(trios_to_win=4)], ids=str
)
def test_against_counter_it_is_the_single_environment(rules):
    options = {**rules.to_dict(), "bots": "counter", "trio_reward": 0.25}
    batch, one, compared = vector_env(1, **options), gym_env(**options), 0
    for seed in range(8):
        seen, _ = batch.reset(seed=seed)
        if parts(seen["observation"])["trios"].any():
            continue
        theirs, _ = one.reset(options={"game": dealt(batch, rules)})
        ended, compared = False, compared + 1
        while not ended:
            assert same(row(seen), theirs)
            view = one.game.view(0)
            action = to_action(make_bot("sharp").choose(view), view)
            seen, *outcome, _ = batch.step([action])
            theirs, reward, ended, truncated, _ = one.step(action)
            assert [array[0] for array in outcome] == [reward, ended, truncated]
        assert same(row(seen), theirs)
    assert compared >= 4


@pytest.mark.parametrize("rules", SETUPS, ids=str)
def test_against_random_bots_a_random_agent_gets_its_fair_share(rules):
    env, rng = vector_env(256, **rules.to_dict(), max_turns=10**5), np.random.default_rng(0)
    (seen, _), results = env.reset(seed=0), []
    while len(results) < 200:
        seen, reward, terminated, _, info = env.step(any_legal(seen, rng))
        assert not info["illegal"].any()
        results += reward[terminated].tolist()
    assert seen in env.observation_space
    assert set(results) == {1, -1 / (len(rules.sides) - 1)}
    assert abs(np.mean(results)) < 0.25


def test_what_is_kept_between_steps_never_goes_stale():
    envs, rng = [vector_env(32, "nana", 3) for _ in range(2)], np.random.default_rng(0)
    seen, ended = [env.reset(seed=0)[0] for env in envs], 0
    while ended < 32:
        assert same(*seen)
        # The twin forgets each finished game before the next is dealt.
        _, seats, episodes = envs[1]._tables
        episodes["recent"][episodes["over"]] = 0
        for key in ("least", "most", "table"):
            seats[key][episodes["over"]] = 0
        actions = any_legal(seen[0], rng)
        steps = [env.step(actions) for env in envs]
        seen, ended = [step[0] for step in steps], ended + steps[0][2].sum()


def test_a_seed_repeats_a_run_and_no_step_reuses_an_array():
    def run(seed):
        env, rng = vector_env(8, players=6, max_turns=2), np.random.default_rng(0)
        steps = [env.reset(seed=seed)[0]]
        kept = steps[0]["observation"].copy()
        for _ in range(20):
            seen, _, _, truncated, _ = env.step(any_legal(steps[-1], rng))
            assert (seen["action_mask"].any(1) != truncated).all()
            steps.append(seen)
        assert np.array_equal(steps[0]["observation"], kept)
        assert len(np.unique(kept, axis=0)) == 8
        return np.array([seen["observation"] for seen in steps])

    assert np.array_equal(run(1), run(1))
    assert not np.array_equal(run(1), run(2))


def test_every_masked_action_forfeits():
    env = vector_env(35, bots=None)
    seen, info = env.reset(seed=0)
    masked, seats = seen["action_mask"].diagonal() == 0, info["seat"]
    _, reward, terminated, _, info = env.step(np.arange(35))
    assert masked.sum() == 35 - 15
    assert masked.tolist() == terminated.tolist() == info["illegal"].tolist()
    assert reward.tolist() == info["rewards"][range(35), seats].tolist() == list(-1.0 * masked)


def test_gymnasium_makes_and_wraps_it():
    register()
    env = gymnasium.make_vec("Trio-v0", 4, players=4, max_turns=8, render_mode=None)
    assert type(env) is type(vector_env(1))
    env, rng = DictInfoToList(RecordEpisodeStatistics(env)), np.random.default_rng(0)
    seen, infos = env.reset(seed=0)
    while not any("episode" in info for info in infos):
        seen, _, _, _, infos = env.step(any_legal(seen, rng))
    assert all(4 <= info["episode"]["l"] <= 6 for info in infos if "episode" in info)
    others = gymnasium.make_vec("Trio-v0", 4, "sync", players=4, bots="sharp")
    assert others.observation_space == env.observation_space
    assert others.reset(seed=0)[0] in env.observation_space


def test_bad_input_is_refused_before_any_game_moves():
    env, twin = vector_env(2), vector_env(2)
    with pytest.raises(ResetNeeded):
        env.step([0, 0])
    env.reset(seed=0), twin.reset(seed=0)
    for actions in ([0], [0, 35], [0, -1], [0.0, 1.0], [[0, 0]], [[0], []], None, [0, 2**64]):
        with pytest.raises(InvalidMoveError, match="2 whole numbers from 0 to 34"):
            env.step(actions)
    assert same(env.step(np.zeros(2, np.uint8))[0], twin.step([0, 0])[0])
    for count in (0, 10**9, 2.0):
        with pytest.raises(InvalidSetupError, match="num_envs"):
            vector_env(count)
    with pytest.raises(InvalidSetupError, match="'counter' or None"):
        vector_env(2, bots="sharp")
    with pytest.raises(InvalidSetupError, match="render_mode must be None"):
        vector_env(2, render_mode="ansi")


@pytest.mark.parametrize("bots", ["random", "counter", None])
def test_a_step_limit_truncates_each_episode_after_that_many_steps(bots):
    env = gymnasium.make_vec("Trio-v0", 8, max_episode_steps=10, bots=bots)
    free, rng = vector_env(8, bots=bots, max_episode_steps=-1), np.random.default_rng(0)
    (seen, _), steps, cuts = env.reset(seed=0), np.zeros(8), 0
    free.reset(seed=0)
    for count in range(40):
        actions = any_legal(seen, rng)
        seen, _, terminated, truncated, _ = env.step(actions)
        steps += 1
        assert (truncated == ((steps == 10) & ~terminated)).all()
        steps[terminated | truncated], cuts = -1, cuts + truncated.sum()
        if count < 10:  # A learner values the last observation, so the bots have answered in it.
            assert np.array_equal(seen["observation"], free.step(actions)[0]["observation"])
    assert cuts >= 8
    with pytest.raises(InvalidSetupError, match="max_episode_steps must be a whole number"):
        vector_env(2, max_episode_steps=0)


def test_a_list_of_seeds_gives_each_game_its_own():
    def run(count, seed):
        env = vector_env(count, max_turns=2)
        steps = [env.reset(seed=seed)[0]]
        for _ in range(12):
            steps.append(env.step(steps[-1]["action_mask"].argmax(1))[0])
        return np.stack([seen["observation"] for seen in steps], 1), env.reset()[0]

    games, later = run(3, [5, 6, 5])
    assert np.array_equal(games, np.concatenate([run(1, seed)[0] for seed in (5, np.int8(6), 5)]))
    assert not np.array_equal(games[0], games[1])
    assert same(later, run(3, np.array([5, 6, 5]))[1])
    one, other = (run(2, [None, 6])[0] for _ in range(2))
    assert not np.array_equal(one[0], other[0])
    assert np.array_equal(one[1], games[1])
    for seeds in ([1], [1, -1], [1, 2.0], "12", -1, 0.5):
        with pytest.raises(InvalidSetupError, match="or a list of 2 of them"):
            vector_env(2).reset(seed=seeds)
