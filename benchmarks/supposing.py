"""How many estimated deals no swaps lead to, and how long sampling, supposing and refusing take.

python benchmarks/supposing.py [--games 100]
"""

import argparse
import random
import time
from collections.abc import Iterator

from trio_game import Game, InvalidRecordError, Move, Rules, View
from trio_game.bots import make_bot
from trio_game.odds import Odds, sample_deals, write_view
from trio_game.odds.chances import estimated_deals
from trio_game.rules.following import Follower

DEALS = 40
SWAPS = "random", "ends", "counter", "expert"


def views(rules: Rules, swaps: str, games: int) -> Iterator[View]:
    """The mover's or an onlooker's, at one turn's start in four of games where `sharp` reveals."""
    sharp, rng = make_bot("sharp"), random.Random(1)
    swapper = None if swaps in ("random", "ends") else make_bot(swaps)

    def answer(view: View) -> Move:
        if swapper:
            return swapper.choose(view)
        offers = view.legal[1:]
        return rng.choice(offers if swaps == "random" else (offers[0], offers[-1]))

    for seed in range(games):
        game = Game.deal(rules, seed=seed)
        while not game.over:
            view = game.view(game.to_act)
            if not (game.asked or game.face_up) and rng.random() < 0.25:
                yield rng.choice([view, game.view(None)])
            game.play(answer(view) if game.asked else sharp.choose(view))


def forgeries(view: View) -> Iterator[View]:
    """The view after each of the three next cards that the odds least expect, but allow."""
    odds, fields = Odds.of(view), write_view(view)
    cards = [
        (chance, str(move), number)
        for move in view.lines
        for number, chance in odds.at(view.place_of(move)).items()
    ]
    for _, move, number in sorted(cards)[:3]:
        follower = Follower(fields, lean=True)
        for event in *fields["events"], {"type": "reveal", "move": move, "value": number}:
            follower.follow(event)
        yield follower.view()


def measure(rules: Rules, swaps: str, games: int) -> str:
    unfit, drawing, refusing, making = [], [], [], 0.0
    for view in views(rules, swaps, games):
        estimates = estimated_deals(view, DEALS, seed=0)
        unfit.append(sum(view._past.swaps(deal.hands) is None for deal in estimates) / DEALS)
        began = time.process_time()
        deals = sample_deals(view, DEALS, seed=0)
        drawn = time.process_time()
        for deal in deals:
            Game.from_view(view, deal)
        drawing.append(drawn - began)
        making += time.process_time() - drawn
        for forged in forgeries(view):
            began = time.process_time()
            try:
                (deal,) = sample_deals(forged, 1, seed=0)
            except InvalidRecordError:
                refusing.append(time.process_time() - began)
            else:
                Game.from_view(forged, deal)
    count = len(unfit)
    return (
        f"{count} views, {sum(unfit) / count:.1%} of deals left out (worst view {max(unfit):.0%}); "
        f"{DEALS} deals {1000 * sum(drawing) / count:.0f} ms (worst {1000 * max(drawing):.0f}), "
        f"a game {1000 * making / count / DEALS:.2f} ms; "
        f"{len(refusing)} forgeries refused (worst {1000 * max(refusing, default=0):.0f} ms)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    games = parser.parse_args().games
    cases = [(Rules("spicy", n, teams=True), swaps) for n in (4, 6) for swaps in SWAPS]
    for rules, swaps in (Rules("simple", 3), "random"), *cases:
        print(f"{rules}, {swaps} swaps: {measure(rules, swaps, games)}", flush=True)


if __name__ == "__main__":
    main()
