"""Whole histories of a team game that fit a view: who held each card between the swaps.

An exact search finds one, and a random walk leads from it to others. This serves the views for
which hardly any estimated deal fits.
"""

import random
from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain, pairwise, repeat

from trio_game.odds.sums import Sums
from trio_game.rules import View

Path = tuple[int, ...]
"""The seat that held one card at the deal, and after each of its team's swaps."""
Spot = tuple[str, int, int]
"""Some cards: what a seat "held" after so many swaps, or "gave" or "kept" at the last of them."""
Limits = dict[Spot, tuple[int, int]]
"""The fewest and most copies of one number in each spot."""
Hands = tuple[tuple[int, ...], ...]

# Steps of the walk: to forget the history that the search found, and from each deal to the next.
_FIRST_STEPS = 5000
_STEPS = 1000


class Histories:
    """A claimed card stays in the hand that it was taken from, so no hand changes its size."""

    def __init__(self, view: View) -> None:
        self.view, self.numbers = view, view.rules.numbers
        self.swaps = {team: len(past) - 1 for team, past in view._past.stretches.items()}
        self.claimed = sum(view.trios, ())
        self.limits = {number: self._limits(number) for number in self.numbers}

    def _limits(self, number: int) -> Limits:
        view, limits = self.view, Limits()
        for team, stretches in view._past.stretches.items():
            for side, seat in enumerate(team):
                for at, stretch in enumerate(stretches):
                    least, most = stretch.least[side][number], stretch.most[side][number]
                    if at == self.swaps[team] and (seat == view.seat or number in self.claimed):
                        now = (view.hand + view._past.claimed_from[seat]).count(number)
                        least, most = max(least, now), min(most, now)
                    limits["held", seat, at] = least, most
                    if at:
                        gave = stretch.offers is not None and stretch.offers[side] == number
                        limits["gave", seat, at] = int(gave), int(number in stretch.movable)
                        limits["kept", seat, at] = 0, 3
        return limits

    def find(self, rng: random.Random) -> list[Path] | None:
        """One history, as a path for each card of the sorted deck; `None` if there is none."""
        sums, size = Sums(), self.view.rules.hand_size
        sizes = {"held": size, "gave": 1, "kept": size - 1}
        copies = []
        below: dict[Spot, int] = {}
        for number, limits in self.limits.items():
            copies.append({spot: sums.unknown(*limit) for spot, limit in limits.items()})
            self._conserve(sums, copies[-1], 3)
            # Counting the cards up to each number too shows at once when a hand has changed by
            # too many low cards, whichever they were.
            last = number == self.numbers[-1]
            upto = {spot: sums.unknown(sizes[spot[0]] * last, sizes[spot[0]]) for spot in limits}
            self._conserve(sums, upto, 3 * number)
            for spot in limits:
                sums.require(upto[spot], copies[-1][spot], *([below[spot]] if below else []))
            below = upto
        if (values := sums.solve(rng)) is None:
            return None
        counts = ({spot: values[unknown] for spot, unknown in each.items()} for each in copies)
        return [path for count in counts for path in self._paths(count)]

    def _conserve(self, sums: Sums, count: dict[Spot, int], cards: int) -> None:
        """So many cards are shared among the teams, and only swaps move them within a team."""
        joint = {team: sums.unknown(0, cards) for team in self.swaps}
        sums.require(sums.unknown(cards, cards), *joint.values())
        for team, swaps in self.swaps.items():
            for at in range(swaps + 1):
                sums.require(joint[team], *(count["held", seat, at] for seat in team))
                for seat, partner in (team, team[::-1]) if at else ():
                    kept = count["kept", seat, at]
                    sums.require(count["held", seat, at - 1], kept, count["gave", seat, at])
                    sums.require(count["held", seat, at], kept, count["gave", partner, at])

    def _paths(self, count: dict[Spot, int]) -> Iterator[Path]:
        for team, swaps in self.swaps.items():
            paths = [[seat] for seat in team for _ in range(count["held", seat, 0])]
            for at in range(1, swaps + 1):
                givers = [seat for seat in team if count["gave", seat, at]]
                for path in paths:
                    path.append(seat := path[-1])
                    if seat in givers:
                        givers.remove(seat)
                        path[-1] = sum(team) - seat
            yield from map(tuple, paths)

    def walk(self, paths: list[Path], rng: random.Random) -> Iterator[Hands]:
        """The hands now, every so many steps from this history, which changes in place.

        A step lets two cards trade all or part of their paths, if the view allows. It is as likely
        as its undoing, so the walk favours none of the histories that it can reach.
        """
        fits, pick, cards = _checker(self.limits), rng.random, len(paths)
        for steps in chain([_FIRST_STEPS], repeat(_STEPS)):
            for _ in range(steps):
                one, two = int(pick() * cards), int(pick() * cards)
                old = first, second = paths[one], paths[two]
                if first == second:
                    continue
                # Where both lay in one hand, they can trade just what came before, or after.
                cut = int(pick() * len(first))
                if first[cut : cut + 1] == second[cut : cut + 1]:
                    first, second = first[:cut] + second[cut:], second[:cut] + first[cut:]
                    if pick() < 0.5:
                        first, second = second, first
                paths[one], paths[two] = second, first
                if not (fits(paths, one // 3) and fits(paths, two // 3)):
                    paths[one], paths[two] = old
            now = [(path[-1], card // 3 + 1) for card, path in enumerate(paths)]
            yield tuple(
                tuple(number for at, number in now if at == seat and number not in self.claimed)
                for seat in range(self.view.rules.players)
            )


def _checker(limits: dict[int, Limits]) -> Callable[[list[Path], int], bool]:
    """A test of whether the three copies of the number at an index keep to its limits.

    It compares all spots at once: each is a hexadecimal digit of one integer, whose top bit
    survives a subtraction just if the limit is kept.
    """
    digit = {spot: 16**place for place, spot in enumerate(limits[1])}
    tops = 8 * sum(digit.values())
    least, most = (
        [sum(digit[spot] * limit[end] for spot, limit in each.items()) for each in limits.values()]
        for end in (0, 1)
    )

    @cache
    def spots(path: Path) -> int:
        gave = (digit["gave", a, at] for at, (a, b) in enumerate(pairwise(path), 1) if a != b)
        return sum(gave) + sum(digit["held", seat, at] for at, seat in enumerate(path))

    def fits(paths: list[Path], index: int) -> bool:
        copies = sum(map(spots, paths[3 * index : 3 * index + 3]))
        return (tops + copies - least[index]) & (tops + most[index] - copies) & tops == tops

    return fits
