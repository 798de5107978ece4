"""What the routes of one server share."""

from collections import Counter
from collections.abc import Callable

from starlette.requests import Request

from trio_game.server.guards.rates import RateLimits
from trio_game.server.settings import Settings
from trio_game.service.hall import Hall
from trio_game.storage.store import SqlStore
from trio_game.thinking import ProcessThinker


class Server:
    def __init__(self, settings: Settings, store: SqlStore, build: str) -> None:
        self.settings, self.store, limits = settings, store, settings.limits
        self.thinker = ProcessThinker(settings.bots)
        self.hall = Hall(store, thinker=self.thinker, grace=settings.grace, limits=limits)
        self.hall.build, self.hall.address = build, settings.public_url
        # Whether this server holds the database.
        self.ready = False
        # For each open socket, what closes it with a code.
        self.sockets: set[Callable[[int], None]] = set()
        self.sockets_by_address: Counter[str] = Counter()
        self.guesses = RateLimits(limits.guesses_per_hour / 3600, limits.guesses_per_hour)
        self.openings = RateLimits(limits.new_tables_per_minute / 60, limits.new_tables_per_minute)
        self.loads = RateLimits(limits.histories_per_hour / 3600, limits.histories_per_hour)
        self.requests = RateLimits(limits.requests_per_second, 5 * limits.requests_per_second)


def server_of(request: Request) -> Server:
    server: Server = request.app.state.server
    return server


def hall_of(request: Request) -> Hall:
    return server_of(request).hall
