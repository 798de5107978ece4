"""What a page is sent of a table. The client's types are generated from this, comments too."""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict

Pace = Literal["slow", "normal", "fast"]
AidLevel = Literal["none", "last_turn", "notes", "coach"]
Phase = Literal["lobby", "playing", "over"]
Ending = Literal["redeal", "abandon"]
OccasionKind = Literal["rated", "deal", "night"]


class Rules(TypedDict):
    mode: str
    players: int
    teams: bool
    trios_to_win: NotRequired[int]  # a house rule, as the next two are; left out if usual
    highest: NotRequired[int]
    hand_size: NotRequired[int]


class Options(TypedDict):
    pace: Pace
    show_ms: int | None
    turn_seconds: int
    confirm: bool


class Seat(TypedDict):
    kind: Literal["person", "bot", "open"]
    name: str | None  # null is for the client to word
    level: str | None  # a bot's
    aid: AidLevel
    host: bool
    status: Literal["here", "away", "stand_in"]  # stand_in: for an absent person or failing bot
    wins: int
    shared: NotRequired[bool]  # at a table, whether its device has another seat too
    stood_in: NotRequired[Sequence[int]]  # in a download, the moves (from 0) made for its person


class Proposal(TypedDict):
    to: Ending
    by: Sequence[int]  # the seats of the device that made it
    undecided: Sequence[int]  # the seats that have yet to agree


class Occasion(TypedDict):
    """What a game counts for. Its seats, aids and deal then cannot change."""

    kind: OccasionKind
    id: str | None  # of the deal or the club night


class Table(TypedDict):
    id: str
    code: str | None  # null until the table has had an open seat
    address: str | None  # as in Me
    phase: Phase
    rules: Rules
    first: int | None  # who starts the next deal; null draws lots
    options: Options
    locked: bool
    paused: bool
    alone: bool  # one person with bots
    reactions: bool  # whether they are allowed now
    spectators: int  # people without a seat; a watch socket is not one
    asking: Sequence[str]  # the names of those among them who have asked for a seat
    games: int  # the deals so far
    scored: int  # the games that the wins come from
    practice: bool  # whether this game is left out of the score
    proposal: Proposal | None  # the table is paused meanwhile
    hosted: bool  # false where the server seated the players: nobody is host, and it has one game
    listed: bool  # whether anyone on the server can find it
    rated: bool  # whether its next game will be
    chat: bool  # whether it has one, which a team game silences as it does reactions
    occasion: Occasion | None  # of this game
    seats: Sequence[Seat]


class Place(TypedDict):
    seat: int | None  # null on the table
    index: int  # from the hand's low end, or the slot


class Seen(Place):
    value: int


class FaceUp(Seen):
    move: str
    stand_in: NotRequired[bool]  # true if the seat's own person or bot did not ask for it


class Swap(TypedDict):
    seats: Sequence[int]
    swapped: bool


class Show(TypedDict):
    id: int
    kind: Literal["miss", "trio", "swap"]
    ms: int
    swaps: NotRequired[Sequence[Swap]]


class Needs(TypedDict):
    trios: int | None  # how many more of any number win; null in Spicy, or if too few are left
    linked: bool  # whether two linked trios that are still to be had are a further way to win
    numbers: Sequence[int]  # those that win at once, as sevens or by a link


class Result(TypedDict):
    winners: Sequence[int]
    by: str  # sevens, linked or three
    numbers: Sequence[int]  # the trios that won
    id: str | None  # the game's; null in a Position, and until a club night's round is over
    next_level: str | None  # the bots to offer a lone winner
    seats: NotRequired[Sequence[Seat]]  # at a table, those who played, whoever sits there now
    forfeited: NotRequired[Sequence[int]]  # in a game that counts, the seats that a bot played out


class Game(TypedDict):
    number: int
    phase: Literal["turn", "swap", "show", "over"]
    turn: int | None  # whose cards are on show, or who reveals next, swaps aside; null at the end
    first: int
    highest: int  # the deck runs from 1 to this
    step: int  # how many events have happened
    chasing: int | None  # the number of the turn's first card
    hands: Sequence[Sequence[int | None]]  # null is face down; at the end, every card is up
    table: Sequence[int | None]  # the same, and 0 is an empty slot
    face_up: Sequence[FaceUp]  # this turn's cards, in order
    trios: Sequence[Sequence[int]]  # a trio on show joins these when the show ends
    teams: Sequence[Sequence[int]] | None
    needs: Sequence[Needs]  # for each seat
    swapping: Sequence[int]  # the seats of the teams that have not settled this swap round
    show: Show | None
    result: Result | None


class Wait(TypedDict):
    seats: Sequence[int]  # the people who have dropped, or who hold a show past its time
    stand_in_ms: int | None  # until a bot steps in, as of sending
    turn_ms: int | None  # what the turn timer has left, as of sending
    timed_out: bool  # a bot is finishing this turn or swap round, since its time ran out
    warming: bool  # always false, and kept for older clients


class LastTurn(TypedDict):
    seat: int
    cards: Sequence[FaceUp]


class Aid(TypedDict):
    level: AidLevel
    last_turn: LastTurn | None
    marks: Sequence[Seen]  # the face-down cards that this level lets the page mark
    before_swap: Sequence[Sequence[int]] | None  # per seat, the numbers seen there; from notes up


class Swapped(TypedDict):
    gave: int
    got: int


class NotSwapped(TypedDict):
    offered: int


Note = Swapped | NotSwapped


class OwnSeat(TypedDict):
    seat: int
    hand: Sequence[int]
    prompt: str | None  # null unless the seat may move now
    legal: Sequence[str]  # empty without a prompt
    offered: int | None  # in the open swap round
    note: Note | None  # what the last swap round brought, until it is dismissed
    aid: Aid | None  # null without a memory aid, and also in the lobby and once the game is over


class SeatGiven(TypedDict):
    seat: int
    name: str  # who has it now
    was: str | None  # whose it was
    same: bool  # whether those are one person, on another device
    others: Sequence[str | None]  # the people who moved with them


class You(TypedDict):
    host: bool
    seats: Sequence[OwnSeat]  # none for a spectator
    played: NotRequired[Sequence[int]]  # at a table's result, the seats that this player had
    asking: NotRequired[str]  # the name under which they have asked for a seat, if they have
    given_away: NotRequired[SeatGiven]  # a seat of theirs, while they were away


class RevealCue(TypedDict):
    n: int  # the event's number in its game, from 0
    type: Literal["reveal"]
    seat: int
    move: str
    value: int
    stand_in: NotRequired[bool]  # as in FaceUp


class TurnCue(TypedDict):
    n: int
    type: Literal["miss", "trio"]
    seat: int
    value: NotRequired[int]  # of a trio


class SideCue(TypedDict):
    n: int
    type: Literal["swap", "no_swap", "win"]
    seats: Sequence[int]
    by: NotRequired[str]  # of a win


Cue = RevealCue | TurnCue | SideCue


class Screen(TypedDict):
    type: Literal["screen"]
    table: Table
    game: Game | None  # public; null in the lobby
    wait: Wait
    you: You
    cue: Sequence[Cue]  # what has just happened; a win comes when the last show ends
