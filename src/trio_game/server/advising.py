"""The `advice` command: the coach's chances and hint, for a seat whose memory aid allows them."""

from trio_game.rules import View
from trio_game.server.client import Client, encode
from trio_game.server.hall import Hall
from trio_game.server.room import Room
from trio_game.tables.errors import Refused
from trio_game.tables.table import Table


async def advise(hall: Hall, room: Room, client: Client, seat: int, id: int | None) -> None:
    """Answer when the worker has. The socket goes on meanwhile, heartbeat and all."""

    def look(table: Table, _: float) -> View:
        if table.seating.owned(client.player, seat).aid != "coach":
            raise Refused("no_aid")
        play = table.playing()
        # The view is already past a show, and would not match the screen.
        if play.show:
            raise Refused("on_show")
        return play.game.view(seat)

    async def answer(view: View) -> None:
        try:
            advice = await hall.bots.worker.run(_advice, view)
            client.send(
                encode({"type": "ok", "id": id, "step": len(view.events), "advice": advice})
            )
        except Refused as error:
            client.send_error(error, id)
        finally:
            client.asking -= 1

    view = await room.run(look)
    if client.asking >= 2:
        raise Refused("busy")
    client.asking += 1
    room.spawn(answer(view))


def _advice(view: View) -> object:
    from trio_game.coach import advice

    return advice(view)
