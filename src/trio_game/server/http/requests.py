"""Reading a request within the server's limits."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from fastapi import Request
from pydantic import TypeAdapter

from trio_game.rules import TrioError
from trio_game.server.guards.rates import RateLimit, RateLimits, network_of
from trio_game.server.guards.shapes import parse
from trio_game.server.state import server_of
from trio_game.tables.errors import Refused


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


def count(limits: RateLimits, request: Request) -> RateLimit:
    """Hold the request against its address."""
    limit = limits[network_of(request.client)]
    if not limit.take():
        raise Refused("too_fast")
    return limit


@contextmanager
def counted_as_new_table(request: Request) -> Iterator[None]:
    limit = count(server_of(request).openings, request)
    try:
        yield
    except TrioError as error:
        # A table that could not be set up has cost the store nothing.
        if error.code != "too_many_tables":
            limit.give_back()
        raise
