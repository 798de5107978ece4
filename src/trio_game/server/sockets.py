"""A table's socket: who is let in, and what each message does."""

from collections.abc import Iterator
from contextlib import contextmanager

from starlette.requests import HTTPConnection
from starlette.types import Receive, Scope, Send

from trio_game.server import metrics
from trio_game.server.advising import advise
from trio_game.server.allowance import Allowance, network_of
from trio_game.server.client import SILENCE, SILENCE_WHILE_HIDDEN, TRY_AGAIN, Client, encode
from trio_game.server.hall import Hall
from trio_game.server.identity import hashed, player_of, token_of
from trio_game.server.messages import ANY_COMMAND, MESSAGE, Fill, Message, Start, parse
from trio_game.server.room import Room
from trio_game.storage.store import StoreError
from trio_game.tables.commands import Sender
from trio_game.tables.errors import Refused
from trio_game.tables.table import Table

_PONG = encode({"type": "pong"})
# Refusals after which the page may be showing something that is no longer so.
_OUT_OF_DATE = ("stale", "paused", "on_show", "not_your_move", "not_saved")


async def table_socket(hall: Hall, scope: Scope, receive: Receive, send: Send) -> None:
    """Plain ASGI: under FastAPI's router, every message would pass through all its middleware."""
    request = HTTPConnection(scope)
    await receive()
    await send({"type": "websocket.accept"})
    watching = request.query_params.get("watch", "0") != "0"
    client = Client(scope, receive, send, hashed(token_of(request) or ""), watching=watching)
    try:
        player_of(request)
        with _counted(hall, client, network_of(request.client)):
            async with hall.visit(scope["path"].removeprefix("/ws/")) as room:
                client.send(encode({"type": "hello", "build": hall.build}))
                await room.enter(client)
                try:
                    await _listen(hall, room, client)
                finally:
                    await room.leave(client)
    except Refused as error:
        client.refuse(error)
    except StoreError:
        client.drop(TRY_AGAIN)
    finally:
        await client.close()


@contextmanager
def _counted(hall: Hall, client: Client, address: str) -> Iterator[None]:
    limits, counts = hall.settings.limits, hall.sockets_by_address
    if len(hall.clients) >= limits.sockets or counts[address] >= limits.sockets_per_address:
        raise Refused("too_many_sockets")
    hall.clients.add(client)
    counts[address] += 1
    try:
        yield
    finally:
        hall.clients.remove(client)
        counts[address] -= 1
        if not counts[address]:
            del counts[address]


async def _listen(hall: Hall, room: Room, client: Client) -> None:
    limits = hall.settings.limits
    allowance = Allowance(limits.messages_per_second, 2 * limits.messages_per_second)
    patience = Allowance(1, 30)
    while (data := await client.receive()) is not None:
        try:
            if not allowance.take():
                if not patience.take():
                    client.refuse(Refused("too_fast"))
                raise Refused("too_fast")
            if len(data.encode() if isinstance(data, str) else data) > limits.message_bytes:
                raise Refused("too_large", max=limits.message_bytes)
            message = parse(MESSAGE, data)
            if message.type == "ping":
                client.patience = SILENCE_WHILE_HIDDEN if message.hidden else SILENCE
                client.send(_PONG)
            elif message.type == "advice" and client.viewer:
                await advise(hall, room, client, message.seat, message.id)
            else:
                reply = await _carry_out(hall, room, client, message)
                if message.id is not None:
                    client.send(encode({"type": "ok", "id": message.id, **reply}))
        except Refused as error:
            metrics.REFUSED.labels(error.code).inc()
            client.send_error(error, _id_of(data))
            if error.code in _OUT_OF_DATE:
                await room.sync(client)


def _id_of(data: str | bytes) -> int | None:
    try:
        return parse(ANY_COMMAND, data).id
    except Refused:
        return None


async def _carry_out(hall: Hall, room: Room, client: Client, message: Message) -> dict[str, object]:
    if message.type == "sync":
        await room.sync(client)
        return {}
    # A spectator's commands never join the table's queue, where a crowd could hold up the players.
    player = client.viewer
    if player is None or (message.type != "sit" and not room.table.seating.seats_of(player)):
        raise Refused("not_seated")

    def command(table: Table, now: float) -> dict[str, object]:
        sender = Sender(table, player, now)
        if message.type == "move":
            sender.move(message.prompt, message.move)
        elif message.type == "react":
            seat = sender.reacting_seat(message.seat)
            room.audience.send(encode({"type": "reaction", "seat": seat, "emote": message.emote}))
        elif message.type == "hand_over":
            sender.seats()
            return {"code": hall.codes.hand_over(table.id, player)}
        else:
            if isinstance(message, Fill | Start) and message.level is not None:
                hall.bots.check(message.level)
            getattr(sender, message.type)(**message.given())
        return {}

    return await room.run(command)
