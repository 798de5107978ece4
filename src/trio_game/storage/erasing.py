"""Erasing a player: their own games go, and the others keep no trace of them."""

import sqlalchemy as sa

from trio_game.storage import history, ratings
from trio_game.storage.schema import (
    game_seats,
    histories,
    players,
    scores,
    table_players,
    tables,
    totals,
)


def own_games(db: sa.Connection, player: str) -> set[str]:
    shared = sa.exists().where(game_seats.c.game == histories.c.game, game_seats.c.player != player)
    return set(db.scalars(history.played_by(player).where(~shared)))


def tables_with(db: sa.Connection, player: str) -> list[str]:
    sitting = sa.select(table_players.c.table_id).where(table_players.c.player == player)
    showing = sa.select(tables.c.id).where(tables.c.game.in_(history.played_by(player)))
    return list(db.scalars(sa.union(sitting, showing)))


def erase_some(db: sa.Connection, player: str) -> tuple[int, int] | None:
    """How many games were deleted and how many unlinked, or `None` once nothing is left."""
    if ids := list(db.scalars(history.played_by(player).limit(history.BATCH))):
        return erase_games(db, player, ids)
    for table in (totals, scores):
        db.execute(table.delete().filter_by(player=player))
    ratings.erase(db, player)
    db.execute(players.delete().filter_by(id=player))
    return None


def erase_games(db: sa.Connection, player: str, ids: list[str]) -> tuple[int, int]:
    played = history.outcomes(db, ids)
    own = {game.id for game in played if all(s.player in (player, None) for s in game.seats)}
    # A table cannot be read without its game.
    own -= set(db.scalars(sa.select(tables.c.game).where(tables.c.game.in_(own))))
    history.take_out(db, player, played)
    history.delete(db, own)
    seats = game_seats.update().where(game_seats.c.game.in_(ids), game_seats.c.player == player)
    db.execute(seats.values(player=None, name=None))
    return len(own), len(ids) - len(own)
