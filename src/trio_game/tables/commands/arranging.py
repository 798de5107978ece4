"""The host's choices: the game, the bots, the options and the deal."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from trio_game.rules import Game, Rules
from trio_game.tables.commands.roles import Role
from trio_game.tables.effects import Effects, SaveTable
from trio_game.tables.errors import Refused
from trio_game.tables.outcome import check_ratable
from trio_game.tables.play import Occasion
from trio_game.tables.shapes import AidLevel

# Guests have this long to get up from a table that has just been made a rated one.
_NOTICE_SECONDS = 5


class Arranging(Role):
    def setup(self, rules: Rules | None = None, **given: int | None) -> Effects:
        """`first` may be given as `None`, which draws the starting seat."""
        self._arranging()
        rules, first = rules or self.seating.rules, given.get("first")
        if first is not None and not 0 <= first < rules.players:
            raise Refused("no_such_seat")
        if rules != self.seating.rules:
            self.seating.change_rules(rules)
            self.table.play = None
        if rules.house_rules:
            self.table.terms = replace(self.table.terms, rated=False)
        if "first" in given:
            self.seating.first = first
        return [SaveTable()]

    def fill(self, seat: int, level: str | None) -> Effects:
        self._arranging()
        self.seating.fill(seat, level)
        return [SaveTable()]

    def exchange(self, seats: tuple[int, int]) -> Effects:
        self._arranging()
        self.seating.exchange(*seats)
        return self.table.clear()

    def lobby(self) -> Effects:
        self._arranging()
        return self.table.clear()

    def lock(self, locked: bool, screens: Collection[str] = ()) -> Effects:
        self._as_host()
        if locked != self.seating.locked:
            self.seating.locked, self.seating.let_in = locked, sorted(screens) if locked else []
        return [SaveTable()]

    def options(self, **changes: Any) -> Effects:
        self._as_host()
        if not self.seating.alone:
            self._may_change_game()
        self.table.options = replace(self.table.options, **changes)
        self.table.keep_time(self.now)
        return [SaveTable()]

    def terms(self, **changes: bool) -> Effects:
        self._as_host()
        terms = self.table.terms
        if "rated" in changes:
            self._between_games()
        if changes.get("rated"):
            check_ratable(self.seating.rules)
        if changes.get("rated") and not terms.rated and len(self.seating.people) > 1:
            self.table.made_rated = self.now
        # Strangers get no chat until the host says so.
        if changes.get("listed") and not terms.listed:
            changes.setdefault("chat", False)
        self.table.terms = replace(terms, **changes)
        return [SaveTable()]

    def aid(self, seat: int, aid: AidLevel) -> Effects:
        self._as_host()
        self._may_change_game()
        if self.seating.at(seat).player is None:
            raise Refused("no_such_seat")
        self.seating.seats[seat].aid = aid
        return [SaveTable(), *(self.table.note_help(seat) if aid != "none" else ())]

    def start(self, level: str | None = None) -> Effects:
        self._arranging()
        seating = self.seating
        if seating.open_seats:
            raise Refused("seats_open")
        seats = [replace(s, level=level) if level and s.level else s for s in seating.seats]
        occasion = Occasion("rated") if self.table.terms.rated else None
        if occasion:
            check_ratable(seating.rules, seats)
            self._ready_to_be_rated()
        seating.seats = seats
        game = Game.deal(seating.rules, first=seating.first)
        return self.table.deal(game, self.now, occasion=occasion)

    def _ready_to_be_rated(self) -> None:
        """Nobody may lose a game that they did not see coming."""
        table = self.table
        if self.seating.alone:
            return
        if not all(map(table.presence.here, self.seating.people)):
            raise Refused("rated_away")
        if self.now < table.made_rated + _NOTICE_SECONDS:
            raise Refused("rated_just_now")
