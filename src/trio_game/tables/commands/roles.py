"""Who sends a command, and the checks of role and phase that come before any change."""

from trio_game.tables.errors import Refused
from trio_game.tables.table import Table


class Role:
    def __init__(self, table: Table, player: str, now: float) -> None:
        self.table, self.player, self.now = table, player, now
        self.seating = table.seating

    def seats(self) -> list[int]:
        if seats := self.seating.seats_of(self.player):
            return seats
        raise Refused("not_seated")

    def _as_host(self) -> None:
        if self.player != self.table.host:
            raise Refused("not_host")

    def _between_games(self) -> None:
        if self.table.phase == "playing":
            raise Refused("game_under_way")

    def _may_change_game(self) -> None:
        if self.table.occasion:
            raise Refused("game_counts")

    def _hosted(self) -> None:
        if not self.table.terms.hosted:
            raise Refused("not_hosted")

    def _arranging(self) -> None:
        self._as_host()
        self._between_games()


def reactions_allowed(table: Table) -> bool:
    """Partners may not signal."""
    return not (table.seating.rules.teams and table.phase == "playing")
