"""A match from start to end."""

import json
import os
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from trio_game.arena.cluster import on_a_cluster
from trio_game.arena.jobs import on_this_machine
from trio_game.arena.match import Match
from trio_game.arena.results import Outcome, Result
from trio_game.rules import TrioError
from trio_game.rules.record import MAX_MOVES

MAX_JOBS = 256
# A turn has three reveals at most, and the rest leaves room for the swap rounds.
_MAX_RECORDED_TURNS = MAX_MOVES // 3 - 333


def run_match(
    match: Match,
    *,
    jobs: int = 1,
    scheduler: str | None = None,
    records: str | os.PathLike[str] | None = None,
    progress: Callable[[Result], object] | None = None,
) -> Result:
    """Play in `jobs` processes, or on the Dask cluster at `scheduler`: the result is the same.

    `records` is a folder to save every game in. `progress` is handed the result after each deal,
    which is also how to keep what has been played if the match is interrupted.
    """
    if not 1 <= jobs <= MAX_JOBS:
        raise TrioError("bad_match", f"the number of jobs must be from 1 to {MAX_JOBS}, not {jobs}")
    folder = None if records is None else _empty_folder(Path(records), match)
    if scheduler is None:
        rotations = on_this_machine(match, jobs, folder is not None)
    else:
        rotations = on_a_cluster(match, scheduler, folder is not None)
    result = Result(match)
    with closing(rotations):
        for rotation in rotations:
            if folder:
                for game in rotation:
                    _save(game, folder / f"game-{game.number:0{len(str(match.games))}}.json")
            result._add(rotation)
            if progress:
                progress(result)
    return result


def _empty_folder(folder: Path, match: Match) -> Path:
    if match.max_turns > _MAX_RECORDED_TURNS:
        raise TrioError(
            "bad_match", f"a record holds {_MAX_RECORDED_TURNS:,} turns at most: lower the turn cap"
        )
    folder.mkdir(parents=True, exist_ok=True)
    if any(folder.glob("game-*.json")):
        raise TrioError("records_exist", f"{folder} has another match's records: name a new folder")
    return folder


def _save(game: Outcome, path: Path) -> None:
    assert game.record is not None
    # Ctrl-C must not leave half of a record under a record's name.
    draft = path.with_suffix(".part")
    game.record.save(draft)
    draft.replace(path)
    if game.forfeit:
        path.with_suffix(".request").write_text(json.dumps(game.forfeit.request) + "\n")
