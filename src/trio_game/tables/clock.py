"""The time that a turn or a swap round has taken."""

import math
from typing import NamedTuple


class TurnClock(NamedTuple):
    spent: float = 0.0
    # Since when it has run, or `None` while it stands still.
    since: float | None = None

    def switched(self, now: float, *, running: bool) -> "TurnClock":
        if self.since is None:
            return TurnClock(self.spent, now) if running else self
        return self if running else TurnClock(self.spent + now - self.since)

    def reaches(self, seconds: float) -> float:
        return math.inf if self.since is None else self.since + seconds - self.spent
