"""Turning a view into a record, without going through the whole game for each of its moves."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from trio_game.kernel.board import Array
from trio_game.rules import Event, View


@dataclass
class _Bookmark:
    place: tuple[tuple[Event, ...], bytes] | None = None
    """Some events and the record after them: one value, so that threads can share it."""


@lru_cache(maxsize=256)
def bookmark(*key: object) -> _Bookmark:
    return _Bookmark()


def follow(
    view: View,
    kind: np.dtype[np.void],
    begin: Callable[[Array, View], None],
    see: Callable[[Array, Sequence[Event]], None],
) -> Array:
    """An array of one record of that kind, set up by `begin` and shown the events by `see`.

    It goes on from the last view of that seat and deal, if this one continues it.
    """
    mark = bookmark(see, view.rules, view.first, view.seat, view.dealt)
    place = mark.place
    if place and view.events[: len(place[0])] == place[0]:
        done, records = len(place[0]), np.frombuffer(bytearray(place[1]), kind)
    else:
        done, records = 0, np.zeros(1, kind)
        begin(records, view)
    if news := view.events[done:]:
        see(records, news)
    mark.place = view.events, records.tobytes()
    return records
