"""The server's rounds: holding the database and expiring old tables."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from trio_game.server import metrics
from trio_game.server.process.garbage import collect_often
from trio_game.server.state import Server
from trio_game.service.club import ratings
from trio_game.service.store import StoreError
from trio_game.storage.database import DatabaseError

log = logging.getLogger("trio")

_SWEEP_SECONDS = 60.0


@asynccontextmanager
async def kept(server: Server) -> AsyncIterator[None]:
    """Do the rounds while the server runs, and finish its writes when it stops."""
    if server.store.database.connection:
        with suppress(StoreError):  # The rounds try again.
            await _take_over(server)
    loop = asyncio.get_running_loop()
    metrics.TASKS.set_function(lambda: len(asyncio.all_tasks(loop)))
    rounds = asyncio.gather(_rounds(server), collect_often())
    yield
    rounds.cancel()
    await asyncio.gather(rounds, return_exceptions=True)
    await server.club.close()
    server.thinker.close()
    with suppress(StoreError):
        await server.store.mark_running(time.time(), usual_gap=2 * _SWEEP_SECONDS)
    await server.store.close()


async def _take_over(server: Server) -> None:
    """Start serving a database that this server has just acquired."""
    server.hall.codes.tables = await server.store.codes()
    server.hall.barred = await server.store.barred_players()
    server.ready = True


async def _rounds(server: Server) -> None:
    lifetime = server.settings.expire_days * 86_400
    swept = time.monotonic()
    while True:
        await asyncio.sleep(0.5)
        now = time.monotonic()
        with suppress(StoreError):
            await _hold(server)
            if server.ready and now - swept >= min(_SWEEP_SECONDS, lifetime):
                swept = now
                await _sweep(server, lifetime)


async def _hold(server: Server) -> None:
    store, database = server.store, server.store.database
    if server.ready and not await store.held():
        log.warning("Lost %s: standing by until it is free again", database)
        server.ready = False
    if server.ready:
        return
    # Another server may play on, so nothing that is in memory can be trusted afterwards.
    for drop in server.sockets:
        drop()
    if server.hall.doors:
        return
    with suppress(DatabaseError):
        if await store.acquire():
            await _take_over(server)
            log.warning("Took over %s", database)


async def _sweep(server: Server, lifetime: float) -> None:
    server.limiter.forget_idle()
    now = time.time()
    # A laptop that slept was down as well.
    await server.store.mark_running(now, usual_gap=2 * _SWEEP_SECONDS)
    await server.store.touch(list(server.hall.doors), now)
    await server.club.sweep()
    await ratings.settle_idle(server.hall, await server.store.idle_games(now - lifetime))
    for code in await server.store.expire(now - lifetime, server.hall.doors):
        server.hall.codes.tables.pop(code, None)
