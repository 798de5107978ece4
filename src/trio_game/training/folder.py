"""A run's folder: its state, from which it goes on, and the weights so far."""

import os
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from trio_game.bots.expert.files import read_record
from trio_game.kernel import Array, Struct
from trio_game.kernel.compiling import require_numba
from trio_game.rules import TrioError
from trio_game.training.run import RUN, SEED, STEPS, new_run, train_step
from trio_game.training.self_play import new_rollout

_SECONDS_PER_SAVE = 30


def open_run(folder: Path, seed: int | None, steps: int | None) -> Array:
    """The run in that folder, or a new one if it has none."""
    require_numba()
    if not (folder / "run.npy").exists():
        if (folder / "weights.npy").exists():
            raise TrioError("bad_run", f"{folder} has weights but no run: choose another folder")
        runs = new_run(SEED if seed is None else seed, steps or STEPS)
        folder.mkdir(parents=True, exist_ok=True)
        _save(folder, runs)
        return runs
    runs = read_record(folder / "run.npy", RUN)
    run = runs[0]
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


def train(folder: Path, runs: Array, seconds: float, progress: Callable[[Struct], None]) -> Struct:
    """Go on until the run ends or the time is up. However it stops, each whole step is saved."""
    rollout, saved = new_rollout(), time.monotonic()
    stop = saved + seconds
    try:
        while runs[0]["step"] < runs[0]["steps"]:
            runs = train_step(runs, rollout)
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
