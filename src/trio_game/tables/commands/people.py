"""People taking, asking for, moving and giving up seats."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from trio_game.rules import SETUPS
from trio_game.tables.commands.arranging import Arranging
from trio_game.tables.commands.roles import reactions_allowed
from trio_game.tables.effects import Effects, Named, SaveTable, Told
from trio_game.tables.errors import Refused
from trio_game.tables.seating import Seat, unique_name
from trio_game.tables.shapes import SeatGiven


class Person(NamedTuple):
    """One of those at a device. Seats may change places, so the name counts for more."""

    name: str | None
    seat: int


class People(Arranging):
    def sit(self, name: str | None, seat: int | None = None) -> Effects:
        self._hosted()
        self._between_games()
        asleep = not self.table.awake
        seat = self.seating.sit(self.player, name, seat)
        self.table.presence.withdraw(self.player)
        if asleep:
            self.table.presence.wake(self.now)
        return self._named(seat)

    def ask(self, name: str | None) -> Effects:
        """For a seat, or with `None` no longer."""
        self._hosted()
        presence = self.table.presence
        if self.seating.seats_of(self.player):
            raise Refused("seat_taken")
        if name is None:
            presence.withdraw(self.player)
            return []
        # A stranger's name would be a way to write to the players.
        if self.table.occasion or self.table.terms.listed:
            self._between_games()
        if self.player in presence.turned_away:
            raise Refused("turned_away")
        others = [taken for player, taken in presence.asked.items() if player != self.player]
        if not presence.ask(self.player, unique_name(name, others)):
            raise Refused("too_many_spectators")
        return []

    def admit(self, name: str, seat: int | None = None, *, whole: bool = False) -> Effects:
        """Give one who has asked the seat of a bot or an absent person, or else a new one."""
        guest = self._guest(name)
        self._may_change_game()
        if seat is not None and (absent := self.seating.at(seat).player):
            effects = self._give_away(seat, absent, guest, name, whole=whole)
        else:
            self._between_games()
            self.seating.put(guest, name, self._spare_seat() if seat is None else seat)
            effects = []
        self.table.presence.withdraw(guest)
        self.table.go_on_after_break(self.now)
        return [*effects, Named(guest, name), SaveTable()]

    def turn_away(self, name: str) -> Effects:
        """They may watch, but not ask again before a game has ended."""
        presence, guest = self.table.presence, self._guest(name)
        presence.withdraw(guest)
        presence.turned_away.add(guest)
        return [Told("turned_away", {"name": name})]

    def rename(self, seat: int, name: str) -> Effects:
        if not reactions_allowed(self.table):
            raise Refused("no_signals")
        self.seating.rename(self.player, seat, name)
        return self._named(seat)

    def leave(self, seat: int | None = None) -> Effects:
        seats = self.seats()
        if seat is not None:
            self.seating.owned(self.player, seat)
        if self.table.play and self.table.play.held:
            raise Refused("round_under_way")
        ended = self.table.wind_up(self.now) if self.table.occasion else []
        return [*ended, *self._vacate(seats if seat is None else [seat])]

    def remove(self, seat: int) -> Effects:
        self._as_host()
        self._may_change_game()
        player = self.seating.at(seat).player
        if player is None:
            raise Refused("no_such_seat")
        # A device is barred with its last person. Whoever stands in for the host cannot bar them.
        last = self.seating.seats_of(player) == [seat]
        if last and player not in (self.player, self.seating.host):
            self.seating.removed = [*self.seating.removed[-99:], player]
        return self._vacate([seat])

    def take_over(self, old: str, person: Person | None = None) -> Effects:
        """Move another device's seats to this player, or only one person's."""
        self._hosted()
        self._may_change_game()
        seats = self.seating.seats_of(old)
        if person:
            seats = [at for at in seats if self.seating.seats[at].name == person.name]
            seats = [person.seat] if person.seat in seats else seats[:1]
        if not seats:
            raise Refused("no_such_code", hand_over=True)
        if self.player in self.seating.removed:
            raise Refused("removed")
        if self.seating.seats_of(self.player):
            raise Refused("seat_taken")
        self._hand_over(seats, old, self.player)
        self.table.presence.withdraw(self.player)
        self.table.presence.gone.discard(self.player)
        self.table.presence.wake(self.now)
        self.table.go_on_after_break(self.now)
        return [SaveTable()]

    def check_apart(self, other: str) -> None:
        """Two players of one game must not become one, who would see both hands."""
        if self.table.phase == "playing" and {self.player, other} <= self.table.players:
            raise Refused("same_game")

    def absorb(self, old: str) -> Effects:
        """Take over all of another player's part. If both are seated, they now share a device."""
        self.check_apart(old)
        seating, seats = self.seating, self.seating.seats_of(old)
        if seats:
            joining = bool(seating.seats_of(self.player))
            self.table.presence.stand_for(old, self.player, self.now)
            seating.removed = [player for player in seating.removed if player != self.player]
            seating.hand_over(seats, self.player, joining=joining)
            self.table.go_on_after_break(self.now)
        if play := self.table.play:
            play.hand_over([*range(len(seating.seats))], old, self.player, whole=True)
        return [SaveTable(), *self.table.settle_proposal(self.now)]

    def be_forgotten(self, own_games: Collection[str]) -> Effects:
        """At a table with others the player stays, without a name. One of their own is cleared."""
        seating, play = self.seating, self.table.play
        alone = seating.people == [self.player]
        for seat in play.cast if play else ():
            if seat.player == self.player:
                seat.name = None
        for seat in play.leavers.values() if play else ():
            if seat.player == self.player:
                seat.player = seat.name = None
        for at in seating.seats_of(self.player):
            seating.seats[at].name = None
            if alone:
                seating.seats[at] = Seat()
                seating.host, seating.locked = None, False
        return self.table.clear() if play and (alone or play.id in own_games) else [SaveTable()]

    def _guest(self, name: str) -> str:
        self._as_host()
        for player, asked in self.table.presence.asking.items():
            if asked == name:
                return player
        raise Refused("not_asking")

    def _give_away(self, seat: int, absent: str, guest: str, name: str, *, whole: bool) -> Effects:
        table, seating, was = self.table, self.seating, self.seating.seats[seat].name
        if table.presence.here(absent):
            raise Refused("seat_taken")
        # Under the same name it is the same person, on a device that has forgotten them.
        same = (was or "").casefold() == name.casefold()
        seats = seating.seats_of(absent) if same and whole else [seat]
        if same:
            self._hand_over(seats, absent, guest)
        else:
            if seating.host == absent and seating.seats_of(absent) == seats:
                seating.host = self.player
            seating.put(guest, name, seat)
            if table.play and not table.play.finished:
                # Whoever takes the seat has made none of its reveals.
                table.play.stood_in[seat] = table.play.reveals(seat)
                table.note_help(seat)
        if seating.locked and absent not in seating.let_in:
            seating.let_in = [*seating.let_in, absent]
        others = [seating.seats[at].name for at in seats if at != seat]
        given = SeatGiven(seat=seat, name=name, was=was, same=same, others=others)
        table.presence.given_away[absent] = given
        return [Told("seat_given", {**given}), *table.settle_proposal(self.now)]

    def _spare_seat(self) -> int:
        """An open one, from the next larger game of the same kind if need be."""
        now = self.seating.rules
        if not self.seating.open_seats:
            alike = (r for r in SETUPS if (r.mode, r.teams) == (now.mode, now.teams))
            larger = next((r.players for r in alike if r.players > now.players), None)
            # A house deck is the host's to change.
            if not larger or "highest" in now.house_rules:
                raise Refused("table_full")
            self.setup(replace(now, players=larger))
        return self.seating.open_seats[0]

    def _hand_over(self, seats: list[int], old: str, new: str) -> None:
        self.seating.hand_over(seats, new)
        if play := self.table.play:
            play.hand_over(seats, old, new, whole=old not in self.seating.people)

    def _named(self, seat: int) -> Effects:
        # On a shared device, the later names are other people's.
        if (name := self.seating.seats[seat].name) and self.seats() == [seat]:
            return [Named(self.player, name), SaveTable()]
        return [SaveTable()]

    def _vacate(self, seats: list[int]) -> Effects:
        for seat in seats:
            if self.table.occasion:
                was = self.seating.seats[seat]
                self.table.playing().leavers[seat] = Seat(was.player, was.name)
            self.seating.vacate(seat, in_game=self.table.phase == "playing")
        if self.seating.people:
            self.table.keep_time(self.now)
            return [SaveTable(), *self.table.settle_proposal(self.now)]
        self.seating.open_vacated()
        return self.table.clear()
