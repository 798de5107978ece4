"""The sockets at one table, and the screen that each of them gets."""

import time

from trio_game.server.client import Client, encode
from trio_game.server.settings import Limits
from trio_game.tables import display
from trio_game.tables.errors import Refused
from trio_game.tables.table import Table


class Audience:
    def __init__(self) -> None:
        self.clients: list[Client] = []
        # The `table` part for spectators and for the seated. Most moves leave it as it was.
        self._table_parts: dict[bool, str] = {}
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

    def send(self, text: str) -> None:
        for client in self.clients:
            client.send(text)

    def tell(self, table: Table, address: str | None, *, warming: bool) -> None:
        """Send its screen to each socket whose screen has changed.

        No other gets a byte: the very arrival of a message would tell of a secret swap answer.
        """
        if table.reseated or address != self._address:
            self._table_parts, self._address = {}, address
            for client in self.clients:
                if client.player in table.seating.removed:
                    client.refuse(Refused("removed"))
        cue = encode(table.cue)
        table.cue, table.redraw, table.reseated = [], False, False
        game, waits = encode(display.game_part(table)), display.waits(table)
        wait = encode(display.wait_part(waits, time.monotonic()) | {"warming": warming})
        prompts, people = table.prompts(), table.seating.people
        private: dict[str | None, str] = {}
        for client in self.clients:
            viewer = client.viewer if client.viewer in people else None
            if viewer not in private:
                private[viewer] = encode(display.you_part(table, viewer, prompts))
            public, you = self._table_part(table, seated=viewer is not None), private[viewer]
            screen = (public, game, waits, warming, you)
            if screen != client.last_screen or cue != "[]":
                client.last_screen = screen
                client.send(
                    f'{{"type":"screen","table":{public},"game":{game},"wait":{wait},'
                    f'"you":{you},"cue":{cue}}}'
                )

    def _table_part(self, table: Table, *, seated: bool) -> str:
        if seated not in self._table_parts:
            part = display.table_part(table, self._address, seated=seated)
            self._table_parts[seated] = encode(part)
        return self._table_parts[seated]
