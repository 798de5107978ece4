"""A player who outlives a browser: adding devices, signing them out, and the recovery key."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from trio_game.service import history
from trio_game.service.codes import digits
from trio_game.service.devices import MOST_DEVICES, DeviceStore, Visitor
from trio_game.service.hall import Hall
from trio_game.service.keys import key_hash, new_key
from trio_game.service.merging import merge
from trio_game.service.replies import DeviceCode, Erased, Joined, Profile, RecoveryKey
from trio_game.service.store import StoreError
from trio_game.tables.errors import Refused

# A visit is stored only if the last is this old.
_SEEN_SECONDS = 3600
# From this many, a player without a key is offered one.
_GAMES_TO_LOSE = 5


class Profiles:
    def __init__(self, hall: Hall, store: DeviceStore, disconnect: Callable[[str], None]) -> None:
        """`disconnect` is handed each device that is no longer the player that it was."""
        self._hall, self._store, self._disconnect = hall, store, disconnect
        # One change at a time, or a player could be merged into one who has just been merged away.
        self._changing = asyncio.Lock()

    async def player_of(self, device: str) -> str:
        known = await self._store.device(device)
        if known and not known.player:
            raise Refused("no_player")
        return known.player if known and known.player else device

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
        async with self._changing:
            player = await self.player_of(visitor.id)
            await self._store.see_device(visitor, now)
            await self._store.replace_key(player, key_hash(key), now)
        return {"key": key}

    async def link(self, visitor: Visitor, typed: str) -> Joined:
        codes, code = self._hall.codes, digits(typed)
        async with self._changing:
            maker = codes.find_device_code(code)
            known = await self._store.device(maker) if maker else None
            if not known or not known.player:
                raise Refused("no_such_device_code")
            if maker == visitor.id:
                raise Refused("own_code")
            joined = await self._become(visitor, known.player)
            codes.use_up(code)
        return joined

    async def restore(self, visitor: Visitor, key: str) -> Joined:
        async with self._changing:
            if not (owner := await self._store.key_owner(key_hash(key))):
                raise Refused("no_such_key")
            return await self._become(visitor, owner)

    async def sign_out(self, visitor: Visitor, device: str) -> None:
        async with self._changing:
            player, ids = await self._player_and_devices(visitor)
            if device not in ids:
                raise Refused("no_such_device")
            if ids == [device] and await self._store.key_made(player) is None:
                raise Refused("last_device")
            await self._store.sign_out([device])
            self._cut_off(player, [device])

    async def erase(self, visitor: Visitor) -> Erased:
        async with self._changing:
            player, ids = await self._player_and_devices(visitor)
            # First, or another device would send its copy of the scores again.
            await self._store.erase_access(player, visitor.id)
            self._cut_off(player, ids[1:])
        return await history.erase(self._hall, player)

    async def _player_and_devices(self, visitor: Visitor) -> tuple[str, list[str]]:
        """The visitor's own comes first."""
        player = await self.player_of(visitor.id)
        ids = [device["id"] for device in await self._store.devices_of(player)]
        return player, [visitor.id, *(id for id in ids if id != visitor.id)]

    async def _become(self, visitor: Visitor, player: str) -> Joined:
        store, (old, ids) = self._store, await self._player_and_devices(visitor)
        # A player with other devices may be somebody else, whose tablet was only borrowed.
        merged = old == player or ids == [visitor.id]
        if old != player:
            # Or a bar could be shed, with the games kept.
            self._hall.check_welcome(old)
            # Lost cookies stay on the list, so a full one must not keep anybody out.
            devices = await store.devices_of(player)
            if oldest := [device["id"] for device in devices[MOST_DEVICES - 1 :]]:
                await store.sign_out(oldest)
                self._cut_off(player, oldest)
            await store.see_device(visitor, self._hall.clock.unix_time())
            if merged:
                await merge(self._hall, store, old, player)
            else:
                await store.move_device(visitor.id, player)
            self._cut_off(old, [visitor.id])
        return {"name": await self._hall.store.name_of(player), "merged": merged}

    def _cut_off(self, player: str, devices: list[str]) -> None:
        for device in devices:
            self._hall.codes.withdraw(player, device)
            self._disconnect(device)
