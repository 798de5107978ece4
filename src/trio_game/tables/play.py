"""One game at a table: its prompts, and what the table has still to show of it."""

import secrets
from dataclasses import dataclass, field
from typing import NamedTuple

from trio_game.rules import Event, Game, Miss, Move, NoSwap, Reveal, Swap, Trio
from trio_game.tables.clock import TurnClock
from trio_game.tables.needs import NeedsOf, remembered_needs
from trio_game.tables.seating import Seat
from trio_game.tables.shapes import Ending, Note, OccasionKind
from trio_game.tables.show import Show

_REVEALS = ("table", "low", "high")


class Proposal(NamedTuple):
    """To end the game early. The table is paused until all agree or one declines."""

    to: Ending
    # Its maker first.
    agreed: tuple[str, ...]
    was_paused: bool


class Occasion(NamedTuple):
    kind: OccasionKind
    id: str | None = None


class Answer(NamedTuple):
    """A bot's move. It is a stand-in's if the bot that was asked gave none."""

    move: Move
    stood_in: bool = False


@dataclass(slots=True)
class Play:
    game: Game
    number: int
    id: str = field(default_factory=lambda: secrets.token_urlsafe(12))
    # For the bots' chance moves and forgetting. It has nothing to do with the deal.
    seed: int = field(default_factory=lambda: secrets.randbits(48))
    # The seed was chosen, so the whole record should repeat. Only a terminal's game is.
    repeatable: bool = False
    # Taken up from a known position, so it counts for nothing.
    practice: bool = False
    finished: bool = False
    helped: list[int] = field(default_factory=list)
    # Per seat, the step at which it last put a swap note away.
    dismissed: list[int] = field(default_factory=list)
    # Per seat, as in `Played`.
    stood_in: list[list[int]] = field(default_factory=list)
    # The seats as they were at the end, since people come and go while the result is up.
    cast: list[Seat] = field(default_factory=list)
    clock: TurnClock = field(default_factory=TurnClock)
    proposal: Proposal | None = None
    occasion: Occasion | None = None
    # By seat, who left a game with an occasion. They stay in its result.
    leavers: dict[int, Seat] = field(default_factory=dict)
    # Other tables may still be playing this deal. Even once finished, it is stored as a running
    # game meanwhile, so that nothing can read its cards.
    sealed: bool = False
    # The seats that have used their one pause of a game that counts.
    paused_by: list[int] = field(default_factory=list)

    moves: int = field(init=False)
    step: int = field(init=False)
    # How many have ended.
    turns: int = field(init=False)
    # The seats that owe a move, each with a name for this very question.
    prompts: dict[int, str] = field(init=False)
    show: Show | None = field(init=False, default=None)
    # When the last thing happened.
    beat: float = field(init=False, default=0.0)
    timed_out: bool = field(init=False, default=False)
    # Bots' moves by prompt, held until the pace allows them.
    answers: dict[str, Answer] = field(init=False, default_factory=dict)
    # The bots' seats whose last reveal a stand-in made.
    failing: set[int] = field(init=False, default_factory=set)
    needs: NeedsOf = field(init=False, default_factory=remembered_needs, compare=False)

    def __post_init__(self) -> None:
        events, seats = self.game.view(None).events, range(self.game.rules.players)
        self.moves, self.step, self.turns = len(self.game.moves), len(events), _turns(events)
        self.prompts = self._prompts()
        self.dismissed = self.dismissed or [self.step for _ in seats]
        self.stood_in = self.stood_in or [[] for _ in seats]

    @property
    def held(self) -> bool:
        """Decided, but not yet stored as such. Its players must stay, for the game to find them."""
        return self.sealed and self.game.over

    def make(self, move: Move) -> tuple[Event, ...]:
        events = self.game.play(move)
        self.moves += 1
        self.step += len(events)
        self.turns += _turns(events)
        self.prompts = self._prompts()
        return events

    def _prompts(self) -> dict[int, str]:
        # They count public events and not moves, which would tell of an offer that came to nothing.
        game, name = self.game, f"{self.number}.{self.step}"
        if asked := game.asked:
            return {seat: f"{name}.{seat}" for seat in asked}
        return {} if game.turn is None else {game.turn: name}

    def owing(self) -> tuple[int, ...]:
        """The seats that everyone knows play to be waiting on: in a swap round, whole teams."""
        return self.game.view(None).swapping or tuple(self.prompts)

    def note(self, seat: int) -> Note | None:
        """What the seat's last swap round brought it, until that is dismissed."""
        if self.game.rules.teams:
            for event in reversed(self.game.view(seat).events[self.dismissed[seat] :]):
                if isinstance(event, Swap) and event.gave and event.got:
                    return {"gave": event.gave, "got": event.got}
                if isinstance(event, NoSwap) and seat in event.seats:
                    return {"offered": event.offered} if event.offered else None
        return None

    def hand_over(self, seats: list[int], old: str, new: str, *, whole: bool) -> None:
        """People take their part in the result, and their word, to another device."""
        for at, seat in (*enumerate(self.cast), *self.leavers.items()):
            if at in seats and seat.player == old:
                seat.player = new
        if self.proposal and old in (agreed := self.proposal.agreed):
            moved = tuple(new if player == old else player for player in agreed)
            self.proposal = self.proposal._replace(agreed=moved if whole else (*agreed, new))

    def reveals(self, seat: int) -> list[int]:
        """The seat's, by how many moves came before each."""
        numbers = (at for at, move in enumerate(self.game.moves) if move.kind in _REVEALS)
        reveals = (event for event in self.game.view(None).events if isinstance(event, Reveal))
        return [at for at, e in zip(numbers, reveals, strict=True) if e.seat == seat]


def _turns(events: tuple[Event, ...]) -> int:
    return sum(isinstance(event, Miss | Trio) for event in events)


def is_shown(event: Event) -> bool:
    """Whether play stops for a moment when this is the last thing that happened."""
    return not isinstance(event, Reveal)
