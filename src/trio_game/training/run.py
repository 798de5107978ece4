"""A training run: its whole state in one record, and the round of steps that advances it.

Nothing depends on how long the run will be, or on where its games are played.
"""

from collections.abc import Callable, Iterable
from math import sqrt

import numpy as np

from trio_game.bots.expert.features import MOVE
from trio_game.bots.expert.files import WEIGHTS_1
from trio_game.bots.expert.network import READER, SCORER, WEIGHTS
from trio_game.kernel import Array, Struct
from trio_game.rules import TrioError
from trio_game.training.critic import CRITIC
from trio_game.training.optimiser import optimiser_state, optimiser_step
from trio_game.training.practice import Batch, Lesson, draw_tables, practise

SEED, STEPS, AT_ONCE = 1, 7500, 8

Map = Callable[[Callable[[Batch], Lesson], list[Batch]], Iterable[Lesson]]

_POOL, _STEPS_PER_SNAPSHOT = 8, 500
_RATES = {"critic": 0.0035, "reader": 0.003, "policy": 0.0025, "judge": 0.006}
_STEPS_TO_HALF_RATE = 2500
_WARM_UP_UPDATES = 20
# The policy warms up more slowly, since a new critic knows nothing: above all a trained one.
_POLICY_WARM_UP_STEPS, _TRAINED_WARM_UP_STEPS = 400, 3000

_COUNTS = [
    ("seed", "<i8"),
    ("steps", "<i8"),
    ("step", "<i8"),
    ("games", "<i8"),
    ("wins", "<f8"),  # The learner's recent wins, and its fair share of the same games.
    ("share", "<f8"),
]
_MOMENTS = [("reader", READER), ("policy", SCORER), ("judge", SCORER)]

# These are the formats of `run.npy`: a saved run opens only if every name and shape matches one.
RUN = np.dtype(
    [
        *_COUNTS,
        ("at_once", "<i8"),  # The steps in a round, which make one update together.
        ("updates", "<i8"),
        ("trained", "<i8"),  # 1 if it began from trained weights.
        ("net", WEIGHTS),
        ("average", WEIGHTS),  # Over about the last tenth of the steps: `weights.npy`.
        ("pool", WEIGHTS, _POOL),  # Snapshots of the average, to play against.
        ("critic", CRITIC),
        ("net_moments", [(part, optimiser_state(kind)) for part, kind in _MOMENTS]),
        ("critic_moments", optimiser_state(CRITIC)),
    ]
)
_CRITIC_1 = np.dtype(
    [
        ("number", "<f4", (76, 64)),
        ("setting_to_number", "<f4", (52, 64)),
        ("pooled", "<f4", (64, 64)),
        ("setting", "<f4", (52, 64)),
        ("score", "<f4", (64, 6)),
    ]
)
RUN_1 = np.dtype(
    [
        *_COUNTS,
        ("net", WEIGHTS_1),
        ("average", WEIGHTS_1),
        ("pool", WEIGHTS_1, 8),
        ("critic", _CRITIC_1),
        ("net_moments", optimiser_state(WEIGHTS_1)),
        ("critic_moments", optimiser_state(_CRITIC_1)),
    ]
)


def new_run(seed: int, steps: int) -> Array:
    """An array of one run, whose network makes nearly the moves of `counter`."""
    runs = np.zeros(1, RUN)
    run, rng = runs[0], np.random.default_rng(seed)
    run["seed"], run["steps"], run["at_once"] = seed, steps, AT_ONCE
    for net in (*(run["net"][part] for part, _ in _MOMENTS), run["critic"]):
        for name in net.dtype.names:
            if name not in ("score", "lean", "tilt", "direct"):
                net[name] = rng.normal(0, len(net[name]) ** -0.5, net[name].shape)
    direct = run["net"]["policy"]["direct"][0].view(MOVE)[0]
    direct.log_worth, direct.counters_reveal, direct.counters_swap = 6, 1, 2
    run["net"]["judge"]["direct"][0].view(MOVE)[0].fair_log_odds = 1
    run["average"] = run["pool"][:] = run["net"]
    return runs


def train_round(runs: Array, play: Map = map) -> Array:
    """The run after a few more batches of games, each seeded by the run's seed and its step."""
    runs = runs.copy()
    run, batches = runs[0], []
    for step in range(run["step"], min(run["step"] + run["at_once"], run["steps"])):
        rng = np.random.default_rng([run["seed"], step])
        rules, styles = draw_tables(rng, step)
        nets = run["net"].tobytes() + run["pool"][rng.integers(_POOL)].tobytes()
        seed = int(rng.integers(2**63))
        batches.append(Batch(rules, styles, seed, nets, run["critic"].tobytes()))
    learn(run, list(play(practise, batches)))
    return runs


def learn(run: Struct, lessons: list[Lesson]) -> None:
    """Make one update from a round's lessons."""
    step, steps = int(run["step"]), len(lessons)
    for part in _RATES:
        if taught := [lesson.gradients[part] for lesson in lessons if part in lesson.gradients]:
            gradient = {name: np.sum([one[name] for one in taught], axis=0) for name in taught[0]}
            if not all(np.isfinite(matrix).all() for matrix in gradient.values()):
                message = f"the {part}'s gradient after step {step:,} is not finite"
                raise TrioError("bad_run", f"{message}. The run is kept as it was before")
            net, moments = run["critic"], run["critic_moments"]
            if part != "critic":
                net, moments = run["net"][part], run["net_moments"][part]
            rate = _rate(run, part) * sqrt(len(taught))
            optimiser_step(net, moments, gradient, rate, int(run["updates"]))

    average, net = (np.atleast_1d(run[name]).view("<f4") for name in ("average", "net"))
    run["average"] = (average + min(10 * steps / (step + 10), 1) * (net - average)).view(WEIGHTS)[0]
    if -step % _STEPS_PER_SNAPSHOT < steps:
        run["pool"][(step + steps - 1) // _STEPS_PER_SNAPSHOT % _POOL] = run["average"]
    for lesson in lessons:
        run["wins"] = 0.998 * run["wins"] + lesson.wins
        run["share"] = 0.998 * run["share"] + lesson.share
        run["games"] += lesson.games
    run["step"] += steps
    run["updates"] += 1


def _rate(run: Struct, part: str) -> float:
    step = int(run["step"])
    rate = _RATES[part] * min((int(run["updates"]) + 1) / _WARM_UP_UPDATES, 1)
    if part == "policy":
        warm_up = _TRAINED_WARM_UP_STEPS if run["trained"] else _POLICY_WARM_UP_STEPS
        rate *= min(step / warm_up, 1) ** 2
        # Trained weights go on at the rate at which a whole run leaves off.
        step += STEPS * int(run["trained"])
    return rate / (1 + step / _STEPS_TO_HALF_RATE)
