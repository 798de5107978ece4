"""Saved games. Each terminal locks a file of its own, so none writes over another's game."""

import json
import os
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from trio_game.rules import Move, TrioError
from trio_game.rules.reading import MAX_BYTES, as_text, is_lines, parse_json, refuse
from trio_game.terminal.sitting import Sitting
from trio_game.words import Words, safe


class Note(str):
    """A sentence for the player, with its key in the catalogue."""

    key: str


def _note(words: Words, key: str, **details: object) -> Note:
    note = Note(safe(words(key, **details)))
    note.key = key
    return note


def _read(path: Path) -> Sitting:
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    return Sitting.from_dict(parse_json(next(as_text(data, "replace")) if is_lines(data) else data))


def read_sitting(path: Path) -> Sitting:
    try:
        return _read(path)
    except TrioError as error:
        refuse(f"{path}: {error}", error.code)


def save_record(sitting: Sitting, words: Words, file: str = "") -> Note:
    """Write a finished game's record, never over another file, and say how that went."""
    if not sitting.over:
        return _note(words, "saves.record_secret")
    path = Path(file)
    try:
        if not file:
            path = next(_unused(Path(), time.strftime("trio-%Y-%m-%d")))
        path = path.expanduser().absolute()
        with path.open("xb") as stream:
            stream.write(sitting.record().to_json().encode())
    except (OSError, ValueError, RuntimeError) as error:
        return _note(words, "saves.record_failed", path=path, cause=_cause(error))
    return _note(words, "saves.record_saved", path=path)


def _unused(folder: Path, stem: str) -> Iterator[Path]:
    paths = (folder / f"{stem}-{number}.json" for number in count(1))
    return (path for path in paths if not os.path.lexists(path))


def _cause(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)


class Saves:
    def __init__(self, folder: Path, words: Words) -> None:
        self.folder, self.words = folder, words
        self.sitting: Sitting | None = None
        self.notes: list[Note] = []
        """What the player should be told. Whoever tells it takes it out."""
        self.failure = ""
        """Why the game on disk is behind, while it is."""
        self._path = folder
        self._lock: BaseFileLock | None = None

    def open(self) -> Sitting | None:
        """Take the latest unfinished game that no terminal has open, or else the last played."""
        self.folder.mkdir(parents=True, exist_ok=True)
        for path in sorted(self.folder.glob("game-*.json"), key=_changed, reverse=True):
            if not (lock := _locked(path)):
                if all(note.key != "saves.elsewhere" for note in self.notes):
                    self.note("saves.elsewhere")
                continue
            found = self._load(path)
            if found and not (self.sitting and found.over):
                self.close()
                self.sitting, self._path, self._lock = found, path, lock
                if not found.over:
                    break
            else:
                lock.release()
        free = _unused(self.folder, "game")
        while not self._lock:
            self._path = next(free)
            self._lock = _locked(self._path)
            if self._lock and self._path.exists():  # Another terminal came and went meanwhile.
                self.close()
        return self.sitting

    def close(self) -> None:
        if self._lock:
            self._lock.release()
            self._lock = None

    def start(self, sitting: Sitting) -> Sitting:
        """Make this the saved game. An unfinished one that it displaces is kept."""
        old, self.sitting = self.sitting, sitting
        if old and old.begun and not old.over:
            aside = next(_unused(self.folder, "unfinished"))
            self._write(old, aside)
            if not self.failure:
                self.note("saves.put_aside", path=aside)
        self.save()
        return sitting

    def play(self, move: Move) -> None:
        assert self.sitting
        self.sitting.play(move)
        self.save()

    def save(self) -> None:
        if self.sitting:
            self._write(self.sitting, self._path)

    def _write(self, sitting: Sitting, path: Path) -> None:
        draft = self._path.with_suffix(".tmp")
        try:
            with draft.open("w", encoding="ascii") as file:
                file.write(json.dumps(sitting.to_dict()) + "\n")
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        except OSError as error:
            # A full disk is no reason to end the game: the next move tries again.
            if not self.failure:
                self.failure = self.note("saves.not_saved", path=self.folder, cause=_cause(error))
        else:
            self.failure = ""

    def _load(self, path: Path) -> Sitting | None:
        try:
            return _read(path)
        except (TrioError, OSError) as error:
            # What a newer version wrote is not damaged, and that version will look for it here.
            if isinstance(error, TrioError) and error.code not in ("bad_version", "bad_choice"):
                with suppress(OSError):
                    kept = path.rename(next(_unused(self.folder, f"damaged-{path.stem}")))
                    self.note("saves.damaged", path=kept, cause=error)
                    return None
            self.note("saves.left_alone", path=path, cause=_cause(error))
            return None

    def note(self, key: str, **details: object) -> str:
        self.notes.append(_note(self.words, key, **details))
        return self.notes[-1]


def _changed(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return 0


def _locked(path: Path) -> BaseFileLock | None:
    lock = FileLock(path.with_suffix(".lock"), thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        return None
    return lock
