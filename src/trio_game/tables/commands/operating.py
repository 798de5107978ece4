"""What a server's operator may do to any table."""

from trio_game.tables.commands.people import People
from trio_game.tables.effects import Effects, SaveTable, TurnedOut
from trio_game.tables.seating import Seat
from trio_game.tables.table import Table


def close(table: Table, now: float, why: str = "table_closed") -> Effects:
    seating, cleared = table.seating, table.clear()
    seating.seats, seating.host, seating.locked = [Seat() for _ in seating.seats], None, False
    return [*cleared, TurnedOut(why)]


def rename(table: Table, player: str, was: str, name: str) -> Effects:
    for seat in table.seating.seats_of(player):
        if table.seating.seats[seat].name == was:
            table.seating.rename(player, seat, name)
    for played in (*table.play.cast, *table.play.leavers.values()) if table.play else ():
        if (played.player, played.name) == (player, was):
            played.name = name
    return [SaveTable()]


def unseat(table: Table, player: str, now: float) -> Effects:
    """Only among others. A game of the player's own troubles nobody, and waits for them."""
    people, held = table.seating.people, table.play and table.play.held
    leaves = player in people and len(people) > 1 and not held
    return People(table, player, now).leave() if leaves else []
