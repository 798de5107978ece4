"""The sixteen ways to set the game up, and what wins each."""

from collections.abc import Collection
from dataclasses import dataclass
from numbers import Integral
from typing import Any, Literal

from trio_game.rules.errors import InvalidSetupError, quoted

WonBy = Literal["sevens", "linked", "three"]

LINKS: dict[int, tuple[int, ...]] = {
    a: tuple(b for b in range(1, 13) if a + b == 7 or abs(a - b) == 7) for a in range(1, 13)
}

_MODES = {
    "simple": "simple",
    "mild": "simple",
    "spicy": "spicy",
    "pikant": "spicy",
    "picante": "spicy",
    "nana": "nana",
}

# (mode, players, teams): (highest number, cards in a hand)
_DEALS = {
    **{
        (mode, players, teams): (12, hand)
        for teams, hands in ((False, {3: 9, 4: 7, 5: 6, 6: 5}), (True, {4: 9, 6: 6}))
        for mode in ("simple", "spicy")
        for players, hand in hands.items()
    },
    ("nana", 2, False): (10, 10),
    ("nana", 3, False): (11, 8),
    ("nana", 4, False): (12, 7),
    ("nana", 5, False): (12, 6),
}


def plain(value: Any) -> Any:
    """One of NumPy's integers as an `int`, which JSON can hold. Anything else is left as it is."""
    return value if isinstance(value, int) or not isinstance(value, Integral) else int(value)


def _linked_pair(trios: Collection[int]) -> tuple[int, ...]:
    return next(((a, b) for a in sorted(trios) for b in LINKS[a] if b in trios), ())


@dataclass(frozen=True, slots=True)
class Rules:
    """A mode, a number of players, and whether they play in teams.

    >>> Rules("Picante", 4, teams=True)
    Rules(mode='spicy', players=4, teams=True)
    """

    mode: str = "simple"
    players: int = 3
    teams: bool = False

    def __post_init__(self) -> None:
        mode = _MODES.get("".join(self.mode.split()).lower()) if type(self.mode) is str else None
        if mode is None:
            raise InvalidSetupError(
                "unknown_mode",
                f"there is no mode {quoted(self.mode)}: choose simple, spicy or nana",
            )
        object.__setattr__(self, "mode", mode)
        object.__setattr__(self, "players", plain(self.players))
        if type(self.teams) is not bool:
            raise InvalidSetupError(
                "bad_teams", f"teams must be true or false, not {quoted(self.teams)}"
            )
        counts = [n for m, n, teams in _DEALS if (m, teams) == (mode, self.teams)]
        if not counts:
            raise InvalidSetupError("bad_teams", "nana is never played in teams")
        if type(self.players) is not int or self.players not in counts:
            span = f"{counts[0]} {'or' if self.teams else 'to'} {counts[-1]}"
            game = "a team game" if self.teams else self._title
            raise InvalidSetupError(
                "bad_players", f"{game} is for {span} players, not {quoted(self.players)}"
            )

    def __str__(self) -> str:
        return f"{self._title}, {self.players} players{' in teams' if self.teams else ''}"

    @property
    def _title(self) -> str:
        return self.mode if self.mode == "nana" else self.mode.title()

    @property
    def numbers(self) -> range:
        """The numbers in play. The deck has three copies of each."""
        return range(1, _DEALS[self.mode, self.players, self.teams][0] + 1)

    @property
    def hand_size(self) -> int:
        return _DEALS[self.mode, self.players, self.teams][1]

    @property
    def table_size(self) -> int:
        return 3 * len(self.numbers) - self.players * self.hand_size

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """The seats that win together: each team, or each seat by itself."""
        return tuple(self.side(s) for s in range(self.players // 2 if self.teams else self.players))

    def side(self, seat: int) -> tuple[int, ...]:
        """This seat with its partner, if it has one, ascending."""
        if not self.teams:
            return (seat,)
        half = self.players // 2
        return (seat % half, seat % half + half)

    def team_of(self, seat: int) -> int:
        """Which of `sides` a seat is on."""
        return self.side(seat)[0]

    def won_by(self, trios: Collection[int]) -> WonBy | None:
        """How a side that holds these trios has won, if it has."""
        if 7 in trios:
            return "sevens"
        if self.mode != "simple" and _linked_pair(trios):
            return "linked"
        return "three" if self.trios_needed(trios) == 0 else None

    def winning_trios(self, trios: Collection[int]) -> tuple[int, ...]:
        """Those of a side's trios that make its win, ascending."""
        ways = {"sevens": (7,), "linked": _linked_pair(trios), "three": tuple(sorted(trios))}
        return ways[by] if (by := self.won_by(trios)) else ()

    def trios_needed(self, trios: Collection[int]) -> int | None:
        """How many more trios of any number would win, or `None` where no count does."""
        return None if self.mode == "spicy" else max(0, 3 - len(trios))

    def to_dict(self) -> dict[str, object]:
        return {"mode": self.mode, "players": self.players, "teams": self.teams}


SETUPS: tuple[Rules, ...] = tuple(Rules(*setup) for setup in _DEALS)
