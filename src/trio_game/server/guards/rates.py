"""Rate limits."""

import ipaddress
import time
from contextlib import suppress


class RateLimit:
    """A token bucket: `burst` at once, and `rate` a second from then on."""

    __slots__ = ("_at", "_left", "burst", "rate")

    def __init__(self, rate: float, burst: float) -> None:
        self.rate, self.burst = rate, burst
        self._left, self._at = burst, time.monotonic()

    def left(self) -> float:
        now = time.monotonic()
        self._left, self._at = min(self.burst, self._left + (now - self._at) * self.rate), now
        return self._left

    def take(self, amount: int = 1) -> bool:
        if self.left() < amount:
            return False
        self._left -= amount
        return True

    def give_back(self, amount: int = 1) -> None:
        self._left += amount


class RateLimits(dict[str, RateLimit]):
    """One for each address."""

    def __init__(self, rate: float, burst: float) -> None:
        self.rate, self.burst = rate, burst

    def __missing__(self, key: str) -> RateLimit:
        self[key] = RateLimit(self.rate, self.burst)
        return self[key]

    def forget_full(self) -> None:
        for key in [key for key, limit in self.items() if limit.left() >= self.burst]:
            del self[key]


def network_of(client: tuple[str, int] | None) -> str:
    """What counts as one address. An IPv6 household has a whole /64 to itself."""
    host = client[0] if client else ""
    if ":" not in host:
        return host
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or int(address) >> 64)


def is_among(networks: list[str], host: str) -> bool:
    """The networks are written as for `--trusted-proxy`."""
    for network in networks:
        with suppress(ValueError):
            if network == "*" or ipaddress.ip_address(host) in ipaddress.ip_network(network):
                return True
    return False
