"""The built-in bots, and the class to extend for one of your own.

>>> from trio_game import Game, Rules
>>> game, bot = Game.deal(Rules("simple", 3), seed=1), make_bot("sharp")
>>> while not game.over:
...     _ = game.play(bot.choose(game.view(game.to_act)))
>>> len(game.winners)
1
"""

from importlib import import_module

from trio_game.bots.base import Bot
from trio_game.rules.errors import TrioError, quoted

__all__ = ["NAMES", "Bot", "make_bot"]

# Weakest first. Each is imported on first use, since the strong ones load NumPy.
_CLASSES = {
    "random": "baseline:Random",
    "novice": "forgetful:Novice",
    "casual": "forgetful:Casual",
    "sharp": "sharp:Sharp",
    "counter": "counter:Counter",
    "expert": "expert:Expert",
}

NAMES: tuple[str, ...] = tuple(_CLASSES)
"""Every built-in bot."""
LEVELS: tuple[str, ...] = NAMES[1:]
"""The ladder for players, weakest first."""
COMPILED: frozenset[str] = frozenset(NAMES[NAMES.index("sharp") + 1 :])
"""The bots that Numba can speed up. They think too long for an event loop."""


def make_bot(name: str, seed: int = 0) -> Bot:
    """The built-in bot of that name."""
    return bot_class(name)(seed)


def bot_class(name: str) -> type[Bot]:
    if name not in _CLASSES:
        raise TrioError(
            "unknown_bot", f"there is no bot {quoted(name)}: choose from {', '.join(NAMES)}"
        )
    module, _, kind = _CLASSES[name].partition(":")
    found: type[Bot] = getattr(import_module(f"{__name__}.{module}"), kind)
    return found
