"""`expert`: a small trained network over the exact odds. docs/expert.md has the method."""

import os
from pathlib import Path

from trio_game._accelerator import accelerator
from trio_game.bots.base import Bot
from trio_game.bots.expert.files import read_weights, shipped
from trio_game.bots.expert.memory import Network
from trio_game.bots.expert.policy import expert_action
from trio_game.kernel import move_of
from trio_game.odds.chances import refuse_view
from trio_game.rules import Move, View

__all__ = ["Expert"]


class Expert(Bot):
    """Plays to win the game rather than the turn. It uses no luck, so its seed is idle.

    `weights` is a file that `trio train` wrote, in place of the one that ships.
    """

    def __init__(self, seed: int = 0, weights: str | os.PathLike[str] | None = None) -> None:
        super().__init__(seed)
        self._network = shipped() if weights is None else Network(read_weights(Path(weights)))

    def choose(self, view: View) -> Move:
        with accelerator.metered():
            action = expert_action(*self._network.records_for(view))
        if action < 0:
            refuse_view()
        return move_of(action, view.seat or 0)
