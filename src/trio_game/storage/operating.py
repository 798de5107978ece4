"""The operator's queries, as in `OperatorStore`. They are rare, and may read a whole table."""

from itertools import islice

import sqlalchemy as sa

from trio_game.service.operating import ListedPlayer
from trio_game.storage import history
from trio_game.storage.schema import (
    barred,
    game_seats,
    games,
    leaders,
    players,
    table_players,
    tables,
)


def latest_tables(db: sa.Connection, limit: int) -> list[tuple[str, str, float]]:
    query = sa.select(tables.c.id, tables.c.state, tables.c.touched)
    rows = db.execute(query.order_by(tables.c.touched.desc()).limit(limit))
    return [(id, state, touched) for id, state, touched in rows]


def find_players(db: sa.Connection, text: str, limit: int) -> list[ListedPlayer]:
    # One who is barred may have deleted their name.
    nameless = sa.select(barred.c.player, sa.null()).where(
        barred.c.player.not_in(sa.select(players.c.id))
    )
    named = sa.union(sa.select(players), sa.select(leaders.c.player, leaders.c.name))
    rows = [*db.execute(named), *db.execute(nameless)]
    text = text.casefold()
    # Not in SQL, where SQLite knows the cases of ASCII alone.
    found = (
        (id, name)
        for id, name in sorted(rows, key=lambda row: (row[1] or "").casefold())
        if text in (name or "").casefold() or (len(text) > 3 and id.startswith(text))
    )
    return [ListedPlayer(id, name, history.count(db, id)) for id, name in islice(found, limit)]


def players_starting(db: sa.Connection, prefix: str) -> list[str]:
    columns = players.c.id, table_players.c.player, barred.c.player, leaders.c.player
    found = (sa.select(id).where(id.startswith(prefix, autoescape=True)) for id in columns)
    return list(db.scalars(sa.union(*found)))


def rename(db: sa.Connection, player: str, was: str, name: str) -> int:
    return db.execute(players.update().filter_by(id=player, name=was).values(name=name)).rowcount


def rename_in(db: sa.Connection, player: str, was: str, name: str, ids: list[str]) -> int:
    seats = game_seats.update().where(game_seats.c.game.in_(ids)).filter_by(player=player, name=was)
    return db.execute(seats.values(name=name)).rowcount


def barred_players(db: sa.Connection) -> set[str]:
    return set(db.scalars(sa.select(barred.c.player)))


def set_barred(db: sa.Connection, player: str, is_barred: bool) -> None:
    db.execute(barred.delete().filter_by(player=player))
    if is_barred:
        db.execute(barred.insert(), {"player": player})


def games_before(db: sa.Connection, finished: float) -> list[str]:
    shown = sa.exists().where(tables.c.game == games.c.id)
    return list(db.scalars(sa.select(games.c.id).where(games.c.finished < finished, ~shown)))


def delete_games(db: sa.Connection, ids: list[str]) -> None:
    played = history.outcomes(db, ids)
    for player in {seat.player for game in played for seat in game.seats if seat.player}:
        history.take_out(db, player, history.with_player(played, player))
    history.delete(db, ids)
