"""Solve a six-card game with OpenSpiel's CFR+, and exploit `counter`. Needs the extra `openspiel`.

python examples/solve.py [--hand-size N] [--turns N] [--iterations N]
"""

import argparse

import pyspiel
from open_spiel.python import policy
from open_spiel.python.algorithms import expected_game_score, exploitability

from trio_game import Rules
from trio_game.bots import make_bot
from trio_game.envs import openspiel_game, to_action


class BotPolicy(policy.Policy):
    """A bot whose view fixes its move, as OpenSpiel's `Policy`."""

    def __init__(self, game, bot):
        super().__init__(game, list(range(game.num_players())))
        self.bot = bot

    def action_probabilities(self, state, player_id=None):
        view = state.game.view(state.current_player())
        return {to_action(self.bot.choose(view), view): 1.0}


def solve(game, iterations):
    """The starter's value under CFR+'s average policy, and how exploitable that policy is."""
    # Each state is then worked out once in Python, and every iteration runs in C++.
    cached = pyspiel.load_game(f"cached_tree(game={game})")
    solver = pyspiel.CFRPlusSolver(cached)
    for _ in range(iterations):
        solver.evaluate_and_update_policy()
    average = solver.average_policy()
    value, _ = pyspiel.expected_returns(cached.new_initial_state(), average, -1, True)
    return value, pyspiel.exploitability(cached, average)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hand-size", type=int, default=2)
    parser.add_argument("--turns", type=int, default=2, help="after which the game is a draw")
    parser.add_argument("--iterations", type=int, default=50)
    options = parser.parse_args()
    rules = Rules("simple", 2, trios_to_win=1, highest=2, hand_size=options.hand_size)
    game = openspiel_game(**rules.to_dict(), max_turns=options.turns, first=0)
    print(rules)
    print("CFR+:    value {:.4f}, exploitability {:.4f}".format(*solve(game, options.iterations)))

    counter = BotPolicy(game, make_bot("counter"))
    value, _ = expected_game_score.policy_value(game.new_initial_state(), [counter] * 2)
    total, gains = exploitability.nash_conv(game, counter, return_only_nash_conv=False)
    print(f"counter: value {value:.4f}, exploitability {total / 2:.4f}")
    print("a best response to counter gains {:.4f} as starter, and {:.4f} as second".format(*gains))


if __name__ == "__main__":
    main()
