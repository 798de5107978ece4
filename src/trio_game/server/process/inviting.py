"""Telling the host where the game is, and where guests can join."""

import ipaddress
import logging
import socket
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
    return show_qr_code(hall.address)


def show_qr_code(text: str) -> None:
    """Black on white, whatever the terminal's colours. Where none can be set, draw nothing."""
    from rich.console import Console
    from rich.text import Text

    console = Console()
    if console.color_system is None or console.no_color:
        return
    code = segno.make(text, error="l", micro=False)
    rows = [
        ["#000000" if dark else "#ffffff" for dark in row] for row in code.matrix_iter(border=2)
    ]
    if console.options.ascii_only:
        lines = [[("  ", f"on {colour}") for colour in row] for row in rows]
    else:
        # Half blocks make it small enough for any window.
        pairs = zip(rows[::2], [*rows[1::2], rows[0]], strict=True)
        lines = [
            [("▄", f"{low} on {high}") for high, low in zip(*pair, strict=True)] for pair in pairs
        ]
    for line in lines:
        console.print(Text.assemble(*line), soft_wrap=True)
