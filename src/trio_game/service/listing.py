"""The tables that anyone on the server may find. Only one with a person at it is listed."""

from collections.abc import Callable
from itertools import chain, islice

from trio_game.service.replies.club import ListedTable
from trio_game.tables import display
from trio_game.tables.screens import rules_screen
from trio_game.tables.table import Table

_SHOWN = 50


class Listing:
    def __init__(self) -> None:
        self.on_change: Callable[[], None] = lambda: None
        # Apart, so that the first page is found without sorting them all.
        self._open: dict[str, ListedTable] = {}
        self._full: dict[str, ListedTable] = {}

    def __len__(self) -> int:
        return len(self._open) + len(self._full)

    def first(self) -> list[ListedTable]:
        """Those with a free seat come first, and then the longest listed."""
        return [*islice(chain(self._open.values(), self._full.values()), _SHOWN)]

    def update(self, table: Table) -> None:
        before, now = self._open.get(table.id) or self._full.get(table.id), _entry(table)
        if now == before:
            return
        for group, has_room in ((self._open, True), (self._full, False)):
            if now and bool(now["free"]) == has_room:
                group[table.id] = now
            else:
                group.pop(table.id, None)
        self.on_change()


def _entry(table: Table) -> ListedTable | None:
    seating = table.seating
    if (
        not table.terms.listed
        or seating.locked
        or not any(map(table.presence.here, seating.people))
    ):
        return None
    return {
        "id": table.id,
        "rules": rules_screen(seating.rules),
        "seats": display.seats_part(table, seating.seats),
        "phase": table.phase,
        "free": len(seating.open_seats),
        "rated": table.terms.rated,
    }
