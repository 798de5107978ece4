"""The parts of a live table's screen message."""

import math
from typing import Literal, NamedTuple

from trio_game.bots import LEVELS
from trio_game.tables import outcome, shapes
from trio_game.tables.aids import aid_screen
from trio_game.tables.commands import reactions_allowed
from trio_game.tables.play import Play
from trio_game.tables.screens import (
    game_screen,
    mark_stand_ins,
    opened,
    result_screen,
    rules_screen,
    seat_screen,
)
from trio_game.tables.seating import Seat, first_seat
from trio_game.tables.table import Table


class Waits(NamedTuple):
    """The seats that hold play up, when a bot stands in, and when the turn timer runs out."""

    seats: list[int]
    stand_in: float
    turn: float
    timed_out: bool


def table_part(table: Table, address: str | None) -> shapes.Table:
    seating, options = table.seating, table.options
    people, terms, occasion = seating.people, table.terms, table.play and table.play.occasion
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
        "spectators": sum(p is not None and p not in people for p in table.presence.sockets),
        "asking": list(table.presence.asking.values()),
        "games": table.games,
        "scored": table.scored,
        "practice": bool(table.play and table.play.practice),
        "proposal": _proposal(table),
        "hosted": terms.hosted,
        "listed": terms.listed,
        "rated": terms.rated,
        "chat": terms.chat,
        "occasion": {"kind": occasion.kind, "id": occasion.id} if occasion else None,
        "seats": seats_part(table, seating.seats),
    }


def seats_part(table: Table, seats: list[Seat]) -> list[shapes.Seat]:
    players = [seat.player for seat in seats]
    host = first_seat(seats, table.host)
    failing = table.play.failing if table.play and not table.play.finished else ()
    return [
        {
            "kind": seat.kind,
            "name": seat.name,
            "level": seat.level,
            "aid": seat.aid,
            "host": at == host,
            "status": "stand_in" if seat.level and at in failing else _status(table, seat.player),
            "wins": seat.wins,
            "shared": seat.player is not None and players.count(seat.player) > 1,
        }
        for at, seat in enumerate(seats)
    ]


def _proposal(table: Table) -> shapes.Proposal | None:
    if not (proposal := table.play and table.play.proposal):
        return None
    seats_of = table.seating.seats_of
    undecided = sorted(seat for player in table.undecided() for seat in seats_of(player))
    return {"to": proposal.to, "by": seats_of(proposal.agreed[0]), "undecided": undecided}


def game_part(table: Table) -> shapes.Game | None:
    play = table.play
    if not play:
        return None
    view, ms = play.game.view(None), round(table.options.show_seconds * 1000)
    showing = play.show is not None
    screen = game_screen(view, showing=showing, number=play.number, ms=ms, needs=play.needs)
    if play.finished:
        result = result_screen(view, None if play.sealed else play.id, _next_level(table, play))
        cast = outcome.with_leavers(play, play.cast)
        forfeited = [
            at for at, seat in enumerate(cast) if seat.player and outcome.forfeited(play, at, seat)
        ]
        screen["result"] = {**result, "seats": seats_part(table, cast), "forfeited": forfeited}
        return screen if play.sealed else opened(screen, play.game)
    mark_stand_ins(screen["face_up"], play.moves, play.stood_in[screen["turn"] or 0])
    return screen


def waits(table: Table) -> Waits:
    people = table.waiting_for() if table.awake else []
    seats = sorted(seat for player in people for seat in table.seating.seats_of(player))
    timed_out = bool(table.play and table.play.timed_out)
    return Waits(seats, table.presence.gone_at(people), table.turn_ends(), timed_out)


def wait_part(wait: Waits, now: float) -> shapes.Wait:
    deadlines = wait.stand_in, wait.turn
    stand_in, turn = (None if t == math.inf else max(0, round((t - now) * 1000)) for t in deadlines)
    return {
        "seats": wait.seats,
        "stand_in_ms": stand_in,
        "turn_ms": turn,
        "timed_out": wait.timed_out,
        "warming": False,
    }


def you_part(table: Table, player: str | None) -> shapes.You:
    seats = [_seat(table, at) for at in table.seating.seats_of(player)]
    you: shapes.You = {"host": bool(seats) and player == table.host, "seats": seats}
    if player and table.play and table.play.finished:
        you["played"] = [at for at, seat in enumerate(table.play.cast) if seat.player == player]
    if not seats and player in (asking := table.presence.asking):
        you["asking"] = asking[player]
    if given := table.presence.given_away.get(player):
        you["given_away"] = given
    return you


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
    if not table.seating.alone or play.practice or not table.terms.hosted:
        return None
    if not any(play.cast[at].player in table.seating.people for at in play.game.winners):
        return None
    rungs = [LEVELS.index(s.level) if s.level in LEVELS else -1 for s in seats if s.level]
    return next(iter(LEVELS[max(rungs) + 1 :]), None) if rungs else None
