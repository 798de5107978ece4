"""What one seat may know."""

from dataclasses import dataclass
from functools import cached_property

from trio_game.rules.board import Board
from trio_game.rules.deals import checked_seat
from trio_game.rules.events import Event
from trio_game.rules.memory import Memory, recall
from trio_game.rules.moves import Move, Place, Shown
from trio_game.rules.past import Past
from trio_game.rules.scene import scene_of, status, whose
from trio_game.rules.setups import Rules, WonBy


@dataclass(eq=False, repr=False)
class View:
    """A seat's own cards and all that it has seen: a snapshot, made by `Game.view`.

    A spectator's has `seat` `None` and no cards. `swapping` (the seats of the teams that have not
    settled the open swap round) and `offered` (this seat's offer in it) are for screens: a bot
    request has neither, so no bot should go by them.
    """

    _board: Board
    first: int
    seat: int | None
    dealt: tuple[int, ...]
    hand: tuple[int, ...]
    events: tuple[Event, ...]
    legal: tuple[Move, ...]
    swapping: tuple[int, ...]
    offered: int | None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self._facts() == other._facts()

    def __hash__(self) -> int:
        return hash(self._facts())

    def __repr__(self) -> str:
        hand = "" if self.seat is None else f" with {list(self.hand)}"
        return f"<View of {whose(self.seat)}{hand}: {self.rules}, {status(self._board)}>"

    def __str__(self) -> str:
        return str(scene_of(self._board, self.known, self.seat))

    def _repr_svg_(self) -> str:
        from trio_game.rules.picture import draw

        return draw(scene_of(self._board, self.known, self.seat))

    def _facts(self) -> tuple[object, ...]:
        return self.rules, self.first, self.seat, self.dealt, self.events, self.legal

    @property
    def rules(self) -> Rules:
        return self._board.rules

    @property
    def turn(self) -> int | None:
        """The seat that reveals next, also during a swap round; `None` once the game is over."""
        return self._board.turn

    @property
    def in_swap_round(self) -> bool:
        return bool(self._board.swap_round)

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        return self._board.hand_sizes

    @property
    def slots(self) -> tuple[bool, ...]:
        """For each table slot, whether its card is still there."""
        return self._board.slots

    @property
    def face_up(self) -> tuple[Shown, ...]:
        """The cards revealed so far this turn."""
        return self._board.face_up

    @property
    def last_turn(self) -> tuple[Shown, ...]:
        """The cards of the last finished turn, in the places that they had then."""
        return self._board.last_turn

    @property
    def trios(self) -> tuple[tuple[int, ...], ...]:
        """Per seat, the numbers that it claimed itself, in order."""
        return self._board.trios

    @property
    def winners(self) -> tuple[int, ...]:
        return self._board.winners

    @property
    def won_by(self) -> WonBy | None:
        return self._board.won_by

    def place_of(self, move: Move | str) -> Place:
        """The card that a reveal would turn up now."""
        if type(move) is not Move or type(move.target) is not int:
            move = Move.parse(str(move))
        return self._board.place_of(move)

    def winning_numbers(self, seat: int) -> tuple[int, ...]:
        """The unclaimed numbers whose trio would win the game for that seat's side."""
        rules, trios = self.rules, self.trios
        side = rules.side(checked_seat(rules, seat, "the seat"))
        held = [number for s in side for number in trios[s]]
        claimed = sum(trios, ())
        return tuple(n for n in rules.numbers if n not in claimed and rules.won_by([*held, n]))

    @property
    def lines(self) -> dict[Move, list[Place]]:
        """For each reveal, the cards that making it again and again would turn up."""
        return {move: self._board.line_of(move) for move in self._board.reveals}

    @cached_property
    def memory(self) -> Memory:
        """The cards that everyone has been shown, where they lie now."""
        return recall(self.rules, self.first, self.events)

    @cached_property
    def known(self) -> dict[Place, int]:
        """The number at each place that this seat has seen: its own hand, and `memory`."""
        known = {place: sighting.value for place, sighting in self.memory.seen.items()}
        return known | {Place(self.seat, at): card for at, card in enumerate(self.hand)}

    @cached_property
    def _past(self) -> Past:
        return Past(self.rules, self.first, self.seat, self.events)
