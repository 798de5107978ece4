"""A device is a random token in a cookie. The server goes by its hash, and keeps only that."""

import hashlib
import re
import secrets

from starlette.requests import HTTPConnection

from trio_game.service.devices import Visitor
from trio_game.tables.errors import Refused

COOKIE = "trio_player"
# The longest that browsers keep a cookie. Each visit starts it again.
COOKIE_SECONDS = 400 * 24 * 3600

# Enough to tell one's own devices apart. Each also claims to be those after it, so order matters.
_BROWSERS = {
    "Edg": "Edge",
    "OPR": "Opera",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "Chrome": "Chrome",
    "CriOS": "Chrome",
    "Safari": "Safari",
}
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "Chromebook",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "Linux": "Linux",
}


def token_of(request: HTTPConnection) -> str | None:
    token = request.cookies.get(COOKIE, "")
    return token if re.fullmatch(r"[A-Za-z0-9_-]{43}", token) else None


def new_token() -> str:
    return secrets.token_urlsafe(32)


def visitor_of(request: HTTPConnection, token: str | None = None) -> Visitor:
    if not (token := token or token_of(request)):
        raise Refused("no_player")
    agent = request.headers.get("user-agent", "")
    browser, system = (
        next((name for mark, name in names.items() if mark in agent), None)
        for names in (_BROWSERS, _SYSTEMS)
    )
    return Visitor(hashlib.sha256(token.encode()).hexdigest()[:32], browser, system)
