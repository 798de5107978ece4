"""Hints, reviews, lessons and puzzles, all from what a seat could know.

Results are JSON values, typed in `shapes.py`. NumPy loads on first use.
"""

from trio_game.coach.hints import advice
from trio_game.coach.reviewing import review

__all__ = ["advice", "review"]
