"""What a host can choose. `docs/hosting.md` describes each."""

from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from urllib.parse import urlsplit

from trio_game.rules.errors import TrioError, quoted
from trio_game.service.hall import TableLimits
from trio_game.thinking.outside import Recipe

USUAL_PORT = 8777
WEB = Path(__file__).parent.parent / "web"


@dataclass(frozen=True, slots=True)
class Limits(TableLimits):
    moves_per_game: int = 20_000
    message_bytes: int = 2048
    messages_per_second: int = 30
    sockets: int = 20_000
    sockets_per_address: int = 500
    new_tables_per_minute: int = 120
    guesses_per_hour: int = 60
    profile_changes_per_hour: int = 600
    requests_per_second: int = 100
    histories_per_hour: int = 30
    connections_per_address: int = 1000
    upload_mib: int = 256
    upload_mib_per_address: int = 40
    moves_per_day: int = 1_000_000
    names_per_day: int = 20_000
    gatherings_per_day: int = 500
    retried_moves_per_day: int = 100_000
    history_mib_per_day: int = 64
    bot_processes: int = 8

    @classmethod
    def parse(cls, texts: list[str]) -> "Limits":
        limits, names = cls(), [field.name for field in fields(cls)]
        for text in texts:
            name, _, value = text.replace("-", "_").partition("=")
            if name not in names:
                raise TrioError(
                    "bad_limit", f"there is no limit {quoted(name)}: choose from {', '.join(names)}"
                )
            if not (value.isascii() and value.isdigit() and len(value) < 10 and int(value)):
                raise TrioError("bad_limit", f"write --limit {name}=N, with N a number above 0")
            limits = replace(limits, **{name: int(value)})
        return limits


@dataclass(frozen=True, slots=True)
class Settings:
    data: Path
    database: str | None = None
    host: str = "127.0.0.1"
    port: int | None = None
    public_url: str | None = None
    share: bool = False
    club: bool = False
    trusted_proxies: tuple[str, ...] = ()
    browser: bool = False
    metrics_port: int | None = None
    grace: float = 60.0
    expire_days: float = 14.0
    limits: Limits = field(default_factory=Limits)
    # Outside bots by the name that the page lists. Only the command line can fill this.
    bots: dict[str, Recipe] = field(default_factory=dict)


def checked_url(text: str) -> str:
    """A public address, ending in the slash that relative links need."""
    try:
        url = urlsplit(text.strip())
        plain = url.hostname and url.port != 0 and not (url.query or url.fragment or url.username)
    except ValueError:
        plain = False
    if not plain or url.scheme not in ("http", "https") or not text.isascii() or " " in url.netloc:
        raise TrioError(
            "bad_url",
            f"--public-url takes an address like https://example.org/trio/, not {quoted(text)}",
        )
    host = url.netloc.lower().removesuffix(":443" if url.scheme == "https" else ":80")
    return f"{url.scheme}://{host}{url.path.rstrip('/')}/"
