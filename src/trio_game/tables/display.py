"""The parts of a live table's screen message."""

import math
from dataclasses import asdict

from trio_game.bots import LEVELS
from trio_game.tables.aids import aid_screen
from trio_game.tables.commands import reactions_allowed
from trio_game.tables.play import Play
from trio_game.tables.screens import Json, game_screen, open_cards, result_screen, seat_screen
from trio_game.tables.table import Table


def table_part(table: Table, address: str | None) -> Json:
    seating = table.seating
    people = seating.people
    return {
        "id": table.id,
        "code": table.code,
        "address": address,
        "phase": table.phase,
        "rules": seating.rules.to_dict(),
        "first": seating.first,
        "options": asdict(table.options),
        "locked": seating.locked,
        "paused": table.paused,
        "alone": seating.alone,
        "reactions": reactions_allowed(table),
        "spectators": sum(n for p, n in table.presence.sockets.items() if p not in people),
        "games": table.games,
        "seats": seats_part(table),
    }


def seats_part(table: Table) -> list[Json]:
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


def game_part(table: Table) -> Json | None:
    play = table.play
    if not play:
        return None
    view, ms = play.game.view(None), round(table.options.show_seconds * 1000)
    screen = game_screen(view, showing=play.show is not None, number=play.number, ms=ms)
    if play.finished:
        screen |= open_cards(play.game)
        screen["result"] = result_screen(view) | {
            "id": play.id,
            "next_level": _next_level(table, play),
        }
    return screen


def waits(table: Table) -> tuple[list[int], float, float]:
    """The seats that hold play up, when a bot stands in, and when the turn timer runs out."""
    people = table.waiting_for()
    if not people:
        return [], math.inf, table.turn_ends()
    if not table.awake:
        return [], math.inf, math.inf
    seats = sorted(seat for player in people for seat in table.seating.seats_of(player))
    return seats, table.presence.gone_at(people), table.turn_ends()


def wait_part(wait: tuple[list[int], float, float], now: float) -> Json:
    seats, *deadlines = wait
    stand_in, turn = (None if t == math.inf else max(0, round((t - now) * 1000)) for t in deadlines)
    return {"seats": seats, "stand_in_ms": stand_in, "turn_ms": turn}


def you_part(table: Table, player: str | None, prompts: dict[int, str]) -> Json:
    seats = [_seat(table, at, prompts.get(at)) for at in table.seating.seats_of(player)]
    return {"host": bool(seats) and player == table.host, "seats": seats}


def _seat(table: Table, seat: int, prompt: str | None) -> Json:
    play = table.play
    if not play:
        nothing = dict.fromkeys(("prompt", "offered", "note", "aid"))
        return {"seat": seat, "hand": (), "legal": (), **nothing}
    view, showing = play.game.view(seat), play.show is not None
    if prompt and table.driver(seat):
        prompt = None
    screen = seat_screen(view, showing=showing, prompt=prompt)
    if not play.finished:
        screen["note"] = play.note(seat)
        screen["aid"] = aid_screen(view, table.seating.seats[seat].aid, showing=showing)
    return screen


def _status(table: Table, player: str | None) -> str:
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
