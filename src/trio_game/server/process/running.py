"""Starting and stopping: the port, the database's lock, the address and the browser."""

import asyncio
import errno
import logging
import os
import signal
import socket
import sys
import threading
import time
import webbrowser
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import cast

import prometheus_client
import uvicorn
from starlette.types import ASGIApp

from trio_game.rules import TrioError
from trio_game.server import admin_file, metrics
from trio_game.server.app import client_build, make_app
from trio_game.server.guards.floods import FloodGuard
from trio_game.server.guards.limiter import Limiter
from trio_game.server.guards.rates import is_among
from trio_game.server.guards.stalls import StallGuard, watched
from trio_game.server.process import upkeep
from trio_game.server.process.inviting import invite, own_url, say
from trio_game.server.settings import USUAL_PORT, Settings
from trio_game.server.state import Server
from trio_game.storage.database import Database


def serve(settings: Settings) -> None:
    """Run until Ctrl-C or SIGTERM."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    # Uvicorn shuts down on a signal and then raises it again, which must unwind this function.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    database = Database(settings.database, settings.data)
    note = Path(f"{database.file}.url") if database.file else None
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        stack.callback(database.release)
        if not database.acquire():
            if note:
                _open_running(note, settings)
                return
            say(f"Another server has {database}. This one stands by to take over.")
        if note:
            note.unlink(missing_ok=True)
        listener = stack.enter_context(listen(settings.host, settings.port))
        store = metrics.CountingStore(database, metrics.COMMIT_SECONDS.observe)
        server = Server(settings, store, client_build())
        stack.callback(server.thinker.close)
        here = own_url(settings.host, listener)
        if note:
            note.write_text(here)
            stack.callback(note.unlink, missing_ok=True)
        stack.enter_context(admin_file.published(settings.data, here, server.admin_secret))
        if settings.metrics_port:
            _serve_metrics(settings.metrics_port)
        say(f"Trio is at {here}  (Ctrl-C stops it; games are kept in {database})")
        invite(server.hall, listener, here, stack if settings.share else None)
        if settings.browser:
            # The port is listening already, so the browser's request waits for the server.
            threading.Thread(target=webbrowser.open, args=(here,), daemon=True).start()
        run_app(make_app(server, upkeep.kept(server)), listener, settings, server.limiter)


def run_app(app: ASGIApp, listener: socket.socket, settings: Settings, limiter: Limiter) -> None:
    """Uvicorn, on uvloop where that is installed."""
    proxied = settings.public_url or settings.share
    proxies = list(settings.trusted_proxies or (["127.0.0.1", "::1"] if proxied else []))
    stall_guard = partial(StallGuard, limiter.connections, partial(is_among, proxies))
    config = uvicorn.Config(
        watched(app),
        http=cast(type[asyncio.Protocol], stall_guard),
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=bool(proxies),
        forwarded_allow_ips=proxies,
        timeout_graceful_shutdown=5,
        ws=cast(type[asyncio.Protocol], partial(FloodGuard, settings.limits.messages_per_second)),
        # Room past the limit, so that a message a little too long gets an answer in words.
        ws_max_size=4 * settings.limits.message_bytes,
        # The protocol has its own heartbeat, and compression would double a socket's memory.
        ws_ping_interval=None,
        ws_per_message_deflate=False,
    )
    allow_many_sockets()
    uvicorn.Server(config).run([listener])


def allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (min(hard, 65_536), 10_240):
            if wanted > soft:
                with suppress(ValueError, OSError):
                    return resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return None


def listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # Nearby ports first: the same one each time keeps bookmarks and the page's settings working.
    ports = [*range(USUAL_PORT, USUAL_PORT + 10), 0] if port is None else [port]
    for number in ports:
        try:
            listener = socket.create_server((host, number), family=family, backlog=2048)
        except OSError as error:
            if error.errno in (errno.EADDRINUSE, errno.EACCES) and number != ports[-1]:
                continue
            cause = os.strerror(error.errno) if error.errno and error.errno > 0 else str(error)
            raise TrioError("no_port", f"cannot listen on {host} port {number}: {cause}") from None
        break
    # Accepted sockets inherit these: no waiting to fill a packet, and none for a reader for ever.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 90_000)
    return listener


def _serve_metrics(port: int) -> None:
    try:
        prometheus_client.start_http_server(port, addr="127.0.0.1")
    except OSError as error:
        raise TrioError(
            "no_port", f"cannot serve metrics on port {port}: {error.strerror}"
        ) from None


def _open_running(note: Path, settings: Settings) -> None:
    for _ in range(100):
        with suppress(FileNotFoundError):
            if url := note.read_text():
                say(f"Trio is already running at {url}  (stop that one first to change settings)")
                if settings.browser:
                    webbrowser.open(url)
                return
        time.sleep(0.1)
    raise TrioError("database_in_use", f"another program holds {note.with_suffix('')}")
