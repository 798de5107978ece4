"""`expert`: a small trained network over the exact odds. docs/expert.md has the method."""

import os
from functools import cache
from pathlib import Path

import numpy as np

from trio_game._accelerator import accelerator
from trio_game.bots.base import Bot
from trio_game.bots.expert.files import read_record
from trio_game.bots.expert.memory import memory_of
from trio_game.bots.expert.network import THOUGHT, WEIGHTS
from trio_game.bots.expert.policy import expert_action
from trio_game.kernel import Array, knowledge_of, move_of
from trio_game.odds.chances import refuse_view
from trio_game.odds.counting import workspace
from trio_game.rules import Move, TrioError, View

__all__ = ["Expert"]


class Expert(Bot):
    """Plays to win the game rather than the turn. It uses no luck, so its seed is idle.

    `weights` is a file that `trio train` wrote, in place of the one that ships.
    """

    def __init__(self, seed: int = 0, weights: str | os.PathLike[str] | None = None) -> None:
        super().__init__(seed)
        self._net = _shipped() if weights is None else _read(Path(weights))

    def choose(self, view: View) -> Move:
        with accelerator.metered():
            know, memory, thought = knowledge_of(view), memory_of(view), np.empty(1, THOUGHT)
            action = expert_action(self._net[0], know[0], memory[0], workspace()[0], thought[0])
        if action < 0:
            refuse_view()
        return move_of(action, view.seat or 0)


@cache
def _shipped() -> Array:
    return _read(Path(__file__).with_name("weights.npy"))


def _read(path: Path) -> Array:
    net = read_record(path, WEIGHTS)
    if not np.isfinite(net.view("<f4")).all():
        raise TrioError("bad_weights", f"{path} holds weights that are not numbers")
    return net
