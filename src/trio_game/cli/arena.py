"""`trio arena`: rank bots against each other."""

import errno
import json
import os
import shlex
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from trio_game.bots import NAMES
from trio_game.cli._shared import warn
from trio_game.rules import SETUPS
from trio_game.words import safe

if TYPE_CHECKING:
    from trio_game.arena import Forfeit, Result

_MODES = sorted({rules.mode for rules in SETUPS})


def command(
    bots: Annotated[
        list[str],
        typer.Argument(
            metavar="BOT...",
            help=f"One per seat, or per team: {', '.join(NAMES)}, file.py:Class, "
            "package.module:Class or 'cmd:COMMAND LINE'.",
            autocompletion=lambda: list(NAMES),
        ),
    ],
    mode: Annotated[
        str, typer.Option(help="simple, spicy or nana.", autocompletion=lambda: _MODES)
    ] = "simple",
    teams: Annotated[bool, typer.Option("--teams", help="Each bot plays a team of two.")] = False,
    games: Annotated[int, typer.Option(help="Rounded up to whole rotations.")] = 1000,
    seed: Annotated[int | None, typer.Option(help="Fixes the deals. Drawn if not given.")] = None,
    jobs: Annotated[int, typer.Option(help="Processes to play in.")] = 1,
    max_turns: Annotated[int, typer.Option(help="A longer game is unfinished.")] = 10_000,
    timeout: Annotated[
        float, typer.Option(help="Seconds for an outside bot's move; its first gets three times.")
    ] = 5,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")
    ] = None,
    records: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save every game in this folder.")
    ] = None,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write an HTML page of plots.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Rank bots against each other, on the same deals."""
    from trio_game.arena import Match, Result, run_match

    match = Match(bots, mode, teams, games, seed, max_turns, timeout)
    if report:
        _check_writable(report)
    # Being told to stop is as good as Ctrl-C: the bots' processes end, and the result is printed.
    on_term = signal.signal(signal.SIGTERM, signal.default_int_handler)
    result, interrupted = Result(match), False

    def note(so_far: Result) -> None:
        nonlocal result
        result = so_far
        show(so_far)

    try:
        with _progress_bar(match.games) as show:
            run_match(match, jobs=jobs, scheduler=scheduler, records=records, progress=note)
    except KeyboardInterrupt:
        interrupted = True
        warn(f"stopped after {result.games:,} of {match.games:,} games")
    finally:
        signal.signal(signal.SIGTERM, on_term)
        # Hours of games are worth printing even if a disk fills or a cluster goes away.
        if result.games or interrupted:
            print(json.dumps(result.to_dict()) if as_json else "\n".join(_summary(result)))
            if report:
                report.write_text(result.to_html(), encoding="utf-8")
    if interrupted:
        raise typer.Exit(130)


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
def _progress_bar(games: int) -> Iterator[Callable[["Result"], None]]:
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Playing", total=games)

        def show(result: "Result") -> None:
            # A bot that fails every game should not be news an hour later.
            forfeits = sum(bot.forfeits for bot in result.bots) if result.failures else 0
            title = f"Playing, {forfeits:,} forfeited" if forfeits else "Playing"
            bar.update(task, completed=result.games, description=title)

        yield show


def _summary(result: "Result") -> Iterator[str]:
    from trio_game.arena.report import WAYS
    from trio_game.arena.statistics import quantile

    match = result.match
    played = f"{result.games:,} games, {result.unfinished:,} unfinished"
    yield f"{match.rules}: {played}, seed {match.seed}"
    names = [safe(name, 60) for name in match.bots]
    width = max(map(len, names))
    yield f"\n{'bot':{width}}  win rate    95% interval  forfeits"
    for name, bot in zip(names, result.bots, strict=True):
        interval = f"{bot.low:.1%} to {bot.high:.1%}"
        yield f"{name:{width}}  {bot.win_rate:8.1%}  {interval:>14}  {bot.forfeits:8,}"
    if median := quantile(result.lengths, 0.5):
        rate, low, high = result.by_place[0]
        ways = ", ".join(f"{WAYS[way]} {share.rate:.1%}" for way, share in result.won_by.items())
        yield f"\nA fair share is {1 / len(names):.1%}. The median game took {median:,} turns."
        yield f"The side that started won {rate:.1%} ({low:.1%} to {high:.1%})."
        yield f"Won by {ways}."
    for forfeit in {one.bot: one for one in reversed(result.failures)}.values():
        yield from _forfeit(match.bots[forfeit.bot], forfeit)


def _forfeit(spec: str, forfeit: "Forfeit") -> Iterator[str]:
    yield "\n" + safe(f"{spec} forfeited game {forfeit.game}: it {forfeit.reason}.")
    if forfeit.stderr.strip():
        yield "The end of its standard error:"
        yield from (f"  {safe(line, 300)}" for line in forfeit.stderr.splitlines()[-20:])
    if spec.startswith("cmd:"):
        replay = spec.removeprefix("cmd:").strip()
    else:
        replay = f"trio bot {shlex.quote(spec)} --seed {forfeit.seed}"
    yield f"To replay that, feed this line to: {safe(replay)}"
    yield json.dumps(forfeit.request)
