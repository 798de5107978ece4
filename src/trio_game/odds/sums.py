"""Whole numbers within bounds, some of them sums of others: finding values, or that none exist."""

import random
from collections.abc import Iterable


class Sums:
    """The unknowns are numbered in the order in which they are made."""

    def __init__(self) -> None:
        self._low: list[int] = []
        self._high: list[int] = []
        self._sums: list[tuple[int, tuple[int, ...]]] = []
        self._sums_with: list[list[int]] = []

    def unknown(self, low: int, high: int) -> int:
        self._low.append(low)
        self._high.append(high)
        self._sums_with.append([])
        return len(self._low) - 1

    def require(self, total: int, *parts: int) -> None:
        """One unknown is the sum of these others."""
        for unknown in total, *parts:
            self._sums_with[unknown].append(len(self._sums))
        self._sums.append((total, parts))

    def solve(self, rng: random.Random) -> list[int] | None:
        """A value for each unknown. `None` only once every possibility has been ruled out."""
        low, high = self._low[:], self._high[:]
        if any(map(int.__gt__, low, high)) or not self._narrow(low, high, range(len(self._sums))):
            return None
        order = [unknown for unknown in range(len(low)) if low[unknown] < high[unknown]]
        if not order:
            return low
        rng.shuffle(order)
        # Bounds still to be tried, each with the unknown that was split to make them.
        start = low, high, order[0]
        stack, patience, failures = [start], 8, 0
        while stack:
            low, high, split = stack.pop()
            low, high = low[:], high[:]
            if not self._narrow(low, high, self._sums_with[split]):
                # Splitting first what failed last homes in on the few unknowns that conflict.
                order.remove(split)
                order.insert(0, split)
                failures += 1
                # Starting afresh drops the idle splits. Patience grows, so a last run completes.
                if stack and failures > patience:
                    stack, patience, failures = [start], patience * 2, 0
                continue
            split = next((unknown for unknown in order if low[unknown] < high[unknown]), -1)
            if split < 0:
                return low
            above, below = low[:], high[:]
            below[split] = rng.randrange(low[split], high[split])
            above[split] = below[split] + 1
            stack += rng.sample([(low, below, split), (above, high, split)], 2)
        return None

    def _narrow(self, low: list[int], high: list[int], sums: Iterable[int]) -> bool:
        """Tighten the bounds as far as each sum alone demands. False if one cannot hold."""
        due = set(sums)
        while due:
            total, parts = self._sums[due.pop()]
            least = most = 0
            for part in parts:
                least += low[part]
                most += high[part]
            spare, slack = high[total] - least, most - low[total]
            if spare < 0 or slack < 0:
                return False
            if least > low[total] or most < high[total]:
                low[total], high[total] = max(low[total], least), min(high[total], most)
                due.update(self._sums_with[total])
            for part in parts:
                bottom, top = low[part], high[part]
                if top - bottom > spare or top - bottom > slack:
                    low[part], high[part] = max(bottom, top - slack), min(top, bottom + spare)
                    due.update(self._sums_with[part])
        return True
