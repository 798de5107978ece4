"""What the routes of one server share."""

import secrets
from collections.abc import Callable

from starlette.requests import Request

from trio_game.server.guards.limiter import Limiter
from trio_game.server.health import Health
from trio_game.server.settings import Settings
from trio_game.service.club.house import Clubhouse
from trio_game.service.hall import Hall
from trio_game.service.profiles import Profiles
from trio_game.storage.store import SqlStore
from trio_game.thinking import ProcessThinker


class Server:
    def __init__(self, settings: Settings, store: SqlStore, build: str) -> None:
        self.settings, self.store, limits = settings, store, settings.limits
        self.thinker = ProcessThinker(settings.bots, limits.bot_processes)
        self.hall = Hall(store, thinker=self.thinker, grace=settings.grace, limits=limits)
        self.hall.build, self.hall.address = build, settings.public_url
        self.hall.club, self.club = settings.club, Clubhouse(self.hall, store)
        self.limiter, self.health = Limiter(limits), Health(store)
        # New at each start, so that a file left by a killed server opens nothing.
        self.admin_secret = secrets.token_urlsafe(32)
        # Whether this server holds the database.
        self.ready = False
        # For each open socket, what closes it so that its page connects again, and its device.
        self.sockets: dict[Callable[[], None], str] = {}
        self.profiles = Profiles(self.hall, store, self.club, self._disconnect)

    def _disconnect(self, device: str) -> None:
        for drop, owner in self.sockets.items():
            if owner == device:
                drop()


def server_of(request: Request) -> Server:
    server: Server = request.app.state.server
    return server


def hall_of(request: Request) -> Hall:
    return server_of(request).hall


def club_of(request: Request) -> Clubhouse:
    return server_of(request).club


def profiles_of(request: Request) -> Profiles:
    return server_of(request).profiles


def limiter_of(request: Request) -> Limiter:
    return server_of(request).limiter
