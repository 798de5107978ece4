"""Get past `novice` with sb3-contrib's MaskablePPO. Needs the extra `rl`, and `sb3-contrib`.

python examples/ppo.py [--steps N] [--games N]
"""

import argparse
import time

import numpy as np
import torch
from gymnasium.spaces import Box
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecEnv

from trio_game import Game, Rules
from trio_game.bots import make_bot
from trio_game.envs import observe, parts, to_move, vector_env

RULES = Rules("simple", 3)
REVEALS = [*range(6), *range(12, 21)]  # Both ends of three hands, and nine slots.


def features(observations):
    """Each reveal's card compared with the others, so that twelve numbers are learned as one."""
    seen = parts(observations.astype(np.float32))
    shows, chased = seen["shows"][:, REVEALS], seen["chased"][:, None]
    known, matches, chasing = shows.sum(2), (shows * chased).sum(2), chased.sum(2)
    copies = (shows * shows.sum(1, keepdims=True)).sum(2) / 3
    wins = (shows * seen["winning"][:, None]).sum(2)
    opening = [column * (1 - chasing) for column in (known, copies, wins)]
    return np.hstack([matches, known * chasing - matches, *opening, chasing])


class Batch(VecEnv):
    """The compiled `vector_env` behind Stable-Baselines3's own vector interface."""

    render_mode = None

    def __init__(self, games):
        self.env = vector_env(games, **RULES.to_dict(), bots="random", trio_reward=1.0)
        super().__init__(games, Box(0, 10, self.reset().shape[1:]), self.env.single_action_space)

    def reset(self):
        self.seen, _ = self.env.reset(seed=0)
        return features(self.seen["observation"])

    def step_async(self, actions):
        self.seen, self.rewards, terminated, truncated, _ = self.env.step(actions)
        self.ended = terminated | truncated

    def step_wait(self):
        return features(self.seen["observation"]), self.rewards, self.ended, [{}] * self.num_envs

    def action_masks(self):
        # A game that has just ended has no legal action, and ignores the one that it is given.
        return (self.seen["action_mask"] > 0) | ~self.seen["action_mask"].any(1, keepdims=True)

    def env_method(self, name, *args, indices=None, **keywords):
        return getattr(self, name)(*args, **keywords)

    def get_attr(self, name, indices=None):
        return [getattr(self, name)] * self.num_envs

    def set_attr(self, name, value, indices=None):
        setattr(self, name, value)

    def env_is_wrapped(self, wrapper, indices=None):
        return [False] * self.num_envs

    def close(self):
        self.env.close()


def win_rate(model, seeds):
    """Its share of these deals against two `novice` bots, and the 95% margin of that share."""
    wins = 0
    for seed in seeds:
        game, rival = Game.deal(RULES, seed=seed), make_bot("novice", seed)
        while not game.over:
            view = game.view(game.to_act)
            if view.seat == 0:
                seen = observe(view)
                inputs, mask = features(seen["observation"][None]), seen["action_mask"] > 0
                game.play(to_move(model.predict(inputs, action_masks=mask)[0][0], view))
            else:
                game.play(rival.choose(view))
        wins += 0 in game.winners
    share = wins / len(seeds)
    return f"{share:.1%} ± {196 * (share * (1 - share) / len(seeds)) ** 0.5:.1f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=2**21)
    parser.add_argument("--games", type=int, default=2000, help="for the final figure")
    options = parser.parse_args()
    torch.set_num_threads(1)
    tuning = {"n_steps": 32, "batch_size": 1024, "n_epochs": 4, "gamma": 0.8, "ent_coef": 0.005}
    model = MaskablePPO("MlpPolicy", Batch(256), learning_rate=1e-3, seed=0, **tuning)
    for stage in range(1, 9):
        model.learn(options.steps * stage // 8 - model.num_timesteps, reset_num_timesteps=False)
        wins = win_rate(model, range(options.games // 10))
        print(f"{model.num_timesteps:>10,} steps {time.process_time():>5.0f} s  {wins}", flush=True)
    fresh = range(10**6, 10**6 + options.games)
    print(f"wins {win_rate(model, fresh)} on fresh deals; a fair share is 33.3%")


if __name__ == "__main__":
    main()
