"""A player's devices, and what a host with several of them must store."""

from typing import NamedTuple, Protocol

from trio_game.service.replies.play import Device

MOST_DEVICES = 20


class Visitor(NamedTuple):
    """The device that a request comes from. Until it joins a player, its id is its player's too."""

    id: str
    browser: str | None = None
    system: str | None = None


class Known(NamedTuple):
    """A device that has been added to a player, or has made a code or a key."""

    # `None` once it has been signed out.
    player: str | None
    seen: float


class DeviceStore(Protocol):
    """Any call may raise `StoreError`."""

    async def device(self, id: str, /) -> Known | None: ...
    async def devices_of(self, player: str, /) -> list[Device]:
        """The latest seen first."""

    async def see_device(self, visitor: Visitor, now: float, /) -> None:
        """Note the visit, and make the device known if it is not."""

    async def move_device(self, id: str, player: str, /) -> None: ...
    async def sign_out(self, ids: list[str], /) -> None: ...

    async def key_made(self, player: str, /) -> float | None: ...
    async def key_owner(self, hash: str, /) -> str | None: ...
    async def replace_key(self, player: str, hash: str, now: float, /) -> None: ...

    async def drop_games(self, player: str, ids: list[str], /) -> None:
        """Delete these games of the player's own."""

    async def merge(self, old: str, new: str, /) -> None:
        """Give one player's games to another, and last of all their devices and everything else."""

    async def erase_access(self, player: str, keeping: str, /) -> None:
        """Delete the player's keys and all that describes a device, and sign out all but one."""
