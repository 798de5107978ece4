"""A Cloudflare quick tunnel: running `cloudflared`, and following its log."""

import os
import re
import shutil
import subprocess
import threading
from collections import deque
from collections.abc import Callable
from pathlib import Path

from trio_game.rules import TrioError
from trio_game.words import safe

_EMPTY_CONFIG = Path(__file__).with_name("cloudflared.yml")
_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com")
# The second is how older versions put it.
_CONNECTED = re.compile(r"Registered tunnel connection|Connection \S+ registered")
_LOG_LINE = re.compile(r"\S+ (DBG|INF|WRN|ERR|FTL) ")
# It allows 15 s to get an address, and 15 s to connect, before it says what is wrong.
_SECONDS = 40
_NO_CLOUDFLARED = (
    "--share needs cloudflared. Install it with 'brew install cloudflared' (macOS) or "
    "'winget install Cloudflare.cloudflared' (Windows), or get it from "
    "https://github.com/cloudflare/cloudflared/releases"
)


class Tunnel:
    """`on_end` is given the reason if an open tunnel ends by itself."""

    def __init__(self, local_url: str, on_end: Callable[[str], None]) -> None:
        program = shutil.which("cloudflared")
        if program is None:
            raise TrioError("no_cloudflared", _NO_CLOUDFLARED)
        self._url: str | None = None
        self._errors: deque[str] = deque(maxlen=2)
        self._last_line = ""
        self._settled = threading.Event()
        self._on_end: Callable[[str], None] | None = on_end
        # HTTP/2 runs on TCP. Its first choice is QUIC, which fails where UDP is blocked.
        flags = ["--config", str(_EMPTY_CONFIG), "--no-autoupdate", "--protocol", "http2"]
        self._process = subprocess.Popen(
            [program, "tunnel", *flags, "--url", local_url.rstrip("/")],
            # These stand for flags: they can start another tunnel or service, or silence the log.
            env={name: text for name, text in os.environ.items() if not name.startswith("TUNNEL_")},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        threading.Thread(target=self._follow, daemon=True).start()

    def address(self) -> str:
        """Wait until the tunnel is connected, which is some time after it has an address."""
        in_time = self._settled.wait(_SECONDS)
        if url := self._url:
            return url
        fault = "opened no tunnel" if in_time else f"did not reach Cloudflare in {_SECONDS} s"
        raise TrioError("no_tunnel", f"cloudflared {fault}. {self._reason()}")

    def close(self) -> None:
        self._on_end = None
        self._process.terminate()
        try:
            self._process.wait(3)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()

    def _reason(self) -> str:
        lines = list(self._errors) or [self._last_line or "nothing"]
        return "It said: " + "; ".join(safe(line, 300) for line in lines)

    def _follow(self) -> None:
        assert self._process.stdout
        address = None
        # Read to the end, or a full pipe would stall the tunnel.
        with self._process.stdout as log:
            for line in filter(None, map(str.strip, log)):
                head = _LOG_LINE.match(line)
                self._last_line = line[head.end() :] if head else line
                # The error that it exits with has no time or level.
                if not head or head[1] in ("ERR", "FTL"):
                    self._errors.append(self._last_line)
                elif address is None:
                    address = _ADDRESS.search(line)
                elif _CONNECTED.search(line):
                    self._errors.clear()
                    self._url = f"{address[0]}/"
                    self._settled.set()
        was_open, self._url = self._url, None
        self._settled.set()
        if was_open and (on_end := self._on_end):
            on_end(self._reason())
