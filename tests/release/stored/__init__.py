"""Files as a release wrote them. Never edit these: add more."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from trio_game import Record

STORED = Path(__file__).parent


def read(name):
    return json.loads((STORED / name).read_text(encoding="utf-8"))


def restore(dump, data, then=""):
    """Make the database of a dump in a data folder, and `then` run some SQL on it."""
    with closing(sqlite3.connect(Path(data) / "trio.db")) as db:
        db.executescript((STORED / dump).read_text(encoding="utf-8") + then)


def cut_to(value, shape):
    """Later versions may add keys."""
    if isinstance(shape, dict):
        return {key: cut_to(value[key], shape[key]) for key in shape}
    if isinstance(shape, list):
        return [cut_to(*pair) for pair in zip(value, shape, strict=True)]
    return value


def finished_games():
    """Nine stored games, of every mode and in teams. Larger tables take long to review."""
    games = reversed(read("history_download.json")["games"])
    return [Record.from_dict(game["record"]) for game in games if game["rules"]["players"] <= 4][:9]
