"""Turning what tables report into rows."""

import json
import time
from collections import defaultdict
from itertools import chain
from typing import Any

import sqlalchemy as sa

from trio_game.service.store import Write
from trio_game.storage import history, ratings
from trio_game.storage.schema import (
    game_seats,
    games,
    moves,
    night_scores,
    players,
    setup_columns,
    table_players,
    tables,
    tries,
)
from trio_game.tables.effects import Abandoned, Dealt, Finished, Moved, Named, Rated, Scored, Tried
from trio_game.tables.saving import concerned, game_of, people_of, phase_of

_ID = sa.bindparam("key", type_=sa.Text)
# In this order, each once for a whole batch. A batch has at most one write for any table.
_STATEMENTS: dict[str, sa.Executable] = {
    "deal": games.insert(),
    "finish": games.update().where(games.c.id == _ID),
    "seat": game_seats.insert(),
    "drop_moves": moves.delete().where(moves.c.game == _ID),
    "drop_game": games.delete().where(games.c.id == _ID),
    "new_table": tables.insert(),
    "table": tables.update().where(tables.c.id == _ID),
    "state": tables.update().where(tables.c.id == _ID),
    "drop_table": tables.delete().where(tables.c.id == _ID),
    "drop_players": table_players.delete().where(table_players.c.table_id == _ID),
    "player": table_players.insert(),
    "drop_name": players.delete().where(players.c.id == _ID),
    "name": players.insert(),
    "score": night_scores.insert(),
    "try": tries.insert(),
}


def apply(db: sa.Connection, writes: list[Write]) -> None:
    rows: defaultdict[str, list[dict[str, Any]]] = defaultdict(list)
    names: dict[str, str] = {}
    played: list[Moved] = []
    ended: list[history.Outcome] = []
    rated: list[Rated] = []
    now = time.time()
    for write in writes:
        for change in write.changes:
            if isinstance(change, Moved):
                played.append(change)
            elif isinstance(change, Named):
                names[change.player] = change.name
            elif isinstance(change, Rated):
                rated.append(change)
            elif isinstance(change, Scored | Tried):
                rows["score" if isinstance(change, Scored) else "try"].append(change._asdict())
            else:
                _game_rows(change, now, rows)
            if isinstance(change, Finished):
                game, record, seats, practice = change
                ended.append(history.Outcome(game, now, practice, record.rules, seats))
        if write.state is not None:
            _table_rows(write, write.state, rows)
    for player, name in names.items():
        rows["drop_name"].append({"key": player})
        rows["name"].append({"id": player, "name": name})
    for start in range(0, len(played), 300):
        _insert_moves(db, played[start : start + 300])
    for name, statement in _STATEMENTS.items():
        if name in rows:
            db.execute(statement, rows[name])
    history.enter(db, ended)
    ratings.enter(db, rated)


def _insert_moves(db: sa.Connection, played: list[Moved]) -> None:
    # One statement for all: row by row, this thread would queue for the interpreter after each.
    row = "(?, ?, ?)" if db.dialect.paramstyle == "qmark" else "(%s, %s, %s)"
    statement = f"INSERT INTO moves (game, number, move) VALUES {', '.join([row] * len(played))}"
    db.exec_driver_sql(statement, tuple(chain.from_iterable(played)))


def _game_rows(
    change: Dealt | Finished | Abandoned, now: float, rows: dict[str, list[dict[str, Any]]]
) -> None:
    game = change.game
    if isinstance(change, Dealt):
        record, rules = json.dumps(change.record.to_dict()), change.record.rules
        setup = setup_columns(rules)
        rows["deal"].append({"id": game, "record": record, "practice": False, **setup})
    elif isinstance(change, Finished):
        record = json.dumps(change.record.to_dict())
        rows["finish"].append(
            {"key": game, "record": record, "finished": now, "practice": change.practice}
        )
        rows["seat"] += (
            {"game": game, "seat": at, **seat._asdict()} for at, seat in enumerate(change.seats)
        )
        rows["drop_moves"].append({"key": game})
    else:
        rows["drop_moves"].append({"key": game})
        rows["drop_game"].append({"key": game})


def _listed(state: dict[str, Any]) -> dict[str, Any]:
    return {"code": state["code"], "phase": phase_of(state), "game": game_of(state)}


def _table_rows(write: Write, state: dict[str, Any], rows: dict[str, list[dict[str, Any]]]) -> None:
    people = concerned(state)
    if not people_of(state):
        rows["drop_table"].append({"key": write.table})
        rows["drop_players"].append({"key": write.table})
        return
    row, listed = {"state": json.dumps(state), "touched": time.time()}, _listed(state)
    # Most saves only note that a show has ended, and need not touch an index.
    if write.before and (_listed(write.before), concerned(write.before)) == (listed, people):
        rows["state"].append({"key": write.table, **row})
        return
    row |= listed
    if write.new:
        rows["new_table"].append({"id": write.table, "opener": write.opener, **row})
    else:
        rows["table"].append({"key": write.table, **row})
        rows["drop_players"].append({"key": write.table})
    for player in people:
        rows["player"].append({"table_id": write.table, "player": player})
