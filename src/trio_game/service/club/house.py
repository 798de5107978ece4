"""All of a club that needs a server, in one place for its host."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, suppress
from typing import Any

from trio_game.service.audience import Client, Handler
from trio_game.service.club import ratings
from trio_game.service.club.feed import Feed
from trio_game.service.club.finding import Finding
from trio_game.service.club.gatherings import Gatherings
from trio_game.service.club.night import Night
from trio_game.service.club.nights import Nights
from trio_game.service.club.reports import Reports, shown
from trio_game.service.club.store import ClubStore, Gathering
from trio_game.service.codes import CLUB_DIGITS, digits
from trio_game.service.hall import Hall
from trio_game.service.replies.club import Leaderboard, OwnRating, PastNights
from trio_game.service.replies.play import OpenGathering, Seated
from trio_game.service.store import StoreError
from trio_game.tables.errors import Refused
from trio_game.tables.seating import clean_name

_LEADERS, _PAST_NIGHTS = 100, 10
_DAY = 86_400
# Left alone for so long, a night is ended and an unconfirmed result dropped. Later, both go.
_OPEN_DAYS, _KEPT_DAYS = 7, 365


class Clubhouse:
    def __init__(self, hall: Hall, store: ClubStore) -> None:
        self._hall, self._store, gatherings = hall, store, Gatherings(store)
        self.finding = Finding(hall)
        self.nights, self.reports = Nights(hall, gatherings), Reports(hall, gatherings)

    @asynccontextmanager
    async def connect(self, night: str | None, client: Client) -> AsyncIterator[Handler]:
        """To a night's page, or else to the club's. Replies go to the client."""

        async def handle(message: dict[str, Any]) -> None:
            if message["type"] == "ping":
                return client.send({"type": "pong"})
            id = message.get("id")
            try:
                await carry_out(message)
            except Refused as error:
                return client.send_error(error, id)
            except StoreError:
                return client.send_error(Refused("not_saved"), id)
            return None if id is None else client.send({"type": "ok", "id": id})

        client.send({"type": "hello", "build": self._hall.build})
        page = self.finding.connect(client) if night is None else self.nights.connect(night, client)
        async with page as carry_out:
            self._hall.warn_of_restart(client)
            yield handle

    def clients(self) -> Iterator[Client]:
        for feed in self._feeds():
            yield from feed.clients

    async def find(self, typed: str) -> Seated | None:
        code = digits(typed)
        found = await self._store.gathering_by_code(code) if len(code) == CLUB_DIGITS else None
        return {"id": found.id, "page": found.kind} if found else None

    async def open_to(self, player: str) -> list[OpenGathering]:
        found = await self._store.gatherings_of(player, only_open=True)
        return [{"page": each.kind, "id": each.id, "title": each.title} for each in found]

    async def past_nights(self, player: str) -> PastNights:
        found = await self._store.gatherings_of(player, only_open=False)
        over = [each for each in found if each.kind == "night" and not each.open][:_PAST_NIGHTS]
        return {"nights": [{"page": "night", "id": each.id, "title": each.title} for each in over]}

    async def rating(self, player: str) -> OwnRating:
        return await ratings.own(
            self._hall, player, listed=bool(await self._store.listed_as(player))
        )

    async def set_listed(self, player: str, listed: bool, name: str | None) -> OwnRating:
        self._hall.check_welcome(player)
        name = clean_name(name or await self._hall.store.name_of(player) or "") if listed else None
        if not await self._store.set_listed(player, name):
            raise Refused("name_listed")
        return await self.rating(player)

    async def leaderboard(self, player: str) -> Leaderboard:
        return {
            "leaders": [
                {**ratings.strength(rating, games), "name": name, "you": who == player}
                for who, name, rating, games in await self._store.leaders(_LEADERS)
            ]
        }

    async def part_of(self, player: str) -> dict[str, object]:
        """For a download: the player's own line of each night, and their real games."""
        nights, results = [], []
        for each in await self._store.gatherings_of(player, only_open=False):
            if each.kind == "result":
                results.append(shown(each, player))
                continue
            number = Night.read(each).number_of(player)
            own = (row for row in await self.nights.standings(each.id) if row["number"] == number)
            nights.append({"id": each.id, "title": each.title, "standing": next(own, None)})
        return {
            "listed_as": await self._store.listed_as(player),
            "nights": nights,
            "results": results,
        }

    async def check_apart(self, old: str, new: str) -> None:
        for each in await self._store.gatherings_of(old, only_open=True):
            if each.kind == "night":
                await self.nights.check_apart(each.id, old, new)

    async def replace(self, old: str, new: str | None) -> None:
        """After a merge or, with `None`, an erasure."""
        for each in await self._store.gatherings_of(old, only_open=False):
            await self._keeper(each).replace(each.id, old, new)

    async def rename(self, player: str, was: str, name: str) -> bool:
        """Returns whether they were on the leaderboard as that."""
        listed = await self._store.listed_as(player) == was
        if listed and not await self._store.set_listed(player, name):
            await self._store.set_listed(player, None)
        for each in await self._store.gatherings_of(player, only_open=False):
            await self._keeper(each).rename(each.id, player, was, name)
        return listed

    def redraw(self) -> None:
        for feed in self._feeds():
            feed.touch()

    async def sweep(self) -> None:
        store, now = self._store, self._hall.clock.unix_time()
        for each in await store.idle_gatherings(now - _OPEN_DAYS * _DAY, open=True):
            end = self.nights.finish if each.kind == "night" else store.drop_gathering
            with suppress(Refused):  # The next sweep tries again.
                await end(each.id)
        for each in await store.idle_gatherings(now - _KEPT_DAYS * _DAY, open=False):
            await store.drop_gathering(each.id)

    async def close(self) -> None:
        tasks = [feed.task for feed in self._feeds() if feed.task]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _keeper(self, gathering: Gathering) -> Nights | Reports:
        return self.nights if gathering.kind == "night" else self.reports

    def _feeds(self) -> list[Feed]:
        return [self.finding.feed, *self.nights.feeds.values()]
