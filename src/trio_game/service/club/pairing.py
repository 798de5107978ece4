"""Seating a club night's round, so that few people meet twice."""

import random
from collections import Counter
from collections.abc import Sequence
from itertools import combinations

# A table: a person's number in each seat, or `None` for a bot.
Seats = list[int | None]

_TRIES = 6000


def seat_round(
    people: Sequence[int], size: int, earlier: Sequence[Seats], rng: random.Random
) -> list[Seats]:
    """As few tables as will do, with the people spread evenly over them."""
    met: Counter[tuple[int, int]] = Counter()
    for seats in earlier:
        for one, other in combinations((person for person in seats if person is not None), 2):
            met.update([(one, other), (other, one)])
    order, count = rng.sample(people, len(people)), -(-len(people) // size)
    groups = [order[start::count] for start in range(count)]
    _mix(groups, met, rng)
    # Bots hold the same cards at every table, which leaves people the most to compare with.
    places = rng.sample(range(size), size)
    return [[group[at] if at < len(group) else None for at in places] for group in groups]


def _mix(groups: list[list[int]], met: Counter[tuple[int, int]], rng: random.Random) -> None:
    """Swap people between tables wherever that adds no repeats."""

    def repeats(person: int, group: list[int], without: int) -> int:
        return sum(met[person, other] ** 2 for other in group if other != without)

    left = sum(met[pair] ** 2 for group in groups for pair in combinations(group, 2))
    for _ in range(_TRIES):
        if not left or len(groups) < 2:
            return
        here, there = rng.sample(groups, 2)
        i, j = rng.randrange(len(here)), rng.randrange(len(there))
        one, other = here[i], there[j]
        change = repeats(other, here, one) + repeats(one, there, other)
        change -= repeats(one, here, one) + repeats(other, there, other)
        if change <= 0:
            here[i], there[j], left = other, one, left + change
