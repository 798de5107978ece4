"""The server's rounds: holding the database, dropping silent sockets, expiring old tables."""

import asyncio
import logging
import time
from contextlib import suppress

from trio_game.server.client import TRY_AGAIN
from trio_game.server.hall import Hall
from trio_game.storage import queries
from trio_game.storage.database import DatabaseError
from trio_game.storage.store import StoreError

log = logging.getLogger("trio")

_SWEEP_SECONDS = 60.0


async def take_over(hall: Hall) -> None:
    """Start serving a database that this server has just acquired."""
    await hall.store.run(queries.mark_running, time.time())
    hall.codes.tables = await hall.store.run(queries.codes)
    hall.ready = True


async def keep(hall: Hall) -> None:
    lifetime = hall.settings.expire_days * 86_400
    swept = time.monotonic()
    while True:
        await asyncio.sleep(0.5)
        now = time.monotonic()
        for client in hall.clients:
            if client.silent(now):
                client.drop(TRY_AGAIN)
        with suppress(StoreError):
            await _hold(hall)
            if hall.ready and now - swept >= min(_SWEEP_SECONDS, lifetime):
                swept = now
                await _sweep(hall, lifetime)


async def _hold(hall: Hall) -> None:
    store, database = hall.store, hall.store.database
    if hall.ready and not await store.call(database.held):
        log.warning("Lost %s: standing by until it is free again", database)
        hall.ready = False
    if hall.ready:
        return
    # Another server may play on, so nothing that is in memory can be trusted afterwards.
    for client in hall.clients:
        client.drop(TRY_AGAIN)
    if hall.doors:
        return
    await store.call(database.release)
    with suppress(DatabaseError):
        if await store.call(database.acquire):
            await take_over(hall)
            log.warning("Took over %s", database)


async def _sweep(hall: Hall, lifetime: float) -> None:
    now = time.time()
    # A laptop that slept was down as well.
    await hall.store.run(queries.mark_running, now, usual_gap=2 * _SWEEP_SECONDS)
    await hall.store.run(queries.touch, list(hall.doors), now)
    for code in await hall.store.run(queries.expire, now - lifetime, hall.doors):
        hall.codes.tables.pop(code, None)
    for allowances in (hall.guesses, hall.openings, hall.requests):
        allowances.forget_full()
