"""A player's history as a file: downloading it, and loading it back on any host."""

import hashlib
import json
from collections.abc import AsyncIterator
from dataclasses import replace
from typing import Any

from trio_game.rules import Game, InvalidRecordError, Record
from trio_game.rules.reading import expect, parse_json, refuse, required
from trio_game.service.hall import Hall
from trio_game.service.history import summary
from trio_game.service.records import name_in_file
from trio_game.service.replies import Loaded
from trio_game.service.store import StoredGame, Write
from trio_game.tables.effects import Named, Played
from trio_game.tables.errors import Refused

FORMAT = "trio-history"
VERSION = 1
MAX_BYTES = 16 << 20
# Games to a query, so that other work gets its turn.
_BATCH = 200
_YEAR_9999 = 253_370_764_800


async def download(hall: Hall, player: str) -> AsyncIterator[str]:
    """The file in pieces, a game at a time."""
    name, ids = await hall.store.name_of(player), await hall.store.ids_of(player)

    async def pieces() -> AsyncIterator[str]:
        yield f'{{"format": "{FORMAT}", "version": {VERSION}, '
        yield f'"name": {json.dumps(name)}, "games": ['
        comma = ""
        for id in ids:
            if game := await hall.store.game(id):
                record = json.loads(game.record) | {"names": [s.name or "" for s in game.seats]}
                yield f"{comma}\n{json.dumps({**summary(game, record, player), 'record': record})}"
                comma = ","
        yield "]}\n"

    return pieces()


async def load(hall: Hall, asker: str, player: str, data: bytes) -> Loaded:
    """Add the games that the player does not have. A damaged file adds none."""
    store = hall.store
    name, games = await hall.thinker.study(asker, _read, data, player)
    new = {_identity(game): game for game in games}
    for skip in range(0, await store.count(player), _BATCH):
        for game in await store.games_of(player, _BATCH, skip=skip):
            new.pop(_identity(game), None)
    added, waiting = 0, [*new.values()]
    for start in range(0, len(waiting), _BATCH):
        added += await store.add_games(waiting[start : start + _BATCH])
    if name and not await store.name_of(player):
        await store.write(Write("", [Named(player, name)]))
    return {"added": added, "known": len(games) - added}


def _identity(game: StoredGame) -> str:
    """The same on every host, which a game's id is not. Some editors round a time."""
    record = json.loads(game.record)
    return json.dumps([round(game.finished), record["hands"], record["moves"]])


def _read(data: bytes, player: str) -> tuple[str | None, list[StoredGame]]:
    games: list[StoredGame] = []
    try:
        file = parse_json(data, MAX_BYTES)
        if not isinstance(file, dict) or file.get("format") != FORMAT:
            refuse("it is not a Trio history")
        if required(file, "version", int) != VERSION:
            raise Refused("newer_history")
        name, entries = _name(file.get("name")), required(file, "games", list)
    except InvalidRecordError as error:
        raise Refused("not_a_history", detail=str(error)) from None
    try:
        for entry in entries:
            games.append(_game(expect(entry, dict, "a game"), player))
    except InvalidRecordError as error:
        raise Refused("bad_history", game=len(games) + 1, detail=str(error)) from None
    return name, games


def _game(entry: dict[str, Any], player: str) -> StoredGame:
    record, finished = Record.from_dict(entry.get("record")), entry.get("finished")
    winners, yours = Game.from_record(record).winners, required(entry, "yours", list)
    seats = [expect(seat, dict, "a seat") for seat in required(entry, "seats", list)]
    if not winners:
        refuse("it is not finished")
    if not isinstance(finished, int | float) or not 0 <= finished < _YEAR_9999:
        refuse('"finished" must be a time in Unix seconds')
    if len(seats) != record.rules.players or not any(at in yours for at in range(len(seats))):
        refuse('"seats" and "yours" do not fit its record')
    played = tuple(
        Played(
            player if at in yours else None,
            _name(seat.get("name")),
            _name(seat.get("level")),
            won=at in winners,
            helped=at in yours and bool(entry.get("helped")),
        )
        for at, seat in enumerate(seats)
    )
    text = replace(record, names=None).to_json()
    game = StoredGame("", float(finished), bool(entry.get("practice")), text, played)
    # Not the file's own id, with which it could take the place of another player's game.
    return game._replace(id=hashlib.sha256((player + _identity(game)).encode()).hexdigest()[:24])


def _name(value: object) -> str | None:
    return None if value is None else name_in_file(expect(value, str, "a name"))
