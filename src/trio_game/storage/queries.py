"""Reading tables and games back, and clearing abandoned ones away."""

import json
from collections.abc import Collection
from dataclasses import replace
from typing import Any, NamedTuple

import sqlalchemy as sa

from trio_game.rules import Record
from trio_game.storage.schema import (
    game_seats,
    games,
    moves,
    players,
    table_players,
    tables,
    uptime,
)


class StoredTable(NamedTuple):
    """As it lies in the database, unread, so that a damaged one troubles only its reader."""

    state: str
    deal: str | None
    moves: list[tuple[int, str]]

    def read(self) -> tuple[dict[str, Any], Record | None]:
        if self.deal is None:
            return json.loads(self.state), None
        record = json.loads(self.deal)
        for number, move in self.moves:
            if number != len(record["moves"]) + 1:
                raise ValueError(f"move {len(record['moves']) + 1} is missing")
            record["moves"].append(move)
        return json.loads(self.state), Record.from_dict(record)


_TABLE = (
    sa.select(tables.c.state, tables.c.game, games.c.record)
    .outerjoin(games, games.c.id == tables.c.game)
    .where(tables.c.id == sa.bindparam("id"))
)
_MOVES = (
    sa.select(moves.c.number, moves.c.move)
    .where(moves.c.game == sa.bindparam("game"))
    .order_by(moves.c.number)
)
_UNFINISHED = tables.c.phase.in_(["lobby", "playing"])


def table(db: sa.Connection, id: str) -> StoredTable | None:
    row = db.execute(_TABLE, {"id": id}).first()
    if row is None:
        return None
    log = [(number, move) for number, move in db.execute(_MOVES, {"game": row.game})]
    return StoredTable(row.state, row.record, log)


def unfinished_tables(db: sa.Connection, player: str) -> list[tuple[str, str]]:
    """The id and state of each at which a player has a seat, newest first."""
    query = (
        sa.select(tables.c.id, tables.c.state)
        .join(table_players, table_players.c.table_id == tables.c.id)
        .where(table_players.c.player == player, _UNFINISHED)
    )
    return [(id, state) for id, state in db.execute(query.order_by(tables.c.touched.desc()))]


def count_unfinished(db: sa.Connection, player: str) -> tuple[int, int]:
    """How many tables the server has open, and how many of them this player sits at."""
    count = sa.select(sa.func.count()).select_from(tables).where(_UNFINISHED)
    mine = count.join(table_players, table_players.c.table_id == tables.c.id)
    return db.scalar(count) or 0, db.scalar(mine.where(table_players.c.player == player)) or 0


def name_of(db: sa.Connection, player: str) -> str | None:
    name: str | None = db.scalar(sa.select(players.c.name).where(players.c.id == player))
    return name


def codes(db: sa.Connection) -> dict[str, str]:
    rows = db.execute(sa.select(tables.c.code, tables.c.id).where(tables.c.code.is_not(None)))
    return {code: id for code, id in rows}  # noqa: C416


def finished_record(db: sa.Connection, id: str) -> Record | None:
    """A game's record, which stays secret until the game is over."""
    text = db.scalar(sa.select(games.c.record).where(games.c.id == id, games.c.finished > 0))
    if text is None:
        return None
    seats = sa.select(game_seats.c.name).where(game_seats.c.game == id).order_by(game_seats.c.seat)
    return replace(Record.from_json(text), names=tuple(name or "" for name in db.scalars(seats)))


def mark_running(db: sa.Connection, now: float, *, usual_gap: float = 0) -> None:
    """Note that a server runs. A longer gap since the last note was downtime, and is given back."""
    last = db.scalar(sa.select(uptime.c.last_seen))
    if last is not None and now - last > usual_gap:
        touched = sa.case((tables.c.touched > last, now), else_=tables.c.touched + (now - last))
        db.execute(tables.update().values(touched=touched))
    db.execute(uptime.delete())
    db.execute(uptime.insert(), {"last_seen": now})


def touch(db: sa.Connection, ids: list[str], now: float) -> None:
    for start in range(0, len(ids), 500):
        some = tables.c.id.in_(ids[start : start + 500])
        db.execute(tables.update().where(some).values(touched=now))


def expire(db: sa.Connection, before: float, in_use: Collection[str]) -> list[str]:
    """Delete the tables last used before then, with any unfinished game. Returns their codes."""
    old = sa.select(tables.c.id, tables.c.code, tables.c.game).where(tables.c.touched < before)
    rows = [row for row in db.execute(old.limit(500)).all() if row.id not in in_use]
    ids, dealt = [row.id for row in rows], [row.game for row in rows if row.game]
    db.execute(moves.delete().where(moves.c.game.in_(dealt)))
    db.execute(games.delete().where(games.c.id.in_(dealt), games.c.finished.is_(None)))
    db.execute(table_players.delete().where(table_players.c.table_id.in_(ids)))
    db.execute(tables.delete().where(tables.c.id.in_(ids)))
    return [row.code for row in rows if row.code]
