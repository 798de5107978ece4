"""The part of a game that everyone sees. It holds no hidden card, so it can give none away."""

from functools import cache
from typing import NoReturn

from trio_game.rules.errors import IllegalMoveError
from trio_game.rules.events import Event, Miss, Reveal, Trio, Win
from trio_game.rules.moves import Move, Place, Shown
from trio_game.rules.setups import Rules, WonBy

# Equal values are shared, which keeps a move cheap and a long history small.
_place = cache(Place)
_move = cache(Move)


@cache
def _turned_up(
    seat: int, move: Move, place: Place, value: int
) -> tuple[tuple[Shown], tuple[Reveal], tuple[Reveal, Miss]]:
    event = Reveal(seat, move, value)
    return (Shown(place, value, move),), (event,), (event, Miss(seat))


class Board:
    """Every field holds an immutable value, so that a shallow copy is a snapshot."""

    def __init__(self, rules: Rules, first: int) -> None:
        self.rules = rules
        self.turn: int | None = first
        self.hand_sizes = (rules.hand_size,) * rules.players
        self.slots = (True,) * rules.table_size
        self.trios: tuple[tuple[int, ...], ...] = ((),) * rules.players
        self.face_up: tuple[Shown, ...] = ()
        self.last_turn: tuple[Shown, ...] = ()
        self.winners: tuple[int, ...] = ()
        self.won_by: WonBy | None = None
        # The teams asked in the open swap round.
        self.swap_round = rules.sides if rules.teams else ()
        self._opening = self._list_reveals()
        self.reveals = self._opening

    def copy(self) -> "Board":
        twin = object.__new__(Board)
        twin.__dict__ = self.__dict__.copy()
        return twin

    def place_of(self, move: Move) -> Place:
        """The card that a reveal names. Raises if it cannot be revealed now."""
        if self.swap_round or move not in self.reveals:
            self._refuse(move)
        return self.locate(move)

    def locate(self, move: Move) -> Place:
        """`place_of`, for a reveal that is known to be legal."""
        kind, target, _ = move
        if kind == "table":
            return _place(None, target)
        depth = 0
        for card in self.face_up:
            depth += card.move == move
        return _place(target, depth if kind == "low" else self.hand_sizes[target] - 1 - depth)

    def line_of(self, move: Move) -> list[Place]:
        """The cards that a legal reveal would turn up, if it were made again and again."""
        seat, first = place = self.locate(move)
        if seat is None:
            return [place]
        face_down = self.hand_sizes[seat] - sum(card.place.seat == seat for card in self.face_up)
        inwards = 1 if move.kind == "low" else -1
        return [_place(seat, first + inwards * depth) for depth in range(face_down)]

    def reveal(self, move: Move, place: Place, value: int) -> tuple[Event, ...]:
        """Turn up the card at `place_of(move)`, and end the turn if that decides it."""
        seat = self.turn
        assert seat is not None
        card, revealed, missed = _turned_up(seat, move, place, value)
        cards = self.face_up + card
        matches = value == cards[0].value
        if matches and len(cards) < 3:
            self.face_up = cards
            if place.seat is None or self.hand_sizes[place.seat] <= 2:
                self._use_up(move, place.seat)
            return revealed
        self.face_up, self.last_turn = (), cards
        self.turn = (seat + 1) % self.rules.players
        if not matches:
            self.reveals = self._opening
            return missed
        return revealed + self._claim(seat, value)

    def _use_up(self, move: Move, hand: int | None) -> None:
        if hand is None:
            at = self.reveals.index(move)
            self.reveals = self.reveals[:at] + self.reveals[at + 1 :]
        elif self.hand_sizes[hand] == sum(card.place.seat == hand for card in self.face_up):
            self.reveals = tuple(m for m in self.reveals if m.kind == "table" or m.target != hand)

    def _claim(self, seat: int, number: int) -> tuple[Event, ...]:
        sizes, slots, trios = list(self.hand_sizes), list(self.slots), list(self.trios)
        for (hand, position), _, _ in self.last_turn:
            if hand is None:
                slots[position] = False
            else:
                sizes[hand] -= 1
        trios[seat] += (number,)
        self.hand_sizes, self.slots, self.trios = tuple(sizes), tuple(slots), tuple(trios)
        side = self.rules.side(seat)
        self.won_by = self.rules.won_by([n for s in side for n in trios[s]])
        if self.won_by:
            self.winners, self.turn, self.reveals = side, None, ()
            return Trio(seat, number), Win(side, self.won_by)
        self.reveals = self._opening = self._list_reveals()
        if self.rules.teams:
            self.swap_round = tuple(
                team for team in self.rules.sides if team != side and all(sizes[s] for s in team)
            )
        return (Trio(seat, number),)

    def _list_reveals(self) -> tuple[Move, ...]:
        moves = [_move("table", slot) for slot, there in enumerate(self.slots) if there]
        for seat, size in enumerate(self.hand_sizes):
            if size:
                moves += (_move("low", seat), _move("high", seat))
        return tuple(moves)

    def check_playing(self) -> None:
        if self.turn is None:
            raise IllegalMoveError("game_over", "the game is over")

    def check_seat(self, seat: int) -> None:
        if seat not in range(self.rules.players):
            raise IllegalMoveError(
                "no_such_seat",
                f"there is no seat {seat}: the seats are 0 to {self.rules.players - 1}",
            )

    def _refuse(self, move: Move) -> NoReturn:
        self.check_playing()
        if move.kind in ("offer", "keep"):
            raise IllegalMoveError("not_a_reveal", f"{move} is not a reveal")
        if self.swap_round:
            raise IllegalMoveError("swap_first", "no card is revealed until the swaps are settled")
        kind, target, _ = move
        if kind != "table":
            self.check_seat(target)
            if not self.hand_sizes[target]:
                raise IllegalMoveError("empty_hand", "that hand has no cards left")
            raise IllegalMoveError("hand_face_up", "every card of that hand is already face up")
        if not self.slots:
            raise IllegalMoveError("no_table", "this game has no cards on the table")
        if target not in range(len(self.slots)):
            raise IllegalMoveError(
                "no_such_slot",
                f"the table has no slot {target}: the slots are 0 to {len(self.slots) - 1}",
            )
        if not self.slots[target]:
            raise IllegalMoveError("empty_slot", "that table card has been taken in a trio")
        raise IllegalMoveError("already_face_up", "that table card is already face up")


def swap_answers(seat: int, hand: tuple[int, ...]) -> tuple[Move, ...]:
    """What a seat may say in a swap round."""
    return _move("keep", seat), *(_move("offer", seat, number) for number in sorted(set(hand)))


def without_trio(hand: tuple[int, ...], number: int) -> tuple[int, ...]:
    return tuple(card for card in hand if card != number)


def after_swap(hand: tuple[int, ...], gave: int, got: int) -> tuple[int, ...]:
    cards = [*hand, got]
    cards.remove(gave)
    return tuple(sorted(cards))
