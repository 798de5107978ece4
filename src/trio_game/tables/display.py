"""The parts of a live table's screen message."""

import math
from typing import Literal, NamedTuple

from trio_game.bots import LEVELS
from trio_game.tables import shapes
from trio_game.tables.aids import aid_screen
from trio_game.tables.commands import reactions_allowed
from trio_game.tables.play import Play
from trio_game.tables.screens import game_screen, opened, result_screen, rules_screen, seat_screen
from trio_game.tables.table import Table


class Waits(NamedTuple):
    """The seats that hold play up, when a bot stands in, and when the turn timer runs out."""

    seats: list[int]
    stand_in: float
    turn: float


def table_part(table: Table, address: str | None) -> shapes.Table:
    seating, options = table.seating, table.options
    people = seating.people
    return {
        "id": table.id,
        "code": table.code,
        "address": address,
        "phase": table.phase,
        "rules": rules_screen(seating.rules),
        "first": seating.first,
        "options": {
            "pace": options.pace,
            "show_ms": options.show_ms,
            "turn_seconds": options.turn_seconds,
            "confirm": options.confirm,
        },
        "locked": seating.locked,
        "paused": table.paused,
        "alone": seating.alone,
        "reactions": reactions_allowed(table),
        "spectators": sum(n for p, n in table.presence.sockets.items() if p not in people),
        "games": table.games,
        "seats": seats_part(table),
    }


def seats_part(table: Table) -> list[shapes.Seat]:
    hosting = table.seating.seats_of(table.host)[:1]
    return [
        {
            "kind": seat.kind,
            "name": seat.name,
            "level": seat.level,
            "aid": seat.aid,
            "host": at in hosting,
            "status": _status(table, seat.player),
            "wins": seat.wins,
        }
        for at, seat in enumerate(table.seating.seats)
    ]


def game_part(table: Table) -> shapes.Game | None:
    play = table.play
    if not play:
        return None
    view, ms = play.game.view(None), round(table.options.show_seconds * 1000)
    screen = game_screen(view, showing=play.show is not None, number=play.number, ms=ms)
    if play.finished:
        screen["result"] = result_screen(view, play.id, _next_level(table, play))
        return opened(screen, play.game)
    return screen


def waits(table: Table) -> Waits:
    people = table.waiting_for() if table.awake else []
    seats = sorted(seat for player in people for seat in table.seating.seats_of(player))
    return Waits(seats, table.presence.gone_at(people), table.turn_ends())


def wait_part(wait: Waits, now: float) -> shapes.Wait:
    seats, *deadlines = wait
    stand_in, turn = (None if t == math.inf else max(0, round((t - now) * 1000)) for t in deadlines)
    return {"seats": seats, "stand_in_ms": stand_in, "turn_ms": turn, "warming": False}


def you_part(table: Table, player: str | None) -> shapes.You:
    seats = [_seat(table, at) for at in table.seating.seats_of(player)]
    return {"host": bool(seats) and player == table.host, "seats": seats}


def _seat(table: Table, seat: int) -> shapes.OwnSeat:
    play = table.play
    if not play:
        return shapes.OwnSeat(
            seat=seat, hand=(), prompt=None, legal=(), offered=None, note=None, aid=None
        )
    view, showing = play.game.view(seat), play.show is not None
    prompt = None if table.driver(seat) else table.prompts().get(seat)
    screen = seat_screen(view, showing=showing, prompt=prompt)
    if not play.finished:
        screen["note"] = play.note(seat)
        screen["aid"] = aid_screen(view, table.seating.seats[seat].aid, showing=showing)
    return screen


def _status(table: Table, player: str | None) -> Literal["here", "away", "stand_in"]:
    if player is None or table.presence.here(player):
        return "here"
    return "stand_in" if player in table.presence.gone and table.phase == "playing" else "away"


def _next_level(table: Table, play: Play) -> str | None:
    seats = table.seating.seats
    if not table.seating.alone or play.practice:
        return None
    if not any(seats[at].player for at in play.game.winners):
        return None
    rungs = [LEVELS.index(s.level) if s.level in LEVELS else -1 for s in seats if s.level]
    return next(iter(LEVELS[max(rungs) + 1 :]), None) if rungs else None
