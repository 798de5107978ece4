"""Matches and leagues between bots, yours included.

>>> result = run_match(Match(["sharp", "novice"], mode="nana", games=10, seed=1))
>>> result.games, [bot.name for bot in result.bots]
(10, ['sharp', 'novice'])
"""

from trio_game.arena.match import League, Match
from trio_game.arena.outside import BotError, Player, load_bot
from trio_game.arena.results import LeagueResult, Rating, Result, Standing
from trio_game.arena.running import run_league, run_match
from trio_game.arena.statistics import Share
from trio_game.arena.tally import Forfeit

__all__ = [
    "BotError",
    "Forfeit",
    "League",
    "LeagueResult",
    "Match",
    "Player",
    "Rating",
    "Result",
    "Share",
    "Standing",
    "load_bot",
    "run_league",
    "run_match",
]
