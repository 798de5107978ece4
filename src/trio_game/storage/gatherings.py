"""Club nights and the results of real games, as in `ClubStore`."""

import time
from typing import Any

import sqlalchemy as sa

from trio_game.service.club.store import Gathering, NightScores
from trio_game.storage import ratings, schema
from trio_game.storage.schema import gathering_players, gatherings
from trio_game.tables.effects import Rated

_ALL = sa.select(*(gatherings.c[name] for name in Gathering._fields))
_SWEPT_AT_ONCE = 100


def _read(db: sa.Connection, query: sa.Select[*tuple[Any, ...]]) -> list[Gathering]:
    return [Gathering(*row) for row in db.execute(query)]


def one(db: sa.Connection, id: str) -> Gathering | None:
    return next(iter(_read(db, _ALL.filter_by(id=id))), None)


def by_code(db: sa.Connection, code: str) -> Gathering | None:
    return next(iter(_read(db, _ALL.filter_by(code=code))), None)


def of(db: sa.Connection, player: str, *, only_open: bool) -> list[Gathering]:
    theirs = sa.select(gathering_players.c.gathering).filter_by(player=player)
    query = _ALL.where(gatherings.c.id.in_(theirs)).order_by(gatherings.c.touched.desc())
    return _read(db, query.filter_by(open=True) if only_open else query)


def idle(db: sa.Connection, before: float, *, open: bool) -> list[Gathering]:
    query = _ALL.filter_by(open=open).where(gatherings.c.touched < before)
    return _read(db, query.limit(_SWEPT_AT_ONCE))


def keep(
    db: sa.Connection, gathering: Gathering, players: set[str], rated: Rated | None = None
) -> None:
    _delete(db, gathering.id)
    db.execute(gatherings.insert(), {**gathering._asdict(), "touched": time.time()})
    if rows := [{"gathering": gathering.id, "player": player} for player in players]:
        db.execute(gathering_players.insert(), rows)
    ratings.enter(db, [rated] if rated else [])


def drop(db: sa.Connection, id: str) -> None:
    _delete(db, id)
    db.execute(schema.night_scores.delete().filter_by(night=id))


def night_scores(db: sa.Connection, night: str) -> NightScores:
    rows = db.execute(sa.select(schema.night_scores).filter_by(night=night))
    return {row.table: [(won, trios) for won, trios in row.seats] for row in rows}


def _delete(db: sa.Connection, id: str) -> None:
    db.execute(gatherings.delete().filter_by(id=id))
    db.execute(gathering_players.delete().filter_by(gathering=id))
