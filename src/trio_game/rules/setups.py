"""The sixteen ways to set the game up, the house rules, and what wins."""

from collections.abc import Collection
from dataclasses import InitVar, dataclass
from numbers import Integral
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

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
_TRIOS_TO_WIN = 3

HOUSE_RULES = {"trios_to_win": range(1, 7), "highest": range(2, 13), "hand_size": range(1, 11)}
PLAYERS = range(2, 7)
TABLE_SIZES = range(11)


def plain(value: Any) -> Any:
    """One of NumPy's integers as an `int`, which JSON can hold. Anything else is left as it is."""
    return value if isinstance(value, int) or not isinstance(value, Integral) else int(value)


def _linked_pair(trios: Collection[int]) -> tuple[int, ...]:
    return next(((a, b) for a in sorted(trios) for b in LINKS[a] if b in trios), ())


def _in_range(key: str, value: object) -> int | None:
    value, allowed = plain(value), HOUSE_RULES[key]
    if value is None or (type(value) is int and value in allowed):
        return value
    raise InvalidSetupError(
        "bad_house_rule", f"{key} must be from {allowed[0]} to {allowed[-1]}, not {quoted(value)}"
    )


class _House(NamedTuple):
    """`None` stands for the usual value, so that equal games have equal rules."""

    trios_to_win: int | None = None
    highest: int | None = None
    hand_size: int | None = None


_NO_HOUSE = _House()


@dataclass(frozen=True)
class Rules:
    """A mode, a number of players, whether they play in teams, and any house rules.

    >>> Rules("Picante", 4, teams=True)
    Rules(mode='spicy', players=4, teams=True)
    >>> print(Rules("simple", 2, trios_to_win=4, highest=10, hand_size=10))
    Simple, 2 players (house rules: 4 trios to win, cards 1 to 10, hands of 10)
    """

    mode: str = "simple"
    players: int = 3
    teams: bool = False
    # Not a field, so that `asdict` and `astuple` give these three, but `replace` carries it over.
    if TYPE_CHECKING:
        _house: _House = _NO_HOUSE
    else:
        _house: InitVar[_House] = _NO_HOUSE

    def __init__(
        self,
        mode: str = "simple",
        players: int = 3,
        teams: bool = False,
        *,
        trios_to_win: int | None = None,
        highest: int | None = None,
        hand_size: int | None = None,
        _house: _House = _NO_HOUSE,
    ) -> None:
        known = _MODES.get("".join(mode.split()).lower()) if type(mode) is str else None
        if known is None:
            raise InvalidSetupError(
                "unknown_mode", f"there is no mode {quoted(mode)}: choose simple, spicy or nana"
            )
        if type(teams) is not bool:
            raise InvalidSetupError(
                "bad_teams", f"teams must be true or false, not {quoted(teams)}"
            )
        object.__setattr__(self, "mode", known)
        object.__setattr__(self, "players", plain(players))
        object.__setattr__(self, "teams", teams)
        given = zip(HOUSE_RULES, (trios_to_win, highest, hand_size), _house, strict=True)
        house = _House(*(_in_range(key, old if new is None else new) for key, new, old in given))
        self._check_players(any_deck=not teams and bool(house.highest or house.hand_size))
        object.__setattr__(self, "_house", self._unusual(house))
        self._check_deck()

    def _check_players(self, *, any_deck: bool) -> None:
        counts = [n for mode, n, teams in _DEALS if (mode, teams) == (self.mode, self.teams)]
        if not counts:
            raise InvalidSetupError("bad_teams", "nana is never played in teams")
        if any_deck:
            counts = [*PLAYERS]
        if type(self.players) is not int or self.players not in counts:
            span = f"{counts[0]} {'or' if self.teams else 'to'} {counts[-1]}"
            game = "a team game" if self.teams else "a game" if any_deck else self._title
            raise InvalidSetupError(
                "bad_players", f"{game} is for {span} players, not {quoted(self.players)}"
            )

    def _unusual(self, house: _House) -> _House:
        """Those of the house rules that change something."""
        trios, highest, hand_size = house
        if trios and self.mode == "spicy":
            raise InvalidSetupError(
                "bad_house_rule", "Spicy has no trios_to_win: no count of trios wins it"
            )
        usual = _DEALS.get((self.mode, self.players, self.teams), (None, None))
        if highest in (None, usual[0]) and hand_size in (None, usual[1]):
            highest = hand_size = None
        elif self.teams:
            raise InvalidSetupError("bad_house_rule", "teams play with the usual deck and hands")
        elif not highest or not hand_size:
            raise InvalidSetupError("bad_house_rule", "highest and hand_size go together")
        return _House(None if trios == _TRIOS_TO_WIN else trios, highest, hand_size)

    def _check_deck(self) -> None:
        if self.table_size not in TABLE_SIZES:
            left = f"leave {self.table_size} on the table, which holds {TABLE_SIZES[-1]}"
            short = f"need {self.players * self.hand_size}"
            raise InvalidSetupError(
                "bad_deck",
                f"the numbers 1 to {self.highest} make {3 * self.highest} cards, and "
                f"{self.players} hands of {self.hand_size} "
                f"{left if self.table_size > 0 else short}",
            )
        if self.highest >= 7:
            return
        if self.trios_to_win is None:
            raise InvalidSetupError(
                "no_sure_winner",
                "Spicy needs the sevens to be sure of a winner: raise highest to 7",
            )
        if self.players * (self.trios_to_win - 1) >= self.highest:
            raise InvalidSetupError(
                "no_sure_winner",
                f"{self.players} players could share the {self.highest} trios with nobody taking "
                f"{self.trios_to_win}: lower trios_to_win or raise highest",
            )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and self.__dict__ == other.__dict__

    def __hash__(self) -> int:
        return hash((self.mode, self.players, self.teams, self._house))

    def __setstate__(self, state: dict[str, Any] | list[Any]) -> None:
        # Earlier releases pickled a list of the three fields.
        self.__dict__.update(vars(Rules(*state)) if isinstance(state, list) else state)

    def __repr__(self) -> str:
        return f"Rules({', '.join(f'{key}={value!r}' for key, value in self.to_dict().items())})"

    def __str__(self) -> str:
        setup = f"{self._title}, {self.players} players{' in teams' if self.teams else ''}"
        trios, highest, hand_size = self._house
        house = [f"{trios} trio{'s' * (trios > 1)} to win"] if trios else []
        if highest:
            house += f"cards 1 to {highest}", f"hands of {hand_size}"
        return f"{setup} (house rules: {', '.join(house)})" if house else setup

    @property
    def _title(self) -> str:
        return self.mode if self.mode == "nana" else self.mode.title()

    @property
    def house_rules(self) -> dict[str, int]:
        """The keywords in which this differs from the published game: none, in `SETUPS`."""
        return {key: value for key, value in zip(HOUSE_RULES, self._house, strict=True) if value}

    @property
    def trios_to_win(self) -> int | None:
        """How many trios of any number win, or `None` where no count does."""
        return None if self.mode == "spicy" else self._house.trios_to_win or _TRIOS_TO_WIN

    @property
    def highest(self) -> int:
        return self._house.highest or _DEALS[self.mode, self.players, self.teams][0]

    @property
    def numbers(self) -> range:
        """The numbers in play. The deck has three copies of each."""
        return range(1, self.highest + 1)

    @property
    def hand_size(self) -> int:
        return self._house.hand_size or _DEALS[self.mode, self.players, self.teams][1]

    @property
    def table_size(self) -> int:
        return 3 * self.highest - self.players * self.hand_size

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
        count = self.trios_to_win
        return count and max(0, count - len(trios))

    def to_dict(self) -> dict[str, Any]:
        setup = {"mode": self.mode, "players": self.players, "teams": self.teams}
        return setup if self._house == _NO_HOUSE else setup | self.house_rules


SETUPS: tuple[Rules, ...] = tuple(Rules(*setup) for setup in _DEALS)
