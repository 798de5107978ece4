"""Positions of a game that is not at a table, drawn as a table would draw them."""

from collections.abc import Iterable, Sequence
from itertools import islice

from trio_game.rules import Event, Game, Miss, Move, Record, Rules, Trio, TrioError, Win
from trio_game.service.replies.play import Cast
from trio_game.service.replies.study import Frame, Position
from trio_game.tables.aids import aid_screen
from trio_game.tables.errors import Refused
from trio_game.tables.options import Options
from trio_game.tables.play import is_shown
from trio_game.tables.screens import (
    cues,
    game_screen,
    opened,
    result_screen,
    rules_screen,
    seat_screen,
)
from trio_game.tables.seating import STAND_IN, Seating
from trio_game.tables.shapes import OwnSeat, Seat

_SHOW_MS = round(Options().show_seconds * 1000)


def position(
    game: Game, seat: int | None, *, showing: bool = False, notes: bool = False, ask: bool = False
) -> Position:
    """Through a seat's eyes, or with `None` with every card open. `ask` offers the seat's moves."""
    view = game.view(seat)
    public = game_screen(view, showing=showing, ms=_SHOW_MS)
    if game.over and not showing:
        public["result"] = result_screen(view)
    if seat is None or public["result"]:
        public = opened(public, game)
    seats: list[OwnSeat] = []
    if seat is not None:
        prompt = f"1.{len(view.events)}" if ask and view.legal else None
        aid = aid_screen(view, "notes" if notes else "none", showing=showing)
        seats = [{**seat_screen(view, showing=showing, prompt=prompt), "aid": aid}]
    return {"game": public, "you": {"host": False, "seats": seats}}


def frames(
    record: Record, seat: int | None, start: int = 0, count: int | None = None, notes: bool = False
) -> list[Frame]:
    """The frames from the one after `start` moves."""
    game = Game.from_record(record, upto=max(0, start - 1))
    ended = sum(isinstance(event, Miss | Trio) for event in game.view(None).events)
    drawn = [_frame(game, seat, None, (), 1, notes)] if start == 0 else []
    for move in islice(record.moves[len(game.moves) :], count and count - len(drawn)):
        events = game.play(move)
        drawn.append(_frame(game, seat, move, events, ended + 1, notes))
        ended += any(isinstance(event, Miss | Trio) for event in events)
    return drawn


def _frame(
    game: Game, seat: int | None, move: Move | None, events: Sequence[Event], turn: int, notes: bool
) -> Frame:
    showing = bool(events) and is_shown(events[-1])
    drawn = position(game, seat, showing=showing, notes=notes)
    cue = cues(events, drawn["game"]["step"])
    win = [cue.pop()] if events and isinstance(events[-1], Win) else []
    secret = move and move.kind in ("offer", "keep") and seat not in (None, move.target)
    return {
        "game": drawn["game"],
        "you": drawn["you"],
        "move": len(game.moves),
        "turn": turn,
        "played": None if move is None or secret else str(move),
        "cue": cue,
        "after": {**position(game, seat, notes=notes), "cue": win} if showing else None,
    }


def seat_part(name: str | None, level: str | None = None) -> Seat:
    """A seat in the shape that a screen gives it."""
    return {
        "kind": "bot" if level else "person",
        "name": name,
        "level": level,
        "aid": "none",
        "host": False,
        "status": "here",
        "wins": 0,
    }


def made_up_cast(rules: Rules, seat: int) -> Cast:
    """The setup and the seats of a game between the asker and made-up rivals."""
    seating = Seating.empty(rules, None)
    for at in range(rules.players):
        if at != seat:
            seating.fill(at, STAND_IN)
    seats = [seat_part(sitting.name, sitting.level) for sitting in seating.seats]
    return {"rules": rules_screen(rules), "seats": seats}


def read_taps(texts: Iterable[str]) -> list[Move]:
    try:
        return [Move.parse(text) for text in texts]
    except TrioError as error:
        raise Refused("illegal_move", reason=error.code) from None
