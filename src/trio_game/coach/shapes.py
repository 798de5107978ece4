"""What the coach answers. The client's types are generated from this, comments too."""

from typing import Any, Literal, TypedDict


class Phrase(TypedDict):
    """One sentence, which the catalogue has as say.CODE."""

    code: str
    params: dict[str, Any]


class Card(TypedDict):
    seat: int | None  # null on the table
    index: int  # from the hand's low end, or the slot
    end: Literal["low", "high"] | None
    depth: int  # from that end: 0 is "lowest", and 1 "second lowest"


class Guess(TypedDict):
    low: int
    high: int
    chances: dict[str, float]  # by number


class Hint(TypedDict):
    move: str
    chance: float | None  # of a trio this turn; null in a swap round
    reason: Phrase


class ExpertMove(TypedDict):
    move: str
    card: Card
    chance: float  # of a trio this turn, by the same odds as a hint's
    reason: Phrase
    gain: float  # the expert's estimate of what it adds to the chance of winning: 0.01 or more


class Advice(TypedDict):
    exact: bool  # false once another team has swapped
    hands: list[list[Guess]]
    table: list[Guess | None]  # null is an empty slot
    cards: dict[str, Card]  # the card that each reveal would turn up
    hint: Hint | None  # null unless the seat may move
    expert: ExpertMove | None  # where the expert prefers another reveal to the hint


class JudgedReveal(TypedDict):
    move: str
    card: Card
    value: int
    played: float
    best: float


class Better(TypedDict):
    move: str
    card: Card
    chance: float
    reasoning: list[Phrase]  # empty unless the trio was certain


class Point(TypedDict):
    turn: int
    played: float  # the chance of a trio over the whole turn, as played
    best: float
    kind: str  # the verdict


class JudgedTurn(Point):
    start: int  # how many moves came before it
    exact: bool
    outcome: str | None  # trio or miss; null where the record stops
    reveals: list[JudgedReveal]
    mistake: bool
    reason: Phrase  # its chances are those at the reveal that it is about
    notes: list[Phrase]  # true whatever the verdict; one may repeat the reason
    move: int  # how many moves came before the reveal that the verdict is about
    better: Better | None  # only a mistake proves it better
    cost: float  # the expert's estimate of the chance of winning that the turn's choices lost
    expert: ExpertMove | None  # in place of the reveal that cost most, unless `better` is as good
    expert_at: int | None  # which of the turn's reveals that is, from 0
    expert_agrees: bool  # there is a `better`, but the expert would make the reveal that was made


class Recall(TypedDict):
    tested: int  # turns that hung on a card shown earlier
    recalled: int  # those without a slip


class Taken(TypedDict):
    turn: int
    seat: int
    value: int


class Chart(TypedDict):
    turns: int
    points: list[Point]
    trios: list[Taken]


class Outlook(TypedDict):
    """The expert's estimates. The last chance is share - cost + luck."""

    chances: list[float]  # that the seat's side wins: at the deal, and then after each turn
    share: float  # a side's fair share
    cost: float  # of all the judged turns
    luck: float  # what the cards and the other players did
    summary: Phrase | None  # the play beside the result, where that is clear


class Findings(TypedDict):
    seat: int
    stood_in: list[int]  # the seat's turns that are left out, since its person did not play them
    moments: list[int]  # up to three indexes into turns, the costliest first
    counts: dict[str, int]  # turns by kind
    recall: Recall
    chart: Chart
    outlook: Outlook | None  # null in a game of over 300 moves, of which the expert says nothing


class JudgedGame(Findings):
    """What `trio review --json` prints."""

    turns: list[JudgedTurn]


class Trend(TypedDict):
    earlier: float  # the share recalled in the older half of the games
    lately: float


class Recurring(TypedDict):
    kind: str  # the commonest mistake
    times: int
    games: int
    puzzle: str  # the kind of puzzle that trains it
