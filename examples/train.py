"""Learn to beat `random` in seconds, by policy gradient in NumPy. Needs the extra `rl`.

python examples/train.py
"""

import numpy as np

from trio_game import Game, Rules
from trio_game.bots import Bot, make_bot
from trio_game.envs import observe, parts, to_move, vector_env

RULES = Rules("simple", 3)
FEATURES = ("matches", "differs", "seen", "copies in sight", "own hand", "table")
rng = np.random.default_rng(0)


def features(observation):
    """A row of FEATURES for each of the 22 reveals, which are the only actions without teams."""
    seen = parts(observation.astype(np.float32))
    shows, chased = seen["shows"], seen["chased"][..., None, :]
    known, matches = shows.sum(-1), (shows * chased).sum(-1)
    chasing = chased.sum(-1)
    copies = (shows * shows.sum(-2, keepdims=True)).sum(-1)
    action = np.broadcast_to(np.arange(22), known.shape)
    columns = matches, known * chasing - matches, known, copies * (1 - chasing)
    return np.stack([*columns, action < 2, action >= 12], -1)


def policy(weights, seen):
    """Draw an action from a softmax over the legal ones, and give its log-chance's gradient."""
    rows = features(seen["observation"])
    # A game that has just ended has no legal action, and ignores the one that it is given.
    scores = np.where(seen["action_mask"][..., :22], rows @ weights, -1e9)
    chances = np.exp(scores - scores.max(-1, keepdims=True))
    chances /= chances.sum(-1, keepdims=True)
    action = (scores + rng.gumbel(size=scores.shape)).argmax(-1)
    taken = np.arange(22) == action[..., None]
    return action, np.einsum("...a,...af->...f", taken - chances, rows)


def train(updates=30, steps=24, games=128):
    env = vector_env(games, RULES.mode, RULES.players, bots="random", trio_reward=1.0)
    weights, (seen, _) = np.zeros(len(FEATURES)), env.reset(seed=0)
    for _ in range(updates):
        # REINFORCE: a reward is credited to the last few actions of its game.
        trace, gradient = np.zeros((games, len(FEATURES))), 0.0
        for _ in range(steps):
            actions, slope = policy(weights, seen)
            trace = 0.7 * trace + slope
            seen, reward, terminated, truncated, _ = env.step(actions)
            gradient += (reward - reward.mean()) @ trace
            trace[terminated | truncated] = 0
        weights += 0.4 * gradient / np.linalg.norm(gradient)
    return weights


class Learner(Bot):
    """The policy as a bot, which sees through `observe` what it saw in training."""

    def __init__(self, weights):
        self.weights = weights

    def choose(self, view):
        return to_move(policy(self.weights, observe(view))[0], view)


def win_rate(bot, games=60):
    wins = 0
    for seed in range(games):
        game, rival = Game.deal(RULES, seed=seed), make_bot("random", seed)
        while not game.over:
            game.play((rival if game.to_act else bot).choose(game.view(game.to_act)))
        wins += 0 in game.winners
    return wins / games


if __name__ == "__main__":
    learned = train()
    for name, weight in zip(FEATURES, learned, strict=True):
        print(f"{name:<16}{weight:+.1f}")
    print(f"wins {win_rate(Learner(learned)):.0%} against two random bots; a fair share is 33%")
