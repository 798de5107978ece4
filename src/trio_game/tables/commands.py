"""What people may ask of a table. Each command checks role and phase before it changes anything."""

import math
from collections.abc import Collection
from dataclasses import replace
from typing import Any, NamedTuple

from trio_game.rules import SETUPS, Game, Rules, View
from trio_game.tables.effects import Effect, Effects, Named, Reacted, SaveTable, Told
from trio_game.tables.errors import Refused
from trio_game.tables.play import Proposal
from trio_game.tables.seating import Seat, unique_name
from trio_game.tables.shapes import AidLevel, Ending
from trio_game.tables.table import Table


class Person(NamedTuple):
    """One of those at a device. Seats may change places, so the name counts for more."""

    name: str | None
    seat: int


class Sender:
    """One player's commands to one table, at one moment."""

    def __init__(self, table: Table, player: str, now: float) -> None:
        self.table, self.player, self.now = table, player, now
        self.seating = table.seating

    def sit(self, name: str | None, seat: int | None = None) -> Effects:
        self._between_games()
        asleep = not self.table.awake
        seat = self.seating.sit(self.player, name, seat)
        self.table.presence.withdraw(self.player)
        if asleep:
            self.table.presence.wake(self.now)
        return self._named(seat)

    def ask(self, name: str | None) -> Effects:
        """For a seat, or with `None` no longer."""
        presence = self.table.presence
        if self.seating.seats_of(self.player):
            raise Refused("seat_taken")
        if name is None:
            presence.withdraw(self.player)
            return []
        others = [taken for player, taken in presence.asking.items() if player != self.player]
        if not presence.ask(self.player, unique_name(name, others)):
            raise Refused("too_many_spectators")
        return []

    def admit(self, name: str, seat: int | None = None) -> Effects:
        """Give one who has asked the seat of a bot or an absent person, or else a new one."""
        self._as_host()
        table, seating = self.table, self.seating
        guest = next((p for p, asked in table.presence.asking.items() if asked == name), None)
        if guest is None:
            raise Refused("not_asking")
        if seat is None:
            self._between_games()
            seat = self._spare_seat()
        old, effects = seating.at(seat), list[Effect]()
        if old.player is None:
            self._between_games()
        elif table.presence.here(old.player):
            raise Refused("seat_taken")
        else:
            effects.append(Told("seat_given", {"seat": seat, "name": name, "was": old.name}))
        # Under the same name it is the same person, on a device that has forgotten them.
        if old.player and (old.name or "").casefold() == name.casefold():
            self._hand_over([seat], guest)
        else:
            seating.put(guest, name, seat)
            if table.play and not table.play.finished:
                table.play.disown(seat)
                table.note_help(seat)
        table.presence.withdraw(guest)
        table.go_on_after_break(self.now)
        return [*effects, Named(guest, name), SaveTable()]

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
        # A device is barred with its last person. Whoever stands in for the host cannot bar them.
        last = self.seating.seats_of(player) == [seat]
        if last and player not in (self.player, self.seating.host):
            self.seating.removed = [*self.seating.removed[-99:], player]
        return self._vacate([seat])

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

    def lock(self, locked: bool, present: Collection[str] = ()) -> Effects:
        self._as_host()
        if locked != self.seating.locked:
            self.seating.locked, self.seating.let_in = locked, sorted(present) if locked else []
        return [SaveTable()]

    def options(self, **changes: Any) -> Effects:
        self._as_host()
        self.table.options = replace(self.table.options, **changes)
        self.table.keep_time(self.now)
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

    def go_on(self, show: int | None = None, step: int | None = None) -> Effects:
        self.seats()
        play = self.table.play
        if play and not self.table.paused and {show, step} <= {None, play.step}:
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
        self.table.keep_time(self.now)
        return [SaveTable()]

    def resume(self) -> Effects:
        self._as_host()
        return self._resume() if self.table.paused else []

    def propose(self, to: Ending) -> Effects:
        """Or agree, where that is proposed already."""
        self.seats()
        play = self.table.playing()
        # The last trio is still on show, but the game is decided.
        if play.game.over:
            raise Refused("no_game")
        earlier = play.proposal or Proposal(to, (), self.table.paused)
        agreed = earlier.agreed if earlier.to == to else ()
        if self.player not in agreed:
            play.proposal = Proposal(to, (*agreed, self.player), earlier.was_paused)
        return self.pause() + self.table.settle_proposal(self.now)

    def decline(self) -> Effects:
        self.seats()
        play = self.table.playing()
        proposal, play.proposal = play.proposal, None
        return self._resume() if proposal and not proposal.was_paused else []

    def react(self, emote: str, seat: int | None = None) -> Effects:
        return [Reacted(self.reacting_seat(seat), emote)]

    def take_over(self, old: str, person: Person | None = None) -> Effects:
        """Move another device's seats to this player, or only one person's."""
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
        self._hand_over(seats, self.player)
        self.table.presence.withdraw(self.player)
        self.table.presence.gone.discard(self.player)
        self.table.presence.wake(self.now)
        self.table.go_on_after_break(self.now)
        return [SaveTable()]

    def be_forgotten(self, own_games: Collection[str]) -> Effects:
        """At a table with others the player stays, without a name. One of their own is cleared."""
        seating, play = self.seating, self.table.play
        alone = seating.people == [self.player]
        for seat in play.cast if play else ():
            if seat.player == self.player:
                seat.name = None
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

    def _resume(self) -> Effects:
        self.table.playing().proposal, self.table.paused = None, False
        self.table.go_on_after_break(self.now)
        return [SaveTable()]

    def _spare_seat(self) -> int:
        """An open one, from the next larger game of the same kind if need be."""
        now = self.seating.rules
        if not self.seating.open_seats:
            alike = (
                rules for rules in SETUPS if (rules.mode, rules.teams) == (now.mode, now.teams)
            )
            if not (larger := next((r for r in alike if r.players > now.players), None)):
                raise Refused("table_full")
            self.setup(larger)
        return self.seating.open_seats[0]

    def _hand_over(self, seats: list[int], new: str) -> None:
        cast = self.table.play.cast if self.table.play else []
        for at in seats if cast else ():
            if cast[at].player == self.seating.seats[at].player:
                cast[at].player = new
        self.seating.hand_over(seats, new)

    def _named(self, seat: int) -> Effects:
        # On a shared device, the later names are other people's.
        if (name := self.seating.seats[seat].name) and self.seats() == [seat]:
            return [Named(self.player, name), SaveTable()]
        return [SaveTable()]

    def _vacate(self, seats: list[int]) -> Effects:
        for seat in seats:
            self.seating.vacate(seat, in_game=self.table.phase == "playing")
        if self.seating.people:
            self.table.keep_time(self.now)
            return [SaveTable(), *self.table.settle_proposal(self.now)]
        self.seating.open_vacated()
        return self.table.clear()


def reactions_allowed(table: Table) -> bool:
    """Partners may not signal."""
    return not (table.seating.rules.teams and table.phase == "playing")
