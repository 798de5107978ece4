"""The odds of a view, for Python callers."""

import random
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn

from trio_game._accelerator import accelerator
from trio_game.odds.heat_map import as_html, as_text, summary
from trio_game.odds.histories import Histories
from trio_game.rules import InvalidRecordError, Move, Place, Swap, TrioError, View

if TYPE_CHECKING:
    import numpy as np

    from trio_game.kernel import Array

Chances = tuple[float, ...]
"""Twelve chances, for the numbers 1 to 12."""

# Drawing gives way to the walk after this many misses, and so many more for each deal that fitted.
_MISSES, _MISSES_PER_DEAL = 50, 10


class Deal(NamedTuple):
    """Where the unclaimed cards might lie now, shaped as `Game.hands` and `Game.table`."""

    hands: tuple[tuple[int, ...], ...]
    table: tuple[int | None, ...]


@dataclass(frozen=True, repr=False)
class Odds:
    """What a view implies, with every shuffle that fits it equally likely. Made by `Odds.of`."""

    hands: tuple[tuple[Chances, ...], ...]
    """By seat and position from the low end. Exactly 0 is impossible, and exactly 1 is certain."""
    table: tuple[Chances | None, ...]
    """By slot; `None` where claimed."""
    exact: bool
    """False once another team's swap has made these an estimate."""
    trios: dict[Move, dict[int, float]]
    """For each reveal open to the seat in turn, the chance of each trio that it can lead to this
    turn, if continued at best on what this view knows. Empty in a swap round and at the end."""

    @classmethod
    def of(cls, view: View) -> "Odds":
        """Work them out."""
        from trio_game.kernel import KEEP, knowledge_of, move_of
        from trio_game.odds.counting import workspace
        from trio_game.odds.weighing import weigh

        with accelerator.metered():
            know, work = knowledge_of(view)[0], workspace()[0]
            if not weigh(know, work, True):
                refuse_view()
        hands = tuple(
            tuple(map(_chances, work["hands"][seat, :size]))
            for seat, size in enumerate(view.hand_sizes)
        )
        seen = know["table"].tolist()
        table = tuple(
            (_certain(seen[slot]) if seen[slot] else _chances(work["unseen_slot"]))
            if there
            else None
            for slot, there in enumerate(view.slots)
        )
        reveals = 0 if view.in_swap_round else int(know["board"]["reveals"])
        finish = work["finish"].tolist()
        trios = {
            move_of(action, 0): {n: _snap(p) for n, p in enumerate(finish[action]) if p}
            for action in range(KEEP)
            if reveals >> action & 1
        }
        return cls(hands, table, bool(know["exact"]), trios)

    def __repr__(self) -> str:
        return f"<Odds: {summary(self)}>"

    def __str__(self) -> str:
        return as_text(self)

    def _repr_html_(self) -> str:
        return as_html(self)

    @property
    def finish(self) -> dict[Move, float]:
        """For each of those reveals, the chance of any trio this turn."""
        return {move: _snap(sum(trios.values())) for move, trios in self.trios.items()}

    def at(self, place: Place) -> dict[int, float]:
        """The numbers that one card can be, with their chances."""
        seat, position = place
        chances = self.table[position] if seat is None else self.hands[seat][position]
        return {number: chance for number, chance in enumerate(chances or (), 1) if chance}

    def to_dict(self) -> dict[str, Any]:
        """What `trio odds --json` prints."""
        return {
            "hands": [[list(card) for card in hand] for hand in self.hands],
            "table": [card and list(card) for card in self.table],
            "exact": self.exact,
            "finish": {str(move): chance for move, chance in self.finish.items()},
        }


def sample_deals(view: View, count: int, *, seed: int | None = None) -> list[Deal]:
    """Deals that fit the view, each of which `Game.from_view` can play.

    Each is drawn independently, with the chance that `Odds` gives it. After another team's swap,
    those that no real swaps lead to are left out. Where that is nearly all, the rest come from a
    random walk among the games that fit. `InvalidRecordError` means that no game does.
    """
    import numpy as np

    if count < 0:
        raise TrioError("bad_count", f"the count of deals cannot be negative, but is {count}")
    rng = np.random.default_rng(seed)
    if not any(isinstance(event, Swap) and event.gave is None for event in view.events):
        return _draw(view, count, rng)
    deals: list[Deal] = []
    misses = 0
    while len(deals) < count:
        # A call costs as much as many deals, so draw some to spare.
        for deal in _draw(view, 2 * (count - len(deals)) + 8 + misses, rng):
            if view._past.swaps(deal.hands) is not None:
                deals.append(deal)
                if len(deals) == count:
                    break
            elif (misses := misses + 1) >= _MISSES + _MISSES_PER_DEAL * len(deals):
                return deals + _walked(view, count - len(deals), int(rng.integers(2**63)))
    return deals


def _walked(view: View, count: int, seed: int) -> list[Deal]:
    histories, rng = Histories(view), random.Random(seed)
    if (start := histories.find(rng)) is None:
        refuse_view()
    return [Deal(hands, ()) for hands in islice(histories.walk(start, rng), count)]


def estimated_deals(view: View, count: int, *, seed: int | None = None) -> list[Deal]:
    """Deals with just the chances of `Odds`, playable or not: quicker, for taking averages."""
    import numpy as np

    return _draw(view, count, np.random.default_rng(seed))


def _draw(view: View, count: int, rng: "np.random.Generator") -> list[Deal]:
    import numpy as np

    from trio_game.kernel import knowledge_of
    from trio_game.kernel.actions import MAX_CARDS
    from trio_game.odds.counting import TABLE_LANE, draw_deals, workspace

    cards = np.zeros((count, TABLE_LANE + 1, MAX_CARDS), np.int8)
    with accelerator.metered():
        know = knowledge_of(view)[0]
        if not draw_deals(know, workspace()[0], rng.random((count, 12)), cards):
            refuse_view()
    tables = np.tile(know["table"][: len(view.slots)], (count, 1))
    unseen = np.flatnonzero(know["table"][: len(view.slots)] == 0)
    tables[:, unseen] = rng.permuted(cards[:, TABLE_LANE, : len(unseen)], axis=1)
    return [
        Deal(
            tuple(tuple(hands[seat][:size]) for seat, size in enumerate(view.hand_sizes)),
            tuple(card if there else None for card, there in zip(table, view.slots, strict=True)),
        )
        for hands, table in zip(cards.tolist(), tables.tolist(), strict=True)
    ]


def refuse_view() -> NoReturn:
    """Only a forged request can lead here: a game's own deal always fits its views."""
    raise InvalidRecordError("no_deal_fits", "no deal of the cards fits these events")


def _chances(weights: "Array") -> Chances:
    row = weights[1:].tolist()
    total = sum(row)
    return tuple(weight / total for weight in row)


def _certain(number: int) -> Chances:
    return tuple(float(n == number) for n in range(1, 13))


def _snap(chance: float) -> float:
    """Rounding must not make a certain trio look uncertain."""
    return 1.0 if chance > 1 - 1e-13 else chance
