"""An address at which guests can reach this machine."""

import ipaddress
import re
import shutil
import subprocess
import threading
from collections import deque
from collections.abc import Callable, Iterable

import ifaddr

from trio_game.rules import TrioError

# Containers, virtual machines and VPNs have private addresses too, which no phone can reach.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vbox|tun|tap|utun|wg|zt|tailscale|bridge|lx[cd]|cni|podman)"
    r"|virtual|vethernet|vpn|wsl",
    re.IGNORECASE,
)
_TUNNEL_URL = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com")
_TUNNEL_SECONDS = 30
_NO_CLOUDFLARED = (
    "--share needs cloudflared. Install it with 'brew install cloudflared' (macOS) or "
    "'winget install Cloudflare.cloudflared' (Windows), or get it from "
    "https://github.com/cloudflare/cloudflared/releases"
)


def interfaces() -> list[tuple[str, str]]:
    """This machine's IPv4 addresses, each with its interface's name. Nothing is sent anywhere."""
    adapters = ifaddr.get_adapters()
    return [(a.nice_name, ip.ip) for a in adapters for ip in a.ips if isinstance(ip.ip, str)]


def home_addresses(found: Iterable[tuple[str, str]]) -> list[str]:
    """Those that another device might reach, the likeliest first."""
    ranked = []
    for name, text in found:
        address = ipaddress.ip_address(text)
        if not (address.is_loopback or address.is_link_local or address.is_unspecified):
            virtual = _VIRTUAL.search(name) is not None
            ranked.append((virtual, not address.is_private, not text.startswith("192.168."), text))
    return [entry[-1] for entry in sorted(ranked)]


class Tunnel:
    """A Cloudflare quick tunnel, which prints its new address among its log lines."""

    def __init__(self, local_url: str, on_end: Callable[[], None]) -> None:
        program = shutil.which("cloudflared")
        if program is None:
            raise TrioError("no_cloudflared", _NO_CLOUDFLARED)
        self.url: str | None = None
        self._last_lines: deque[str] = deque(maxlen=2)
        self._settled = threading.Event()
        self._on_end: Callable[[], None] | None = on_end
        self._process = subprocess.Popen(
            [program, "tunnel", "--no-autoupdate", "--url", local_url.rstrip("/")],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        )
        threading.Thread(target=self._follow, daemon=True).start()

    def address(self) -> str:
        self._settled.wait(_TUNNEL_SECONDS)
        if self.url is None:
            said = " ".join(self._last_lines) or "nothing"
            raise TrioError("no_tunnel", f"cloudflared opened no tunnel. It said: {said}")
        return self.url

    def close(self) -> None:
        self._on_end = None
        self._process.terminate()
        try:
            self._process.wait(3)
        except subprocess.TimeoutExpired:
            self._process.kill()

    def _follow(self) -> None:
        # Read to the end, or a full pipe would stall the tunnel.
        for line in self._process.stdout or ():
            self._last_lines.append(line.strip())
            if self.url is None and (match := _TUNNEL_URL.search(line)):
                self.url = f"{match[0]}/"
                self._settled.set()
        was_open, self.url = self.url, None
        self._settled.set()
        if was_open and self._on_end:
            self._on_end()
