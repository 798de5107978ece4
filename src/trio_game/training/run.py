"""A training run: its whole state in one record, and the step that advances it.

Nothing depends on how long the run will be, so a longer one begins as a shorter one does.
"""

import numpy as np

from trio_game.bots.expert.features import MOVE
from trio_game.bots.expert.network import WEIGHTS
from trio_game.kernel import Array, Struct
from trio_game.rules import Rules
from trio_game.training.critic import COUNTER, CRITIC, EARLIER, LEARNER, LOOSE, critic_gradient
from trio_game.training.gradients import advantages, policy_gradient, reading_gradient, td_targets
from trio_game.training.optimiser import optimiser_state, optimiser_step
from trio_game.training.self_play import Rollout, play_games

SEED, STEPS = 1, 7500
"""Those of the run that made the shipped weights."""

# Per setup: its share of the steps, and the games in a batch. The odds are slow at large tables.
SCHEDULE = {
    Rules("simple", 3): (3, 32),
    Rules("simple", 4): (31, 32),
    Rules("simple", 5): (2, 16),
    Rules("simple", 6): (0.75, 5),
    Rules("spicy", 3): (3, 32),
    Rules("spicy", 4): (31, 32),
    Rules("spicy", 5): (2, 16),
    Rules("spicy", 6): (0.75, 5),
    Rules("simple", 4, teams=True): (4, 32),
    Rules("simple", 6, teams=True): (0.75, 5),
    Rules("spicy", 4, teams=True): (4, 32),
    Rules("spicy", 6, teams=True): (0.75, 5),
    Rules("nana", 2): (4, 32),
    Rules("nana", 3): (3, 32),
    Rules("nana", 4): (4, 32),
    Rules("nana", 5): (1.5, 16),
}
# Spicy is the slowest to learn, so it gets a larger share later in the run.
_HARDEST, _EXTRA_SHARE, _FROM_STEP = Rules("spicy", 4), 100, 3800
_RIVALS = {COUNTER: 0.68, LOOSE: 0.06, LEARNER: 0.2, EARLIER: 0.06}
_POOL, _STEPS_PER_SNAPSHOT = 8, 500
_LEARNING_RATE, _CRITIC_LEARNING_RATE, _STEPS_TO_HALF_RATE = 0.0025, 0.0035, 2500
_WARM_UP_STEPS = 50
_TD_LAMBDA = 0.87

# This is the format of `run.npy`: a saved run opens only if every name and shape here matches.
RUN = np.dtype(
    [
        ("seed", "<i8"),
        ("steps", "<i8"),
        ("step", "<i8"),
        ("games", "<i8"),
        ("wins", "<f8"),  # The learner's recent wins, and its fair share of the same games.
        ("share", "<f8"),
        ("net", WEIGHTS),
        ("average", WEIGHTS),  # Over about the last tenth of the steps: `weights.npy`.
        ("pool", WEIGHTS, _POOL),  # Snapshots of the average, to play against.
        ("critic", CRITIC),
        ("net_moments", optimiser_state(WEIGHTS)),
        ("critic_moments", optimiser_state(CRITIC)),
    ]
)


def new_run(seed: int, steps: int) -> Array:
    """An array of one run, whose network makes nearly the moves of `counter`."""
    runs = np.zeros(1, RUN)
    run, rng = runs[0], np.random.default_rng(seed)
    run["seed"], run["steps"] = seed, steps
    for net in (run["net"], run["critic"]):
        for name in net.dtype.names:
            if name not in ("score", "tilt", "direct"):
                net[name] = rng.normal(0, len(net[name]) ** -0.5, net[name].shape)
    direct = run["net"]["direct"][0].view(MOVE)[0]
    direct.log_worth, direct.counters_reveal, direct.counters_swap = 6, 1, 2
    run["average"] = run["pool"][:] = run["net"]
    return runs


def train_step(runs: Array, rollout: Rollout) -> Array:
    """The run after one more batch of games, seeded by the run's seed and the step."""
    runs = runs.copy()
    run = runs[0]
    step, net = int(run["step"]), run["net"]
    rng = np.random.default_rng([run["seed"], step])
    shares = np.array([share for share, _ in SCHEDULE.values()])
    shares[list(SCHEDULE).index(_HARDEST)] += _EXTRA_SHARE * (step >= _FROM_STEP)
    rules = list(SCHEDULE)[rng.choice(len(shares), p=shares / shares.sum())]
    sides = len(rules.sides)
    styles = rng.choice(list(_RIVALS), (SCHEDULE[rules][1], sides), p=list(_RIVALS.values()))
    styles[:, 0] = LEARNER
    nets = np.array([net, run["pool"][rng.integers(_POOL)]], WEIGHTS)
    seed = int(rng.integers(2**63))
    rollout, winners = play_games(rules, styles, nets, runs["critic"], seed, rollout)
    _learn(run, rollout, winners, sides)

    for name in net.dtype.names:
        run["average"][name] += 10 / (step + 10) * (net[name] - run["average"][name])
    if step % _STEPS_PER_SNAPSHOT == 0:
        run["pool"][step // _STEPS_PER_SNAPSHOT % _POOL] = run["average"]
    run["wins"] = 0.998 * run["wins"] + np.count_nonzero(winners == 0)
    run["share"] = 0.998 * run["share"] + len(winners) / sides
    run["games"] += len(winners)
    run["step"] += 1
    return runs


def _learn(run: Struct, rollout: Rollout, winners: Array, sides: int) -> None:
    step, net, critic = int(run["step"]), run["net"], run["critic"]
    schedule = min((step + 1) / _WARM_UP_STEPS, 1) / (1 + step / _STEPS_TO_HALF_RATE)
    moves, evaluations, thoughts = rollout
    targets = td_targets(moves, evaluations["chances"][:, 0], winners, sides, _TD_LAMBDA)
    gradient = policy_gradient(net, thoughts, advantages(rollout, targets, sides))
    gradient |= reading_gradient(net, thoughts, moves["ends"][moves["choice"] >= 0])
    # The policy warms up more slowly, since a new critic knows nothing.
    delay = min(step / (3 * _WARM_UP_STEPS), 1) ** 2
    optimiser_step(net, run["net_moments"], gradient, _LEARNING_RATE * schedule * delay, step)
    gradient = critic_gradient(critic, evaluations, targets)
    optimiser_step(critic, run["critic_moments"], gradient, _CRITIC_LEARNING_RATE * schedule, step)
