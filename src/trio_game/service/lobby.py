"""Getting to a table: the front page, a new table, joining by code, and leaving."""

from collections.abc import Iterator
from contextlib import nullcontext, suppress
from typing import Any

from trio_game.bots import LEVELS
from trio_game.rules import LINKS
from trio_game.service.club.ratings import while_free
from trio_game.service.codes import HAND_OVER_DIGITS, digits
from trio_game.service.hall import Hall
from trio_game.service.replies.play import Me, OpenTable, Seated
from trio_game.service.setups import house_rules, rules_from, setups
from trio_game.tables.commands import Sender
from trio_game.tables.effects import Effect
from trio_game.tables.errors import Refused
from trio_game.tables.options import Options
from trio_game.tables.seating import NAME_LENGTH, STAND_IN, Seating
from trio_game.tables.table import Table
from trio_game.words import LANGUAGES

TERMS = ("listed", "rated", "chat")
_RESULTS_READ, _RESULTS_LISTED = 20, 3


async def me(hall: Hall, player: str) -> Me:
    tables = _listed(hall, await hall.store.unfinished_tables(player), player)
    over = _listed(hall, await hall.store.finished_tables(player, _RESULTS_READ), player)
    company = [
        t for t in over if t["hosted"] and sum(s["kind"] == "person" for s in t["seats"]) > 1
    ]
    return {
        "name": await hall.store.name_of(player),
        "build": hall.build,
        "address": hall.address,
        "guests": hall.guests,
        "club": hall.club,
        "gatherings": [],
        "languages": LANGUAGES,
        "levels": LEVELS,
        "bots": hall.bots.names,
        "setups": setups(),
        "house": house_rules(),
        "links": LINKS,
        "name_length": NAME_LENGTH,
        "tables": tables,
        "between_games": company[:_RESULTS_LISTED],
        "scores": await hall.store.scores_of(player),
        "wants_key": False,
        "signed_out": False,
    }


def _listed(hall: Hall, stored: list[tuple[str, str]], player: str) -> list[OpenTable]:
    tables = []
    for id, state in stored:
        with suppress(Refused):
            tables.append(hall.summary(id, state, player))
    # A game that the player has left may still be waiting to count.
    return [table for table in tables if table["yours"]]


async def new_table(
    hall: Hall, player: str, asked: dict[str, Any], opener: str | None = None
) -> Seated:
    """`asked` is the body of `POST api/tables`, whose shape the host has checked."""
    rules, seats = rules_from(asked["rules"]), asked["seats"]
    if len(seats) != rules.players or all(seat["kind"] != "person" for seat in seats):
        raise Refused("bad_setup", reason="bad_seats")

    def prepare(table: Table, now: float) -> Iterator[Effect]:
        host = Sender(table, player, now)
        for at, seat in enumerate(seats):
            if seat["kind"] == "person":
                yield from host.sit(seat.get("name"), at)
                yield from host.aid(at, seat.get("aid", "none"))
        # After the people, so that no bot takes one of their names.
        for at, seat in enumerate(seats):
            if seat["kind"] == "bot":
                hall.bots.check(level := seat.get("level", STAND_IN))
                yield from host.fill(at, level)
        yield from host.setup(first=asked.get("first"))
        yield from host.terms(**{key: asked[key] for key in TERMS if key in asked})
        if asked.get("start"):
            yield from host.start()

    options = Options(**asked.get("options", {}))
    seating, rated = Seating.empty(rules, player), asked.get("rated") and asked.get("start")
    async with while_free(hall, player, [player]) if rated else nullcontext():
        return {"id": await hall.open_table(seating, options, prepare, opener)}


async def join(hall: Hall, player: str, typed: str) -> Seated:
    hall.check_welcome(player)
    code = digits(typed)
    if id := hall.codes.tables.get(code):
        return {"id": id}
    offer = hall.codes.find_hand_over(code)
    if offer is None:
        raise Refused("no_such_code", hand_over=len(code) == HAND_OVER_DIGITS)
    if offer.player != player:
        async with hall.visit(offer.table) as room:
            await room.run(
                lambda table, now: Sender(table, player, now).take_over(offer.player, offer.person)
            )
        hall.codes.use_up(code)
    return {"id": offer.table}


async def leave(hall: Hall, player: str, id: str) -> Seated:
    """As the command `leave` does, without going to the table."""
    async with hall.visit(id) as room:
        await room.run(lambda table, now: Sender(table, player, now).leave())
    return {"id": id}
