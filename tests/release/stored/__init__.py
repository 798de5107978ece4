"""Files as a release wrote them. Never edit these: add more."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config

from tests.server.databases import opened
from trio_game import Record

STORED = Path(__file__).parent


def read(name):
    return json.loads((STORED / name).read_text(encoding="utf-8"))


def restore(dump, data, then=""):
    """Make the database of a dump in a data folder, and `then` run some SQL on it."""
    with closing(sqlite3.connect(Path(data) / "trio.db")) as db:
        db.executescript((STORED / dump).read_text(encoding="utf-8") + then)


def copy_to_postgresql(data, url):
    """The same rows, in the tables that their version of the schema made there."""
    with opened(f"sqlite:///{Path(data) / 'trio.db'}") as source, opened(url) as target:
        config = Config(attributes={"connection": target})
        config.set_main_option("script_location", "trio_game.storage:migrations")
        command.upgrade(config, source.scalar(sa.text("SELECT version_num FROM alembic_version")))
        (schema := sa.MetaData()).reflect(target)
        for name, table in schema.tables.items():
            rows = source.execute(table.select()).mappings().all()
            if rows and name != "alembic_version":
                target.execute(table.insert(), rows)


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
