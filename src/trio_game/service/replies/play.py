"""The replies about tables and players."""

from collections.abc import Sequence
from typing import Any, Literal, NotRequired, TypedDict

from trio_game.coach.shapes import (
    Advice,
)
from trio_game.tables.shapes import Occasion, Phase, Rules, Seat


class Hello(TypedDict):
    type: Literal["hello"]
    build: str


class Pong(TypedDict):
    type: Literal["pong"]


class Reaction(TypedDict):
    type: Literal["reaction"]
    seat: int
    emote: str


class News(TypedDict):
    type: Literal["news"]
    code: str  # redeal, abandon, seat_given, turned_away, restart or no_restart
    params: dict[str, Any]  # a SeatGiven, the name of one turned away, or the minutes to go


class Chat(TypedDict):
    type: Literal["chat"]
    sender: str  # the same for all that one player writes at this table, to mute them by
    seat: int | None  # null for a spectator
    name: str | None
    text: str
    own: bool


class Ok(TypedDict):
    type: Literal["ok"]
    id: int | None
    code: NotRequired[str]  # of a hand_over
    advice: NotRequired[Advice]
    step: NotRequired[int]  # the one that the advice is for


class Refusal(TypedDict):
    type: Literal["error"]
    id: int | None
    code: str
    params: dict[str, Any]


class Cast(TypedDict):
    rules: Rules
    seats: Sequence[Seat]


class Setup(Rules):
    hand: int  # cards in each
    table: int
    numbers: int  # the highest
    sides: Sequence[Sequence[int]]  # the seats that win together
    trios: int | None  # how many of any number win; null where no count does


class HouseRules(TypedDict):
    ready: Sequence[Rules]  # those to offer first
    most_trios: int  # that trios_to_win can be, with the usual deck
    decks: Sequence[Sequence[int]]  # players, highest, hand_size, most trios, and 1 if also Spicy


class Standing(TypedDict):
    turn: int  # from 1
    trios: Sequence[int]  # how many each seat has


class OpenTable(Cast):
    id: str
    phase: Phase
    your_turn: bool
    yours: Sequence[int]
    game: str | None  # its id, once it is over
    practice: bool
    hosted: bool
    occasion: Occasion | None
    began: float | None  # when it was opened or last dealt, in Unix seconds, if that is known
    progress: Standing | None  # null in the lobby, or if it is not known


class Scores(TypedDict):
    """What a player has done in lessons and puzzles."""

    lessons: Sequence[str]  # the ids of those finished
    dailies: Sequence[str]  # the dates of the last ten daily puzzles solved
    misses: Sequence[str]  # the last 200, each a puzzle's id with :wrong or :given_up
    run: str | None  # the id of the run's puzzle, until it is over
    streak: int
    best: int
    newcomer: bool  # whether to offer the lessons


class OpenGathering(TypedDict):
    """A club night that is not over, or a result that is not yet confirmed."""

    page: Literal["night", "result"]
    id: str
    title: str | None


class Me(TypedDict):
    name: str | None  # the last that the player used
    build: str  # changes whenever the client's files do
    address: str | None  # where guests can reach the server; null where they cannot
    guests: bool  # false on the static site, which no other device can join
    club: bool  # whether the server was started with --club
    gatherings: list[OpenGathering]  # the player's, newest first
    languages: Sequence[str]
    levels: Sequence[str]  # the ladder, weakest first
    bots: Sequence[str]  # every bot that can be seated
    setups: list[Setup]
    house: HouseRules
    links: dict[int, tuple[int, ...]]
    name_length: int
    tables: list[OpenTable]  # the player's unfinished ones, newest first
    between_games: list[OpenTable]  # their last few that show a result to several people
    scores: Scores | None  # null until some have been sent
    wants_key: bool  # whether to offer a recovery key: there is none, and games to lose
    signed_out: bool  # the cookie that was sent had been, so this reply sets a new one


class Device(TypedDict):
    id: str
    browser: str | None
    system: str | None
    added: float | None  # in Unix seconds; null for the one that the player began on
    seen: float  # to within an hour; 0 if it is not known


class Profile(TypedDict):
    device: Device  # the one that asks
    others: list[Device]  # the latest seen first
    key_made: float | None  # when the newest recovery key was


class DeviceCode(TypedDict):
    code: str


class RecoveryKey(TypedDict):
    key: str


class Joined(TypedDict):
    name: str | None
    merged: bool  # false if the device has left its games with its earlier player


class Seated(TypedDict):
    id: str  # the table's
    page: NotRequired[str]  # night or result, if a code of seven digits led to one of those
