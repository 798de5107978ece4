"""Replay, review and retry, of a finished game or of a record that is sent along.

The record is read where the host thinks, so that no length of game holds up the tables.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from trio_game import coach
from trio_game.coach.reviewing import MAX_MOVES, check_length
from trio_game.odds.notes import is_view, names_in, read_view, supposed
from trio_game.rules import Game, InvalidRecordError, Record, View
from trio_game.rules.reading import optional_list, parse_json
from trio_game.service.downloads import OWNER, if_download, name_in_file
from trio_game.service.frames import frames, position, seat_part
from trio_game.service.hall import Hall, is_id
from trio_game.service.host import Effort
from trio_game.service.replies.play import Seated
from trio_game.service.replies.study import Replay, Review, Studied, Turn
from trio_game.service.store import StoredGame
from trio_game.tables.commands import Sender
from trio_game.tables.effects import Effect, Played
from trio_game.tables.errors import Refused
from trio_game.tables.options import Options
from trio_game.tables.screens import mark_stand_ins, rules_screen
from trio_game.tables.seating import STAND_IN, Seating
from trio_game.tables.shapes import AidLevel
from trio_game.tables.table import Table

_PAGE = 300
# The bytes of a record of some 500 moves, and of one just longer than can be reviewed.
_USUAL_BYTES, _LONG_BYTES = 6_000, 50_000


class Source(NamedTuple):
    """A record's bytes and, for a stored game, who played it."""

    data: bytes
    seats: tuple[Played, ...] = ()
    yours: tuple[int, ...] = ()
    stood_in: frozenset[int] = frozenset()
    one_seat: bool = False
    """The bytes are a view, so the record's other cards are only supposed."""

    @classmethod
    def of(cls, game: StoredGame, player: str | None) -> "Source":
        return cls(game.record.encode(), game.seats, game.seats_of(player), game.stood_in)

    def eyes(self, seat: int | None) -> int:
        if self.one_seat and not self.yours:
            raise Refused("no_such_hand")
        return next(iter(self.yours), 0) if seat is None else seat

    def effort(self, *, judged: bool = False, notes: bool = False) -> Effort:
        """Told from its size, since reading a long record is slow work itself."""
        if len(self.data) <= _USUAL_BYTES:
            return "medium" if judged else "quick"
        if judged or len(self.data) > _LONG_BYTES:
            return "slow"
        return "medium" if notes else "quick"


async def finished(hall: Hall, id: str, player: str | None = None) -> Source:
    """A stored game, which stays secret until it is over."""
    game = await hall.store.game(id) if is_id(id) else None
    if game is None:
        raise Refused("no_such_game")
    return Source.of(game, player)


async def named_record(hall: Hall, id: str) -> Record:
    data, seats, *_ = await finished(hall, id)
    return replace(Record.from_json(data), names=tuple(seat.name or "" for seat in seats))


async def replay(
    hall: Hall, asker: str, source: Source, seat: int | None, start: int = 0, notes: bool = False
) -> Replay:
    effort = source.effort(notes=notes)
    return await hall.thinker.study(asker, effort, _replay, source, seat, start, notes)


async def review(hall: Hall, asker: str, source: Source, seat: int | None = None) -> Review:
    return await hall.thinker.study(asker, source.effort(judged=True), _review, source, seat)


async def retry(
    hall: Hall,
    asker: str,
    source: Source,
    player: str,
    *,
    seat: int | None = None,
    move: int = 0,
    level: str | None = None,
    aid: AidLevel = "notes",
    opener: str | None = None,
) -> Seated:
    """A practice table, at the position after `move` moves."""
    source, record = await hall.thinker.study(asker, source.effort(), _taken_up, source, seat, move)
    own, name = source.eyes(seat), await hall.store.name_of(player)
    levels = {at: s.level for at, s in enumerate(source.seats) if s.level in hall.bots.names}

    def prepare(table: Table, now: float) -> Iterator[Effect]:
        host = Sender(table, player, now)
        yield from host.sit(name, own)
        yield from host.aid(own, aid)
        for at in table.seating.open_seats:
            hall.bots.check(bot := level or levels.get(at) or STAND_IN)
            yield from host.fill(at, bot)
        yield from table.deal(Game.from_record(record), now, practice=True)

    seating = Seating.empty(record.rules, player)
    return {"id": await hall.open_table(seating, Options(), prepare, opener)}


def _replay(source: Source, seat: int | None, start: int, notes: bool) -> Replay:
    source, record = read_record(source, seat)
    if source.one_seat:
        return {**_about(source, record), "seat": seat, "frames": [], "next": None}
    length = len(record.moves)
    if start > length:
        raise Refused("no_such_move")
    # Each frame's notes go through the whole game so far.
    page = frames(record, seat, start, _PAGE, notes and length <= MAX_MOVES)
    for frame in page:
        mark_stand_ins(frame["game"]["face_up"], frame["move"], source.stood_in)
        mark_stand_ins(frame["cue"][:1], frame["move"], source.stood_in)
    return {
        **_about(source, record),
        "seat": seat,
        "frames": page,
        "next": start + _PAGE if start + _PAGE <= length else None,
    }


def _review(source: Source, seat: int | None) -> Review:
    source, record = read_record(source, seat)
    seat = source.eyes(seat)
    found = coach.review(record, seat, stood_in=source.stood_in)
    game, turns = Game.from_record(record, upto=0), list[Turn]()
    for turn in found["turns"]:
        for move in record.moves[len(game.moves) : turn["move"]]:
            game.play(move)
        turns.append({**turn, "position": position(game, seat, notes=True)})
    return {**_about(source, record), **found, "turns": turns}


def _taken_up(source: Source, seat: int | None, move: int) -> tuple[Source, Record]:
    source, record = read_record(source, seat)
    if source.one_seat:
        raise Refused("no_such_hand")
    check_length(move)
    if move > len(record.moves) or Game.from_record(record, upto=move).over:
        raise Refused("no_such_move")
    return source, replace(record, moves=record.moves[:move], names=None)


def read_record(source: Source, seat: int | None) -> tuple[Source, Record]:
    """A history download stands for its first game, and a view for some game that fits it."""
    if noted := view_in(source.data):
        view, names = noted
        if seat not in (None, view.seat):
            raise Refused("no_such_hand")
        yours = () if view.seat is None else (view.seat,)
        with _refusing():
            return source._replace(yours=yours, one_seat=True), supposed(view, names)
    if not source.seats and (download := if_download(source.data)):
        if not download.games:
            raise Refused("no_such_game")
        source = Source.of(download.games[0], OWNER)
    with _refusing():
        record = Record.from_json(source.data)
        Game.from_record(record)
    if seat is not None and seat >= record.rules.players:
        raise Refused("no_such_seat")
    return source, record


def view_in(data: bytes) -> tuple[View, tuple[str, ...] | None] | None:
    """The view and its names, or `None` for any other file."""
    try:
        fields = parse_json(data)
    except InvalidRecordError:
        return None
    if not is_view(fields):
        return None
    with _refusing():
        events = (event for event in optional_list(fields, "events") if isinstance(event, dict))
        check_length(sum(event.get("type") == "reveal" for event in events))
        view = read_view(fields)
        return view, names_in(fields, view.rules.players)


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except InvalidRecordError as error:
        where = {k: v for k, v in error.params.items() if k in ("move_number", "line", "event")}
        raise Refused("bad_record", None, reason=error.code, detail=str(error), **where) from None


def _about(source: Source, record: Record) -> Studied:
    names = record.names or ("",) * record.rules.players
    stored = [seat_part(seat.name, seat.level) for seat in source.seats]
    about: Studied = {
        "rules": rules_screen(record.rules),
        "seats": stored or [seat_part(name_in_file(name)) for name in names],
        "yours": source.yours,
        "moves": len(record.moves),
    }
    return {**about, "one_seat": True} if source.one_seat else about
