"""How many estimated deals no swaps lead to, and how long a supposed game takes to make.

python benchmarks/supposing.py [--games 100]
"""

import argparse
import random
import time
from collections.abc import Iterator

from trio_game import Game, Rules, View
from trio_game.bots import make_bot
from trio_game.odds import Odds, sample_deals
from trio_game.odds.chances import estimated_deals

DEALS = 50


def views(rules: Rules, games: int) -> Iterator[View]:
    """The mover's, at one turn's start in four, in `sharp`'s games with random swaps."""
    bot, rng = make_bot("sharp"), random.Random(1)
    for seed in range(games):
        game = Game.deal(rules, seed=seed)
        while not game.over:
            view = game.view(game.to_act)
            if not (game.asked or game.face_up) and rng.random() < 0.25:
                yield view
            game.play(rng.choice(view.legal[1:]) if game.asked else bot.choose(view))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    games = parser.parse_args().games
    for rules in Rules("simple", 3), Rules("spicy", 4, teams=True), Rules("spicy", 6, teams=True):
        unfit, drawing, making = [], 0.0, 0.0
        for view in views(rules, games):
            Odds.of(view)
            began = time.process_time()
            deals = sample_deals(view, DEALS, seed=0)
            drawn = time.process_time()
            for deal in deals:
                Game.from_view(view, deal)
            drawing, making = drawing + drawn - began, making + time.process_time() - drawn
            estimates = estimated_deals(view, DEALS, seed=0)
            unfit.append(sum(view._past.swaps(deal.hands) is None for deal in estimates) / DEALS)
        each = 1000 / (len(unfit) * DEALS)
        print(
            f"{rules}: {len(unfit)} views, {sum(unfit) / len(unfit):.1%} of deals left out "
            f"(worst view {max(unfit):.0%}); a deal {drawing * each:.2f} ms, "
            f"a game {making * each:.2f} ms"
        )


if __name__ == "__main__":
    main()
