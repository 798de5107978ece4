"""The bot protocol's request: a view as JSON, and back."""

from collections import Counter
from dataclasses import replace
from typing import Any

from trio_game.rules.errors import TrioError
from trio_game.rules.following import Follower
from trio_game.rules.moves import Move, Place
from trio_game.rules.reading import expect, parse_json, refuse, required
from trio_game.rules.view import View


def write_request(view: View, *, conveniences: bool = False) -> dict[str, Any]:
    """The six keys of a request and, with `conveniences`, what most bots would work out first."""
    request: dict[str, Any] = {
        "rules": view.rules.to_dict(),
        "first": view.first,
        "seat": view.seat,
        "dealt": list(view.dealt),
        "events": [event.to_dict() for event in view.events],
        "legal": [str(move) for move in view.legal],
    }
    if conveniences:
        known = view.known
        request |= {
            "hand": list(view.hand),
            "face_up": [card.value for card in view.face_up],
            "trios": [list(trios) for trios in view.trios],
            "known": {
                "hands": [
                    [known.get(Place(seat, at)) for at in range(size)]
                    for seat, size in enumerate(view.hand_sizes)
                ],
                "table": [known.get(Place(None, slot)) for slot in range(len(view.slots))],
            },
            "shows": {
                str(move): known.get(view.place_of(move))
                for move in (() if view.in_swap_round else view.legal)
            },
        }
    return request


def read_request(data: bytes | str | dict[str, Any]) -> View:
    """The view that a request describes. Raises `InvalidRecordError` if no game can lead to it."""
    fields = expect(parse_json(data) if isinstance(data, bytes | str) else data, dict, "a request")
    try:
        return _read(fields)
    except TrioError as error:
        refuse(str(error), error.code, **error.params)


def _read(fields: dict[str, Any]) -> View:
    follower = Follower(fields)
    for number, event in enumerate(required(fields, "events", list), 1):
        try:
            follower.follow(expect(event, dict, "an event"))
        except TrioError as error:
            refuse(f"event {number}: {error}", error.code)
    if follower.due:
        refuse(f"the events stop short of a {follower.due[0].type}")
    view = with_legal(follower.view(), required(fields, "legal", list))
    _check_cards(view)
    return view


def with_legal(view: View, texts: list[Any]) -> View:
    """The view, if these are its moves. A seat that has none in a swap round has answered."""
    given = {Move.parse(text) for text in texts}
    if view.in_swap_round and not given:
        return replace(view, legal=())
    if wrong := given ^ set(view.legal):
        refuse(f'"legal" does not fit the events: see {min(wrong, key=str)}')
    return view


def _check_cards(view: View) -> None:
    for number, copies in Counter([*view.known.values(), *sum(view.trios, ()) * 3]).items():
        if copies > 3:
            refuse(f"the events show more than three of the number {number}")
    for seat in range(view.rules.players):
        row = sorted((at, card) for (hand, at), card in view.known.items() if hand == seat)
        if (cards := [card for _, card in row]) != sorted(cards):
            refuse(f"the events show seat {seat}'s hand out of order")
