"""A club night's tables. Each step can be done again, so a restart may come at any point."""

import asyncio
import secrets
from collections.abc import Awaitable, Container, Iterable, Iterator

from trio_game.rules import Game, Record, Rules
from trio_game.service.club.night import Night, Round
from trio_game.service.club.pairing import Seats, seat_round
from trio_game.service.hall import Hall, new_id
from trio_game.service.store import Write
from trio_game.tables.commands import Sender, operating
from trio_game.tables.effects import Effect, Effects, Scored
from trio_game.tables.errors import Refused
from trio_game.tables.options import Options, Terms
from trio_game.tables.play import Occasion
from trio_game.tables.seating import Seating
from trio_game.tables.table import Table


def draw(hall: Hall, night: Night) -> Round:
    members = enumerate(night.members)
    people = [at for at, member in members if member.plays(hall.barred)]
    if len(people) < 2:
        raise Refused("too_few_people")
    rules = Rules(**night.rules)
    earlier = [seats for round in night.rounds for seats in round.tables.values()]
    tables = seat_round(people, rules.players, earlier, secrets.SystemRandom())
    deal = Game.deal(rules).record().to_dict()
    return Round({new_id(): seats for seats in tables}, deal, secrets.randbits(48))


async def deal(hall: Hall, night: Night, round: Round, ended: Container[str]) -> None:
    tables = ((id, seats) for id, seats in round.tables.items() if id not in ended)
    await _all(_deal_table(hall, night, round, id, seats) for id, seats in tables)


async def release(hall: Hall, round: Round) -> None:
    """Open the round's cards, and put its games in their players' histories."""
    await _all(hall.at_table(id, lambda table, _: table.unseal()) for id in round.tables)


async def call_off(hall: Hall, night: Night, ids: Iterable[str]) -> None:
    """End these tables' games as they stand."""

    def end(table: Table, now: float) -> Effects:
        if table.phase != "playing":
            return []
        return table.wind_up(now) or operating.close(table, now, "table_called")

    async def call(id: str) -> None:
        if not await hall.at_table(id, end):
            await _score_nothing(hall, night, id)

    await _all(map(call, ids))


async def leave(hall: Hall, id: str, player: str) -> None:
    def command(table: Table, now: float) -> Effects:
        playing = table.play and not table.play.game.over and table.seating.seats_of(player)
        return Sender(table, player, now).leave() if playing else []

    await hall.at_table(id, command)


async def _deal_table(hall: Hall, night: Night, round: Round, id: str, seats: Seats) -> None:
    if await hall.store.table(id):
        return None
    members = {at: night.members[number] for at, number in enumerate(seats) if number is not None}
    people = {at: m.player for at, m in members.items() if m.player and m.plays(hall.barred)}
    if not people:
        return await _score_nothing(hall, night, id)
    game = Game.from_record(Record.from_dict(round.deal))

    def prepare(table: Table, now: float) -> Iterator[Effect]:
        table.terms = Terms(hosted=False, chat=False)
        for at, player in people.items():
            table.seating.put(player, members[at].name, at)
        for at in table.seating.open_seats:
            table.seating.fill(at, night.level)
        yield from table.deal(game, now, seed=round.seed, occasion=Occasion("night", night.id))

    seating = Seating.empty(game.rules, next(iter(people.values())))
    await hall.open_table(seating, Options(**night.options), prepare, night.opener, id=id)
    return None


async def _score_nothing(hall: Hall, night: Night, id: str) -> None:
    await hall.store.write(Write(id, [Scored(night.id, id, ())]))


async def _all(work: Iterable[Awaitable[object]]) -> None:
    """Together, so that they share commits. A failure is raised only once none is running."""
    for outcome in await asyncio.gather(*work, return_exceptions=True):
        if isinstance(outcome, BaseException):
            raise outcome
