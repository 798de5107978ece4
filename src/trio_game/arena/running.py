"""A match or a league from start to end."""

import os
from collections.abc import Callable
from contextlib import closing, nullcontext
from pathlib import Path
from typing import TypeVar

from trio_game.arena.cluster import on_a_cluster
from trio_game.arena.jobs import on_this_machine
from trio_game.arena.match import League, Match
from trio_game.arena.records import saving
from trio_game.arena.results import LeagueResult, Result
from trio_game.arena.tally import Tally
from trio_game.rules import TrioError

MAX_JOBS = 256

T = TypeVar("T", bound=Tally)


def run_match(
    match: Match,
    *,
    jobs: int = 1,
    scheduler: str | None = None,
    records: str | os.PathLike[str] | None = None,
    progress: Callable[[Result], object] | None = None,
) -> Result:
    """Play in `jobs` processes, or on the Dask cluster at `scheduler`: the result is the same.

    `records` is a folder or a `.jsonl` file to save every game in. `progress` is handed the result
    after each deal, which is also how to keep what has been played if the match is interrupted.
    """
    if not isinstance(match, Match):
        raise TypeError("run_match takes a Match; a League goes to run_league")
    return play_out(Result(match), jobs, scheduler, records, progress)


def run_league(
    league: League,
    *,
    jobs: int = 1,
    scheduler: str | None = None,
    records: str | os.PathLike[str] | None = None,
    progress: Callable[[LeagueResult], object] | None = None,
) -> LeagueResult:
    """Play a league and rate its bots. The keywords are those of `run_match`."""
    if not isinstance(league, League):
        raise TypeError("run_league takes a League; a Match goes to run_match")
    return play_out(LeagueResult(league), jobs, scheduler, records, progress)


def play_out(
    result: T,
    jobs: int,
    scheduler: str | None,
    records: str | os.PathLike[str] | None,
    progress: Callable[[T], object] | None,
) -> T:
    """Fill an empty result with the games of its match."""
    if not 1 <= jobs <= MAX_JOBS:
        raise TrioError("bad_match", f"the number of jobs must be from 1 to {MAX_JOBS}, not {jobs}")
    match, keep = result.match, records is not None
    if scheduler is None:
        rotations = on_this_machine(match, jobs, keep)
    else:
        rotations = on_a_cluster(match, scheduler, keep)
    saver = nullcontext(None) if records is None else saving(Path(records), match)
    with saver as save, closing(rotations):
        for rotation in rotations:
            if save:
                save(rotation)
            result._add(rotation)
            if progress:
                progress(result)
    return result
