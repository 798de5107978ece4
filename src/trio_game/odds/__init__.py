"""What a view implies about the hidden cards. NumPy loads on first use."""

from trio_game.odds.chances import Deal, Odds, sample_deals
from trio_game.odds.notes import read_view, write_view

__all__ = ["Deal", "Odds", "read_view", "sample_deals", "write_view"]
