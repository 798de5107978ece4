"""Which players have the table open. None of it is stored: after a restart everyone is away."""

import math
from collections import Counter
from collections.abc import Iterable

from trio_game.tables.shapes import SeatGiven

_MOST_ASKING = 12


class Presence:
    def __init__(self, grace: float) -> None:
        self.grace = grace
        self.sockets: Counter[str | None] = Counter()
        # How many of a player's pages are covered or hidden.
        self.looking_away: Counter[str | None] = Counter()
        # Away for longer than the grace period, so that nobody waits for them.
        self.gone: set[str] = set()
        # Connected, but their page let a whole grace period pass without drawing a show.
        self.lagging: set[str] = set()
        # The name of each who has asked for a seat. A dropped connection keeps its place.
        self.asked: dict[str, str] = {}
        self.turned_away: set[str] = set()
        # Kept for each absent player until they have been back to read it.
        self.given_away: dict[str | None, SeatGiven] = {}
        # When each player last wrote in the chat, a few times back.
        self.wrote: dict[str, list[float]] = {}
        self._since: dict[str | None, float] = {}
        self._woke = 0.0

    def here(self, player: str | None) -> bool:
        return player in self.sockets

    def connect(self, player: str | None, now: float) -> None:
        if not self.here(player):
            self._since[player] = now
        self.sockets[player] += 1
        self.gone -= {player}
        self.lagging -= {player}

    def disconnect(self, player: str | None, now: float, *, seated: bool) -> None:
        self.sockets[player] -= 1
        if not self.sockets[player]:
            del self.sockets[player], self._since[player]
            self.given_away.pop(player, None)
            if seated:
                self._since[player] = now

    @property
    def asking(self) -> dict[str, str]:
        return {player: name for player, name in self.asked.items() if self.here(player)}

    def ask(self, player: str, name: str) -> bool:
        """Whether there was room on the list."""
        if len(self.asked) >= _MOST_ASKING:
            self.asked = self.asking
        if player in self.asked or len(self.asked) < _MOST_ASKING:
            self.asked[player] = name
        return player in self.asked

    def withdraw(self, player: str) -> None:
        self.asked.pop(player, None)
        self.given_away.pop(player, None)

    def stand_for(self, old: str, new: str, now: float) -> None:
        """The new player is waited for afresh, so that their page has time to connect."""
        self.gone -= {old, new}
        if not self.here(new):
            self._since[new] = now

    def wake(self, now: float) -> None:
        """Start every grace period again: time for which the table stood still costs nobody."""
        self._woke = now

    def since(self, player: str) -> float:
        """When the player last came or went."""
        return max(self._since.get(player, 0.0), self._woke)

    def gone_at(self, players: Iterable[str]) -> float:
        """When the first of these who is away runs out of grace."""
        away = [p for p in players if p not in self.sockets and p not in self.gone]
        return min(map(self.since, away)) + self.grace if away else math.inf

    def give_up(self, players: Iterable[str], now: float) -> None:
        self.gone.update([player for player in players if self.gone_at([player]) <= now])
