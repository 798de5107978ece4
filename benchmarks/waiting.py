"""How long a player waits for the strong bots and the coach, and what one pass of the odds costs.

Each first wait is in a new worker, as a server or the terminal starts it, with an empty cache.
"""

import argparse
import asyncio
import json
import os
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from trio_game import Game, Rules
from trio_game.bots import make_bot
from trio_game.coach import advice, review
from trio_game.odds import Odds
from trio_game.service.bots import choose
from trio_game.thinking.worker import Worker

ROUNDS = 5


def median_seconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def in_a_new_worker(job: Callable[..., object], *args: Any) -> None:
    worker = Worker(backlog=1)
    with tempfile.TemporaryDirectory() as cache:
        os.environ["NUMBA_CACHE_DIR"] = cache
        try:
            asyncio.run(worker.run(job, *args))
        finally:
            worker.close()
            del os.environ["NUMBA_CACHE_DIR"]


def finished_game(players: int) -> Game:
    game, bot = Game.deal(Rules("simple", players), seed=0), make_bot("casual")
    while not game.over:
        game.play(bot.choose(game.view(game.to_act)))
    return game


def first_waits() -> dict[str, float]:
    opening, game = Game.deal(Rules("simple", 4), seed=0, first=0).view(0), finished_game(4)
    jobs: dict[str, tuple[Any, ...]] = {
        "first_expert_move": (choose, "expert", 0, opening),
        "first_hint": (advice, opening),
        f"first_review_of_{len(game.moves)}_moves": (review, game.record(), 0),
    }
    return {name: median_seconds(partial(in_a_new_worker, *job)) for name, job in jobs.items()}


def passes(path: str, mode: str) -> dict[str, float]:
    """On an opening position, when least is known. The median leaves out any compiling."""
    os.environ["TRIO_COMPILE"] = mode
    works = {"odds": Odds.of} | {name: make_bot(name).choose for name in ("counter", "expert")}
    return {
        f"{path}_{name}_{players}_players": median_seconds(
            partial(work, Game.deal(Rules("simple", players), seed=0, first=0).view(0))
        )
        for name, work in works.items()
        for players in range(3, 7)
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="print one line of JSON")
    options = parser.parse_args()
    seconds = first_waits() | passes("numpy", "never") | passes("numba", "always")
    if options.json:
        print(json.dumps({f"{name}_ms": round(1000 * s, 2) for name, s in seconds.items()}))
        return
    for name, value in seconds.items():
        print(f"{name:<32}{1000 * value:>10,.1f} ms")


if __name__ == "__main__":
    main()
