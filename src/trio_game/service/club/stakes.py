"""What a result does to ratings. A store calls this inside the transaction that ends the game."""

from collections.abc import Mapping
from typing import Literal

from trio_game.service.club import bayes
from trio_game.service.club.bayes import Rating
from trio_game.service.replies.club import RatingChange
from trio_game.tables.effects import Rated


def rating_after(change: RatingChange | None) -> Rating:
    return Rating(change["mean"], change["deviation"]) if change else bayes.START


def changes(
    rated: Rated, latest: Mapping[str, RatingChange], now: float
) -> dict[str, RatingChange]:
    """By player. In a game without a winner, only those who forfeited have one."""
    game, rules, seats, winner = rated
    before = [
        Rating(bayes.ANCHORS[level], 0) if level else rating_after(latest.get(player or ""))
        for player, level, _ in seats
    ]
    after = None if winner is None else bayes.updated(rules, before, winner)
    found: dict[str, RatingChange] = {}
    for at, (player, _, forfeited) in enumerate(seats):
        cause: Literal["won", "lost", "forfeited"]
        if player and forfeited:
            cause, rating = "forfeited", bayes.forfeited(rules, before, at)
        elif player and after:
            cause, rating = "won" if winner in rules.side(at) else "lost", after[at]
        else:
            continue
        found[player] = {
            "game": game,
            "at": now,
            "cause": cause,
            "before": before[at].mean,
            "mean": rating.mean,
            "deviation": rating.deviation,
            "games": 1 + (latest[player]["games"] if player in latest else 0),
        }
    return found
