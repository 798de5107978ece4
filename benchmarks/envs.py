"""The environments' steps a second on one core, beside OpenSpiel's Go Fish in the same run.

python benchmarks/envs.py [--json] [--seconds S]

On both sides, a step is a player's observation, its legal moves, and a random one of them. Choosing
that move is timed too. So is dealing, which counts as no step.
"""

import argparse
import json
import random
from collections.abc import Callable
from typing import Any, cast

import numba
import numpy as np
import pyspiel
from engine import GO_FISH, rate
from open_spiel.python.observation import make_observation

from trio_game.envs import aec_env, vector_env
from trio_game.kernel import Array

Choose = Callable[[Array, Array], Array]

BATCH = 1024
TARGET = 25.0
# Many short rounds, so that both sides meet the same moods of a shared machine.
ROUNDS = 31

rng = random.Random(0)
njit: Callable[[Choose], Choose] = cast(Any, numba.njit)


@njit
def pick(masks: Array, draws: Array) -> Array:
    """A legal action for each mask, all equally likely."""
    actions, legal = np.zeros(len(masks), np.int64), np.zeros(masks.shape[1] + 1, np.int64)
    for at in range(len(masks)):
        count = 0
        for action in range(masks.shape[1]):
            legal[count] = action
            count += masks[at, action]
        actions[at] = legal[int(draws[at] * count)]
    return actions


def pick_with_numpy(masks: Array, draws: Array) -> Array:
    counts = masks.cumsum(1, dtype=np.int8)
    actions: Array = (counts > (draws * counts[:, -1]).astype(np.int8)[:, None]).argmax(1)
    return actions


def vector(bots: str | None, choose: Choose) -> Callable[[], int]:
    env, draws = vector_env(BATCH, "simple", 4, bots=bots), np.random.default_rng(0)
    seen, _ = env.reset(seed=0)

    def work() -> int:
        nonlocal seen
        seen, _, won, capped, _ = env.step(choose(seen["action_mask"], draws.random(BATCH)))
        # A game that has ended spends its next step on the deal, which does not count.
        return BATCH - int(np.count_nonzero(won | capped))

    return work


def aec() -> Callable[[], int]:
    env = aec_env("simple", 4, max_turns=50)

    def work() -> int:
        env.reset()
        steps = 0
        while legal := env.last()[0]["action_mask"].nonzero()[0].tolist():
            env.step(rng.choice(legal))
            steps += 1
        return steps

    return work


def go_fish(observe: Callable[[Any, int], object]) -> Callable[[], int]:
    def work() -> int:
        state, steps = GO_FISH.new_initial_state(), 0
        while legal := state.legal_actions():
            if (player := state.current_player()) >= 0:
                observe(state, player)
                steps += 1
            state.apply_action(rng.choice(legal))
        return steps

    return work


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="print one line of JSON")
    parser.add_argument("--seconds", type=float, default=1.5, help="for each kind of work")
    options = parser.parse_args()
    if not options.seconds > 0:
        parser.error("--seconds must be above 0")
    works = {
        "vector_steps": vector(None, pick),
        "openspiel_steps": go_fish(pyspiel.State.observation_tensor),
        "openspiel_steps_in_place": go_fish(make_observation(GO_FISH).set_from),
        "vector_steps_numpy_choice": vector(None, pick_with_numpy),
        "vector_steps_against_random": vector("random", pick),
        "aec_steps": aec(),
    }
    for work in works.values():
        work()
    rounds = [
        {name: rate(work, options.seconds / ROUNDS) for name, work in works.items()}
        for _ in range(ROUNDS)
    ]
    rates = {name: sorted(each[name] for each in rounds)[ROUNDS // 2] for name in works}
    ratio = rates["vector_steps"] / rates["openspiel_steps"]
    if options.json:
        figures = {f"{name}_per_second": round(r) for name, r in rates.items()}
        print(json.dumps(figures | {"vector_ratio": ratio}))
        return
    for name, value in rates.items():
        print(f"{name:<28}{value:>12,.0f} a second")
    print(f"{'vector_ratio':<28}{ratio:>12.1f} (target {TARGET:g})")


if __name__ == "__main__":
    main()
