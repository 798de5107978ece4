"""The time for which a miss, a trio or the outcome of the swaps stays up."""

import math
from dataclasses import dataclass, field

from trio_game.tables.options import Options
from trio_game.tables.presence import Presence

CONFIRM_CAP = 60.0
NOTE_CAP = 30.0


@dataclass(slots=True)
class Show:
    began: float
    # When each player's page first had it: their time runs from there, whatever the lag.
    seen: dict[str, float] = field(default_factory=dict)
    confirmed: set[str] = field(default_factory=set)
    # Its usual time is up, so whoever still holds it is named.
    late: bool = False

    def restart(self, now: float) -> None:
        self.began, self.late = now, False
        self.seen = dict.fromkeys(self.seen, now)

    def held_by(self, ends: dict[str, float], usual: float) -> list[str]:
        """The players for whom it ends later than the usual time after they first had it."""
        return [p for p, end in ends.items() if end > self.seen.get(p, self.began) + usual]

    def ends_for(
        self, player: str, presence: Presence, options: Options, *, alone: bool, has_note: bool
    ) -> float:
        """When this player will have had it for long enough."""
        if player in presence.gone or player in presence.lagging:
            return self.began + options.show_seconds
        if alone and player in self.confirmed:
            return self.began
        seen = self.seen.get(player)
        if seen is None:
            if not presence.here(player):
                return math.inf
            return max(self.began, presence.since(player)) + presence.grace
        if has_note and alone:
            return math.inf
        if options.confirm and player not in self.confirmed:
            return seen + CONFIRM_CAP
        return seen + (NOTE_CAP if has_note else options.show_seconds)
