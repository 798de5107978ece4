"""Codes to say aloud: six digits for a table, seven for the club, eight to move a seat, and
ten to add a device.

Digits sound the same however they are spelled, and every phone has a keypad for them.
"""

import secrets
import unicodedata
from collections.abc import Callable, Container
from typing import NamedTuple

from trio_game.tables.commands import Person
from trio_game.tables.table import Table

CLUB_DIGITS = 7
HAND_OVER_DIGITS = 8
HAND_OVER_SECONDS = 300
_DEVICE_DIGITS = 10
# Beyond this, a guess would hit too often. Further tables have a link alone.
_MOST_CODES = 50_000


class HandOver(NamedTuple):
    table: str
    player: str
    # `None` stands for all at the device.
    person: Person | None
    expires: float


class _DeviceCode(NamedTuple):
    device: str
    expires: float


class Codes:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self.tables: dict[str, str] = {}
        self._hand_overs: dict[str, HandOver] = {}
        self._devices: dict[str, _DeviceCode] = {}

    def give(self, table: Table) -> None:
        """Only a table that has had a seat to offer gets one, so no other can be guessed."""
        offers = table.terms.hosted and table.seating.open_seats
        if table.code is None and offers and len(self.tables) < _MOST_CODES:
            table.code = fresh(6, self.tables)
            self.tables[table.code] = table.id

    def hand_over(self, table: str, player: str, person: Person | None) -> str:
        now = self._now()
        self._hand_overs = {
            code: offer
            for code, offer in self._hand_overs.items()
            if offer.expires > now and offer[:3] != (table, player, person)
        }
        code = fresh(HAND_OVER_DIGITS, self._hand_overs)
        self._hand_overs[code] = HandOver(table, player, person, now + HAND_OVER_SECONDS)
        return code

    def find_hand_over(self, code: str) -> HandOver | None:
        offer = self._hand_overs.get(code)
        return offer if offer and offer.expires > self._now() else None

    def device_code(self, device: str) -> str:
        now = self._now()
        self._devices = {
            code: offer
            for code, offer in self._devices.items()
            if offer.expires > now and offer.device != device
        }
        code = fresh(_DEVICE_DIGITS, self._devices)
        self._devices[code] = _DeviceCode(device, now + HAND_OVER_SECONDS)
        return code

    def find_device_code(self, code: str) -> str | None:
        """The device that made it."""
        offer = self._devices.get(code)
        return offer.device if offer and offer.expires > self._now() else None

    def use_up(self, code: str) -> None:
        self._hand_overs.pop(code, None)
        self._devices.pop(code, None)

    def withdraw(self, player: str, device: str) -> None:
        """All that a device may have offered in this player's name."""
        self._hand_overs = {c: o for c, o in self._hand_overs.items() if o.player != player}
        self._devices = {c: o for c, o in self._devices.items() if o.device != device}


def digits(text: str) -> str:
    """A code as it was typed, in any script, less its spaces and dashes."""
    return "".join(str(unicodedata.decimal(char, char)) for char in text if char.isalnum())


def fresh(length: int, taken: Container[str] = ()) -> str:
    while (code := f"{secrets.randbelow(10**length):0{length}}") in taken:
        pass
    return code
