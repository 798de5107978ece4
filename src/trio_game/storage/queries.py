"""Reading tables back, and clearing abandoned ones away."""

from collections.abc import Collection

import sqlalchemy as sa

from trio_game.service.store import StoredTable, Unfinished
from trio_game.storage.schema import (
    games,
    gatherings,
    moves,
    players,
    table_players,
    tables,
    uptime,
)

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


def _tables_of(player: str) -> sa.Select[str, str]:
    return (
        sa.select(tables.c.id, tables.c.state)
        .join(table_players, table_players.c.table_id == tables.c.id)
        .where(table_players.c.player == player)
        .order_by(tables.c.touched.desc())
    )


def unfinished_tables(db: sa.Connection, player: str) -> list[tuple[str, str]]:
    return [(id, state) for id, state in db.execute(_tables_of(player).where(_UNFINISHED))]


def finished_tables(db: sa.Connection, player: str, limit: int) -> list[tuple[str, str]]:
    query = _tables_of(player).where(~_UNFINISHED).limit(limit)
    return [(id, state) for id, state in db.execute(query)]


def count_unfinished(db: sa.Connection, player: str, opener: str | None) -> Unfinished:
    count = sa.select(sa.func.count()).select_from(tables).where(_UNFINISHED)
    own = count.join(table_players, table_players.c.table_id == tables.c.id)
    own = own.where(table_players.c.player == player)
    queries = count, own, count.where(tables.c.opener == (opener or ""))
    return Unfinished(*db.execute(sa.select(*(query.scalar_subquery() for query in queries))).one())


def name_of(db: sa.Connection, player: str) -> str | None:
    name: str | None = db.scalar(sa.select(players.c.name).where(players.c.id == player))
    return name


def codes(db: sa.Connection) -> dict[str, str]:
    rows = db.execute(sa.select(tables.c.code, tables.c.id).where(tables.c.code.is_not(None)))
    return {code: id for code, id in rows}  # noqa: C416


def mark_running(db: sa.Connection, now: float, *, usual_gap: float = 0) -> None:
    """Note that a server runs. A longer gap since the last note was downtime, and is given back."""
    last = db.scalar(sa.select(uptime.c.last_seen))
    if last is not None and now - last > usual_gap:
        for table in (tables, gatherings):
            touched = sa.case((table.c.touched > last, now), else_=table.c.touched + (now - last))
            db.execute(table.update().values(touched=touched))
    db.execute(uptime.delete())
    db.execute(uptime.insert(), {"last_seen": now})


def try_a_move(db: sa.Connection) -> None:
    """Write where a move is written, and leave nothing."""
    db.execute(moves.insert(), {"game": "", "number": 0, "move": ""})
    db.execute(moves.delete().filter_by(game=""))


def touch(db: sa.Connection, ids: list[str], now: float) -> None:
    for start in range(0, len(ids), 500):
        some = tables.c.id.in_(ids[start : start + 500])
        db.execute(tables.update().where(some).values(touched=now))


def idle_games(db: sa.Connection, before: float) -> list[tuple[str, str]]:
    query = sa.select(tables.c.id, tables.c.state).filter_by(phase="playing")
    return [(id, state) for id, state in db.execute(query.where(tables.c.touched < before))]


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
