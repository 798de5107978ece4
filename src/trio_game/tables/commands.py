"""What people may ask of a table. Each command checks role and phase before it changes anything."""

import math
from dataclasses import replace
from typing import Any

from trio_game.rules import Game, Rules
from trio_game.tables.changes import Abandoned, Named
from trio_game.tables.errors import Refused
from trio_game.tables.seating import Aid
from trio_game.tables.table import Table


class Sender:
    """One player's commands to one table, at one moment."""

    def __init__(self, table: Table, player: str, now: float) -> None:
        self.table, self.player, self.now = table, player, now
        self.seating = table.seating

    def sit(self, name: str | None, seat: int | None = None) -> None:
        self._between_games()
        asleep = not self.table.awake
        self._remember_name(self.seating.sit(self.player, name, seat))
        if asleep:
            self.table.presence.wake(self.now)
        self.table.edit()

    def rename(self, seat: int, name: str) -> None:
        if not reactions_allowed(self.table):
            raise Refused("no_signals")
        self.seating.rename(self.player, seat, name)
        self._remember_name(seat)
        self.table.edit()

    def leave(self, seat: int | None = None) -> None:
        seats = self.seats()
        if seat is not None:
            self.seating.owned(self.player, seat)
        self._vacate(seats if seat is None else [seat])

    def remove(self, seat: int) -> None:
        self._as_host()
        player = self.seating.at(seat).player
        if player is None:
            raise Refused("no_such_seat")
        if player == self.player:
            self._vacate([seat])
        else:
            # Whoever hosts in the host's absence may free their seat, but not bar them.
            if player != self.seating.host:
                self.seating.removed = [*self.seating.removed[-99:], player]
            self._vacate(self.seating.seats_of(player))

    def setup(self, rules: Rules | None = None, **given: int | None) -> None:
        """`first` may be given as `None`, which draws the starting seat."""
        self._arranging()
        rules, first = rules or self.seating.rules, given.get("first")
        if first is not None and not 0 <= first < rules.players:
            raise Refused("no_such_seat")
        if rules != self.seating.rules:
            self.seating.change_rules(rules)
            self.table.play = None
        if "first" in given:
            self.seating.first = first
        self.table.edit()

    def fill(self, seat: int, level: str | None) -> None:
        self._arranging()
        self.seating.fill(seat, level)
        self.table.edit()

    def exchange(self, seats: tuple[int, int]) -> None:
        self._arranging()
        self.seating.exchange(*seats)
        self.lobby()

    def lobby(self) -> None:
        self._arranging()
        self.table.play = None
        self.table.edit()

    def lock(self, locked: bool) -> None:
        self._as_host()
        self.seating.locked = locked
        self.table.edit()

    def options(self, **changes: Any) -> None:
        self._as_host()
        table = self.table
        before, table.options = table.options, replace(table.options, **changes)
        if table.play and table.options.turn_seconds != before.turn_seconds:
            table.play.open(self.now)
        table.edit()

    def aid(self, seat: int, aid: Aid) -> None:
        self._as_host()
        if self.seating.at(seat).player is None:
            raise Refused("no_such_seat")
        self.seating.seats[seat].aid = aid
        if aid != "none":
            self.table.note_help(seat)
        self.table.edit()

    def start(self, level: str | None = None) -> None:
        self._arranging()
        seating = self.seating
        if seating.open_seats:
            raise Refused("seats_open")
        for seat in seating.seats:
            if level and seat.level:
                seat.level = level
        self.table.deal(Game.deal(seating.rules, first=seating.first), self.now)

    def move(self, prompt: str, move: str) -> None:
        self.table.move(self.player, prompt, move, self.now)
        self.table.presence.lagging.discard(self.player)

    def seen(self, show: int) -> None:
        self.seats()
        play = self.table.play
        self.table.presence.lagging.discard(self.player)
        if play and play.show and show == play.step:
            play.show.seen.setdefault(self.player, self.now)
            self.table.redraw |= play.show.late

    def go_on(self, show: int | None = None) -> None:
        self.seats()
        play = self.table.play
        if not play or self.table.paused or (show is not None and show != play.step):
            return
        if play.show:
            self.seen(play.step)
            play.show.confirmed.add(self.player)
            self.table.redraw = True
        elif self.seating.alone and show is None:
            play.beat = -math.inf

    def dismiss(self, seat: int) -> None:
        self.seating.owned(self.player, seat)
        if (play := self.table.play) and play.note(seat):
            play.dismissed[seat] = play.step
            self.table.edit()

    def pause(self) -> None:
        self.seats()
        self.table.playing()
        self.table.paused = True
        self.table.edit()

    def resume(self) -> None:
        self._as_host()
        if self.table.paused:
            self.table.paused = False
            self.table.restart_clocks(self.now)
            self.table.edit()

    def reacting_seat(self, seat: int | None) -> int:
        seats = self.seats()
        if seat is not None:
            self.seating.owned(self.player, seat)
        if not reactions_allowed(self.table):
            raise Refused("no_signals")
        return seats[0] if seat is None else seat

    def take_over(self, old: str) -> None:
        """Move another device's seats to this player."""
        if not self.seating.seats_of(old):
            raise Refused("no_such_code")
        if self.player in self.seating.removed:
            raise Refused("removed")
        if self.seating.seats_of(self.player):
            raise Refused("seat_taken")
        self.seating.hand_over(old, self.player)
        self.table.presence.gone.discard(self.player)
        self.table.presence.wake(self.now)
        self.table.restart_clocks(self.now)
        self.table.edit()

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

    def _arranging(self) -> None:
        self._as_host()
        self._between_games()

    def _remember_name(self, seat: int) -> None:
        # On a shared device, the later names are other people's.
        if (name := self.seating.seats[seat].name) and self.seats() == [seat]:
            self.table.changes.append(Named(self.player, name))

    def _vacate(self, seats: list[int]) -> None:
        table = self.table
        for seat in seats:
            self.seating.vacate(seat, in_game=table.phase == "playing")
        if table.play and not self.seating.people:
            if not table.play.finished:
                table.changes.append(Abandoned(table.play.id))
            table.play, table.paused = None, False
            self.seating.open_vacated()
        table.edit()


def reactions_allowed(table: Table) -> bool:
    """Partners may not signal."""
    return not (table.seating.rules.teams and table.phase == "playing")
