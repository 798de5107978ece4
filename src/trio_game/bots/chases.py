"""What a turn offers to a player who has a range for each card: the plain bots' shared eyes."""

from collections import Counter
from dataclasses import dataclass, field

from trio_game.odds.bounds import Bounds
from trio_game.rules import Move, Place, View


@dataclass
class Chase:
    """The ways to go after one number."""

    number: int
    needed: int
    """How many more copies make the trio."""
    sure: dict[Place, Move] = field(default_factory=dict)
    """The known copies in reach, stacked ones included, with the seat's own last."""
    guesses: dict[Move, float] = field(default_factory=dict)
    """Each move that leads, through copies alone, to an unknown card that fits; and how well."""
    buried: bool = False
    """Whether some copy is known to lie where this turn cannot be seen to reach it."""

    @property
    def certain(self) -> bool:
        return len(self.sure) >= self.needed

    @property
    def next_sure(self) -> Move:
        return next(iter(self.sure.values()))


def chases(view: View, bounds: Bounds) -> list[Chase]:
    """Every number that this turn may be about, ascending: just one, once a card is face up."""
    numbers = [view.face_up[0].value] if view.face_up else view.rules.numbers
    found = {number: Chase(number, 3 - len(view.face_up)) for number in numbers}
    own_hand_last = sorted(view.lines.items(), key=lambda item: item[1][0].seat == view.seat)
    for move, line in own_hand_last:
        through = None
        for place in line:
            can_be = bounds[place]
            for number in can_be:
                if number not in found or through not in (None, number):
                    continue
                if len(can_be) == 1:
                    found[number].sure.setdefault(place, move)
                else:
                    found[number].guesses[move] = _fit(move.kind, number, can_be)
            if len(can_be) != 1 or through not in (None, can_be[0]):
                break
            through = can_be[0]
    placed = Counter(can_be[0] for can_be in bounds.values() if len(can_be) == 1)
    for chase in found.values():
        chase.buried = placed[chase.number] > len(chase.sure) + len(view.face_up)
    return list(found.values())


def _fit(kind: str, number: int, can_be: tuple[int, ...]) -> float:
    """A rule of thumb for the chance: at an end, each step in from that side halves it."""
    if kind == "table":
        return 1 / len(can_be)
    steps = can_be.index(number) if kind == "low" else can_be[::-1].index(number)
    return 0.5 ** (steps + 1)


def ready_trios(view: View, options: list[Chase]) -> list[Chase]:
    """The trios that are known to be in reach: the winning ones, if there are any."""
    ready = [chase for chase in options if chase.certain]
    if len(ready) < 2 or view.seat is None:
        return ready
    winning = view.winning_numbers(view.seat)
    return [chase for chase in ready if chase.number in winning] or ready


def ways_to_miss(view: View, bounds: Bounds) -> list[Move]:
    """When no card fits: look at an unknown one, and show one's own only if forced."""
    others = [move for move in view.legal if view.place_of(move).seat != view.seat]
    unknown = [move for move in others if len(bounds[view.place_of(move)]) != 1]
    return unknown or others or list(view.legal)


def outermost_offer(view: View) -> Move:
    """Offer the card nearest an end of the numbers left, where the partner's copy can be found."""
    claimed = sum(view.trios, ())
    left = [number for number in view.rules.numbers if number not in claimed]
    low, high = view.hand[0], view.hand[-1]
    number = low if left.index(low) <= left[::-1].index(high) else high
    return next(move for move in view.legal if move.number == number)
