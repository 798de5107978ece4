"""The odds on NumPy arrays. `counting.py` and `weighing.py` are its compiled twin, for bulk work.

Hands are sorted, so a deal can be made number by number from the lowest. A *state* is how many
cards each hand has so far, and an array of states has one axis for each hand. The table needs no
axis, since it takes what the hands leave. Nor do the cards that are *pinned*, known to be in a
certain hand, count along an axis: one's own hand has an axis of length one.

A *split* says where a number's three copies go. It moves every state by the same few steps, so it
is a pair of slices. The forward pass weighs the ways to reach each state, and the backward pass
the ways to go on from it to full hands. Their product is the chance of that split in that state.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from itertools import combinations_with_replacement, product
from math import comb
from typing import NamedTuple

import numpy as np

from trio_game.kernel import KNOWLEDGE, TABLE, Array, Struct

_FACTORIAL = np.array([1, 1, 2, 6])


class Split(NamedTuple):
    held: dict[int, int]
    """The copies in each hand that has any, pinned ones included."""
    unseen: int
    """The copies under table slots that have not been seen."""
    steps: list[int]
    """How far it moves a state along each axis."""
    source: tuple[slice, ...]
    """The states that have room for it,"""
    target: tuple[slice, ...]
    """and those that it takes them to."""
    weight: float


class Deals:
    """All deals that fit what a seat knows, counted by the forward pass."""

    def __init__(self, know: Struct) -> None:
        board = know.board
        self.know, self.players = know, int(board.players)
        self.numbers = [n for n in range(1, board.numbers + 1) if not board.claimed >> n & 1]
        self.on_table = Counter(know.table[: board.table_size].tolist())
        self.unseen_slots = self.on_table[0]
        self.pinned = know.least[: self.players].astype(int)
        self.room = (board.sizes[: self.players] - self.pinned.sum(axis=1)).tolist()
        self.splits = {number: list(self._splits(number)) for number in self.numbers}
        # By number: the weight of the ways to reach each state with the numbers below it.
        self.before: dict[int, Array] = {}
        self.total = self._count() if min(self.room) >= 0 else 0.0

    def _splits(self, number: int) -> Iterator[Split]:
        know, players, sides = self.know, self.players, self.know.board.sides
        # A row for each way to share out the copies: a column for each hand, then the table's.
        shares = _shares(players + 1)
        held, unseen = shares[:, :-1], shares[:, -1] - self.on_table[number]
        steps = held - self.pinned[:, number]
        fits = (steps >= 0) & (steps <= self.room) & (held <= know.most[:players, number])
        fits = fits.all(axis=1) & (unseen >= 0) & (unseen <= self.unseen_slots)
        held, unseen, steps = held[fits], unseen[fits], steps[fits]
        # Copies that share a place can be dealt in fewer ways: the multinomial, less a constant.
        weights = 1 / (_FACTORIAL[held].prod(axis=1) * _FACTORIAL[unseen])
        # Swaps make some ways for partners to share a number likelier than others.
        for team in range(players - sides):
            weights *= know.blur[team, number, held[:, team], held[:, team + sides]]
        weights *= (1 + know.lean[range(players), number, held].astype(float)).prod(axis=1)
        for copies, on_table, moved, weight in zip(
            held.tolist(), unseen.tolist(), steps.tolist(), weights.tolist(), strict=True
        ):
            holders = {hand: count for hand, count in enumerate(copies) if count}
            yield Split(holders, on_table, moved, *_slices(*moved), weight)

    def _count(self) -> float:
        ways = np.zeros([room + 1 for room in self.room])
        ways.flat[0] = 1  # Every hand is empty.
        for number in self.numbers:
            self.before[number], ways = ways, np.zeros_like(ways)
            for split in self.splits[number]:
                ways[split.target] += split.weight * self.before[number][split.source]
        return float(ways.flat[-1])  # Every hand is full.

    @cached_property
    def chances(self) -> dict[int, list[tuple[Split, Array]]]:
        """The backward pass: for each number, each of its splits with its chance.

        A chance has an axis for each hand in `split.held`: how many cards, pinned ones aside,
        that hand has below the number.
        """
        after = np.zeros([room + 1 for room in self.room])
        after.flat[-1] = 1 / self.total
        found: dict[int, list[tuple[Split, Array]]] = {number: [] for number in self.numbers}
        for number in reversed(self.numbers):
            onward, after = after, np.zeros_like(after)
            for split in self.splits[number]:
                share = split.weight * onward[split.target]
                after[split.source] += share
                before, axes = self.before[number][split.source], range(self.players)
                chance = np.einsum(before, [*axes], share, [*axes], [*split.held])
                if chance.any():
                    found[number].append((split, chance))
        return found


@cache
def _slices(*steps: int) -> tuple[tuple[slice, ...], tuple[slice, ...]]:
    source = tuple(slice(None, -step or None) for step in steps)
    return source, tuple(slice(step, None) for step in steps)


@cache
def _shares(places: int) -> Array:
    ways = combinations_with_replacement(range(places), 3)
    return np.array([[way.count(place) for place in range(places)] for way in ways])


def _deals_of(know: Struct) -> Deals:
    """They stay the same until the seat learns something, whatever the turn has come to."""
    facts = np.zeros(1, KNOWLEDGE)
    for name in ("least", "most", "table", "blur", "lean"):
        facts[name] = know[name]
    for name in ("players", "sides", "numbers", "table_size", "claimed", "sizes"):
        facts["board"][name] = know.board[name]
    return _counted(facts.tobytes())


@lru_cache(maxsize=1)
def _counted(facts: bytes) -> Deals:
    return Deals(np.frombuffer(facts, KNOWLEDGE)[0])


def weigh(know: Struct, work: Struct, cards: bool | np.bool_) -> bool:
    """Fill `work.finish` and, if `cards`, `work.hands`, `work.copies` and `work.unseen_slot`.

    `finish[action, number]` is the chance that the seat in turn takes that trio, if it makes that
    reveal and goes on at its best. Returns whether any deal fits.
    """
    deals = _deals_of(know)
    work.finish, work.unseen_slots = 0, deals.unseen_slots
    if not deals.total:
        return False
    if cards:
        work.hands = work.copies = work.unseen_slot = 0
    for number in deals.numbers:
        if cards:
            _place_cards(deals, number, work)
        if know.board.chased in (0, number):
            _plan(know, deals, number, work.finish[:, number])
    return True


def _place_cards(deals: Deals, number: int, work: Struct) -> None:
    """Add up the chance of the number at each place."""
    hands, pinned_below = work.hands[:, :, number], deals.pinned[:, :number].sum(axis=1).tolist()
    for split, chance in deals.chances[number]:
        for axis, (hand, copies) in enumerate(split.held.items()):
            by_cards_below = np.einsum(chance, [*range(chance.ndim)], [axis])
            work.copies[hand, number, copies] += by_cards_below.sum()
            for first in range(pinned_below[hand], pinned_below[hand] + copies):
                hands[hand, first : first + len(by_cards_below)] += by_cards_below
        if split.unseen:
            work.unseen_slot[number] += chance.sum() * split.unseen / deals.unseen_slots


def _plan(know: Struct, deals: Deals, number: int, finish: Array) -> None:
    """Credit each reveal with the likeliest three places that include it and the cards face up.

    A turn goes on only while every card is the same number, so it learns nothing that could change
    its plan: the best way to go on is simply the likeliest places for the copies.
    """
    board = know.board
    made = [action for action in board.face_up[: board.shown].tolist() if action < TABLE]
    low_open = (~deals.pinned[:, :number].any(axis=1)).tolist()
    high_open = (~deals.pinned[:, number + 1 :].any(axis=1)).tolist()
    best = best_with_unseen = 0.0
    for split, chance in deals.chances[number]:
        ways = [
            _ways_to_ask(hand, copies, low_open[hand], high_open[hand], places)
            for (hand, copies), places in zip(split.held.items(), chance.shape, strict=True)
        ]
        # The copies under unseen slots are as likely to be under any of them.
        slots = comb(deals.unseen_slots, split.unseen)
        for plan in product(*ways):
            asks = [action for actions, _ in plan for action in actions]
            success = chance.item(*[index for _, index in plan]) / slots
            if not success or any(asks.count(action) < made.count(action) for action in made):
                continue
            best = max(best, success)
            if split.unseen:
                best_with_unseen = max(best_with_unseen, success)
            for action in asks:
                if asks.count(action) > made.count(action):
                    finish[action] = max(finish[action], success)
    for slot, seen in enumerate(know.table[: board.table_size].tolist()):
        if board.reveals >> TABLE + slot & 1 and seen in (0, number):
            finish[TABLE + slot] = best if seen else best_with_unseen


def _ways_to_ask(
    hand: int, copies: int, low_open: bool, high_open: bool, places: int
) -> list[tuple[list[int], int]]:
    """Each list of asks that could turn up a hand's copies, and where on its axis they then lie.

    They are its lowest cards at the first index and its highest at the last, unless a pinned card
    lies beyond them. Only in a hand of nothing else are they both.
    """
    low, high = 2 * hand, 2 * hand + 1
    ways = []
    if low_open:
        ways.append(([low] * copies, 0))
    if high_open:
        ways.append(([high] * copies, -1))
    if low_open and high_open and places == 1:
        ways += [([low] * lows + [high] * (copies - lows), 0) for lows in range(1, copies)]
    return ways


def draw_deals(know: Struct, work: Struct, uniforms: Array, cards: Array) -> bool:
    """Draw a deal for each row of 12 `uniforms`, walking back from full hands. False if none fits.

    `cards[deal]` gets a row for each hand. Its last row gets the unseen slots' numbers, ascending.
    """
    deals = _deals_of(know)
    if not deals.total:
        return False
    count, players = len(cards), deals.players
    states = np.tile(deals.room, (count, 1))
    # By deal and row of `cards`: how many places are left for the lower numbers.
    left = np.zeros(cards.shape[:2], int)
    left[:, :players], left[:, -1] = know.board.sizes[:players], deals.unseen_slots
    for layer, number in reversed(list(enumerate(deals.numbers))):
        splits = deals.splits[number]
        earlier = states[:, None] - np.array([split.steps for split in splits])
        # By deal and split: the weight of having come that way. No state has a negative count.
        ways = deals.before[number][tuple(np.moveaxis(earlier, 2, 0))] * (earlier >= 0).all(axis=2)
        ways = (ways * [split.weight for split in splits]).cumsum(axis=1)
        chosen = (ways > uniforms[:, layer, None] * ways[:, -1:]).argmax(axis=1)
        # Lower numbers will overwrite all but this one's own places.
        cards[np.arange(cards.shape[2]) < left[:, :, None]] = number
        onward, states = states, earlier[np.arange(count), chosen]
        left[:, :players] -= onward - states + deals.pinned[:, number]
        left[:, -1] -= np.array([split.unseen for split in splits])[chosen]
    return True
