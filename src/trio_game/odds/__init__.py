"""What a view implies about the hidden cards. NumPy loads on first use."""

from trio_game.odds.chances import Deal, Odds, sample_deals

__all__ = ["Deal", "Odds", "sample_deals"]
