"""How long a player waits for the strong bots and the coach, and what Numba would save.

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
from dataclasses import replace
from typing import Any

from trio_game import Game, Move, Record, Rules, View
from trio_game.bots import make_bot
from trio_game.coach import advice, review
from trio_game.coach.reviewing import MAX_MOVES
from trio_game.service.bots import choose
from trio_game.thinking.worker import Worker

ROUNDS = 9
SETUPS = {
    "2": Rules("nana", 2),
    **{str(players): Rules("simple", players) for players in range(3, 7)},
    "6_in_teams": Rules("simple", 6, teams=True),
}


def seconds(work: Callable[..., object], *args: Any) -> float:
    start = time.perf_counter()
    work(*args)
    return time.perf_counter() - start


def in_a_new_worker(job: Callable[..., object], *args: Any) -> None:
    worker = Worker("new", job_seconds=60, wait_seconds=60)
    with tempfile.TemporaryDirectory() as cache:
        os.environ["NUMBA_CACHE_DIR"] = cache
        try:
            asyncio.run(worker.run(job, *args))
        finally:
            worker.close()
            del os.environ["NUMBA_CACHE_DIR"]


def opening(rules: Rules, seed: int) -> View:
    return Game.deal(rules, seed=seed, first=0).view(0)


def finished(rules: Rules, seed: int) -> Record:
    game, bot = Game.deal(rules, seed=seed), make_bot("casual")
    while not game.over:
        game.play(bot.choose(game.view(game.to_act)))
    return game.record()


def first_waits() -> dict[str, float]:
    rules = Rules("simple", 4)
    jobs: dict[str, tuple[Any, ...]] = {
        "first_expert_move": (choose, "expert", 0, opening(rules, 0)),
        "first_hint": (advice, opening(rules, 0)),
        "first_review": (review, finished(rules, 0), 0),
    }
    return {
        name: statistics.median(seconds(in_a_new_worker, *job) for _ in range(ROUNDS))
        for name, job in jobs.items()
    }


def later_waits(mode: str) -> dict[str, float]:
    """Each round has a new deal, so that nothing is reused. The median leaves out any compiling."""
    os.environ["TRIO_COMPILE"] = mode
    works: dict[str, tuple[Callable[..., object], Callable[[Rules, int], object]]] = {
        "opening_hint": (advice, opening),
        "opening_expert": (make_bot("expert").choose, opening),
        "review": (lambda record: review(record, 0), finished),
    }
    return {
        f"{name}_{setup}_{mode}": statistics.median(
            seconds(work, make(rules, seed)) for seed in range(ROUNDS)
        )
        for name, (work, make) in works.items()
        for setup, rules in SETUPS.items()
    }


def longest_review() -> dict[str, float]:
    """Everyone asks for seat 0's two ends, again and again, so the cards stay unknown."""
    os.environ["TRIO_COMPILE"] = "never"
    moves = (Move("low", 0), Move("high", 0)) * (MAX_MOVES // 2)
    record = replace(Game.deal(Rules("nana", 2), seed=0).record(), moves=moves)
    return {"longest_review": seconds(review, record, 0)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="print one line of JSON")
    options = parser.parse_args()
    waits = first_waits() | longest_review() | later_waits("never") | later_waits("always")
    if options.json:
        print(json.dumps({f"{name}_ms": round(1000 * s, 2) for name, s in waits.items()}))
        return
    for name, value in waits.items():
        print(f"{name:<36}{1000 * value:>10,.1f} ms")


if __name__ == "__main__":
    main()
