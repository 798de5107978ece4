"""Reading and making the documents that several players change: nights and real games' results."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from trio_game.service.club.store import ClubStore, Gathering, Kind
from trio_game.service.codes import CLUB_DIGITS, fresh
from trio_game.service.hall import is_id
from trio_game.service.locks import Locks
from trio_game.tables.errors import Refused

MOST_OPEN = 20


class Gatherings:
    def __init__(self, store: ClubStore) -> None:
        self.store = store
        self._locks = Locks()

    async def read(self, kind: Kind, id: str) -> Gathering:
        found = await self.store.gathering(id) if is_id(id) else None
        if not found or found.kind != kind:
            raise Refused("no_such_night" if kind == "night" else "no_such_result")
        return found

    @asynccontextmanager
    async def changing(self, kind: Kind, id: str) -> AsyncIterator[Gathering]:
        """As it is stored, with nobody else changing it meanwhile."""
        async with self._locks.holding(id):
            yield await self.read(kind, id)

    async def new_code(self, maker: str) -> str:
        if len(await self.store.gatherings_of(maker, only_open=True)) >= MOST_OPEN:
            raise Refused("too_many_gatherings", max=MOST_OPEN)
        while await self.store.gathering_by_code(code := fresh(CLUB_DIGITS)):
            pass
        return code
