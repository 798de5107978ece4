"""A player is a random token in a cookie. The server goes by its hash, and keeps only that."""

import hashlib
import re
import secrets

from starlette.requests import HTTPConnection

from trio_game.tables.errors import Refused

COOKIE = "trio_player"
# The longest that browsers keep a cookie. Each visit starts it again.
COOKIE_SECONDS = 400 * 24 * 3600


def token_of(request: HTTPConnection) -> str | None:
    token = request.cookies.get(COOKIE, "")
    return token if re.fullmatch(r"[A-Za-z0-9_-]{43}", token) else None


def new_token() -> str:
    return secrets.token_urlsafe(32)


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()[:32]


def player_of(request: HTTPConnection) -> str:
    if token := token_of(request):
        return hashed(token)
    raise Refused("no_player")
