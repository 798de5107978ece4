"""Giving all that is stored of one player to another."""

import sqlalchemy as sa

from trio_game.service.scores import brought_in
from trio_game.storage import devices, history, queries, ratings, schema
from trio_game.storage.schema import game_seats, players, recovery_keys, scores, totals


def merge_some(db: sa.Connection, old: str, new: str) -> bool:
    """Whether there is more to do. The devices go last, so they can always reach what is left."""
    if not (ids := list(db.scalars(history.played_by(old).limit(history.BATCH)))):
        _merge_the_rest(db, old, new)
        return False
    played = history.outcomes(db, ids)
    history.take_out(db, old, played)
    # A game that both were in is entered anew, as one on a shared device.
    history.take_out(db, new, history.with_player(played, new))
    seats = game_seats.update().where(game_seats.c.game.in_(ids), game_seats.c.player == old)
    db.execute(seats.values(player=new))
    history.enter(db, history.outcomes(db, ids), only=new)
    return True


def _merge_the_rest(db: sa.Connection, old: str, new: str) -> None:
    if not queries.name_of(db, new):
        db.execute(players.update().filter_by(id=old).values(id=new))
    if theirs := devices.scores_of(db, old):
        devices.change_scores(db, new, lambda own: brought_in(own, theirs))
    db.execute(players.delete().filter_by(id=old))
    for table in (scores, totals):
        db.execute(table.delete().filter_by(player=old))
    ratings.merge(db, old, new)
    # A key on paper must go on working, whichever device made it.
    db.execute(recovery_keys.update().filter_by(player=old).values(player=new))
    for id in db.scalars(sa.select(schema.devices.c.id).filter_by(player=old)).all():
        devices.move_device(db, id, new)
