"""Ratings, the leaderboard, and tries at shared deals."""

import re
import time
import unicodedata
from collections.abc import Iterable
from typing import cast

import sqlalchemy as sa

from trio_game.service.club import stakes
from trio_game.service.club.bayes import Rating
from trio_game.service.club.store import Ranked
from trio_game.service.replies.club import RatingChange
from trio_game.storage import schema
from trio_game.storage.schema import barred, rating_changes
from trio_game.tables.effects import Rated, Tried

_UNSEEN = re.compile("[\u034f\u200c\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef]")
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
            db.execute(rating_changes.insert(), {"player": player, **change})
            db.execute(schema.leaders.update().filter_by(player=player).values(low=_low(change)))


def merge(db: sa.Connection, old: str, new: str) -> None:
    """The rating with more games stays. To add them up would let anyone play as a newcomer, and
    bring in only the wins."""
    listed, tried = listed_as(db, new) or listed_as(db, old), schema.tries
    own, other = (sum(last["games"] for last in changes_of(db, p, 1)) for p in (new, old))
    if other > own:
        db.execute(rating_changes.delete().filter_by(player=new))
        db.execute(rating_changes.update().filter_by(player=old).values(player=new))
    known = sa.select(tried.alias().c.deal).filter_by(player=new)
    moved = tried.update().filter_by(player=old).where(tried.c.deal.not_in(known))
    db.execute(moved.values(player=new))
    erase(db, old)
    set_listed(db, new, listed)


def erase(db: sa.Connection, player: str) -> None:
    for table in (rating_changes, schema.leaders, schema.tries):
        db.execute(table.delete().filter_by(player=player))


def leaders(db: sa.Connection, limit: int) -> list[Ranked]:
    c, change, other = schema.leaders.c, rating_changes.c, rating_changes.alias().c
    welcome = ~sa.exists().where(barred.c.player == c.player)
    ranked = sa.select(schema.leaders).where(c.low.is_not(None), welcome).order_by(c.low.desc())
    top = ranked.limit(limit).subquery().c
    latest = sa.select(sa.func.max(other.at)).where(other.player == top.player).scalar_subquery()
    query = sa.select(top.player, top.name, change.mean, change.deviation, change.games)
    query = query.where(change.player == top.player, change.at == latest).order_by(top.low.desc())
    return [
        Ranked(player, name, Rating(mean, deviation), games)
        for player, name, mean, deviation, games in db.execute(query)
    ]


def listed_as(db: sa.Connection, player: str) -> str | None:
    name: str | None = db.scalar(sa.select(schema.leaders.c.name).filter_by(player=player))
    return name


def set_listed(db: sa.Connection, player: str, name: str | None) -> bool:
    board, folded = schema.leaders, _as_seen(name or "")
    if db.scalar(sa.select(board.c.player).filter_by(folded=folded)) not in (None, player):
        return False
    db.execute(board.delete().filter_by(player=player))
    if name:
        low = next(map(_low, changes_of(db, player, 1)), None)
        db.execute(board.insert(), {"player": player, "name": name, "folded": folded, "low": low})
    return True


def tries(db: sa.Connection, player: str, deal: str | None = None) -> list[Tried]:
    query = sa.select(schema.tries).filter_by(player=player)
    return [Tried(*row) for row in db.execute(query.filter_by(deal=deal) if deal else query)]


def _as_seen(name: str) -> str:
    """Without case, or the joiners and selectors that draw nothing."""
    return _UNSEEN.sub("", unicodedata.normalize("NFKC", name)).casefold()


def _low(change: RatingChange) -> float:
    return change["mean"] - 2 * change["deviation"]


def _after(changes: Iterable[RatingChange]) -> float:
    """Now, unless the clock has been set back, which must not put changes out of order."""
    return max([time.time(), *(change["at"] + 0.001 for change in changes)])
