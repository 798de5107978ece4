"""What people may ask of a table. Each command checks role and phase before it changes anything."""

import math
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from trio_game.rules import Game, Rules, View
from trio_game.tables.effects import Effects, Named, Reacted, SaveTable
from trio_game.tables.errors import Refused
from trio_game.tables.seating import Seat
from trio_game.tables.shapes import AidLevel
from trio_game.tables.table import Table


class Sender:
    """One player's commands to one table, at one moment."""

    def __init__(self, table: Table, player: str, now: float) -> None:
        self.table, self.player, self.now = table, player, now
        self.seating = table.seating

    def sit(self, name: str | None, seat: int | None = None) -> Effects:
        self._between_games()
        asleep = not self.table.awake
        seat = self.seating.sit(self.player, name, seat)
        if asleep:
            self.table.presence.wake(self.now)
        return self._named(seat)

    def rename(self, seat: int, name: str) -> Effects:
        if not reactions_allowed(self.table):
            raise Refused("no_signals")
        self.seating.rename(self.player, seat, name)
        return self._named(seat)

    def leave(self, seat: int | None = None) -> Effects:
        seats = self.seats()
        if seat is not None:
            self.seating.owned(self.player, seat)
        return self._vacate(seats if seat is None else [seat])

    def remove(self, seat: int) -> Effects:
        self._as_host()
        player = self.seating.at(seat).player
        if player is None:
            raise Refused("no_such_seat")
        if player == self.player:
            return self._vacate([seat])
        # Whoever hosts in the host's absence may free their seat, but not bar them.
        if player != self.seating.host:
            self.seating.removed = [*self.seating.removed[-99:], player]
        return self._vacate(self.seating.seats_of(player))

    def setup(self, rules: Rules | None = None, **given: int | None) -> Effects:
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

    def lock(self, locked: bool) -> Effects:
        self._as_host()
        self.seating.locked = locked
        return [SaveTable()]

    def options(self, **changes: Any) -> Effects:
        self._as_host()
        table = self.table
        before, table.options = table.options, replace(table.options, **changes)
        if table.play and table.options.turn_seconds != before.turn_seconds:
            table.play.open(self.now)
        return [SaveTable()]

    def aid(self, seat: int, aid: AidLevel) -> Effects:
        self._as_host()
        if self.seating.at(seat).player is None:
            raise Refused("no_such_seat")
        self.seating.seats[seat].aid = aid
        return [SaveTable(), *(self.table.note_help(seat) if aid != "none" else ())]

    def start(self, level: str | None = None) -> Effects:
        self._arranging()
        seating = self.seating
        if seating.open_seats:
            raise Refused("seats_open")
        for seat in seating.seats:
            if level and seat.level:
                seat.level = level
        return self.table.deal(Game.deal(seating.rules, first=seating.first), self.now)

    def move(self, prompt: str, move: str) -> Effects:
        effects = self.table.move(self.player, prompt, move, self.now)
        self.table.presence.lagging.discard(self.player)
        return effects

    def seen(self, show: int) -> Effects:
        self.seats()
        play = self.table.play
        self.table.presence.lagging.discard(self.player)
        if play and play.show and show == play.step:
            play.show.seen.setdefault(self.player, self.now)
        return []

    def go_on(self, show: int | None = None) -> Effects:
        self.seats()
        play = self.table.play
        if play and not self.table.paused and show in (None, play.step):
            if play.show:
                self.seen(play.step)
                play.show.confirmed.add(self.player)
            elif self.seating.alone and show is None:
                play.beat = -math.inf
        return []

    def dismiss(self, seat: int) -> Effects:
        self.seating.owned(self.player, seat)
        play = self.table.play
        if not play or not play.note(seat):
            return []
        play.dismissed[seat] = play.step
        return [SaveTable()]

    def pause(self) -> Effects:
        self.seats()
        self.table.playing()
        self.table.paused = True
        return [SaveTable()]

    def resume(self) -> Effects:
        self._as_host()
        if not self.table.paused:
            return []
        self.table.paused = False
        self.table.restart_clocks(self.now)
        return [SaveTable()]

    def react(self, emote: str, seat: int | None = None) -> Effects:
        return [Reacted(self.reacting_seat(seat), emote)]

    def take_over(self, old: str) -> Effects:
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
        return [SaveTable()]

    def be_forgotten(self, own_games: Collection[str]) -> Effects:
        """At a table with others the player stays, without a name. One of their own is cleared."""
        seating, play = self.seating, self.table.play
        alone = seating.people == [self.player]
        for at in seating.seats_of(self.player):
            seating.seats[at].name = None
            if alone:
                seating.seats[at] = Seat()
                seating.host, seating.locked = None, False
        return self.table.clear() if play and (alone or play.id in own_games) else [SaveTable()]

    def seats(self) -> list[int]:
        if seats := self.seating.seats_of(self.player):
            return seats
        raise Refused("not_seated")

    def reacting_seat(self, seat: int | None) -> int:
        seats = self.seats()
        if seat is not None:
            self.seating.owned(self.player, seat)
        if not reactions_allowed(self.table):
            raise Refused("no_signals")
        return seats[0] if seat is None else seat

    def coached_view(self, seat: int) -> View:
        """What the coach may go by, for a seat that has the coach as its aid."""
        if self.seating.owned(self.player, seat).aid != "coach":
            raise Refused("no_aid")
        play = self.table.playing()
        # The view is already past a show, and would not match the screen.
        if play.show:
            raise Refused("on_show")
        return play.game.view(seat)

    def _as_host(self) -> None:
        if self.player != self.table.host:
            raise Refused("not_host")

    def _between_games(self) -> None:
        if self.table.phase == "playing":
            raise Refused("game_under_way")

    def _arranging(self) -> None:
        self._as_host()
        self._between_games()

    def _named(self, seat: int) -> Effects:
        # On a shared device, the later names are other people's.
        if (name := self.seating.seats[seat].name) and self.seats() == [seat]:
            return [Named(self.player, name), SaveTable()]
        return [SaveTable()]

    def _vacate(self, seats: list[int]) -> Effects:
        for seat in seats:
            self.seating.vacate(seat, in_game=self.table.phase == "playing")
        if self.seating.people:
            return [SaveTable()]
        self.seating.open_vacated()
        return self.table.clear()


def reactions_allowed(table: Table) -> bool:
    """Partners may not signal."""
    return not (table.seating.rules.teams and table.phase == "playing")
