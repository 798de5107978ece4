"""A player who outlives a browser: adding devices, signing them out, and the recovery key."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

from trio_game.service import history
from trio_game.service.club.house import Clubhouse
from trio_game.service.codes import digits
from trio_game.service.devices import MOST_DEVICES, DeviceStore, Visitor
from trio_game.service.hall import Hall
from trio_game.service.keys import key_hash, new_key
from trio_game.service.locks import Locks
from trio_game.service.merging import Writing, merge
from trio_game.service.replies.play import DeviceCode, Joined, Profile, RecoveryKey
from trio_game.service.replies.study import Erased
from trio_game.service.store import StoreError
from trio_game.tables.errors import Refused

# A visit is stored only if the last is this old.
_SEEN_SECONDS = 3600
# From this many, a player without a key is offered one.
_GAMES_TO_LOSE = 5


class Profiles:
    def __init__(
        self, hall: Hall, store: DeviceStore, club: Clubhouse, disconnect: Callable[[str], None]
    ) -> None:
        """`disconnect` is handed each device that is no longer the player that it was."""
        self._hall, self._store, self._club, self._disconnect = hall, store, club, disconnect
        self._locks = Locks()
        self._writing = Writing()

    async def player_of(self, device: str) -> str:
        known = await self._store.device(device)
        if known and not known.player:
            raise Refused("no_player")
        return known.player if known and known.player else device

    @asynccontextmanager
    async def writing_as(self, device: str) -> AsyncIterator[str]:
        """The device's player, who will not be merged away before the block ends."""
        with self._writing.by(device):
            yield await self.player_of(device)

    async def visit(self, visitor: Visitor) -> str | None:
        """The device's player, unless it has been signed out."""
        known, now = await self._store.device(visitor.id), self._hall.clock.unix_time()
        if known and known.player and now - known.seen > _SEEN_SECONDS:
            with suppress(StoreError):
                await self._store.see_device(visitor, now)
        return known.player if known else visitor.id

    async def profile(self, visitor: Visitor) -> Profile:
        player, now = await self.player_of(visitor.id), self._hall.clock.unix_time()
        devices = await self._store.devices_of(player)
        added = next((device["added"] for device in devices if device["id"] == visitor.id), None)
        id, browser, system = visitor
        return {
            "device": {"id": id, "browser": browser, "system": system, "added": added, "seen": now},
            "others": [device for device in devices if device["id"] != id],
            "key_made": await self._store.key_made(player),
        }

    async def wants_key(self, player: str) -> bool:
        played = await self._hall.store.count(player)
        return played >= _GAMES_TO_LOSE and await self._store.key_made(player) is None

    async def make_code(self, visitor: Visitor) -> DeviceCode:
        await self._store.see_device(visitor, self._hall.clock.unix_time())
        await self.player_of(visitor.id)
        return {"code": self._hall.codes.device_code(visitor.id)}

    async def make_key(self, visitor: Visitor) -> RecoveryKey:
        key, now = new_key(), self._hall.clock.unix_time()
        async with self._changing(visitor) as [player]:
            await self._store.see_device(visitor, now)
            await self._store.replace_key(player, key_hash(key), now)
        return {"key": key}

    async def link(self, visitor: Visitor, typed: str, merged: bool | None) -> Joined:
        codes, code = self._hall.codes, digits(typed)

        async def owner() -> str:
            maker = codes.find_device_code(code)
            known = await self._store.device(maker) if maker else None
            if not known or not known.player:
                raise Refused("no_such_device_code")
            if maker == visitor.id:
                raise Refused("own_code")
            return known.player

        async with self._changing(visitor, owner) as [old, new]:
            joined = await self._become(visitor, old, new, merged)
            codes.use_up(code)
        return joined

    async def restore(self, visitor: Visitor, key: str, merged: bool | None) -> Joined:
        async def owner() -> str:
            if not (found := await self._store.key_owner(key_hash(key))):
                raise Refused("no_such_key")
            return found

        async with self._changing(visitor, owner) as [old, new]:
            return await self._become(visitor, old, new, merged)

    async def sign_out(self, visitor: Visitor, device: str) -> None:
        async with self._changing(visitor) as [player]:
            if device not in (ids := await self._devices(visitor, player)):
                raise Refused("no_such_device")
            await self._check_way_back(player, ids)
            await self._store.sign_out([device])
            self._cut_off(player, [device])

    async def erase(self, visitor: Visitor) -> Erased:
        async with self._changing(visitor) as [player]:
            ids = await self._devices(visitor, player)
            # First, or another device would send its copy of the scores again.
            await self._store.erase_access(player, visitor.id)
            self._cut_off(player, ids[1:])
        await self._club.replace(player, None)
        return await history.erase(self._hall, player)

    @asynccontextmanager
    async def _changing(
        self, visitor: Visitor, *others: Callable[[], Awaitable[str]]
    ) -> AsyncIterator[list[str]]:
        """One change to a player at a time, or one could join a player who has just been merged."""

        async def find() -> list[str]:
            return [await self.player_of(visitor.id), *[await other() for other in others]]

        while True:
            players = await find()
            async with self._locks.holding(*players):
                if await find() == players:
                    yield players
                    return

    async def _devices(self, visitor: Visitor, player: str) -> list[str]:
        """The visitor's own comes first, and then the latest seen."""
        ids = [device["id"] for device in await self._store.devices_of(player)]
        return [visitor.id, *(id for id in ids if id != visitor.id)]

    async def _check_way_back(self, player: str, devices: list[str]) -> None:
        if len(devices) == 1 and await self._store.key_made(player) is None:
            raise Refused("last_device")

    async def _become(self, visitor: Visitor, old: str, new: str, merged: bool | None) -> Joined:
        store, ids = self._store, await self._devices(visitor, old)
        if merged is None:
            # A player with other devices may be somebody else, whose tablet was only borrowed.
            merged = len(ids) == 1
        if old != new:
            # A bar must be neither shed, with the games kept, nor caught.
            self._hall.check_welcome(old)
            self._hall.check_welcome(new)
            await store.see_device(visitor, self._hall.clock.unix_time())
            if merged:
                with self._writing.paused(ids):
                    await merge(self._hall, store, self._club, old, new)
            else:
                await self._check_way_back(old, ids)
                await store.move_device(visitor.id, new)
            self._cut_off(old, ids if merged else ids[:1])
            # Lost cookies stay on the list, so a full one must not keep anybody out.
            if oldest := (await self._devices(visitor, new))[MOST_DEVICES:]:
                await store.sign_out(oldest)
                self._cut_off(new, oldest)
        return {"name": await self._hall.store.name_of(new), "merged": merged or old == new}

    def _cut_off(self, player: str, devices: list[str]) -> None:
        for device in devices:
            self._hall.codes.withdraw(player, device)
            self._disconnect(device)
