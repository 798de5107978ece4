"""A run's folder: its state, from which it goes on, and the weights so far."""

import os
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from trio_game._cluster import cluster, cluster_errors
from trio_game.bots.expert.files import carry_over, read_record, read_weights
from trio_game.kernel import Array, Struct
from trio_game.kernel.compiling import require_numba
from trio_game.rules import TrioError
from trio_game.training.practice import Batch, Lesson
from trio_game.training.run import RUN, RUN_1, SEED, STEPS, Map, new_run, train_round

_SECONDS_PER_SAVE = 30


def open_run(folder: Path, seed: int | None, steps: int | None, start: Path | None = None) -> Array:
    """The run in that folder, or a new one if it has none, from the weights in `start` if any."""
    require_numba()
    if not (folder / "run.npy").exists():
        if (folder / "weights.npy").exists():
            raise TrioError("bad_run", f"{folder} has weights but no run: choose another folder")
        runs = new_run(SEED if seed is None else seed, steps or STEPS)
        if start:
            weights = read_weights(start, onto=runs["net"])
            runs["net"] = runs["average"] = runs["pool"][0] = weights
            runs["trained"] = 1
        folder.mkdir(parents=True, exist_ok=True)
        _save(folder, runs)
        return runs
    saved = read_record(folder / "run.npy", RUN, RUN_1)
    runs = new_run(int(saved[0]["seed"]), 0)
    carry_over(saved, runs)
    run = runs[0]
    if saved.dtype == RUN_1:
        run["updates"] = run["step"]
    if start and not run["trained"]:
        raise TrioError("bad_run", f"the run in {folder} has begun: --start needs a new folder")
    if seed not in (None, run["seed"]):
        raise TrioError(
            "bad_run", f"the run in {folder} has seed {run['seed']}: seed {seed} needs a new folder"
        )
    if steps and steps < run["step"]:
        raise TrioError(
            "bad_run", f"the run in {folder} is at step {run['step']:,}, which is past {steps:,}"
        )
    run["steps"] = steps or run["steps"]
    return runs


@contextmanager
def workers(jobs: int | None, scheduler: str | None) -> Iterator[Map]:
    """Where the batches are played: on a Dask cluster, or in threads, by default one a core."""
    if scheduler:
        with cluster(scheduler) as client:
            yield partial(_on_a_cluster, client)
    else:
        with ThreadPoolExecutor(jobs or os.cpu_count()) as pool:
            yield pool.map


def _on_a_cluster(
    client: Any, work: Callable[[Batch], Lesson], batches: list[Batch]
) -> list[Lesson]:
    with cluster_errors():
        return list(client.gather([client.submit(work, batch, pure=False) for batch in batches]))


def train(
    folder: Path, runs: Array, seconds: float, progress: Callable[[Struct], None], play: Map = map
) -> Struct:
    """Go on until the run ends or the time is up. However it stops, each whole round is saved."""
    saved = time.monotonic()
    stop = saved + seconds
    try:
        while runs[0]["step"] < runs[0]["steps"]:
            runs = train_round(runs, play)
            progress(runs[0])
            if time.monotonic() > stop:
                break
            if time.monotonic() > saved + _SECONDS_PER_SAVE:
                _save(folder, runs)
                saved = time.monotonic()
    finally:
        _save(folder, runs)
    return runs[0]


def _save(folder: Path, runs: Array) -> None:
    for name, record in (("run.npy", runs), ("weights.npy", runs["average"])):
        draft = folder / f".{name}.{os.getpid()}"
        try:
            with draft.open("wb") as file:
                np.save(file, record, allow_pickle=False)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(folder / name)
        finally:
            draft.unlink(missing_ok=True)
