"""The sockets at one table, and the screen that each of them gets."""

import math
import time

from trio_game.server.client import Client, encode
from trio_game.server.settings import Limits
from trio_game.tables import display
from trio_game.tables.errors import Refused
from trio_game.tables.table import Table


def _wait(waits: tuple[list[int], float, float], warming: bool) -> bytes:
    return encode(display.wait_part(waits, time.monotonic()) | {"warming": warming})


_SCREEN = b'{"type":"screen","table":%b,"game":%b,"wait":%b,"you":%b,"cue":%b}'
_NOTHING: tuple[list[int], float, float] = ([], math.inf, math.inf)
_NO_WAIT = _wait(_NOTHING, False)


class Audience:
    def __init__(self) -> None:
        self.clients: list[Client] = []
        # Parts of the last screens, which most moves leave as they were: `table`, and each `you`.
        self._public = b""
        self._private: dict[str | None, bytes] = {}
        self._prompted: dict[int, str] = {}
        self._people: list[str] = []
        self._address: str | None = None

    def admit(self, client: Client, table: Table, limits: Limits) -> None:
        seating = table.seating
        people = seating.people
        if client.player in seating.removed:
            raise Refused("removed")
        if seating.locked and client.player not in people:
            raise Refused("table_locked")
        if sum(c.player == client.player for c in self.clients) >= limits.sockets_per_player:
            raise Refused("too_many_sockets")
        if client.viewer not in people:
            watching = sum(c.viewer not in people for c in self.clients)
            # A guest is a spectator until they sit, so a crowd must not keep them from a free seat.
            if watching >= limits.spectators + len(seating.open_seats):
                raise Refused("too_many_spectators")
        self.clients.append(client)

    def send(self, json: bytes) -> None:
        for client in self.clients:
            client.send(json)

    def tell(self, table: Table, address: str | None, *, warming: bool) -> None:
        """Send its screen to each socket whose screen has changed.

        No other gets a byte: the very arrival of a message would tell of a secret swap answer.
        """
        if table.reseated or not self._public or address != self._address:
            self._public, self._address = encode(display.table_part(table, address)), address
            self._people = table.seating.people
            for client in self.clients:
                if client.player in table.seating.removed:
                    client.refuse(Refused("removed"))
        prompts = table.prompts()
        self._forget_changed(table, prompts)
        cue = encode(table.cue)
        table.cue, table.redraw, table.reseated = [], False, False
        game, waits = encode(display.game_part(table)), display.waits(table)
        wait = _NO_WAIT if waits == _NOTHING and not warming else _wait(waits, warming)
        for client in self.clients:
            viewer = client.viewer if client.viewer in self._people else None
            if viewer not in self._private:
                self._private[viewer] = encode(display.you_part(table, viewer, prompts))
            public, you = self._public, self._private[viewer]
            screen = (public, game, waits, warming, you)
            if screen != client.last_screen or cue != b"[]":
                client.last_screen = screen
                client.send(_SCREEN % (public, game, wait, you, cue))

    def _forget_changed(self, table: Table, prompts: dict[int, str]) -> None:
        """A reveal or a miss changes `you` only for the seats with a prompt or an aid."""
        plain = table.cue and all(event["type"] in ("reveal", "miss") for event in table.cue)
        if table.reseated or not plain:
            self._private = {}
        else:
            for at, seat in enumerate(table.seating.seats):
                if seat.player and (at in prompts or at in self._prompted or seat.aid != "none"):
                    self._private.pop(seat.player, None)
        self._prompted = prompts
