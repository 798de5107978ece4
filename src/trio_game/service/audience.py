"""The clients at one table, and the screen that each of them gets."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any

from trio_game.rules import TrioError
from trio_game.service.replies import Message
from trio_game.tables import display
from trio_game.tables.errors import Refused
from trio_game.tables.shapes import Cue, Screen
from trio_game.tables.table import Table

# Carries out a message whose shape the host has checked.
Handler = Callable[[dict[str, Any]], Awaitable[None]]


@dataclass(eq=False)
class Client:
    """One page or terminal. `send` must not wait, so that a slow reader holds up nobody."""

    player: str
    send: Callable[[Message], None]
    # Ends the connection for good, after what has been sent.
    close: Callable[[], None] = lambda: None
    # It gets the public view, even where its player has a seat.
    watching: bool = False
    # As in `Write`, for a table that is opened on its behalf.
    opener: str | None = None
    looking_away: bool = False
    last_screen: object = None

    @property
    def viewer(self) -> str | None:
        return None if self.watching else self.player

    def look(self, table: Table, now: float, *, away: bool) -> None:
        if away != self.looking_away:
            self.looking_away = away
            table.look(self.viewer, now, away=away)

    def send_error(self, error: TrioError, id: int | None = None) -> None:
        self.send({"type": "error", "id": id, "code": error.code, "params": error.params})

    def refuse(self, error: TrioError) -> None:
        self.send_error(error)
        self.close()


class Audience:
    def __init__(self) -> None:
        self.clients: list[Client] = []

    def admit(self, client: Client, table: Table, *, per_player: int, spectators: int) -> None:
        seating = table.seating
        people = seating.people
        seating.check_entry(client.player)
        if table.play and table.play.sealed and client.player not in table.players:
            raise Refused("round_under_way")
        if sum(c.player == client.player for c in self.clients) >= per_player:
            raise Refused("too_many_sockets")
        if client.viewer not in people:
            watching = sum(c.viewer not in people for c in self.clients)
            # A guest is a spectator until they sit, so a crowd must not keep them from a free seat.
            if watching >= spectators + len(seating.open_seats):
                raise Refused("too_many_spectators")
        self.clients.append(client)

    def tell(self, table: Table, now: float, cue: Sequence[Cue], *, address: str | None) -> None:
        """Send its screen to each client whose screen has changed.

        No other gets a byte: the very arrival of a message would tell of a secret swap answer.
        """
        public, game = display.table_part(table, address), display.game_part(table)
        waits = display.waits(table)
        wait = display.wait_part(waits, now)
        for client in self.clients:
            if client.player in table.seating.removed:
                client.refuse(Refused("removed"))
                continue
            you = display.you_part(table, client.viewer)
            # By the deadlines, since the time left is never the same twice.
            drawn = (game, you, public, waits)
            if cue or drawn != client.last_screen:
                client.last_screen = drawn
                client.send(
                    Screen(type="screen", table=public, game=game, wait=wait, you=you, cue=cue)
                )
