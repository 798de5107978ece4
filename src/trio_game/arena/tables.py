"""Who meets whom in a league.

A round has one table for each bot: one pattern of places on a ring of the bots, moved round the
ring a step at a time. So every bot sits equally often in every round. A cycle has a pattern for
each rival, chosen so that all pairs meet about equally often, and follow each other as often.
"""

import random
from collections import Counter
from functools import cache, lru_cache, partial
from itertools import islice, permutations

_CANDIDATES = 100


def table(bots: int, sides: int, seed: int | None, deal: int) -> tuple[int, ...]:
    """The bots at a deal's table, in the order of play. With too few, some sit more than once."""
    patterns = _patterns(bots, sides)
    round_, step = divmod(deal, bots)
    cycle, at = divmod(round_, len(patterns))
    ring = _ring(bots, seed, cycle)
    return tuple(ring[(place + step) % bots] for place in patterns[at])


@lru_cache(maxsize=1)
def _ring(bots: int, seed: int | None, cycle: int) -> list[int]:
    """Drawn afresh for each cycle, so that what the patterns leave uneven does not add up."""
    return random.Random(f"trio league {seed} {cycle}").sample(range(bots), bots)


@cache
def _patterns(bots: int, sides: int) -> list[list[int]]:
    rng, gaps, patterns = random.Random(0), Counter[tuple[str, int]](), list[list[int]]()

    def draw() -> list[int]:
        places = [*range(bots)] * (sides // bots) + rng.sample(range(bots), sides % bots)
        return rng.sample(places, sides)

    for _ in range(bots - 1):
        # Neighbours on the ring meet in the first round, which so links each bot to all others.
        drawn = (one for one in iter(draw, None) if patterns or _gaps(bots, one)["meet", 1])
        best = min(islice(drawn, _CANDIDATES), key=partial(_unevenness, bots, gaps))
        gaps += _gaps(bots, best)
        patterns.append(best)
    return patterns


def _gaps(bots: int, pattern: list[int]) -> Counter[tuple[str, int]]:
    """Two bots that are so far apart on the ring meet, or follow each other, so often a round."""
    follows = zip(pattern, [*pattern[1:], pattern[0]], strict=True)
    pairs = {"meet": permutations(pattern, 2), "follow": follows}
    return Counter((how, (b - a) % bots) for how in pairs for a, b in pairs[how])


def _unevenness(bots: int, so_far: Counter[tuple[str, int]], pattern: list[int]) -> int:
    """What the pattern adds to the sum of the squared counts."""
    return sum(n * (n + 2 * so_far[gap]) for gap, n in _gaps(bots, pattern).items())
