"""Trio, the memory and deduction card game by Kaya Miyano."""

from trio_game.rules import *  # noqa: F403
from trio_game.rules import __all__ as __all__
