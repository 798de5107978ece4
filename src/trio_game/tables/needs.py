"""What each seat still needs to win, as its name plate says it."""

from collections.abc import Callable
from functools import lru_cache
from itertools import combinations

from trio_game.rules import Rules
from trio_game.tables.shapes import Needs

Trios = tuple[tuple[int, ...], ...]
NeedsOf = Callable[[Rules, Trios], tuple[Needs, ...]]


def remembered_needs() -> NeedsOf:
    """`needs_of`, for one game. A cache for all would fill with the trios of games long over."""
    return lru_cache(maxsize=1)(needs_of)


def needs_of(rules: Rules, trios: Trios) -> tuple[Needs, ...]:
    left = [number for number in rules.numbers if not any(number in held for held in trios)]
    needs: list[Needs] = []
    for seat in range(rules.players):
        held = [number for s in rules.side(seat) for number in trios[s]]
        numbers = [n for n in left if rules.won_by([*held, n]) in ("sevens", "linked")]
        count, others = rules.trios_needed(held), [n for n in left if n not in numbers]
        # The sevens win by themselves, so they never make up a count.
        if count and count > sum(rules.won_by([n]) != "sevens" for n in left):
            count = None
        pairs = () if count in (1, 2) else combinations(others, 2)
        linked = any(rules.won_by(pair) == "linked" for pair in pairs)
        needs.append({"trios": count, "linked": linked, "numbers": numbers})
    return tuple(needs)
