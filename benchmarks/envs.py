"""The environments' steps a second on one core, beside OpenSpiel's Go Fish in the same run.

python benchmarks/envs.py [--json] [--seconds S]

On both sides, a step is a player's observation, its legal moves, and a move recorded beforehand,
which takes about half a minute. Starting a game is timed, and counts as no step.
"""

import random

import numpy as np
from open_spiel.python.observation import make_observation
from recorded import GO_FISH, RULES, draw_card, game_of, go_fish_games, sharp_moves
from timing import Ratio, Work, measure, parse_options, report

from trio_game import Game
from trio_game.envs import aec_env, to_action, vector_env

BATCH = 1024
STEPS = 100
"""Between two and three games in each place of the batch."""

RATIOS = {
    # Both sides draw their own cards. In the second, only Trio does.
    "vector_ratio": Ratio("vector_steps", "openspiel_steps", target=5),
    "vector_ratio_given_cards": Ratio("vector_steps", "openspiel_steps_given_cards"),
}


def sharp_actions(game: Game) -> list[int]:
    return [to_action(move, view) for move, view in sharp_moves(game)]


def vector() -> Work:
    env = vector_env(BATCH, RULES.mode, RULES.players, bots=None)
    env.reset(seed=0)
    recorded = np.zeros((STEPS, BATCH), np.int64)
    to_play: list[list[int]] = [[] for _ in range(BATCH)]
    for actions in recorded:
        for at, dealt in enumerate(env._tables[0]):
            if dealt["board"]["turn"] >= 0:
                to_play[at] = to_play[at] or sharp_actions(game_of(dealt))
                actions[at] = to_play[at].pop(0)
        assert not env.step(actions)[-1]["illegal"].any()

    def work() -> int:
        env.reset(seed=0)
        won = [env.step(actions)[2] for actions in recorded]
        # A game that has ended spends its next step on the deal, which does not count.
        return recorded.size - int(np.count_nonzero(won[:-1]))

    return work


def aec() -> Work:
    env = aec_env(RULES.mode, RULES.players)
    games = []
    for seed in range(10):
        env.reset(seed=seed)
        games.append(sharp_actions(env.unwrapped.game))

    def work() -> int:
        for seed, actions in enumerate(games):
            env.reset(seed=seed)
            for action in actions:
                env.last()
                env.step(action)
        return sum(map(len, games))

    return work


def go_fish(drawing: bool) -> Work:
    """With `drawing`, it draws the recorded cards afresh. Without, it is handed them for free."""
    games, observe = go_fish_games(200, random.Random(0)), make_observation(GO_FISH).set_from

    def work() -> int:
        deck, steps = random.Random(0), 0
        for actions in games:
            state = GO_FISH.new_initial_state()
            for action in actions:
                if (player := state.current_player()) >= 0:
                    observe(state, player)
                    state.legal_actions()
                    steps += 1
                elif drawing:
                    action = draw_card(state, deck)
                state.apply_action(action)
        return steps

    return work


def main() -> None:
    options = parse_options(__doc__)
    works = {
        "vector_steps": vector(),
        "openspiel_steps": go_fish(drawing=True),
        "openspiel_steps_given_cards": go_fish(drawing=False),
        "aec_steps": aec(),
    }
    report(measure(works, options.seconds), RATIOS, options.json)


if __name__ == "__main__":
    main()
