"""A game: the deal, and the moves played on it."""

import random
from collections.abc import Iterable, Sequence

from trio_game.rules.board import Board, after_swap, swap_answers, without_trio
from trio_game.rules.deals import checked_deal, checked_seat, shuffled
from trio_game.rules.errors import IllegalMoveError, InvalidRecordError, TrioError, quoted
from trio_game.rules.events import Event, NoSwap, Reveal, Swap
from trio_game.rules.moves import Move, Place
from trio_game.rules.record import Record
from trio_game.rules.scene import Scene, scene_of, status
from trio_game.rules.setups import Rules, WonBy, plain
from trio_game.rules.supposing import Layout, refuse_deal, supposed_record
from trio_game.rules.view import View


class Game:
    """The referee. It knows every card, so hand a player or a bot its `view` instead."""

    def __init__(
        self,
        rules: Rules,
        hands: Iterable[Iterable[int]],
        table: Iterable[int] = (),
        *,
        first: int = 0,
    ) -> None:
        self.rules = rules
        self.first = checked_seat(rules, first, "the first seat")
        self._dealt, self._table = checked_deal(rules, hands, table)
        self._hands = list(self._dealt)
        self._board = Board(rules, self.first)
        self._moves: list[Move] = []
        self._events: list[Event] = []
        # Per seat, its own telling of the swap events, by their position in the history.
        self._private: list[dict[int, Event]] = [{} for _ in self._hands]
        # The open swap round: the number that a seat offered, or None where it kept.
        self._answers: dict[int, int | None] = {}

    @classmethod
    def deal(cls, rules: Rules, *, seed: int | None = None, first: int | None = None) -> "Game":
        """Shuffle and deal, from the system's entropy unless given a seed."""
        rng = random.SystemRandom() if seed is None else random.Random(plain(seed))
        hands, table = shuffled(rules, rng)
        drawn = rng.randrange(rules.players)
        return cls(rules, hands, table, first=drawn if first is None else first)

    @classmethod
    def from_record(cls, record: Record, *, upto: int | None = None) -> "Game":
        """The game after the record's moves, or after the first `upto` of them."""
        game = cls(record.rules, record.hands, record.table, first=record.first)
        for number, move in enumerate(record.moves[:upto], 1):
            try:
                game.play(move)
            except TrioError as error:
                raise InvalidRecordError(
                    "bad_move",
                    f"move {number}, {quoted(str(move))}: {error}",
                    move_number=number,
                    move=str(move),
                    reason=error.code,
                ) from None
        return game

    @classmethod
    def from_view(cls, view: View, deal: Layout) -> "Game":
        """The game that this view would be of, if the cards now lay as in `deal`.

        The deal is hands and table, as `sample_deals` gives them. Swaps that the seat did not see
        are made up to fit. Raises `InvalidSetupError` if the seat knows that the deal is wrong.
        """
        record = supposed_record(view, deal)
        game = cls(record.rules, record.hands, record.table, first=record.first)
        seen = (event for event in view.events if isinstance(event, Reveal))
        for move in record.moves:
            events = game.play(move)
            if events and isinstance(shown := events[0], Reveal):
                value = next(seen).value
                if shown.value != value:
                    refuse_deal(
                        f"move {len(game._moves)}, {move}, showed {value} and not {shown.value}"
                    )
        if game.view(view.seat) != view:
            refuse_deal("no game stands where the view does")
        return game

    def record(self, names: Sequence[str] | None = None) -> Record:
        named = None if names is None else tuple(names)
        return Record(self.rules, self._dealt, self._table, self.first, self.moves, named)

    def copy(self) -> "Game":
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        twin._board, twin._answers = self._board.copy(), self._answers.copy()
        twin._hands, twin._moves, twin._events = self._hands[:], self._moves[:], self._events[:]
        twin._private = [told.copy() for told in self._private]
        return twin

    __copy__ = copy

    def __repr__(self) -> str:
        moves = f"{len(self._moves)} move{'s' * (len(self._moves) != 1)}"
        return f"<Game: {self.rules}, after {moves}: {status(self._board)}>"

    def __str__(self) -> str:
        """Every card, the hidden ones too."""
        return str(self._scene())

    def _repr_svg_(self) -> str:
        from trio_game.rules.picture import draw

        return draw(self._scene())

    def _scene(self) -> Scene:
        rows = [*enumerate(self._hands), (None, self._table)]
        cards = {Place(seat, at): card for seat, row in rows for at, card in enumerate(row)}
        return scene_of(self._board, cards, None, referee=True)

    @property
    def turn(self) -> int | None:
        """The seat that reveals next, also during a swap round; `None` once the game is over."""
        return self._board.turn

    @property
    def asked(self) -> tuple[int, ...]:
        """The seats that still owe a swap answer."""
        if not self._board.swap_round:
            return ()
        answers = self._answers
        return tuple(seat for seat in self._swapping() if seat not in answers)

    @property
    def to_act(self) -> int | None:
        """The seat to hear from next: the lowest one asked in a swap round, or else `turn`."""
        return self.asked[0] if self._board.swap_round else self._board.turn

    @property
    def over(self) -> bool:
        return self._board.turn is None

    @property
    def winners(self) -> tuple[int, ...]:
        return self._board.winners

    @property
    def won_by(self) -> WonBy | None:
        return self._board.won_by

    @property
    def hands(self) -> tuple[tuple[int, ...], ...]:
        """Every seat's unclaimed cards. Secret."""
        return tuple(self._hands)

    @property
    def table(self) -> tuple[int | None, ...]:
        """Every slot's number, or `None` where claimed. Secret."""
        pairs = zip(self._table, self._board.slots, strict=True)
        return tuple(card if there else None for card, there in pairs)

    @property
    def face_up(self) -> tuple[int, ...]:
        return tuple(card.value for card in self._board.face_up)

    @property
    def trios(self) -> tuple[tuple[int, ...], ...]:
        """Per seat, the numbers that it claimed itself, in order."""
        return self._board.trios

    @property
    def moves(self) -> tuple[Move, ...]:
        """Every move so far. Secret in a team game, since offers name their cards."""
        return tuple(self._moves)

    def legal_moves(self, seat: int | None = None) -> tuple[Move, ...]:
        """The moves open to one seat, or to any."""
        board = self._board
        if board.swap_round:
            asked = [s for s in self.asked if seat is None or s == seat]
            return tuple(move for s in asked for move in swap_answers(s, self._hands[s]))
        return board.reveals if seat is None or seat == board.turn else ()

    def view(self, seat: int | None) -> View:
        """All that a seat may know, as of now. `None` is a spectator."""
        board, swapping = self._board.copy(), self._swapping()
        if seat is None:
            return View(board, self.first, None, (), (), tuple(self._events), (), swapping, None)
        seat = checked_seat(self.rules, seat, "the seat")
        events = self._events
        if self._private[seat]:
            events = events[:]
            for position, event in self._private[seat].items():
                events[position] = event
        return View(
            board,
            self.first,
            seat,
            self._dealt[seat],
            self._hands[seat],
            tuple(events),
            self.legal_moves(seat),
            swapping,
            self._answers.get(seat),
        )

    def play(self, move: Move | str) -> tuple[Event, ...]:
        """Play a move and return what everyone saw happen. An illegal one changes nothing."""
        board = self._board
        # A target of 1.0 equals 1, and would get into the record and the board's shared values.
        if (
            type(move) is Move
            and type(move.target) is int
            and move in board.reveals
            and not board.swap_round
        ):
            place: Place | None = board.locate(move)
        else:
            move = Move.parse(str(move) if isinstance(move, Move) else move)
            place = None if move.kind in ("offer", "keep") else board.place_of(move)
        if place is None:
            events = self._answer(move)
        else:
            hand, position = place
            value = self._table[position] if hand is None else self._hands[hand][position]
            before = board.trios
            events = board.reveal(move, place, value)
            if board.trios is not before:
                self._hands = [without_trio(cards, value) for cards in self._hands]
        self._moves.append(move)
        self._events += events
        return events

    def _swapping(self) -> tuple[int, ...]:
        """The seats of the teams that have not settled."""
        if not self._board.swap_round:
            return ()
        answers = self._answers
        seats: list[int] = []
        for team in self._board.swap_round:
            said = [answers[seat] for seat in team if seat in answers]
            if len(said) < 2 and None not in said:
                seats += team
        return tuple(sorted(seats))

    def _answer(self, move: Move) -> tuple[Event, ...]:
        self._check_answer(move)
        self._answers[move.target] = move.number
        if self._swapping():
            return ()
        teams, self._board.swap_round = self._board.swap_round, ()
        events = tuple(self._settle(t, at) for at, t in enumerate(teams, len(self._events)))
        self._answers = {}
        return events

    def _settle(self, team: tuple[int, ...], position: int) -> Event:
        offers = {s: number for s in team if (number := self._answers.get(s)) is not None}
        if len(offers) < 2:
            for seat, number in offers.items():
                self._private[seat][position] = NoSwap(team, number)
            return NoSwap(team)
        for seat, partner in (team, team[::-1]):
            self._hands[seat] = after_swap(self._hands[seat], offers[seat], offers[partner])
            self._private[seat][position] = Swap(team, offers[seat], offers[partner])
        return Swap(team)

    def _check_answer(self, move: Move) -> None:
        board, seat = self._board, move.target
        board.check_playing()
        if not self.rules.teams:
            raise IllegalMoveError("no_swaps", "cards are swapped only in a team game")
        board.check_seat(seat)
        if not board.swap_round:
            raise IllegalMoveError("no_swap_round", "swaps come only at the start and after a trio")
        if self.rules.side(seat) not in board.swap_round:
            raise IllegalMoveError(
                "team_not_asked",
                "that team sits this swap round out: it took the trio, or a partner has no cards",
            )
        if seat in self._answers:
            raise IllegalMoveError("already_answered", "that seat has already answered")
        if seat not in self.asked:
            raise IllegalMoveError("partner_kept", "the partner kept their hand, which settles it")
        if move.number is not None and move.number not in self._hands[seat]:
            raise IllegalMoveError("card_not_held", f"that hand has no {move.number} to offer")
