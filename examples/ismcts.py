"""OpenSpiel's ISMCTS with random rollouts, and with a bot's. Needs the extra `openspiel`.

python examples/ismcts.py [--games N] [--simulations N] [--uct]
"""

import argparse

import numpy as np
from open_spiel.python.algorithms import ismcts, mcts

from trio_game import Game, Rules
from trio_game.bots import make_bot
from trio_game.envs import openspiel_evaluator, openspiel_state, to_action

RULES = Rules("nana", 2)
MAX_TURNS = 20
rng = np.random.RandomState(0)


def dealt(seed):
    return openspiel_state(Game.deal(RULES, seed=seed, first=seed % 2), max_turns=MAX_TURNS)


def against_novice(evaluator, options, seed):
    """The search's return from one game in seat 0."""
    state, rival = dealt(seed), make_bot("novice", seed)
    rule = ismcts.ChildSelectionPolicy.UCT if options.uct else ismcts.ChildSelectionPolicy.PUCT
    search = ismcts.ISMCTSBot(
        state.get_game(),
        evaluator,
        uct_c=1.0 if options.uct else 3.0,
        max_simulations=options.simulations,
        random_state=rng,
        child_selection_policy=rule,
    )
    # OpenSpiel's own sampler takes no seed.
    search.set_resampler(lambda state, seat: state.resample_from_infostate(seat, rng.rand))
    while not state.is_terminal():
        if state.current_player() == 0:
            state.apply_action(search.step(state))
        else:
            view = state.game.view(1)
            state.apply_action(to_action(rival.choose(view), view))
    return state.returns()[0]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=30)
    parser.add_argument("--simulations", type=int, default=50, help="for each move")
    parser.add_argument("--uct", action="store_true", help="ignore the evaluator's prior")
    options = parser.parse_args()
    evaluators = {
        "random": mcts.RandomRolloutEvaluator(1, rng),
        "sharp": openspiel_evaluator("sharp", seed=0),
    }
    for name, evaluator in evaluators.items():
        won = sum(evaluator.evaluate(dealt(seed)).any() for seed in range(200))
        ends = [against_novice(evaluator, options, n) for n in range(options.games)]
        score = f"wins {ends.count(1)}, loses {ends.count(-1)} and draws {ends.count(0)}"
        print(f"{name}: {won} of 200 rollouts end in a win; {score} against novice", flush=True)


if __name__ == "__main__":
    main()
