"""`trio train`: make the weights of `expert`."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from trio_game.cli._contest import Scheduler
from trio_game.cli._shared import warn
from trio_game.rules import TrioError
from trio_game.words import safe

_LINES = 100


def command(
    folder: Annotated[
        Path, typer.Argument(help="Where the run is kept. Name it again to go on with that run.")
    ],
    steps: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=10**9,
            metavar="N",
            help="Batches of games in all: by default the run's, or 7500.",
        ),
    ] = None,
    seed: Annotated[
        int | None,
        typer.Option(min=0, max=2**63 - 1, help="Fixes the run: by default the shipped bot's."),
    ] = None,
    minutes: Annotated[float, typer.Option(help="Pause after this long.")] = 90,
    start: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Begin a new run from these weights, not from nothing."),
    ] = None,
    at_once: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=1024,
            metavar="N",
            help="Batches to an update, and so the most cores used: by default the run's, or 8.",
        ),
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option(min=1, max=1024, metavar="N", help="Cores to play on: by default all."),
    ] = None,
    scheduler: Scheduler = None,
) -> None:
    """Train the expert bot by self-play."""
    if not minutes > 0:
        raise TrioError("bad_minutes", f"--minutes must be more than 0, not {minutes:g}")
    # The matrices are too small to gain from threads, whose number would change the rounding.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from trio_game.training.folder import open_run, train, workers

    runs = open_run(folder, seed, steps, start)
    runs["at_once"] = at_once or runs["at_once"]
    on_term = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with workers(jobs, scheduler) as play, _progress(runs[0]) as show:
            run = train(folder, runs, 60 * minutes, show, play)
    except KeyboardInterrupt:
        warn("stopped and saved: the same command goes on")
        raise typer.Exit(130) from None
    finally:
        signal.signal(signal.SIGTERM, on_term)
    ending = "Done" if run["step"] == run["steps"] else "Paused; the same command goes on"
    print(f"{ending}. {_state(run)}. The weights are in {safe(str(folder / 'weights.npy'))}")


def _state(run: Any) -> str:
    return f"Step {run['step']:,} of {run['steps']:,}, {run['games']:,} games"


def _form(run: Any) -> str:
    return f"{run['wins'] / run['share']:.2f} times its share in practice"


@contextmanager
def _progress(start: Any) -> Iterator[Callable[[Any], None]]:
    """A bar on a terminal, and a line for each hundredth of the run in a log."""
    if not sys.stderr.isatty():

        def log(run: Any) -> None:
            if run["step"] * _LINES % run["steps"] < _LINES * run["at_once"]:
                print(f"{_state(run)}: {_form(run)}", file=sys.stderr)

        yield log
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Starting", total=int(start["steps"]), completed=int(start["step"]))
        yield lambda run: bar.update(task, completed=int(run["step"]), description=_form(run))
