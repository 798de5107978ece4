"""The replies for lessons, replay, analysis, review, puzzles and history."""

from collections.abc import Sequence
from typing import Any, NotRequired, TypedDict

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
from trio_game.service.replies.play import (
    Cast,
)
from trio_game.tables.shapes import Cue, Game, Seen, You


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
