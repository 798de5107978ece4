"""What `trio arena` and `trio league` share: their flags, and playing until done or stopped."""

import errno
import json
import os
import shlex
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Option

from trio_game.bots import NAMES
from trio_game.cli._shared import warn
from trio_game.rules import SETUPS
from trio_game.words import safe

if TYPE_CHECKING:
    from trio_game.arena.tally import Tally

_MODES = sorted({rules.mode for rules in SETUPS})

Mode = Annotated[str, Option(help="simple, spicy or nana.", autocompletion=lambda: _MODES)]
Teams = Annotated[bool, Option("--teams", help="Each bot plays a team of two.")]
Seed = Annotated[int | None, Option(metavar="K", help="Fixes the deals. Drawn if not given.")]
Jobs = Annotated[int, Option(metavar="N", help="Processes to play in.")]
MaxTurns = Annotated[int, Option(metavar="N", help="A longer game is unfinished.")]
Timeout = Annotated[
    float, Option(metavar="SECONDS", help="For an outside bot's move; its first gets three times.")
]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Play on this Dask cluster.")]
Records = Annotated[
    Path | None, Option(metavar="PATH", help="Save every game in this folder or .jsonl file.")
]
Report = Annotated[Path | None, Option(metavar="FILE", help="Write an HTML page of plots.")]
AsJson = Annotated[bool, Option("--json", help="Print the result as JSON.")]


def bots_argument(how_many: str) -> Any:
    return typer.Argument(
        metavar="BOT...",
        help=f"{how_many}: {', '.join(NAMES)}, file.py:Class, package.module:Class or "
        "'cmd:COMMAND LINE'. A constructor's arguments go in brackets: 'expert(weights=FILE)'.",
        autocompletion=lambda: list(NAMES),
    )


def play(
    result: "Tally",
    jobs: int,
    scheduler: str | None,
    records: Path | None,
    report: Path | None,
    as_json: bool,
) -> None:
    """Fill an empty result, and print it."""
    from trio_game.arena.running import play_out

    if report:
        _check_writable(report)
    if records and _is_named_like_a_file(records):
        warn(f"{records} will be a folder: for one file, end the name in .jsonl")
    # Being told to stop is as good as Ctrl-C: the bots' processes end, and the result is printed.
    on_term = signal.signal(signal.SIGTERM, signal.default_int_handler)
    interrupted = False
    try:
        with _progress_bar(result.match.games) as show:
            play_out(result, jobs, scheduler, records, show)
    except KeyboardInterrupt:
        interrupted = True
        warn(f"stopped after {result.games:,} of {result.match.games:,} games")
    finally:
        signal.signal(signal.SIGTERM, on_term)
        # Hours of games are worth printing even if a disk fills or a cluster goes away.
        if result.games or interrupted:
            print(json.dumps(result.to_dict()) if as_json else "\n".join(_summary(result)))
            if as_json and any(forfeit.kind == "timeout" for forfeit in result.failures):
                warn("a bot ran out of time: to give it longer, raise --timeout")
            if report:
                report.write_text(result.to_html(), encoding="utf-8")
    if interrupted:
        raise typer.Exit(130)


def _is_named_like_a_file(records: Path) -> bool:
    ending = records.suffix[1:].lower()
    return ending[:1].isalpha() and ending != "jsonl" and not records.exists()


def _check_writable(file: Path) -> None:
    """Find out before the match, and without touching a report that is already there."""
    fault = None
    if file.is_dir():
        fault = errno.EISDIR
    elif not file.parent.is_dir():
        fault = errno.ENOENT
    elif not os.access(file if file.exists() else file.parent, os.W_OK):
        fault = errno.EACCES
    if fault:
        raise OSError(fault, os.strerror(fault), str(file))


@contextmanager
def _progress_bar(games: int) -> Iterator[Callable[["Tally"], None]]:
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Playing", total=games)

        def show(result: "Tally") -> None:
            # A bot that fails every game should not be news an hour later.
            title = f"Playing, {result.forfeits:,} forfeited" if result.failures else "Playing"
            bar.update(task, completed=result.games, description=title)

        yield show


def _summary(result: "Tally") -> Iterator[str]:
    from trio_game.arena import summary

    match, found = result.match, result.to_dict()
    yield from summary.overview(match, found)
    for forfeit in summary.first_forfeits(found):
        yield from summary.forfeit_lines(match, forfeit, "--timeout")
        spec = match.names[forfeit["bot"]]
        if spec.startswith("cmd:"):
            replay = spec.removeprefix("cmd:").strip()
        else:
            replay = f"trio bot {shlex.quote(spec)} --seed {forfeit['seed']}"
        yield f"To replay that, feed this line to: {safe(replay)}"
        yield json.dumps(forfeit["request"])
