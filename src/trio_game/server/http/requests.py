"""Reading a request within the server's limits."""

import asyncio
from collections.abc import Coroutine, Iterator
from contextlib import AbstractAsyncContextManager, contextmanager
from typing import Any, NoReturn, TypeVar

from fastapi import Request
from pydantic import TypeAdapter
from starlette.requests import ClientDisconnect

from trio_game.rules import TrioError
from trio_game.server.guards.identity import visitor_of
from trio_game.server.guards.rates import RateLimit, RateLimits, network_of
from trio_game.server.guards.shapes import parse
from trio_game.server.state import limiter_of, profiles_of, server_of
from trio_game.tables.errors import Refused

T = TypeVar("T")


async def player_of(request: Request) -> str:
    return await profiles_of(request).player_of(visitor_of(request).id)


def writing_as(request: Request) -> AbstractAsyncContextManager[str]:
    """The player, for a request that stores something new of theirs."""
    return profiles_of(request).writing_as(visitor_of(request).id)


async def read_body(request: Request, limit: int) -> bytes:
    """The body, refused as soon as it is known to be too long."""
    declared = request.headers.get("content-length", "")
    if declared.isdigit() and int(declared) > limit:
        raise Refused("too_large", max=limit)
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise Refused("too_large", max=limit)
    return bytes(body)


async def read_json(request: Request, shape: TypeAdapter[Any]) -> dict[str, Any]:
    return parse(shape, await read_body(request, server_of(request).settings.limits.message_bytes))


async def while_wanted(request: Request, work: Coroutine[Any, Any, T]) -> T:
    """Give the work up if the client goes. Not for a table's command, which must run to its end."""

    async def gone() -> NoReturn:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        raise ClientDisconnect

    tasks = asyncio.create_task(work), asyncio.create_task(gone())
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        return next(task for task in tasks if task.done()).result()
    finally:
        for task in tasks:
            task.cancel()


def count(
    limits: RateLimits, request: Request, amount: int = 1, code: str = "too_fast"
) -> RateLimit:
    """Hold the request against its address."""
    limit = limits[network_of(request.client)]
    if not limit.take(amount):
        raise Refused(code)
    return limit


@contextmanager
def counted_as_stored(limits: RateLimits, request: Request, amount: int) -> Iterator[RateLimit]:
    limit = count(limits, request, amount, "too_many_today")
    try:
        yield limit
    except TrioError:
        limit.give_back(amount)
        raise


@contextmanager
def counted_as_guess(request: Request, wrong: str) -> Iterator[None]:
    """Only those refused as `wrong` count, but once they are used up a right one must fail too."""
    # Taken beforehand, or guesses that are sent together would all get through.
    limit, was_wrong = count(limiter_of(request).guesses, request, code="too_many_guesses"), False
    try:
        yield
    except Refused as error:
        was_wrong = error.code == wrong
        raise
    finally:
        if not was_wrong:
            limit.give_back()


@contextmanager
def counted_as_new_table(request: Request) -> Iterator[str]:
    """Gives the table's opener."""
    limiter = limiter_of(request)
    limit = count(limiter.openings, request)
    try:
        yield limiter.mark(network_of(request.client))
    except TrioError as error:
        # A table that could not be set up has cost the store nothing.
        if error.code != "too_many_tables":
            limit.give_back()
        raise
