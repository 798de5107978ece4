"""A training run: its whole state in one record, and the step that advances it.

Nothing depends on how long the run will be, so a longer one begins as a shorter one does.
"""

import numpy as np

from trio_game.arena.training.critic import CRITIC, critic_gradient
from trio_game.arena.training.games import COUNTER, EARLIER, LEARNER, LOOSE, Tape, practise
from trio_game.arena.training.gradients import look_back, nudges, policy_gradient, reading_gradient
from trio_game.arena.training.optimiser import climb, moments_for
from trio_game.bots.expert.network import WEIGHTS
from trio_game.bots.expert.options import COUNTERS_REVEAL, COUNTERS_SWAP, WORTH
from trio_game.kernel import Array, Struct
from trio_game.rules import Rules

SEED, STEPS = 1, 7500
"""Of the run that made the shipped weights."""

# Per setup: its share of the steps, and the games in one. Large tables have slow odds.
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
# Spicy is the slowest to learn, so it has this much more share from that step on.
_HARDEST, _EXTRA_SHARE, _FROM_STEP = Rules("spicy", 4), 100, 3800
_RIVALS = {COUNTER: 0.68, LOOSE: 0.06, LEARNER: 0.2, EARLIER: 0.06}
_POOL, _STEPS_PER_SELF = 8, 500
_RATE, _CRITIC_RATE, _STEPS_TO_HALF_RATE = 0.0025, 0.0035, 2500
_WARM_UP = 50
_TRACE = 0.87

RUN = np.dtype(
    [
        ("seed", "<i8"),
        ("steps", "<i8"),
        ("step", "<i8"),
        ("games", "<i8"),
        ("wins", "<f8"),  # The learner's lately, and its fair share of the same games.
        ("share", "<f8"),
        ("net", WEIGHTS),
        ("average", WEIGHTS),  # Of about the last tenth of the steps. This is the one that plays.
        ("pool", WEIGHTS, _POOL),
        ("critic", CRITIC),
        ("net_moments", moments_for(WEIGHTS)),
        ("critic_moments", moments_for(CRITIC)),
    ]
)


def begin(seed: int, steps: int) -> Array:
    """An array of one run, whose network makes nearly the moves of `counter`."""
    runs = np.zeros(1, RUN)
    run, rng = runs[0], np.random.default_rng(seed)
    run["seed"], run["steps"] = seed, steps
    for net in (run["net"], run["critic"]):
        for name in net.dtype.names:
            if name not in ("score", "tilt", "direct"):
                net[name] = rng.normal(0, len(net[name]) ** -0.5, net[name].shape)
    run["net"]["direct"][0, [WORTH, COUNTERS_REVEAL, COUNTERS_SWAP]] = 6, 1, 2
    run["average"] = run["pool"][:] = run["net"]
    return runs


def advanced(runs: Array, tape: Tape) -> Array:
    """The run after one more batch of games, whose luck depends on the seed and step alone."""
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
    tape, winners = practise(rules, styles, nets, runs["critic"], int(rng.integers(2**63)), tape)
    _learn(run, tape, winners, sides)

    for name in net.dtype.names:
        run["average"][name] += 10 / (step + 10) * (net[name] - run["average"][name])
    if step % _STEPS_PER_SELF == 0:
        run["pool"][step // _STEPS_PER_SELF % _POOL] = run["average"]
    run["wins"] = 0.998 * run["wins"] + np.count_nonzero(winners == 0)
    run["share"] = 0.998 * run["share"] + len(winners) / sides
    run["games"] += len(winners)
    run["step"] += 1
    return runs


def _learn(run: Struct, tape: Tape, winners: Array, sides: int) -> None:
    step, net, critic = int(run["step"]), run["net"], run["critic"]
    pace = min((step + 1) / _WARM_UP, 1) / (1 + step / _STEPS_TO_HALF_RATE)
    targets = look_back(tape.steps, tape.verdicts["chances"][:, 0], winners, sides, _TRACE)
    gradient = policy_gradient(net, tape.thoughts, nudges(tape, targets, sides))
    gradient |= reading_gradient(net, tape.thoughts, tape.steps["ends"][tape.steps["choice"] >= 0])
    # The learner waits for the critic to know something.
    patience = min(step / (3 * _WARM_UP), 1) ** 2
    climb(net, run["net_moments"], gradient, _RATE * pace * patience, step)
    gradient = critic_gradient(critic, tape.verdicts, targets)
    climb(critic, run["critic_moments"], gradient, _CRITIC_RATE * pace, step)
