"""Turning a view into a record, without going through the whole game for each of its moves."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from trio_game.kernel.board import Array, Struct
from trio_game.rules import Event, View


@dataclass
class _Bookmark:
    place: tuple[tuple[Event, ...], Array] | None = None
    """Some events and the record after them: one value, so that threads can share it."""


@lru_cache(maxsize=256)
def bookmark(*key: object) -> _Bookmark:
    return _Bookmark()


def follow(
    view: View, begin: Callable[[View], Array], see: Callable[[Struct, Event], None]
) -> Array:
    """An array of one record, made by `begin` and shown each event by `see`.

    It goes on from the last view of that seat and deal, if this one continues it.
    """
    mark = bookmark(see, view.rules, view.first, view.seat, view.dealt)
    place = mark.place
    if place and view.events[: len(place[0])] == place[0]:
        done, records = len(place[0]), place[1].copy()
    else:
        done, records = 0, begin(view)
    record = records[0]
    for event in view.events[done:]:
        see(record, event)
    mark.place = view.events, records.copy()
    return records
