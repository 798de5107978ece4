"""A table's chat. It passes through and is stored nowhere."""

import hashlib

from trio_game.service.audience import Client
from trio_game.service.replies.play import Chat
from trio_game.tables.commands import reactions_allowed
from trio_game.tables.errors import Refused
from trio_game.tables.seating import clean_name, first_seat, plain_text
from trio_game.tables.table import Table

LENGTH = 200
_LINES, _SECONDS = 5, 10


def say(
    table: Table, clients: list[Client], player: str, text: str, name: str | None, now: float
) -> None:
    """Only a spectator needs to give a `name`."""
    seating = table.seating
    if not table.terms.chat:
        raise Refused("no_chat")
    if not reactions_allowed(table):
        raise Refused("no_signals")
    if not 0 < len(text := plain_text(text)) <= LENGTH:
        raise Refused("bad_line", max=LENGTH)
    seat = first_seat(seating.seats, player)
    name = clean_name(name or "") if seat is None else seating.seats[seat].name
    _count(table, player, now)
    sender = hashlib.sha256(f"{table.id} {player}".encode()).hexdigest()[:12]
    line = Chat(type="chat", sender=sender, seat=seat, name=name, text=text, own=False)
    aside = seat is None and table.phase == "playing"
    for client in clients:
        # The players can see a shared screen.
        if not (aside and (client.watching or seating.seats_of(client.player))):
            client.send(line | {"own": client.player == player})


def _count(table: Table, player: str, now: float) -> None:
    wrote = {p: times for p, times in table.presence.wrote.items() if times[-1] > now - _SECONDS}
    lately = [time for time in wrote.get(player, ()) if time > now - _SECONDS]
    if len(lately) >= _LINES:
        raise Refused("too_fast")
    table.presence.wrote = wrote | {player: [*lately, now]}
