"""A club night as it is stored, and its standings."""

import csv
import io
from collections import Counter, defaultdict
from collections.abc import Collection, Container
from dataclasses import asdict, dataclass, field
from fractions import Fraction
from typing import Any, Literal

from trio_game.service.club.pairing import Seats
from trio_game.service.club.store import Gathering, NightScores
from trio_game.service.replies.club import Entrant, NightTable, NightYou

Phase = Literal["gathering", "playing", "break", "over"]


@dataclass
class Member:
    player: str | None
    name: str | None
    left: bool = False

    def plays(self, barred: Container[str]) -> bool:
        return not self.left and self.player not in barred


@dataclass
class Round:
    # By each table's id.
    tables: dict[str, Seats]
    # The cards as a record, and the bots' seed. They are kept only until every table is dealt.
    deal: dict[str, Any] | None
    seed: int
    closed: bool = False


@dataclass
class Night:
    id: str
    code: str
    title: str
    organiser: str | None
    rules: dict[str, Any]
    options: dict[str, Any]
    level: str
    planned: int
    # As in `Write`, for its tables.
    opener: str | None
    members: list[Member] = field(default_factory=list)
    rounds: list[Round] = field(default_factory=list)

    @classmethod
    def read(cls, stored: Gathering) -> "Night":
        night = cls(**stored.state)
        night.members = [Member(**member) for member in stored.state["members"]]
        night.rounds = [Round(**round) for round in stored.state["rounds"]]
        return night

    def stored(self) -> Gathering:
        return Gathering(
            self.id, "night", self.code, self.title, self.phase != "over", asdict(self)
        )

    @property
    def players(self) -> set[str]:
        return {p for p in (self.organiser, *(member.player for member in self.members)) if p}

    @property
    def running(self) -> Round | None:
        return self.rounds[-1] if self.rounds and not self.rounds[-1].closed else None

    @property
    def phase(self) -> Phase:
        if self.running:
            return "playing"
        if len(self.rounds) >= self.planned:
            return "over"
        return "break" if self.rounds else "gathering"

    def pass_on(self, barred: Container[str]) -> None:
        """An organiser who is erased or barred is followed by whoever joined first."""
        if self.organiser is None or self.organiser in barred:
            self.organiser = next((m.player for m in self.members if m.plays(barred)), None)

    def number_of(self, player: str) -> int | None:
        return next((at for at, member in enumerate(self.members) if member.player == player), None)

    def table_of(self, number: int | None) -> str | None:
        """In the latest round, once that is dealt."""
        if number is None or not self.rounds or self.rounds[-1].deal:
            return None
        return next((id for id, seats in self.rounds[-1].tables.items() if number in seats), None)

    def you(self, player: str, scores: NightScores) -> NightYou:
        number = self.number_of(player)
        table = None if number is None or self.members[number].left else self.table_of(number)
        return {
            "organiser": player == self.organiser,
            "number": number,
            "table": table,
            "playing": table is not None and table not in scores,
        }

    def tables(self, scores: NightScores) -> list[NightTable]:
        tables: list[NightTable] = []
        for id, seats in self.rounds[-1].tables.items() if self.rounds else ():
            won = [n for n, (has_won, _) in zip(seats, scores.get(id, ()), strict=False) if has_won]
            tables.append(
                {
                    "people": [number for number in seats if number is not None],
                    "bots": seats.count(None),
                    "ended": id in scores,
                    "winners": [number for number in won if number is not None],
                    "bot_won": None in won,
                }
            )
        return tables

    def standings(self, scores: NightScores, here: Collection[str] = ()) -> list[Entrant]:
        wins, played, points = Counter[int](), Counter[int](), defaultdict[int, Fraction](Fraction)
        for round in self.rounds:
            for held in _by_cards(round, scores):
                results = Counter(held.values())
                for number, result in held.items():
                    wins[number] += result[0]
                    played[number] += 1
                    # Until all are in, whoever finished first would lead.
                    points[number] += _share_beaten(result, results) if round.closed else 0
        seated = {n for round in self.rounds for seats in round.tables.values() for n in seats}
        records = {
            number: (-wins[number], -points[number])
            for number, member in enumerate(self.members)
            if number in seated or not member.left
        }
        ranks: dict[object, int] = {}
        return [
            {
                "number": number,
                "name": self.members[number].name,
                "rank": ranks.setdefault(records[number], place),
                "wins": wins[number],
                "points": float(points[number]),
                "played": played[number],
                "left": self.members[number].left,
                "here": self.members[number].player in here,
            }
            for place, number in enumerate(sorted(records, key=records.__getitem__), 1)
        ]


def _by_cards(round: Round, scores: NightScores) -> list[dict[int, tuple[bool, int]]]:
    """For each seat, the result of everyone who had it."""
    held: defaultdict[int, dict[int, tuple[bool, int]]] = defaultdict(dict)
    for id, seats in round.tables.items():
        for seat, (number, result) in enumerate(zip(seats, scores.get(id, ()), strict=False)):
            if number is not None:
                held[seat][number] = result
    return [*held.values()]


def _share_beaten(own: tuple[bool, int], results: Counter[tuple[bool, int]]) -> Fraction:
    """A win beats a loss, and then more trios beat fewer. A tie, or nobody to beat, is a half."""
    if not (others := results.total() - 1):
        return Fraction(1, 2)
    beaten = sum(count for result, count in results.items() if result < own)
    return Fraction(2 * beaten + results[own] - 1, 2 * others)


def as_csv(standings: list[Entrant]) -> str:
    out = io.StringIO()
    rows = csv.writer(out)
    rows.writerow(["rank", "name", "wins", "points", "rounds"])
    for row in standings:
        points = f"{row['points']:.3f}"
        rows.writerow(
            [row["rank"], _as_text(row["name"] or ""), row["wins"], points, row["played"]]
        )
    return out.getvalue()


def _as_text(name: str) -> str:
    """A spreadsheet would run "=1+1", and turn "007" or "May 5" into a number. Where it splits
    at semicolons, a formula could also start in mid-name."""
    name = name.replace(";", ";'")
    plain = name[:1].isalpha() and not any(map(str.isdigit, name))
    return name if not name or (plain and name.upper() not in ("TRUE", "FALSE")) else f"'{name}"
