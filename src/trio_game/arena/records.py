"""Saving the games: as a file each in a folder, or as the lines of one file."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from trio_game.arena.match import Contest
from trio_game.arena.tally import Outcome
from trio_game.rules import TrioError
from trio_game.rules.record import MAX_MOVES

# A turn has three reveals at most, and the rest leaves room for the swap rounds.
_MAX_TURNS = MAX_MOVES // 3 - 333

Save = Callable[[Sequence[Outcome]], None]


def saving(path: Path, match: Contest) -> AbstractContextManager[Save]:
    """Gives the function that saves a deal's games."""
    if match.max_turns > _MAX_TURNS:
        raise TrioError(
            "bad_match", f"a record holds {_MAX_TURNS:,} turns at most: lower the turn cap"
        )
    is_file = path.suffix.lower() == ".jsonl" and not path.is_dir()
    return _as_lines(path) if is_file else _in_folder(path, len(str(match.games)))


@contextmanager
def _in_folder(folder: Path, digits: int) -> Iterator[Save]:
    folder.mkdir(parents=True, exist_ok=True)
    if any(folder.glob("game-*.json")):
        raise TrioError("records_exist", f"{folder} has another match's records: name a new folder")

    def save(rotation: Sequence[Outcome]) -> None:
        for game in rotation:
            assert game.record is not None
            # Ctrl-C must not leave half of a record under a record's name.
            draft = folder / f"game-{game.number:0{digits}}.part"
            game.record.save(draft)
            draft.replace(draft.with_suffix(".json"))
            if game.forfeit:
                draft.with_suffix(".request").write_text(json.dumps(game.forfeit.request) + "\n")

    yield save


@contextmanager
def _as_lines(path: Path) -> Iterator[Save]:
    """In the order of the games' numbers, so that the file is the same whatever the jobs."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists() and path.stat().st_size:
        raise TrioError("records_exist", f"{path} has another match's records: name a new file")
    early: dict[int, bytes] = {}
    due = 1

    def save(rotation: Sequence[Outcome]) -> None:
        nonlocal due
        early[rotation[0].number] = "".join(map(_line, rotation)).encode()
        while due in early:
            # A whole deal in one write, so that neither Ctrl-C nor a reader meets half of a line.
            file.write(early.pop(due))
            file.flush()
            due += len(rotation)

    with path.open("wb") as file:
        try:
            yield save
        finally:
            file.writelines(early[number] for number in sorted(early))


def _line(game: Outcome) -> str:
    assert game.record is not None
    ending = {"winners": game.winning_seats, "won_by": game.won_by}
    return json.dumps(game.record.to_dict() | ending) + "\n"
