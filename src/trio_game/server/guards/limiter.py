"""What each address has used of the server's limits. None of it outlasts the process."""

import hmac
import secrets
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from trio_game.server.guards.rates import RateLimits
from trio_game.server.settings import Limits
from trio_game.tables.errors import Refused

MIB = 1 << 20
_HOUR, _DAY = 3600, 86_400


class Quota:
    """A limit on what is held at one time."""

    def __init__(self, each: int, total: float = float("inf")) -> None:
        self._each, self._left = each, total
        self._held: Counter[str] = Counter()

    def take(self, address: str, amount: int = 1) -> bool:
        if amount > self._left or self._held[address] + amount > self._each:
            return False
        self.give_back(address, -amount)
        return True

    def give_back(self, address: str, amount: int = 1) -> None:
        self._left += amount
        self._held[address] -= amount
        if not self._held[address]:
            del self._held[address]

    @contextmanager
    def holding(self, address: str, code: str) -> Iterator[None]:
        if not self.take(address):
            raise Refused(code)
        try:
            yield
        finally:
            self.give_back(address)


class Limiter:
    def __init__(self, limits: Limits) -> None:
        self.sockets = Quota(limits.sockets_per_address, limits.sockets)
        # Behind a proxy, only the requests have their client's address.
        self.connections = Quota(limits.connections_per_address)
        self.in_flight = Quota(limits.connections_per_address)
        self.uploads = Quota(limits.upload_mib_per_address * MIB, limits.upload_mib * MIB)
        self.requests = RateLimits(limits.requests_per_second, 5 * limits.requests_per_second)
        self.openings = _per(60, limits.new_tables_per_minute)
        self.guesses = _per(_HOUR, limits.guesses_per_hour)
        self.profile_changes = _per(_HOUR, limits.profile_changes_per_hour)
        self.loads = _per(_HOUR, limits.histories_per_hour)
        self.moves = _per(_DAY, limits.moves_per_day)
        self.names = _per(_DAY, limits.names_per_day)
        # The messages that leave something in the database for good.
        naming = "sit", "ask", "rename", "seek", "join"
        self.messages = {"move": self.moves, **dict.fromkeys(naming, self.names)}
        self.gatherings = _per(_DAY, limits.gatherings_per_day)
        self.retried_moves = _per(_DAY, limits.retried_moves_per_day)
        self.loaded_bytes = _per(_DAY, limits.history_mib_per_day * MIB)
        self._key = secrets.token_bytes()

    def mark(self, address: str) -> str:
        """Stands for the address in the database. Without this process's key it says nothing."""
        return hmac.digest(self._key, address.encode(), "sha256")[:12].hex()

    def forget_idle(self) -> None:
        for limits in vars(self).values():
            if isinstance(limits, RateLimits):
                limits.forget_full()


def _per(seconds: int, count: int) -> RateLimits:
    return RateLimits(count / seconds, count)
