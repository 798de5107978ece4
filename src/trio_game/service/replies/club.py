"""The replies for ratings, club nights and shared deals."""

from collections.abc import Sequence
from typing import Literal, TypedDict

from trio_game.service.replies.play import (
    Cast,
    OpenGathering,
)
from trio_game.tables.shapes import Phase, Rules


class RatingChange(TypedDict):
    game: str  # its id, or that of a real game's result
    at: float  # in Unix seconds
    cause: Literal["won", "lost", "forfeited"]
    before: float
    mean: float
    deviation: float
    games: int  # rated ones, up to this


class Strength(TypedDict):
    rating: int
    margin: int  # either way, for a 95% range
    settled: bool
    games: int


class OwnRating(Strength):
    like: str  # the nearest level of bot
    anchors: dict[str, int]  # the levels' own ratings
    listed: bool  # whether the player has asked to be on the leaderboard
    changes: list[RatingChange]  # the last 200, oldest first


class Leader(Strength):
    name: str  # no two are alike
    you: bool


class Leaderboard(TypedDict):
    leaders: list[Leader]  # the first 100, by the low end of their range


class ListedTable(Cast):
    id: str
    phase: Phase
    free: int  # seats
    rated: bool


class Club(TypedDict):
    type: Literal["club"]
    tables: list[ListedTable]  # the first 50, those with a free seat first
    listed: int  # how many there are
    looking: int  # people who are waiting for a game
    you: Literal["idle", "looking", "offered"]  # offered: looking, and may ask for bots


class Matched(TypedDict):
    type: Literal["matched"]
    table: str


class Entrant(TypedDict):
    number: int  # in the order of joining
    name: str | None
    rank: int  # equal records share one
    wins: int
    points: float  # from 0 to 1 for each round that is over, against those with the same cards
    played: int  # rounds
    left: bool
    here: bool  # has the night or one of its tables open


class NightTable(TypedDict):
    people: list[int]  # by their numbers
    bots: int
    ended: bool
    winners: list[int]  # the people among them
    bot_won: bool


class NightYou(TypedDict):
    organiser: bool
    number: int | None  # null unless they have joined
    table: str | None  # their table of the latest round
    playing: bool  # whether that is still under way


class Night(TypedDict):
    type: Literal["night"]
    id: str
    code: str
    address: str | None
    title: str
    rules: Rules
    level: str  # of the bots that fill up
    rounds: int
    round: int  # those begun
    phase: Literal["gathering", "playing", "break", "over"]
    standings: list[Entrant]  # best first
    tables: list[NightTable]  # of the latest round
    you: NightYou


class PastNights(TypedDict):
    nights: list[OpenGathering]  # the last ten of the player's that are over


class ReportedSeat(TypedDict):
    name: str | None
    won: bool
    confirmed: bool


class Report(TypedDict):
    """The result of a game with real cards."""

    id: str
    code: str
    rules: Rules
    made: float  # in Unix seconds
    seats: list[ReportedSeat]
    yours: int | None
    counted: bool  # once all have confirmed it


class DealResult(TypedDict):
    won: bool
    turns: list[bool]  # for each of the seat's own, whether it took a trio


class Deal(TypedDict):
    id: str
    date: str | None  # of a deal of the day
    rules: Rules
    levels: Sequence[str | None]  # by seat, and null at the player's
    challenge: DealResult | None  # how whoever shared it did
    tried: bool  # whether the one counted try is used
    table: str | None  # where that is still under way
    game: str | None  # its id, once finished
    result: DealResult | None
