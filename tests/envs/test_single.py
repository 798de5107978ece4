import random
import subprocess
import sys

import gymnasium
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env

from tests.envs.playing import GAMES, any_legal, same
from trio_game import Game, InvalidMoveError, Rules, TrioError
from trio_game.bots import NAMES, make_bot
from trio_game.envs import gym_env, observe, register, to_action

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
register()


def play_out(env, seed):
    """Play seat 0 as `sharp` would, and sum its rewards."""
    (seen, _), total, ended = env.reset(seed=seed), 0.0, False
    while not ended:
        view = env.game.view(0)
        assert same(seen, observe(view))
        assert (env.action_masks() == seen["action_mask"]).all()
        action = to_action(make_bot("sharp").choose(view), view)
        seen, reward, ended, truncated, info = env.step(action)
        assert (truncated, info) == (False, {"illegal": False})
        total += reward
    return total


@pytest.mark.parametrize("rules", GAMES, ids=str)
def test_it_passes_gymnasiums_own_check(rules):
    check_env(gymnasium.make("Trio-v0", **rules.to_dict()).unwrapped)


@pytest.mark.parametrize("name", NAMES)
def test_it_plays_any_built_in_bot_and_pays_for_a_partners_trios(name):
    env = gym_env("spicy", 4, teams=True, bots=name, trio_reward=0.25)
    total, game = play_out(env, 1), env.game
    trios = len(game.trios[0] + game.trios[2])
    assert total == 0.25 * trios + (1 if 0 in game.winners else -1)
    assert (play_out(env, 1), env.game.record()) == (total, game.record())
    with pytest.raises(ResetNeeded):
        env.step(0)


def test_each_bot_gets_its_own_seats_view():
    class Spy:
        def __init__(self):
            self.seats = set()

        def choose(self, view):
            self.seats.add(view.seat)
            return str(make_bot("casual").choose(view))

    spies = Spy(), Spy()
    play_out(gym_env(players=4, bots=[spies[0], "novice", spies[1]]), 2)
    assert [spy.seats for spy in spies] == [{1}, {3}]


def test_the_agent_moves_in_every_episode_even_if_the_cap_comes_first():
    env, rng = gym_env(players=6, max_turns=1), random.Random(0)
    for seed in range(5):
        (seen, _), truncated = env.reset(seed=seed), False
        assert env.game.first == 0
        while not truncated:
            seen, reward, terminated, truncated, _ = env.step(any_legal(seen, rng))
            assert (reward, terminated) == (0, False)
    with pytest.raises(TrioError, match="seat 0 gets to act"):
        env.reset(options={"game": Game.deal(Rules("simple", 6), seed=1, first=1)})


def test_a_masked_action_forfeits_and_what_is_no_action_is_refused():
    env = gym_env()
    with pytest.raises(ResetNeeded):
        env.step(0)
    env.reset(seed=0)
    with pytest.raises(InvalidMoveError):
        env.step(35)
    seen, *rest = env.step(22)
    assert rest == [-1, True, False, {"illegal": True}]
    assert not seen["action_mask"].any()


@pytest.mark.parametrize(
    ("bots", "cause"),
    [("clever", "no bot 'clever'"), (["sharp"], "each of 2 other seats"), (None, "choose")],
)
def test_bad_bots_are_named(bots, cause):
    with pytest.raises(TrioError, match=cause):
        gym_env(bots=bots)


@pytest.mark.parametrize("before", ["", "from trio_game.envs import aec_env; aec_env()"])
def test_a_fresh_process_makes_it_by_its_module(before):
    make = "gymnasium.make('trio_game.envs:Trio-v0', players=4).action_space"
    code = f"{before}\nimport gymnasium\nprint({make})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "Discrete(35)\n"


def test_bots_play_to_the_house_rule():
    env = gym_env("simple", 2, bots="casual", trios_to_win=2, highest=6, hand_size=5)
    assert play_out(env, 1) == (1 if env.game.winners == (0,) else -1)
    assert len(env.game.trios[env.game.winners[0]]) == 2
