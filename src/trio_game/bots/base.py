"""What every bot is."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from hashlib import blake2b
from typing import TypeVar

from trio_game.rules import Move, View

T = TypeVar("T")


class Bot(ABC):
    """A view in, a move out.

    A built-in bot keeps nothing between calls, so one object can serve any games and seats.
    """

    def __init__(self, seed: int = 0) -> None:
        self.seed = seed

    @abstractmethod
    def choose(self, view: View) -> Move:
        """One of `view.legal`, which is never empty when a bot is asked."""


def luck(seed: int, view: View, *about: object) -> float:
    """A number in [0, 1) that is fixed by the seed, the seat, its deal and `about`.

    A hash stands in for a generator, which would make an answer depend on those before it.
    """
    key = repr((int(seed), view.seat, view.dealt, about)).encode()
    return int.from_bytes(blake2b(key, digest_size=6).digest()) / 2**48


def pick(seed: int, view: View, options: Sequence[T], weights: Sequence[float] = ()) -> T:
    """One option at random, drawn afresh at each point of the game."""
    draw = luck(seed, view, len(view.events))
    if not weights:
        return options[int(draw * len(options))]
    draw *= sum(weights)
    for option, weight in zip(options, weights, strict=True):
        draw -= weight
        if draw < 0:
            return option
    return options[-1]
