"""A player's finished games, and erasing them."""

from collections import Counter, defaultdict
from itertools import groupby
from typing import Any, NamedTuple

import sqlalchemy as sa

from trio_game.storage.schema import game_seats, games, players, table_players, tables
from trio_game.tables.changes import Played


class Finished(NamedTuple):
    id: str
    finished: float
    practice: bool
    record: str
    seats: tuple[Played, ...]

    def seats_of(self, player: str) -> tuple[int, ...]:
        return tuple(at for at, seat in enumerate(self.seats) if seat.player == player)


class Results(NamedTuple):
    level: str
    games: int
    wins: int


_NEWEST_FIRST = games.c.finished.desc(), games.c.id
# Asked of the stored text, so that a long history is counted without reading its records.
_TEAMS = '%"teams": true%'


def _played_by(player: str) -> sa.Select[Any]:
    seats = game_seats.alias()
    return sa.select(seats.c.game).where(seats.c.player == player).distinct()


def _unaided(player: str) -> sa.ColumnElement[bool]:
    """A game with several people at one device says nothing of any one of them."""
    seats = game_seats.alias()
    helped = sa.func.max(sa.cast(seats.c.helped, sa.Integer))
    own = sa.select(seats.c.game).where(seats.c.player == player).group_by(seats.c.game)
    return games.c.id.in_(own.having(sa.func.count() == 1, helped == 0)) & ~games.c.practice


def _read(db: sa.Connection, query: sa.Select[Any]) -> list[Finished]:
    rows = db.execute(query.where(games.c.finished.is_not(None))).all()
    theirs = sa.select(game_seats).where(game_seats.c.game.in_([row.id for row in rows]))
    seats = defaultdict(list)
    for seat in db.execute(theirs.order_by(game_seats.c.seat)):
        seats[seat.game].append(Played(seat.player, seat.name, seat.level, seat.won, seat.helped))
    return [Finished(r.id, r.finished, r.practice, r.record, tuple(seats[r.id])) for r in rows]


def game(db: sa.Connection, id: str) -> Finished | None:
    """A game, once it is over."""
    return next(iter(_read(db, sa.select(games).where(games.c.id == id))), None)


def games_of(
    db: sa.Connection, player: str, limit: int, *, skip: int = 0, unaided: bool = False
) -> list[Finished]:
    """Newest first."""
    wanted = _unaided(player) if unaided else games.c.id.in_(_played_by(player))
    query = sa.select(games).where(wanted).order_by(*_NEWEST_FIRST)
    return _read(db, query.limit(limit).offset(skip))


def ids_of(db: sa.Connection, player: str) -> list[str]:
    query = sa.select(games.c.id).where(games.c.id.in_(_played_by(player)))
    return list(db.scalars(query.order_by(*_NEWEST_FIRST)))


def count(db: sa.Connection, player: str) -> int:
    return db.scalar(sa.select(sa.func.count()).select_from(_played_by(player).subquery())) or 0


def against_bots(db: sa.Connection, player: str) -> list[Results]:
    """A game counts for each level among the rivals, unless it was practice or a shared device."""
    seats = game_seats.c
    query = sa.select(seats.game, seats.player, seats.level, seats.won, games.c.record.like(_TEAMS))
    query = query.join(games, games.c.id == seats.game).where(~games.c.practice)
    rows = db.execute(query.where(seats.game.in_(_played_by(player))).order_by("game", seats.seat))
    played: Counter[str] = Counter()
    won: Counter[str] = Counter()
    for _, group in groupby(rows, lambda row: row.game):
        table = list(group)
        mine = [at for at, seat in enumerate(table) if seat.player == player]
        if len(mine) == 1:
            partner = (mine[0] + len(table) // 2) % len(table) if table[0][-1] else None
            levels = {seat.level for at, seat in enumerate(table) if seat.level and at != partner}
            played.update(levels)
            won.update(levels if table[mine[0]].won else ())
    return [Results(level, played[level], won[level]) for level in sorted(played)]


def _own(player: str) -> sa.Select[Any]:
    others = game_seats.alias()
    played = _played_by(player)
    shared = sa.exists().where(others.c.game == played.selected_columns.game)
    return played.where(~shared.where(others.c.player != player))


def own_games(db: sa.Connection, player: str) -> set[str]:
    """Those in which nobody else has a part."""
    return set(db.scalars(_own(player)))


def tables_with(db: sa.Connection, player: str) -> list[str]:
    """The tables where the player sits, or that still show a game of theirs."""
    sitting = sa.select(table_players.c.table_id).where(table_players.c.player == player)
    showing = sa.select(tables.c.id).where(tables.c.game.in_(_played_by(player)))
    return list(db.scalars(sa.union(sitting, showing)))


def erase(db: sa.Connection, player: str) -> tuple[int, int]:
    """Remove the player's own games, and unlink the rest. Returns how many there were of each."""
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
