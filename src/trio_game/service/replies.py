"""What the service answers. The client's types are generated from this, comments too."""

from collections.abc import Sequence
from typing import Any, Literal, NotRequired, TypedDict

from trio_game.coach.shapes import (
    Advice,
    Card,
    Findings,
    JudgedTurn,
    Phrase,
    Recall,
    Recurring,
    Trend,
)
from trio_game.tables.shapes import Cue, Game, Occasion, Phase, Rules, Screen, Seat, Seen, You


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


class Position(TypedDict):
    game: Game  # with all cards open, face_up tells which are turned
    you: You  # and this has no seats


class Rest(Position):
    cue: list[Cue]


class Frame(Rest):
    move: int  # how many have been played
    turn: int  # the number of the turn drawn
    played: str | None  # the last move; null at the start, and for another seat's swap answer
    after: Rest | None  # where a miss, trio or swap is on show, the position once that is over
    say: NotRequired[Phrase | None]  # in a lesson; null leaves the last one up


class ListedLesson(TypedDict):
    id: str
    optional: bool


class Lessons(TypedDict):
    lessons: list[ListedLesson]


class Lesson(Cast):
    moves: list[str]  # the taps accepted so far
    frames: list[Frame]  # what the new tap set off, or the opening, to play at table pace
    position: Position  # where that ends; its legal moves include the wrong ones
    say: Phrase  # what to do now
    point: list[str]  # the moves that would be right
    card: Card | None  # the one that the first of those turns up
    wrong: Phrase | None  # why the new tap was not taken; nothing is revealed
    step: int
    steps: int
    done: bool
    next: str | None  # the next lesson's id


class Studied(Cast):
    yours: Sequence[int]  # the asker's seats
    moves: int  # the length of the game
    one_seat: NotRequired[bool]  # true for a view, which has no other seat's cards and no frames


class Opened(TypedDict):
    """A game as one seat saw it, for the analysis page."""

    view: dict[str, Any]  # as a file has it
    at: int  # how many of its events came before the move that was asked for


class NotedTurn(TypedDict):
    turn: int
    seat: int
    values: Sequence[int]
    trio: bool
    at: int  # how many of the view's reveals and swaps came before it


class Analysis(Cast):
    seat: int | None
    position: Position  # with the seat's notes, and no card open that it has not seen
    legal: Sequence[str]  # the reveals that anyone at the table could make next
    advice: Advice  # without a seat, the hint is for the seat in turn
    marks: Sequence[Seen]  # the cards that have been shown
    can_get: Sequence[int]  # in a swap round, the numbers that the partner may hold
    last: Cue | None  # the last event, unless it was part of a swap round
    turns: Sequence[NotedTurn]  # those that are finished


class Replay(Studied):
    seat: int | None
    frames: list[Frame]
    next: int | None  # where the next page of frames starts


class Turn(JudgedTurn):
    position: Position  # before the reveal that the verdict is about, with notes


class Review(Studied, Findings):
    turns: list[Turn]


class LoggedCard(Card):
    value: int


class LoggedTurn(TypedDict):
    turn: int
    seat: int
    cards: list[LoggedCard]
    outcome: str  # miss or trio


class Puzzle(Cast):
    id: str
    kind: str
    grade: int  # from 1 to 4
    date: str | None  # of a daily puzzle
    seat: int  # the solver's
    frames: list[Frame]  # the game so far, through the solver's eyes
    log: list[LoggedTurn]  # the same as a list
    position: Position


class Solution(TypedDict):
    value: int
    moves: list[str]
    reasoning: list[Phrase]
    frames: list[Frame]  # from the puzzle's position


class Answer(TypedDict):
    state: str  # going, wrong, solved or given_up
    moves: list[str]  # the taps accepted so far
    position: Position
    cue: list[Cue]  # the new tap's events
    wrong: Phrase | None  # the card stays face down
    solution: Solution | None  # null until it is solved or given up


class PastGame(Cast):
    id: str
    finished: float  # in Unix seconds
    yours: Sequence[int]
    winners: list[int]
    won: bool
    practice: bool
    helped: bool
    moves: int


class FiledGame(PastGame):
    record: dict[str, Any]


class Contents(TypedDict):
    games: list[FiledGame] | None  # null unless the file is a history download


class LevelResults(TypedDict):
    level: str
    games: int
    wins: int


class History(TypedDict):
    games: list[PastGame]  # newest first
    total: int
    next: int | None  # the next page
    levels: list[LevelResults]  # weakest first


class GameRecall(Recall):
    id: str
    finished: float


class Progress(TypedDict):
    recall: list[GameRecall]  # oldest first
    trend: Trend | None  # null with too little to go on
    recurring: Recurring | None


class Loaded(TypedDict):
    added: int  # games
    known: int  # those that the history had already


class Erased(TypedDict):
    deleted: int  # games removed
    nameless: int  # shared games, which stay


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


Message = Screen | Hello | Pong | Reaction | Chat | News | Ok | Refusal | Club | Matched | Night
