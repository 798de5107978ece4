"""How well the odds estimated after a hidden swap match what the cards turn out to be.

python benchmarks/calibration.py [--players 4] [--swaps random] [--games 2000]
"""

import argparse

import numpy as np

from trio_game import Rules
from trio_game.bots.counter import counter_action
from trio_game.kernel import new_games, new_seats, play, to_act
from trio_game.kernel.actions import KEEP
from trio_game.odds.counting import workspace
from trio_game.odds.weighing import weigh

BANDS = np.array([0, 0.05, 0.2, 0.4, 0.6, 0.8, 0.95, 1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, choices=(4, 6), default=4)
    parser.add_argument("--swaps", choices=("random", "counter"), default="random")
    parser.add_argument("--games", type=int, default=2000)
    options = parser.parse_args()
    games = new_games(Rules("spicy", options.players, teams=True), options.games, seed=1)
    work, rng = workspace()[0], np.random.default_rng(1)
    chances, truths = [], []
    for game, seats in zip(games, new_seats(games), strict=True):
        sizes = game["board"]["sizes"]
        while (seat := to_act(game)) >= 0:
            know = seats[seat]
            if not (game["asked"] or game["board"]["shown"] or know["exact"]):
                weigh(know, work, True)
                for other in set(range(options.players)) - {seat}:
                    chances.append(work["hands"][other, : sizes[other]].copy())
                    truths.append(game["hands"][other, : sizes[other], None] == np.arange(13))
            if game["asked"] and options.swaps == "random":
                action = KEEP + int(rng.choice(game["hands"][seat, : sizes[seat]]))
            else:
                action = counter_action(know, work)
            play(game, seats, action)
    said, true = np.concatenate(chances), np.concatenate(truths)
    print(f"{len(said):,} cards; the true number had no chance {(said[true] == 0).sum()} times")
    said, true = said[said > 0], true[said > 0]
    bands, error = np.digitize(said, BANDS[1:-1]), 0.0
    for band in np.unique(bands):
        mean, share = said[bands == band].mean(), true[bands == band].mean()
        error += abs(mean - share) * (bands == band).mean()
        print(f"{BANDS[band]:4.0%} to {BANDS[band + 1]:4.0%}: said {mean:5.1%}, true {share:5.1%}")
    print(f"mean gap: {100 * error:.2f} points")


if __name__ == "__main__":
    main()
