"""Reading the file that holds all of a player's games."""

import hashlib
import json
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from trio_game.rules import Game, InvalidRecordError, Record
from trio_game.rules.reading import expect, optional_list, parse_json, refuse, required
from trio_game.service.replies.play import Scores
from trio_game.service.scores import read_scores
from trio_game.service.store import StoredGame
from trio_game.tables.effects import Played
from trio_game.tables.errors import Refused
from trio_game.tables.seating import NAME_LENGTH, clean_name

FORMAT = "trio-history"
VERSION = 1
# The player of a download that is only looked at, and not loaded.
OWNER = "owner"
MAX_BYTES = 16 << 20
# A table's games have shorter ones.
_LOADED_ID_LENGTH = 24
_YEAR_9999 = 253_370_764_800


class Download(NamedTuple):
    name: str | None
    games: list[StoredGame]
    scores: Scores | None


def read_download(data: bytes, player: str) -> Download:
    """The seats that were its owner's become this player's."""
    try:
        file = parse_json(data, MAX_BYTES)
        if not _is_download(file):
            refuse("it is not a Trio history")
    except InvalidRecordError as error:
        raise Refused("not_a_history", str(error), detail=str(error)) from None
    return _read(file, player)


def if_download(data: bytes) -> Download | None:
    """`None` for any other file, which may be a record."""
    with suppress(InvalidRecordError):
        if _is_download(file := parse_json(data, MAX_BYTES)):
            return _read(file, OWNER)
    return None


def identity(game: StoredGame) -> str:
    """The same on every host, which a game's id is not. Some editors round a time."""
    record = json.loads(game.record)
    return json.dumps([round(game.finished), record["hands"], record["moves"]])


def is_loaded(id: str) -> bool:
    """Whether the game came from a download."""
    return len(id) == _LOADED_ID_LENGTH


def name_in_file(text: str) -> str | None:
    """As much of it as a table would allow."""
    try:
        return clean_name(text.strip()[:NAME_LENGTH])
    except Refused:
        return None


def _is_download(file: object) -> bool:
    return isinstance(file, dict) and file.get("format") == FORMAT


def _read(file: dict[str, Any], player: str) -> Download:
    games: list[StoredGame] = []
    try:
        if required(file, "version", int) != VERSION:
            raise Refused("newer_history", "it is in a newer format: upgrade trio-game")
        name, entries = _name(file.get("name")), required(file, "games", list)
        scores = None if file.get("scores") is None else read_scores(file["scores"])
    except InvalidRecordError as error:
        raise Refused("not_a_history", str(error), detail=str(error)) from None
    try:
        for entry in entries:
            games.append(_game(expect(entry, dict, "a game"), player))
    except InvalidRecordError as error:
        number = len(games) + 1
        message = f"game {number}: {error}"
        raise Refused("bad_history", message, game=number, detail=str(error)) from None
    return Download(name, games, scores)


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
            stood_in=_moves(optional_list(seat, "stood_in"), len(record.moves)),
        )
        for at, seat in enumerate(seats)
    )
    text = replace(record, names=None).to_json()
    game = StoredGame("", float(finished), bool(entry.get("practice")), text, played)
    # Not the file's own id, with which it could take the place of another player's game.
    digest = hashlib.sha256((player + identity(game)).encode()).hexdigest()
    return game._replace(id=digest[:_LOADED_ID_LENGTH])


def _moves(given: list[Any], length: int) -> list[int]:
    return sorted({expect(at, int, "a move's number") for at in given} & set(range(length)))


def _name(value: object) -> str | None:
    return None if value is None else name_in_file(expect(value, str, "a name"))
