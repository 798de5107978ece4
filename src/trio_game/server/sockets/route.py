"""Who may open a socket, how much it may send, and how long it may be silent."""

import asyncio
from functools import partial
from typing import Any

from pydantic import TypeAdapter
from starlette.websockets import WebSocket

from trio_game.server.guards.identity import visitor_of
from trio_game.server.guards.rates import RateLimit, network_of
from trio_game.server.guards.shapes import CLUB_MESSAGE, MESSAGE, NIGHT_MESSAGE, id_of, parse
from trio_game.server.sockets.outbox import Outbox
from trio_game.server.sockets.silence import Silence
from trio_game.server.state import Server
from trio_game.service.audience import Client, Handler
from trio_game.service.connection import connect
from trio_game.service.store import StoreError
from trio_game.tables.errors import Refused


async def serve_socket(server: Server, socket: WebSocket) -> None:
    id, watch = socket.scope["path"].removeprefix("/ws/"), socket.query_params.get("watch", "0")
    outbox = Outbox()
    await socket.accept()
    silence = Silence(outbox.drop)
    delivering = asyncio.create_task(outbox.deliver(socket))
    client = Client("", outbox.send, outbox.close, watching=watch != "0")
    try:
        device, address = visitor_of(socket).id, network_of(socket.client)
        client.opener = server.limiter.mark(address)
        with server.limiter.sockets.holding(address, "too_many_sockets"):
            # Listed first, so that a sign-out during the lookup still closes it.
            server.sockets[outbox.drop] = device
            client.player = await server.profiles.player_of(device)
            listen = partial(_listen, server, socket, outbox, silence, client)
            match id.split("/", 1):
                case ["club"]:
                    async with server.club.connect(None, client) as handle:
                        await listen(CLUB_MESSAGE, handle)
                case ["night", night]:
                    async with server.club.connect(night, client) as handle:
                        await listen(NIGHT_MESSAGE, handle)
                case _:
                    async with connect(server.hall, id, client) as connection:
                        await listen(MESSAGE, connection.handle)
    except Refused as error:
        client.refuse(error)
    except StoreError:
        outbox.drop()
    finally:
        silence.stop()
        server.sockets.pop(outbox.drop, None)
        outbox.close(1000)
        await delivering


async def _listen(
    server: Server,
    socket: WebSocket,
    outbox: Outbox,
    silence: Silence,
    client: Client,
    shape: TypeAdapter[Any],
    handle: Handler,
) -> None:
    limits, address = server.settings.limits, network_of(socket.client)
    rate = RateLimit(limits.messages_per_second, 2 * limits.messages_per_second)
    warnings = RateLimit(1, 30)
    while True:
        received = await socket.receive()
        silence.heard()
        if outbox.closed or received["type"] != "websocket.receive":
            return
        data = received.get("bytes") or (received.get("text") or "").encode()
        if not (allowed := rate.take()) and not warnings.take():
            raise Refused("too_fast")
        try:
            if not allowed:
                raise Refused("too_fast")
            if len(data) > limits.message_bytes:
                raise Refused("too_large", max=limits.message_bytes)
            message = parse(shape, data)
            daily = server.limiter.messages.get(message["type"])
            if daily is not None and not daily[address].take():
                raise Refused("too_many_today")
        except Refused as error:
            client.send_error(error, id_of(data))
            continue
        if message["type"] == "ping":
            silence.allow(hidden=message.get("hidden", False))
        await handle(message)
