"""Bots that forget as people do.

Each sighting draws its fate once: how many turns it lasts, and whether it slips to the next slot
as it fades. So a card that is forgotten stays forgotten until it is shown again, and a mistake
is the same mistake at the next request, though the bot keeps nothing in between.

Why they cannot loop: slips fade, and in any stretch of turns there may be no new one. Then all
that the bot believes is true, and it either takes a trio or has the copies of the lowest number
left, which are always in reach, among its sure cards and guesses. No guess has weight zero, and
each draw is fresh, so every such stretch ends in a trio with a chance that has a fixed floor.
"""

from typing import ClassVar

from trio_game.bots.base import Bot, luck, pick
from trio_game.bots.chases import chases, outermost_offer, ready_trios, ways_to_miss
from trio_game.odds.bounds import bounds_given
from trio_game.rules import Move, Place, View
from trio_game.rules.memory import Sighting


class Forgetful(Bot):
    """Plays sensibly by what it remembers."""

    span: ClassVar[float]
    """For how many turns a card seen once lasts, on average."""
    slips: ClassVar[float]
    """The share of fading table cards that it places one slot off."""
    focus: ClassVar[float]
    """How strongly it prefers the better guess: at 0, any card that fits will do."""

    def choose(self, view: View) -> Move:
        if view.in_swap_round:
            return outermost_offer(view)
        ranges = bounds_given(view, self.remembered(view))
        options = chases(view, ranges)
        if ready := ready_trios(view, options):
            return ready[0].next_sure
        moves, weights = [], []
        for chase in options:
            promise = 0.1 if chase.buried else 4 ** len(chase.sure)
            for move, fit in chase.guesses.items():
                moves.append(move)
                weights.append((promise * fit) ** self.focus)
        return pick(self.seed, view, moves or ways_to_miss(view, ranges), weights)

    def remembered(self, view: View) -> dict[Place, int]:
        """Where it believes the cards that were shown to lie."""
        seen, now = view.memory.seen, view.memory.turn
        believed = {}
        for place, sighting in seen.items():
            fades, gone = self._fate(view, place, sighting)
            if now > gone:
                continue
            if now > fades and place.seat is None and len(view.slots) > 1:
                slip = luck(self.seed, view, "slips", place.position, *sighting) / self.slips
                if slip < 1:
                    place = _beside(place.position, len(view.slots), slip < 0.5)
                    # It knows better than that, and is left with no idea where the card is.
                    if not view.slots[place.position] or (
                        place in seen and self._fate(view, place, seen[place])[1] > fades
                    ):
                        continue
            believed[place] = sighting.value
        return believed

    def _fate(self, view: View, place: Place, sighting: Sighting) -> tuple[float, float]:
        """The turns after which a sighting starts to fade, and is gone."""
        # A position in a hand shifts as trios leave it, so it must not enter the draw.
        lasts = self.span * (0.5 + luck(self.seed, view, "lasts", place.seat, *sighting))
        lasts *= 1 + min(sighting.times - 1, 2) / 4
        # The turn just played is never in doubt: to get that wrong would look broken.
        return sighting.turn + max(1, lasts / 2), sighting.turn + max(1, lasts)


def _beside(slot: int, slots: int, before: bool) -> Place:
    return Place(None, slot - 1 if (before and slot > 0) or slot == slots - 1 else slot + 1)


class Novice(Forgetful):
    """Holds on to the last turn or two, and guesses loosely."""

    span, slips, focus = 2, 0.4, 1


class Casual(Forgetful):
    """Holds on to the last two rounds or so."""

    span, slips, focus = 7, 0.2, 2
