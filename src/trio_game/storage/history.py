"""A player's finished games. A page of them costs the same however many there are."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from trio_game.rules import Rules
from trio_game.service.store import Results, StoredGame, is_unaided, results_of
from trio_game.storage.schema import game_seats, games, histories, setup_columns, totals
from trio_game.tables.effects import Played

# Games that are changed in one transaction, so that moves are stored in between.
BATCH = 50
_NEWEST_FIRST = histories.c.finished.desc(), histories.c.game.desc()
# The level under which `totals` counts every game.
_ALL = ""
# A loaded history may name any number of bots.
_MOST_LEVELS = 100
_ADD_TO_TOTALS = sa.text(
    "INSERT INTO totals (player, level, games, wins) VALUES (:player, :level, :games, :wins) "
    "ON CONFLICT (player, level) DO UPDATE "
    "SET games = totals.games + excluded.games, wins = totals.wins + excluded.wins"
)


class Outcome(NamedTuple):
    """What a history needs of a game. It may have no rules: see `setup_columns`."""

    id: str
    finished: float
    practice: bool
    rules: Rules | None
    seats: tuple[Played, ...]


def enter(db: sa.Connection, outcomes: Iterable[Outcome], only: str | None = None) -> None:
    """Put games in the histories of those who played them, or `only` in one's."""
    rows, by_player = [], defaultdict[str, list[Outcome]](list)
    for game in outcomes:
        for player in {
            seat.player for seat in game.seats if seat.player and only in (None, seat.player)
        }:
            by_player[player].append(game)
            unaided = is_unaided(player, game.seats, practice=game.practice)
            rows.append(
                {"player": player, "finished": game.finished, "game": game.id, "unaided": unaided}
            )
    if rows:
        db.execute(histories.insert(), rows)
        _count_in(db, by_player, 1)


def with_player(played: list[Outcome], player: str) -> list[Outcome]:
    return [game for game in played if any(seat.player == player for seat in game.seats)]


def take_out(db: sa.Connection, player: str, played: list[Outcome]) -> None:
    """Take games out of one player's history."""
    if played:
        keys: dict[str, object] = {"finished": sa.bindparam("when"), "game": sa.bindparam("id")}
        rows = [{"when": game.finished, "id": game.id} for game in played]
        db.execute(histories.delete().filter_by(player=player, **keys), rows)
        _count_in(db, {player: played}, -1)


def delete(db: sa.Connection, ids: Collection[str]) -> None:
    """Delete games that have been taken out of every history."""
    db.execute(game_seats.delete().where(game_seats.c.game.in_(ids)))
    db.execute(games.delete().where(games.c.id.in_(ids)))


def _count_in(db: sa.Connection, by_player: dict[str, list[Outcome]], sign: int) -> None:
    """Add games to their players' totals, or with a `sign` of -1 take them out."""
    rows = []
    for player, played in by_player.items():
        counted = ((g.rules, g.seats) for g in played if g.rules and not g.practice)
        for level, count, wins in (Results(_ALL, len(played), 0), *results_of(player, counted)):
            rows.append(
                {"player": player, "level": level, "games": sign * count, "wins": sign * wins}
            )
    db.execute(_ADD_TO_TOTALS, rows)


def outcomes(db: sa.Connection, ids: list[str]) -> list[Outcome]:
    seats, c = _seats(db, ids), games.c
    query = sa.select(c.id, c.finished, c.practice, c.mode, c.players, c.teams).where(c.id.in_(ids))
    return [
        Outcome(id, finished, practice, Rules(mode, *setup) if mode else None, seats[id])
        for id, finished, practice, mode, *setup in db.execute(query).all()
    ]


def add_games(db: sa.Connection, given: Sequence[StoredGame]) -> int:
    known = set(db.scalars(sa.select(games.c.id).where(games.c.id.in_([g.id for g in given]))))
    rows, seats, added = [], [], []
    for id, finished, practice, record, played in (g for g in given if g.id not in known):
        rules = Rules(**json.loads(record)["rules"])
        row = {"id": id, "finished": finished, "practice": practice, "record": record}
        rows.append(row | setup_columns(rules))
        seats += [{"game": id, "seat": at, **seat._asdict()} for at, seat in enumerate(played)]
        added.append(Outcome(id, finished, practice, rules, played))
    if rows:
        db.execute(games.insert(), rows)
        db.execute(game_seats.insert(), seats)
        enter(db, added)
    return len(rows)


def game(db: sa.Connection, id: str) -> StoredGame | None:
    return next(iter(read(db, [id])), None)


def games_of(
    db: sa.Connection, player: str, limit: int, *, skip: int = 0, unaided: bool = False
) -> list[StoredGame]:
    query = played_by(player).order_by(*_NEWEST_FIRST).limit(limit).offset(skip)
    return read(db, list(db.scalars(query.where(histories.c.unaided) if unaided else query)))


def ids_of(db: sa.Connection, player: str) -> list[str]:
    return list(db.scalars(played_by(player).order_by(*_NEWEST_FIRST)))


def count(db: sa.Connection, player: str) -> int:
    return db.scalar(sa.select(totals.c.games).filter_by(player=player, level=_ALL)) or 0


def against_bots(db: sa.Connection, player: str) -> list[Results]:
    query = sa.select(totals.c.level, totals.c.games, totals.c.wins).filter_by(player=player)
    query = query.where(totals.c.level != _ALL, totals.c.games > 0)
    rows = db.execute(query.order_by(totals.c.games.desc()).limit(_MOST_LEVELS))
    return sorted(Results(*row) for row in rows)


def played_by(player: str) -> sa.Select[Any]:
    return sa.select(histories.c.game).where(histories.c.player == player)


def _seats(db: sa.Connection, ids: list[str]) -> dict[str, tuple[Played, ...]]:
    seats: dict[str, tuple[Played, ...]] = defaultdict(tuple)
    query = sa.select(game_seats).where(game_seats.c.game.in_(ids)).order_by(game_seats.c.seat)
    for row in db.execute(query).all():
        seat = Played(row.player, row.name, row.level, row.won, row.helped, row.stood_in or ())
        seats[row.game] += (seat,)
    return seats


def read(db: sa.Connection, ids: list[str]) -> list[StoredGame]:
    query = sa.select(games).where(games.c.id.in_(ids), games.c.finished.is_not(None))
    rows, seats = sorted(db.execute(query).all(), key=lambda r: ids.index(r.id)), _seats(db, ids)
    return [StoredGame(r.id, r.finished, r.practice, r.record, seats[r.id]) for r in rows]
