"""A player's rating, and who may start a rated game."""

import json
from collections.abc import Iterable
from contextlib import suppress

from trio_game.service.club import bayes
from trio_game.service.club.stakes import rating_after
from trio_game.service.hall import Hall
from trio_game.service.replies import OwnRating, Strength
from trio_game.tables.errors import Refused
from trio_game.tables.saving import is_rated, people_of

_CHARTED = 200


def strength(rating: bayes.Rating, games: int) -> Strength:
    return {
        "rating": round(rating.mean),
        "margin": round(2 * rating.deviation),
        "settled": bayes.is_settled(rating),
        "games": games,
    }


async def own(hall: Hall, player: str, *, listed: bool = False) -> OwnRating:
    changes = await hall.store.rating_changes(player, _CHARTED)
    rating = rating_after(changes[0] if changes else None)
    return {
        **strength(rating, changes[0]["games"] if changes else 0),
        "like": bayes.nearest_level(rating.mean),
        "anchors": {level: round(mean) for level, mean in bayes.ANCHORS.items()},
        "listed": listed,
        "changes": changes[::-1],
    }


async def current(hall: Hall, player: str) -> bayes.Rating:
    return rating_after(next(iter(await hall.store.rating_changes(player, 1)), None))


async def check_free(hall: Hall, asker: str, players: Iterable[str]) -> None:
    """One rated game at a time, or the bad ones could be left unfinished for good."""
    for player in players:
        for _, stored in await hall.store.unfinished_tables(player):
            if player in _in_rated_game(stored):
                raise Refused("rated_unfinished" if player == asker else "rated_elsewhere")


def _in_rated_game(stored: str) -> set[str]:
    with suppress(ValueError, LookupError, TypeError):  # A damaged table holds nobody up.
        if is_rated(state := json.loads(stored)):
            return people_of(state)
    return set()
