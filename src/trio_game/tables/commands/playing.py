"""What a seated player does during a game."""

import math

from trio_game.rules import View
from trio_game.tables.commands.roles import Role, reactions_allowed
from trio_game.tables.effects import Effects, Reacted, SaveTable
from trio_game.tables.errors import Refused
from trio_game.tables.play import Proposal
from trio_game.tables.shapes import Ending


class Playing(Role):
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
        seat, *_ = self.seats()
        self._hosted()
        play = self.table.playing()
        if play.occasion and not (self.seating.alone or self.table.paused):
            if seat in play.paused_by:
                raise Refused("paused_once")
            play.paused_by.append(seat)
        self.table.paused = True
        self.table.keep_time(self.now)
        return [SaveTable()]

    def resume(self) -> Effects:
        # A host who is losing must not hold a rated game up until the others leave it.
        if not (self.table.occasion and self.seats()):
            self._as_host()
        if not self.table.paused:
            return []
        self.table.playing().proposal, self.table.paused = None, False
        self.table.go_on_after_break(self.now)
        return [SaveTable()]

    def propose(self, to: Ending) -> Effects:
        """Or agree, where that is proposed already."""
        self.seats()
        self._may_change_game()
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
        return self.table.drop_proposal(self.now)

    def react(self, emote: str, seat: int | None = None) -> Effects:
        return [Reacted(self.reacting_seat(seat), emote)]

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
