import copy
import pickle
import random
from functools import partial

import numpy as np
import pettingzoo
import pytest
from pettingzoo.test import api_test, render_test, seed_test

from tests.envs.playing import GAMES, HANDS, TABLE, any_legal, same
from tests.support import lively_move
from trio_game import Game, IllegalMoveError, InvalidMoveError, InvalidSetupError, Rules
from trio_game.envs import aec_env, parts, register, to_action

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def make(env, move):
    game = env.unwrapped.game
    env.step(to_action(move, game.view(game.to_act)))


@pytest.mark.parametrize("observation", ["seen", "face_up"])
@pytest.mark.parametrize("rules", GAMES, ids=str)
def test_it_passes_pettingzoos_own_tests(rules, observation):
    new = partial(aec_env, **rules.to_dict(), observation=observation, max_turns=8, trio_reward=1)
    api_test(new())
    seed_test(new)
    render_test(new)


@pytest.mark.parametrize("rules", GAMES, ids=str)
def test_last_reports_each_reward_once_though_an_agent_acts_several_times(rules):
    env, rng = aec_env(**rules.to_dict(), trio_reward=0.25), random.Random(1)
    env.reset(seed=1)
    told = dict.fromkeys(env.agents, 0.0)
    for agent in env.agent_iter():
        _, reward, terminated, truncated, _ = env.last(observe=False)
        told[agent] += reward
        game = env.unwrapped.game
        assert (terminated, truncated) == (game.over, False)
        assert not game.face_up or env.state() in env.state_space
        if terminated:
            env.step(None)
        else:
            assert agent == f"player_{game.to_act}"
            seat_moves = game.legal_moves(game.to_act)
            make(env, rng.choice(seat_moves) if game.asked else lively_move(game, rng))
    for seat, total in enumerate(told.values()):
        trios = sum(len(game.trios[partner]) for partner in rules.side(seat))
        result = 1 if seat in game.winners else -1 / (len(rules.sides) - 1)
        assert total == pytest.approx(0.25 * trios + result)


def test_the_cap_truncates_without_a_winner_unless_that_turn_wins():
    hands = [[1, 1, 1, 2, 2, 2, 3, 3, 3], [4, 4, 4, 5, 5, 5, 6, 6, 6], [7, 7, 7, 8, 8, 8, 9, 9, 9]]
    env, game = aec_env(max_turns=1), Game(Rules(), hands, [10, 11, 12] * 3)
    for moves, won in ((["low 0", "high 0"], False), (["low 0"] * 3, False), (["low 2"] * 3, True)):
        env.reset(options={"game": game})
        for move in moves:
            make(env, move)
        assert list(env.terminations.values()) == [won] * 3
        assert list(env.truncations.values()) == [not won] * 3
        assert list(env.rewards.values()) == ([1, -0.5, -0.5] if won else [0, 0, 0])
        assert not env.last()[0]["action_mask"].any()


def test_a_refused_action_changes_nothing():
    env = aec_env(trio_reward=1)
    env.reset(options={"game": Game(Rules(), HANDS, TABLE)})
    for move in ("low 0", "low 1", "table 1", "low 1", "high 1", "low 2", "high 2"):
        make(env, move)
    seen, reward, *_ = env.last()
    for action, error in ((13, IllegalMoveError), (6, IllegalMoveError), (None, InvalidMoveError)):
        with pytest.raises(error):
            env.step(action)
        assert same(env.last()[0], seen)
        assert env.last()[1] == reward == 1


def test_a_seed_fixes_the_deals_that_follow_too():
    def deals(seed):
        env = aec_env()
        return [env.reset(seed=each) or env.unwrapped.game.record() for each in (seed, None, None)]

    assert deals(1) == deals(1)
    assert len({*deals(1), *deals(2), *deals(None), *deals(None)}) == 12


def test_a_copy_plays_on_by_itself():
    env = aec_env()
    env.reset(seed=1)
    for twin in (copy.deepcopy(env), pickle.loads(pickle.dumps(env))):
        assert same(twin.last()[0], env.last()[0])
        twin.step(any_legal(twin.last()[0], random.Random(0)))
        assert (len(twin.unwrapped.game.moves), len(env.unwrapped.game.moves)) == (1, 0)


def test_it_is_registered_under_a_version():
    register()
    register()
    env = pettingzoo.make("aec", "trio_v0", mode="spicy", players=6, teams=True)
    assert (str(env), env.max_num_agents) == ("trio_v0", 6)


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("mode", "hot", "no mode 'hot'"),
        ("players", 7, "3 to 6 players"),
        ("observation", "all", "'seen' or 'face_up'"),
        ("max_turns", 0, "max_turns must be a whole number"),
        ("max_turns", 2.5, "max_turns must be a whole number"),
        ("trio_reward", float("nan"), "finite"),
        ("render_mode", "svg", "'ansi', 'human', 'rgb_array'"),
        ("trios_to_win", 0, "trios_to_win must be from 1 to 6"),
        ("highest", 9, "highest and hand_size go together"),
    ],
)
def test_a_bad_option_is_named(option, value, cause):
    with pytest.raises(InvalidSetupError, match=cause):
        aec_env(**{option: value})


def test_a_game_to_start_from_must_fit():
    with pytest.raises(InvalidSetupError, match="unfinished Game of Simple, 4 players"):
        aec_env(players=4).reset(options={"game": Game.deal(Rules())})


@pytest.mark.parametrize("observation", ["seen", "face_up"])
def test_the_state_has_every_seats_observation_and_the_table(observation):
    env = aec_env(observation=observation)
    env.reset(options={"game": Game(Rules(), HANDS, TABLE)})
    for move in ("low 0", "low 1", "table 1"):
        make(env, move)
    state = env.state()
    assert state in env.state_space
    observations, secrets = state[: -13 * 12].reshape(3, -1), state[-13 * 12 :].reshape(13, 12)
    for agent, part in zip(env.agents, observations, strict=True):
        assert np.array_equal(part, env.observe(agent)["observation"])
    assert parts(observations)["hand"][2].tolist() == [HANDS[2].count(n) for n in range(1, 13)]
    assert np.argwhere(secrets).tolist() == [
        [slot, card - 1] for slot, card in enumerate(TABLE) if slot != 1
    ]


def test_the_state_has_an_offer_that_no_observation_shows():
    env = aec_env(players=4, teams=True)
    env.reset(seed=1)
    card = env.unwrapped.game.hands[0][-1]
    make(env, f"offer 0 {card}")
    assert np.argwhere(env.state()[-4 * 12 :].reshape(4, 12)).tolist() == [[0, card - 1]]
