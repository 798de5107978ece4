"""Telling the host where the game is, and where guests can join."""

import ipaddress
import logging
import socket
import sys
from contextlib import ExitStack

import segno

from trio_game.server.process import reach
from trio_game.server.process.tunnel import Tunnel
from trio_game.service.hall import Hall

log = logging.getLogger("trio")


def say(line: str) -> None:
    print(line, flush=True)


def own_url(host: str, listener: socket.socket) -> str:
    return _url({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), listener)


def _url(host: str, listener: socket.socket) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/"


def invite(hall: Hall, listener: socket.socket, here: str, tunnels: ExitStack | None) -> None:
    """Find the address for guests and print it. With `tunnels`, open one and leave it there."""
    bound, others = ipaddress.ip_address(listener.getsockname()[0]), []
    if tunnels:

        def closed(reason: str) -> None:
            hall.address = None
            log.warning("The tunnel has closed: start again for a new one. %s", reason)

        tunnel = Tunnel(here, closed)
        tunnels.callback(tunnel.close)
        say("Opening a tunnel. Cloudflare limits it to 200 requests at once.")
        hall.address = tunnel.address()
    elif hall.address is None and not bound.is_loopback:
        hosts = reach.home_addresses(reach.interfaces()) if bound.is_unspecified else [str(bound)]
        if not hosts:
            return say("This machine is on no network, so nobody else can join.")
        hall.address, *others = (_url(host, listener) for host in hosts)
    if hall.address is None:
        return say("To play with friends, add --lan (same network) or --share (anywhere).")
    say(f"Friends can join at {hall.address}")
    if others:
        say(f"If that fails, give --public-url one of: {' '.join(others)}")
    code = segno.make(hall.address, error="l", micro=False)
    # Half blocks make it small enough for any window, where the terminal has them.
    code.terminal(compact="utf" in (sys.stdout.encoding or "").lower(), border=2)
    sys.stdout.flush()
    return None
