"""The club's own page: its listed tables, and seating those who are looking for a game."""

import secrets
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from itertools import islice
from statistics import fmean
from typing import Any, NamedTuple

from trio_game.rules import Game, Rules
from trio_game.service.audience import Client, Handler
from trio_game.service.club import bayes, ratings
from trio_game.service.club.feed import Feed, send_if_changed
from trio_game.service.hall import Hall
from trio_game.service.replies.club import Club
from trio_game.service.store import StoreError
from trio_game.tables.effects import Effect, Named
from trio_game.tables.errors import Refused
from trio_game.tables.options import Options, Terms
from trio_game.tables.play import Occasion
from trio_game.tables.seating import Seating, clean_name
from trio_game.tables.table import Table

_FEWEST_SEATS, _MOST_SEATS = 3, 4
# Two people wait this long for more, and one alone this long before bots are offered.
GATHER_SECONDS, OFFER_SECONDS = 3.0, 10.0
_TURN_SECONDS = 30


class _Seeker(NamedTuple):
    client: Client
    name: str
    mean: float
    since: float


class Finding:
    def __init__(self, hall: Hall) -> None:
        self._hall, self.feed = hall, Feed(self._refresh)
        # By player, the longest waiting first.
        self._looking: dict[str, _Seeker] = {}
        hall.listing.on_change = self._on_change

    @asynccontextmanager
    async def connect(self, client: Client) -> AsyncIterator[Handler]:
        self._hall.check_welcome(client.player)
        self.feed.clients.add(client)
        self._show([client])
        try:
            yield lambda message: self._carry_out(client, message)
        finally:
            self.feed.clients.remove(client)
            self._stop(client)

    async def _carry_out(self, client: Client, message: dict[str, Any]) -> None:
        match message:
            case {"type": "seek", "name": None}:
                self._stop(client)
            case {"type": "seek", "name": name}:
                await self._seek(client, clean_name(name))
            case {"type": "take_bots"} if self._seeker(client):
                await self._seat([self._looking.pop(client.player)])
                self.feed.touch()
            case {"type": "sync"}:
                client.last_screen = None
        self._show([client])

    async def _seek(self, client: Client, name: str) -> None:
        hall, player = self._hall, client.player
        if not await ratings.is_free(hall, player):
            raise Refused("rated_unfinished")
        mean, now = (await ratings.current(hall, player)).mean, hall.clock.now()
        self._looking.pop(player, None)
        self._looking[player] = _Seeker(client, name, mean, now)
        self.feed.touch()
        for wait in (GATHER_SECONDS, OFFER_SECONDS):
            # A timer may fire a moment early.
            hall.clock.call_at(now + wait + 0.05, self.feed.touch)

    def _seeker(self, client: Client) -> _Seeker | None:
        seeker = self._looking.get(client.player)
        return seeker if seeker and seeker.client is client else None

    def _stop(self, client: Client) -> None:
        if self._seeker(client):
            del self._looking[client.player]
            self.feed.touch()

    def _on_change(self) -> None:
        if self.feed.clients:
            self.feed.touch()

    async def _refresh(self) -> None:
        while group := self._next_group():
            try:
                await self._seat(group)
            except (Refused, StoreError) as error:
                for seeker in group:
                    seeker.client.send_error(
                        error if isinstance(error, Refused) else Refused("not_saved")
                    )
        self._show([*self.feed.clients])

    def _next_group(self) -> list[_Seeker]:
        """Take those who should be seated now off the queue."""
        group = [*islice(self._looking.values(), _MOST_SEATS)]
        if len(group) < 2 or (len(group) < _MOST_SEATS and self._waited(group[1]) < GATHER_SECONDS):
            return []
        return [self._looking.pop(seeker.client.player) for seeker in group]

    def _waited(self, seeker: _Seeker) -> float:
        return self._hall.clock.now() - seeker.since

    async def _seat(self, group: list[_Seeker]) -> None:
        """If one has started a rated game while waiting, the others look on."""
        async with self._hall.dealing.holding(*(seeker.client.player for seeker in group)):
            free = [
                seeker
                for seeker in group
                if await ratings.is_free(self._hall, seeker.client.player)
            ]
            if free == group:
                return await self._deal(group)
        for seeker in group:
            if seeker not in free:
                seeker.client.send_error(Refused("rated_unfinished"))
            elif seeker.client in self.feed.clients:
                self._looking[seeker.client.player] = seeker
        return None

    async def _deal(self, group: list[_Seeker]) -> None:
        rules, alone = Rules("simple", max(_FEWEST_SEATS, len(group))), len(group) == 1
        level = bayes.nearest_level(fmean(seeker.mean for seeker in group))
        seats = secrets.SystemRandom().sample(range(rules.players), len(group))

        def prepare(table: Table, now: float) -> Iterator[Effect]:
            table.terms = Terms(hosted=alone, rated=True, chat=alone)
            for seat, seeker in zip(seats, group, strict=True):
                table.seating.put(seeker.client.player, seeker.name, seat)
                yield Named(seeker.client.player, seeker.name)
            for seat in table.seating.open_seats:
                table.seating.fill(seat, level)
            yield from table.deal(Game.deal(rules), now, occasion=Occasion("rated"))

        options = Options(turn_seconds=0 if alone else _TURN_SECONDS)
        seating = Seating.empty(rules, group[0].client.player)
        id = await self._hall.open_table(seating, options, prepare, group[0].client.opener)
        for seeker in group:
            seeker.client.send({"type": "matched", "table": id})

    def _show(self, clients: list[Client]) -> None:
        listing, looking = self._hall.listing, len(self._looking)
        page = Club(
            type="club", tables=listing.first(), listed=len(listing), looking=looking, you="idle"
        )
        for client in clients:
            seeker, own = self._seeker(client), page.copy()
            if seeker:
                own["you"] = "offered" if self._waited(seeker) >= OFFER_SECONDS else "looking"
            send_if_changed(client, own)
