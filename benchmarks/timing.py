"""The options, the clock and the report that the speed benchmarks share."""

import argparse
import json
import statistics
import time
from collections.abc import Callable
from typing import NamedTuple

Work = Callable[[], int]
"""Does something, and returns how many times it did it."""

# Many short rounds in turn, and their median, keep a busy moment off one side of a ratio.
ROUNDS = 15


class Ratio(NamedTuple):
    ours: str
    theirs: str
    target: float | None = None


def parse_options(description: str | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--json", action="store_true", help="print one line of JSON")
    parser.add_argument("--seconds", type=float, default=1.5, help="for each kind of work")
    options = parser.parse_args()
    if not options.seconds > 0:
        parser.error("--seconds must be above 0")
    return options


def rate(work: Work, seconds: float) -> float:
    done, start = 0, time.perf_counter()
    while (spent := time.perf_counter() - start) < seconds:
        done += work()
    return done / spent


def measure(works: dict[str, Work], seconds: float) -> dict[str, float]:
    for work in works.values():
        work()  # Compile before timing.
    rounds = [
        {name: rate(work, seconds / ROUNDS) for name, work in works.items()} for _ in range(ROUNDS)
    ]
    return {name: statistics.median(each[name] for each in rounds) for name in works}


def report(rates: dict[str, float], ratios: dict[str, Ratio], as_json: bool) -> None:
    values = {name: rates[ratio.ours] / rates[ratio.theirs] for name, ratio in ratios.items()}
    if as_json:
        print(json.dumps({f"{name}_per_second": round(r) for name, r in rates.items()} | values))
        return
    for name, value in rates.items():
        print(f"{name:<28}{value:>14,.0f} a second")
    for name, value in values.items():
        target = ratios[name].target
        print(f"{name:<28}{value:>14.2f}" + (f" (target {target:g})" if target else ""))
