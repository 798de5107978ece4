"""A player's rating, and who may start a rated game."""

import json
from collections.abc import AsyncIterator, Collection, Iterable
from contextlib import asynccontextmanager, suppress
from itertools import chain

from trio_game.service.club import bayes
from trio_game.service.club.stakes import rating_after
from trio_game.service.hall import Hall
from trio_game.service.replies.club import OwnRating, Strength
from trio_game.tables.commands import Sender
from trio_game.tables.effects import Effects
from trio_game.tables.errors import Refused
from trio_game.tables.saving import is_rated, people_of
from trio_game.tables.table import Table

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


async def is_free(hall: Hall, player: str) -> bool:
    """One rated game at a time, or the bad ones could be left unfinished for good."""
    tables = await hall.store.unfinished_tables(player)
    return not any(player in _in_rated_game(stored) for _, stored in tables)


@asynccontextmanager
async def while_free(hall: Hall, asker: str, players: Collection[str]) -> AsyncIterator[None]:
    async with hall.dealing.holding(*players):
        for player in players:
            if not await is_free(hall, player):
                raise Refused("rated_unfinished" if player == asker else "rated_elsewhere")
        yield


async def settle_idle(hall: Hall, tables: Iterable[tuple[str, str]]) -> None:
    """Of tables that are about to expire, count the rated ones: as decided, or as left by all."""

    def settle(table: Table, now: float) -> Effects:
        if not table.occasion or table.presence.sockets:
            return []
        leaving = (Sender(table, player, now).leave() for player in table.seating.people)
        return table.wind_up(now) or [*chain.from_iterable(leaving)]

    for id, stored in tables:
        if _in_rated_game(stored):
            with suppress(Refused):  # It then expires uncounted, and holds up no other.
                await hall.at_table(id, settle)


def _in_rated_game(stored: str) -> set[str]:
    with suppress(ValueError, LookupError, TypeError):  # A damaged table holds nobody up.
        if is_rated(state := json.loads(stored)):
            return people_of(state)
    return set()
