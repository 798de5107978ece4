"""Ratings, the leaderboard, and tries at shared deals."""

import time
from collections.abc import Iterable
from typing import cast

import sqlalchemy as sa

from trio_game.service.club import stakes
from trio_game.service.club.bayes import Rating
from trio_game.service.club.store import Ranked
from trio_game.service.replies import RatingChange
from trio_game.storage import schema
from trio_game.storage.schema import barred, players, rating_changes
from trio_game.tables.effects import Rated, Tried

_CHANGE = [column for column in rating_changes.c if column.name != "player"]


def changes_of(db: sa.Connection, player: str, limit: int | None) -> list[RatingChange]:
    query = sa.select(*_CHANGE).where(rating_changes.c.player == player)
    rows = db.execute(query.order_by(rating_changes.c.at.desc()).limit(limit)).mappings()
    return [cast(RatingChange, dict(row)) for row in rows]


def enter(db: sa.Connection, results: Iterable[Rated]) -> None:
    """The table's key refuses a game that has counted before."""
    for rated in results:
        people = (seat.player for seat in rated.seats if seat.player)
        latest = {player: last for player in people for last in changes_of(db, player, 1)}
        for player, change in stakes.changes(rated, latest, _after(latest.values())).items():
            _add(db, player, change)


def merge(db: sa.Connection, old: str, new: str) -> None:
    latest = [*changes_of(db, new, 1), *changes_of(db, old, 1)]
    listed = is_listed(db, old) or is_listed(db, new)
    for table, key in ((rating_changes, "game"), (schema.tries, "deal")):
        theirs = sa.select(table.alias().c[key]).filter_by(player=new)
        moved = table.update().filter_by(player=old).where(table.c[key].not_in(theirs))
        db.execute(moved.values(player=new))
    erase(db, old)
    if len(latest) == 2:
        _add(db, new, stakes.merged(latest[0], latest[1], _after(latest)))
    set_listed(db, new, listed)


def erase(db: sa.Connection, player: str) -> None:
    for table in (rating_changes, schema.leaders, schema.tries):
        db.execute(table.delete().filter_by(player=player))


def leaders(db: sa.Connection, limit: int) -> list[Ranked]:
    c, change, other = schema.leaders.c, rating_changes.c, rating_changes.alias().c
    welcome = ~sa.exists().where(barred.c.player == c.player)
    ranked = sa.select(schema.leaders).where(c.low.is_not(None), welcome).order_by(c.low.desc())
    top = ranked.limit(limit).subquery().c
    name = sa.select(players.c.name).where(players.c.id == top.player).scalar_subquery()
    latest = sa.select(sa.func.max(other.at)).where(other.player == top.player).scalar_subquery()
    query = sa.select(top.player, name, change.mean, change.deviation, change.games)
    query = query.where(change.player == top.player, change.at == latest).order_by(top.low.desc())
    return [
        Ranked(player, name, Rating(mean, deviation), games)
        for player, name, mean, deviation, games in db.execute(query)
    ]


def is_listed(db: sa.Connection, player: str) -> bool:
    return db.scalar(sa.select(schema.leaders.c.player).filter_by(player=player)) is not None


def set_listed(db: sa.Connection, player: str, listed: bool) -> None:
    db.execute(schema.leaders.delete().filter_by(player=player))
    if listed:
        low = next(map(_low, changes_of(db, player, 1)), None)
        db.execute(schema.leaders.insert(), {"player": player, "low": low})


def tries(db: sa.Connection, player: str, deal: str | None = None) -> list[Tried]:
    query = sa.select(schema.tries).filter_by(player=player)
    return [Tried(*row) for row in db.execute(query.filter_by(deal=deal) if deal else query)]


def _add(db: sa.Connection, player: str, change: RatingChange) -> None:
    db.execute(rating_changes.insert(), {"player": player, **change})
    db.execute(schema.leaders.update().filter_by(player=player).values(low=_low(change)))


def _low(change: RatingChange) -> float:
    return change["mean"] - 2 * change["deviation"]


def _after(changes: Iterable[RatingChange]) -> float:
    """Now, unless the clock has been set back, which must not put changes out of order."""
    return max([time.time(), *(change["at"] + 0.001 for change in changes)])
