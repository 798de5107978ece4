"""Finding swaps that nobody saw, by a search backwards from the hands that a pair holds now.

A swap moves cards only within the pair, so one partner's count of each number says all. Claimed
cards are counted where they were taken from, and no later swap may move them.
"""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product

from trio_game.rules.deals import Cards

Counts = list[int]
"""Copies by number. Index 0 is unused."""
Offers = tuple[int, int]
"""What the first partner gave, and what the second gave."""


@dataclass
class Stretch:
    """What a pair's two hands showed from one swap, or the deal, up to its next swap."""

    movable: Sequence[int]
    """The numbers that were unclaimed at the swap that began it."""
    offers: Offers | None = None
    """That swap, if the seat took part in it."""
    least: tuple[Counts, Counts] = field(default_factory=lambda: ([0] * 13, [0] * 13))
    most: tuple[Counts, Counts] = field(default_factory=lambda: ([3] * 13, [3] * 13))


def find_swaps(stretches: Sequence[Stretch], one: Cards, two: Cards) -> list[Offers] | None:
    """Swaps, oldest first, that end in these hands and fit what was shown; or `None`."""
    held = [one.count(number) for number in range(13)]
    joint = [copies + two.count(number) for number, copies in enumerate(held)]
    # The same hands get the same swaps, and over many hands no number is favoured.
    search = _Search(stretches, joint, random.Random(bytes(one + two)))
    return search.back_from(len(stretches) - 1, held)


class _Search:
    def __init__(self, stretches: Sequence[Stretch], joint: Counts, rng: random.Random) -> None:
        self.stretches, self.joint, self.rng = stretches, joint, rng
        self.limits = [list(self._limits(stretch)) for stretch in stretches]
        self.tried: set[tuple[int, ...]] = set()

    def _limits(self, stretch: Stretch) -> Iterator[tuple[int, int, int]]:
        """The fewest and most copies that the first partner held, where that says anything."""
        (least, other_least), (most, other_most) = stretch.least, stretch.most
        for number, joint in enumerate(self.joint):
            low = max(least[number], joint - other_most[number])
            high = min(most[number], joint - other_least[number])
            if low > 0 or high < joint:
                yield number, low, high

    def back_from(self, at: int, held: Counts) -> list[Offers] | None:
        if any(not low <= held[number] <= high for number, low, high in self.limits[at]):
            return None
        if at == 0:
            return []
        if (key := (at, *held)) in self.tried:
            return None
        self.tried.add(key)
        for gave, got in self._candidates(at, held):
            before = held[:]
            before[gave] += 1
            before[got] -= 1
            if (earlier := self.back_from(at - 1, before)) is not None:
                return [*earlier, (gave, got)]
        return None

    def _candidates(self, at: int, held: Counts) -> Iterator[Offers]:
        stretch = self.stretches[at]
        gave = [number for number in stretch.movable if held[number] < self.joint[number]]
        got = [number for number in stretch.movable if held[number]]
        if stretch.offers:
            gave = [number for number in gave if number == stretch.offers[0]]
            got = [number for number in got if number == stretch.offers[1]]
        # The copies that must have left or come since each earlier stretch. A swap moves one each
        # way, so where there is no swap to spare, this one moved one of them.
        left, came = [0] * 13, [0] * 13
        for swaps, limits in enumerate(self.limits[at - 1 :: -1], 1):
            for number, low, high in limits:
                if low - held[number] > left[number]:
                    left[number] = low - held[number]
                if held[number] - high > came[number]:
                    came[number] = held[number] - high
            if sum(left) > swaps or sum(came) > swaps:
                return iter(())
            if sum(left) == swaps:
                gave = [number for number in gave if left[number]]
            if sum(came) == swaps:
                got = [number for number in got if came[number]]
        self.rng.shuffle(gave)
        self.rng.shuffle(got)
        return product(gave, got)
