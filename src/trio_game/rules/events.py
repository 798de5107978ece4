"""What happens in a game, as a seat sees it."""

from dataclasses import dataclass
from typing import Any, ClassVar

from trio_game.rules.moves import Move
from trio_game.rules.setups import WonBy


class _Event:
    __slots__: tuple[str, ...] = ()
    type: ClassVar[str]

    def to_dict(self) -> dict[str, Any]:
        """The event as the bot protocol writes it."""
        data: dict[str, Any] = {"type": self.type}
        for key in self.__slots__:
            value = getattr(self, key)
            if value is not None:
                data[key] = list(value) if isinstance(value, tuple) else value
        return data


@dataclass(frozen=True, slots=True)
class Reveal(_Event):
    """`seat` asked for a card, and it was a `value`."""

    type: ClassVar[str] = "reveal"
    seat: int
    move: Move
    value: int

    def to_dict(self) -> dict[str, Any]:
        # Spelled out, since most events are reveals.
        return {"type": "reveal", "seat": self.seat, "move": str(self.move), "value": self.value}


@dataclass(frozen=True, slots=True)
class Miss(_Event):
    """The last card differed from the one before, and all went back."""

    type: ClassVar[str] = "miss"
    seat: int


@dataclass(frozen=True, slots=True)
class Trio(_Event):
    """`seat` took the three cards of `value`."""

    type: ClassVar[str] = "trio"
    seat: int
    value: int


@dataclass(frozen=True, slots=True)
class Swap(_Event):
    """Two partners exchanged a card. Only their own views have `gave` and `got`."""

    type: ClassVar[str] = "swap"
    seats: tuple[int, ...]
    gave: int | None = None
    got: int | None = None


@dataclass(frozen=True, slots=True)
class NoSwap(_Event):
    """A team kept its hands. A seat whose offer came to nothing sees it as `offered`."""

    type: ClassVar[str] = "no_swap"
    seats: tuple[int, ...]
    offered: int | None = None


@dataclass(frozen=True, slots=True)
class Win(_Event):
    """The game is over."""

    type: ClassVar[str] = "win"
    seats: tuple[int, ...]
    by: WonBy


Event = Reveal | Miss | Trio | Swap | NoSwap | Win
