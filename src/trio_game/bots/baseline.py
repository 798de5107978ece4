"""The baseline."""

from trio_game.bots.base import Bot, pick
from trio_game.rules import Move, View


class Random(Bot):
    """Any legal move, each as likely as the next."""

    def choose(self, view: View) -> Move:
        return pick(self.seed, view, view.legal)
