"""A player's finished games, and erasing them."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import sqlalchemy as sa

from trio_game.rules import Rules
from trio_game.service.store import Results, StoredGame, results_of
from trio_game.storage.schema import game_seats, games, players, table_players, tables
from trio_game.tables.effects import Played

_NEWEST_FIRST = games.c.finished.desc(), games.c.id


def _played_by(player: str) -> sa.Select[Any]:
    seats = game_seats.alias()
    return sa.select(seats.c.game).where(seats.c.player == player).distinct()


def _unaided(player: str) -> sa.ColumnElement[bool]:
    """A game with several people at one device says nothing of any one of them."""
    seats = game_seats.alias()
    helped = sa.func.max(sa.cast(seats.c.helped, sa.Integer))
    own = sa.select(seats.c.game).where(seats.c.player == player).group_by(seats.c.game)
    return games.c.id.in_(own.having(sa.func.count() == 1, helped == 0)) & ~games.c.practice


def _seats(db: sa.Connection, ids: list[str] | sa.Select[Any]) -> dict[str, tuple[Played, ...]]:
    seats: dict[str, tuple[Played, ...]] = defaultdict(tuple)
    query = sa.select(game_seats).where(game_seats.c.game.in_(ids)).order_by(game_seats.c.seat)
    for row in db.execute(query):
        seat = Played(row.player, row.name, row.level, row.won, row.helped, row.stood_in or ())
        seats[row.game] += (seat,)
    return seats


def _read(db: sa.Connection, query: sa.Select[Any]) -> list[StoredGame]:
    rows = db.execute(query.where(games.c.finished.is_not(None))).all()
    seats = _seats(db, [row.id for row in rows])
    return [StoredGame(r.id, r.finished, r.practice, r.record, seats[r.id]) for r in rows]


def add_games(db: sa.Connection, given: Sequence[StoredGame]) -> int:
    known = set(db.scalars(sa.select(games.c.id).where(games.c.id.in_([g.id for g in given]))))
    rows, seats = [], []
    for id, finished, practice, record, played in (g for g in given if g.id not in known):
        setup = asdict(Rules(**json.loads(record)["rules"]))
        rows.append(
            {"id": id, "finished": finished, "practice": practice, "record": record, **setup}
        )
        seats += [{"game": id, "seat": at, **seat._asdict()} for at, seat in enumerate(played)]
    if rows:
        db.execute(games.insert(), rows)
        db.execute(game_seats.insert(), seats)
    return len(rows)


def game(db: sa.Connection, id: str) -> StoredGame | None:
    return next(iter(_read(db, sa.select(games).where(games.c.id == id))), None)


def games_of(
    db: sa.Connection, player: str, limit: int, *, skip: int = 0, unaided: bool = False
) -> list[StoredGame]:
    wanted = _unaided(player) if unaided else games.c.id.in_(_played_by(player))
    query = sa.select(games).where(wanted).order_by(*_NEWEST_FIRST)
    return _read(db, query.limit(limit).offset(skip))


def ids_of(db: sa.Connection, player: str) -> list[str]:
    query = sa.select(games.c.id).where(games.c.id.in_(_played_by(player)))
    return list(db.scalars(query.order_by(*_NEWEST_FIRST)))


def count(db: sa.Connection, player: str) -> int:
    return db.scalar(sa.select(sa.func.count()).select_from(_played_by(player).subquery())) or 0


def against_bots(db: sa.Connection, player: str) -> list[Results]:
    query = sa.select(games.c.id, games.c.mode, games.c.players, games.c.teams)
    query = query.where(games.c.id.in_(_played_by(player)), ~games.c.practice, games.c.players > 0)
    rows, seats = db.execute(query).all(), _seats(db, _played_by(player))
    return results_of(player, ((Rules(*setup), seats[id]) for id, *setup in rows))


def _own(player: str) -> sa.Select[Any]:
    others = game_seats.alias()
    played = _played_by(player)
    shared = sa.exists().where(others.c.game == played.selected_columns.game)
    return played.where(~shared.where(others.c.player != player))


def own_games(db: sa.Connection, player: str) -> set[str]:
    return set(db.scalars(_own(player)))


def tables_with(db: sa.Connection, player: str) -> list[str]:
    sitting = sa.select(table_players.c.table_id).where(table_players.c.player == player)
    showing = sa.select(tables.c.id).where(tables.c.game.in_(_played_by(player)))
    return list(db.scalars(sa.union(sitting, showing)))


def erase(db: sa.Connection, player: str) -> tuple[int, int]:
    total = count(db, player)
    # A table cannot be read without its game.
    in_use = db.scalars(sa.select(tables.c.game).where(tables.c.game.in_(_played_by(player))))
    ids = list(own_games(db, player) - set(in_use))
    for start in range(0, len(ids), 500):
        some = ids[start : start + 500]
        db.execute(game_seats.delete().where(game_seats.c.game.in_(some)))
        db.execute(games.delete().where(games.c.id.in_(some)))
    db.execute(game_seats.update().filter_by(player=player).values(player=None, name=None))
    db.execute(players.delete().where(players.c.id == player))
    return len(ids), total - len(ids)
