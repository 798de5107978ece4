"""Who sits where, and who hosts."""

import hashlib
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from trio_game.rules import Rules
from trio_game.tables.errors import Refused
from trio_game.tables.shapes import AidLevel

NAME_LENGTH = 20
STAND_IN = "casual"
_SCORES_KEPT = 30
_BOT_NAMES = ("Kiwi", "Mango", "Coco", "Papaya", "Yuzu", "Lima", "Olive")
_JOINERS = "\u200c\u200d"  # Persian and many emoji are spelled with these
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # letters and symbols that draw nothing


def plain_text(text: str) -> str:
    """One line, without anything that could hide, reorder or control the text around it."""
    kept = (
        char
        for char in unicodedata.normalize("NFC", " ".join(text.split()))
        if char in _JOINERS
        or (unicodedata.category(char) not in ("Cc", "Cf", "Cs") and char not in _BLANKS)
    )
    return " ".join("".join(kept).split())


def clean_name(name: str, most: int = NAME_LENGTH) -> str:
    name = plain_text(name)
    if len(name) > most or not any(unicodedata.category(c)[0] in "LNPS" for c in name):
        raise Refused("bad_name", max=most)
    return name


def unique_name(name: str, others: Iterable[str | None]) -> str:
    name = wanted = clean_name(name)
    taken, count = {other.casefold() for other in others if other}, 1
    while name.casefold() in taken:
        count += 1
        name = f"{wanted[: NAME_LENGTH - 2]} {count}"
    return name


def _score_key(player: str, name: str | None) -> str:
    """A digest, so that the table keeps no name of someone who has left it."""
    return hashlib.sha256(f"{player} {(name or '').casefold()}".encode()).hexdigest()[:16]


@dataclass(slots=True)
class Seat:
    """A person's (`player`), a bot's (`level`), or open."""

    player: str | None = None
    name: str | None = None
    level: str | None = None
    aid: AidLevel = "none"
    wins: int = 0
    # Its person left in mid-game: a bot finishes, and then the seat opens.
    vacated: bool = False
    # Its person joined a device that already had somebody.
    joined: bool = False

    @property
    def kind(self) -> Literal["person", "bot", "open"]:
        return "person" if self.player else "bot" if self.level else "open"


def first_seat(seats: list[Seat], player: str | None) -> int | None:
    """Of a device's seats, that of the person whose device it is."""
    own = [(seat.joined, at) for at, seat in enumerate(seats) if player and seat.player == player]
    return min(own)[1] if own else None


@dataclass(slots=True)
class Seating:
    rules: Rules
    seats: list[Seat]
    host: str | None
    first: int | None = None
    locked: bool = False
    removed: list[str] = field(default_factory=list)
    # Who may watch despite the lock: shared screens, and those whose seat was given away.
    let_in: list[str] = field(default_factory=list)
    # The wins of those who have left, for when they return.
    scores: dict[str, int] = field(default_factory=dict)

    @classmethod
    def empty(cls, rules: Rules, host: str | None) -> "Seating":
        return cls(rules, [Seat() for _ in range(rules.players)], host)

    @property
    def people(self) -> list[str]:
        """The seated players in seat order, each once."""
        return [*{seat.player: None for seat in self.seats if seat.player}]

    @property
    def alone(self) -> bool:
        return sum(seat.player is not None for seat in self.seats) == 1

    @property
    def open_seats(self) -> list[int]:
        return [at for at, seat in enumerate(self.seats) if seat.kind == "open"]

    def seats_of(self, player: str | None) -> list[int]:
        return [at for at, seat in enumerate(self.seats) if seat.player == player] if player else []

    def at(self, seat: int) -> Seat:
        if not 0 <= seat < len(self.seats):
            raise Refused("no_such_seat")
        return self.seats[seat]

    def owned(self, player: str, seat: int) -> Seat:
        if self.at(seat).player != player:
            raise Refused("not_seated")
        return self.seats[seat]

    def check_entry(self, player: str) -> None:
        if player in self.removed:
            raise Refused("removed")
        if self.locked and player not in self.let_in and not self.seats_of(player):
            raise Refused("table_locked")

    def sit(self, player: str, name: str | None, seat: int | None = None) -> int:
        if self.host is None:
            # The last person has left, which closed it.
            raise Refused("no_such_table")
        self.check_entry(player)
        if self.locked and not self.seats_of(player):
            raise Refused("table_locked")
        if seat is None:
            if not self.open_seats:
                raise Refused("table_full")
            seat = self.open_seats[0]
        elif self.at(seat).kind != "open":
            raise Refused("seat_taken")
        self.put(player, name, seat)
        return seat

    def put(self, player: str, name: str | None, seat: int) -> None:
        """In place of whoever has the seat."""
        name = None if name is None else self._unique(name, seat)
        wins = self.scores.pop(_score_key(player, name), 0)
        self._replace(seat, Seat(player, name, wins=wins, joined=player in self.people))

    def rename(self, player: str, seat: int, name: str) -> None:
        self.owned(player, seat).name = self._unique(name, seat)

    def fill(self, seat: int, level: str | None) -> None:
        if self.at(seat).player:
            raise Refused("seat_taken")
        name = self.seats[seat].name or self._bot_name()
        self.seats[seat] = Seat(name=name, level=level) if level else Seat()

    def vacate(self, seat: int, *, in_game: bool) -> None:
        # The bot plays under a name of its own, so that nothing of the person stays on record.
        bot = Seat(name=self._bot_name(), level=STAND_IN, vacated=True)
        self._replace(seat, bot if in_game else Seat())

    def _replace(self, seat: int, new: Seat) -> None:
        old, self.seats[seat] = self.seats[seat], new
        if old.player and old.wins:
            self.scores = dict(list(self.scores.items())[1 - _SCORES_KEPT :])
            self.scores[_score_key(old.player, old.name)] = old.wins
        self._find_first_seats()
        if self.host not in self.people:
            self.host = next(iter(self.people), None)
        self.locked = self.locked and self.host is not None

    def open_vacated(self) -> None:
        self.seats = [Seat() if seat.vacated else seat for seat in self.seats]

    def exchange(self, one: int, other: int) -> None:
        self.seats[one], self.seats[other] = self.at(other), self.at(one)
        if self.first in (one, other):
            self.first = one + other - self.first

    def change_rules(self, rules: Rules) -> None:
        if sum(seat.player is not None for seat in self.seats) > rules.players:
            raise Refused("too_many_people")
        order = sorted(
            range(len(self.seats)),
            key=lambda at: ("person", "bot", "open").index(self.seats[at].kind),
        )
        kept = sorted(order[: rules.players])
        self.first = kept.index(self.first) if self.first in kept else None
        self.seats = [self.seats[at] for at in kept]
        self.seats += [Seat() for _ in range(rules.players - len(kept))]
        self.rules = rules

    def hand_over(self, seats: list[int], new: str, *, joining: bool = False) -> None:
        if first_seat(self.seats, self.host) in seats:
            self.host = new
        for at in seats:
            self.seats[at].player = new
            self.seats[at].joined |= joining
        self._find_first_seats()

    def _find_first_seats(self) -> None:
        """Whoever is left on a device, or has moved to one, is now its first person."""
        for player in self.people:
            self.seats[first_seat(self.seats, player) or 0].joined = False

    def _bot_name(self) -> str:
        taken = {seat.name for seat in self.seats}
        return next(name for name in _BOT_NAMES if name not in taken)

    def _unique(self, name: str, seat: int) -> str:
        return unique_name(name, (s.name for at, s in enumerate(self.seats) if at != seat))
