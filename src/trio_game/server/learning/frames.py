"""Positions of a game that is not at a table, drawn as a table would draw them."""

from collections.abc import Sequence
from itertools import islice

from trio_game.rules import Event, Game, Miss, Move, Record, Reveal, Trio, Win
from trio_game.tables.aids import aid_screen
from trio_game.tables.options import Options
from trio_game.tables.screens import Json, game_screen, open_cards, result_screen, seat_screen

_SHOW_MS = round(Options().show_seconds * 1000)


def position(
    game: Game, seat: int | None, *, showing: bool = False, notes: bool = False, ask: bool = False
) -> Json:
    """Through a seat's eyes, or with `None` with every card open. `ask` offers the seat's moves."""
    view = game.view(seat)
    public = game_screen(view, showing=showing, ms=_SHOW_MS)
    if game.over and not showing:
        public["result"] = result_screen(view) | {"id": None, "next_level": None}
    if seat is None or public["result"]:
        public |= _all_open(game, public["face_up"] if showing else [])
    seats = []
    if seat is not None:
        prompt = f"1.{len(view.events)}" if ask and view.legal else None
        aid = aid_screen(view, "notes" if notes else "none", showing=showing)
        seats = [seat_screen(view, showing=showing, prompt=prompt) | {"aid": aid}]
    return {"game": public, "you": {"host": False, "seats": seats}}


def _all_open(game: Game, on_show: list[Json]) -> Json:
    cards = open_cards(game)
    hands = [list(hand) for hand in cards["hands"]]
    # A trio on show has left the game already, but is drawn where it was found.
    if on_show and on_show[0]["value"] == on_show[-1]["value"]:
        for card in on_show:
            if card["seat"] is None:
                cards["table"][card["index"]] = card["value"]
            else:
                hands[card["seat"]].append(card["value"])
    return cards | {"hands": [sorted(hand) for hand in hands]}


def frames(
    record: Record, seat: int | None, start: int = 0, count: int | None = None, notes: bool = False
) -> list[Json]:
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
) -> Json:
    showing = bool(events) and not isinstance(events[-1], Reveal)
    frame = position(game, seat, showing=showing, notes=notes)
    cues = [
        {"n": number, **event.to_dict()}
        for number, event in enumerate(events, frame["game"]["step"] - len(events))
    ]
    win = [cues.pop()] if events and isinstance(events[-1], Win) else []
    secret = move and move.kind in ("offer", "keep") and seat not in (None, move.target)
    return frame | {
        "move": len(game.moves),
        "turn": turn,
        "played": None if move is None or secret else str(move),
        "cue": cues,
        "after": position(game, seat, notes=notes) | {"cue": win} if showing else None,
    }


def seat_part(name: str | None, level: str | None = None) -> Json:
    """A seat in the shape that a screen gives it."""
    kind = "bot" if level else "person"
    fixed = {"aid": "none", "host": False, "status": "here", "wins": 0}
    return {"kind": kind, "name": name, "level": level, **fixed}
