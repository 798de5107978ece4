"""One step of a run: a batch of games, and the gradients that they give. Steps can run at once."""

import threading
from typing import NamedTuple

import numpy as np

from trio_game.bots.expert.network import WEIGHTS
from trio_game.kernel import Array, new_games
from trio_game.rules import Rules
from trio_game.training import rivals
from trio_game.training.critic import CRITIC, critic_gradient
from trio_game.training.gradients import (
    Gradient,
    advantages,
    ask_gradient,
    clue_gradient,
    scorer_gradient,
    td_targets,
)
from trio_game.training.judging import judge_gradient
from trio_game.training.self_play import Rollout, new_rollout, play_games

# Per setup: its share of the policy's steps and of the judge's, and the games in a batch. The odds
# are slow at large tables.
SCHEDULE = {
    Rules("simple", 3): (4, 8, 32),
    Rules("simple", 4): (31, 6, 32),
    Rules("simple", 5): (2, 2, 16),
    Rules("simple", 6): (0.75, 1, 5),
    Rules("spicy", 3): (4, 5, 32),
    Rules("spicy", 4): (36, 5, 32),
    Rules("spicy", 5): (2, 2, 16),
    Rules("spicy", 6): (0.75, 1, 5),
    Rules("simple", 4, teams=True): (3, 3, 32),
    Rules("simple", 6, teams=True): (0.75, 1, 5),
    Rules("spicy", 4, teams=True): (3, 3, 32),
    Rules("spicy", 6, teams=True): (0.75, 1, 5),
    Rules("nana", 2): (3, 5, 32),
    Rules("nana", 3): (3, 3, 32),
    Rules("nana", 4): (4, 3, 32),
    Rules("nana", 5): (1.5, 2, 16),
}
# Per style: its share of the learner's rivals, and of the seats in the judge's games.
_STYLES = {
    rivals.COUNTER: (0.62, 0.14),
    rivals.LOOSE: (0.03, 0.06),
    rivals.SHARP: (0.04, 0.2),
    rivals.CASUAL: (0.04, 0.25),
    rivals.NOVICE: (0.01, 0.15),
    rivals.LEARNER: (0.2, 0),
    rivals.EARLIER: (0.06, 0.2),
}
# Spicy is the slowest to learn, and the judge gains most from a settled reader and critic. So both
# get more of the later steps.
_LATE_STEP, _HARDEST, _EXTRA_SHARE = 9000, Rules("spicy", 4), 100
_STEPS_PER_JUDGE, _LATE_STEPS_PER_JUDGE = 8, 2
_LEVEL_TABLES = 0.4
"""The share of the judge's games in which all play alike, as a family might."""
_TD_LAMBDA = 0.87

_local = threading.local()


class Batch(NamedTuple):
    rules: Rules
    styles: Array
    """How each side of each game plays."""
    seed: int
    nets: bytes
    """The learner and an earlier snapshot."""
    critic: bytes


class Lesson(NamedTuple):
    gradients: dict[str, Gradient]
    """For the critic, and for each part of the weights that has something to learn."""
    games: int
    wins: int
    """The learner's, and its fair share of them. Both are 0 in the judge's games."""
    share: float


def draw_tables(rng: np.random.Generator, step: int) -> tuple[Rules, Array]:
    """A step's setup and styles. The judge's games have no learner, and players of every level."""
    late = step >= _LATE_STEP
    for_judge = int((step - 2) % (_LATE_STEPS_PER_JUDGE if late else _STEPS_PER_JUDGE) == 0)
    shares = np.array([row[for_judge] for row in SCHEDULE.values()])
    shares[list(SCHEDULE).index(_HARDEST)] += _EXTRA_SHARE * (late and not for_judge)
    rules = list(SCHEDULE)[rng.choice(len(shares), p=shares / shares.sum())]
    size = SCHEDULE[rules][-1], len(rules.sides)
    styles = rng.choice(list(_STYLES), size, p=[row[for_judge] for row in _STYLES.values()])
    if for_judge:
        level = rng.random(len(styles)) < _LEVEL_TABLES
        styles[level] = styles[level, :1]
    else:
        styles[:, 0] = rivals.LEARNER
    return rules, styles


def practise(batch: Batch) -> Lesson:
    if not hasattr(_local, "rollout"):
        _local.rollout = new_rollout()
    space: Rollout = _local.rollout
    nets = np.frombuffer(bytearray(batch.nets), WEIGHTS)
    critic = np.frombuffer(bytearray(batch.critic), CRITIC)
    styles, sides = batch.styles, len(batch.rules.sides)
    games = new_games(batch.rules, len(styles), batch.seed)
    rollout, winners = play_games(games, styles, nets, critic, space)
    steps, evaluations, _, thoughts = rollout
    targets = td_targets(steps, evaluations["chances"][:, 0], winners, sides, _TD_LAMBDA)
    gradients = {"critic": critic_gradient(critic[0], evaluations, targets)}
    if rivals.LEARNER not in styles:
        judged = judge_gradient(games, styles, steps, targets, nets, critic, space.thoughts)
        return Lesson(gradients | {"judge": judged}, len(winners), 0, 0)
    reader, ends = nets[0]["reader"], steps["ends"][steps["choice"] >= 0]
    advantage = advantages(rollout, targets, sides)
    gradients["policy"] = scorer_gradient(nets[0]["policy"], thoughts, advantage)
    gradients["reader"] = ask_gradient(reader, rollout, sides)
    gradients["reader"] |= clue_gradient(reader, thoughts, ends)
    return Lesson(gradients, len(winners), int(np.sum(winners == 0)), len(winners) / sides)
