"""A player's history as a file: downloading it, looking into it, and loading it on any host."""

import json
from collections.abc import AsyncIterator

from trio_game.service.downloads import FORMAT, OWNER, VERSION, identity, if_download, read_download
from trio_game.service.hall import Hall
from trio_game.service.history import summary
from trio_game.service.records import Source
from trio_game.service.replies.play import Profile, Scores
from trio_game.service.replies.study import Contents, FiledGame, Loaded
from trio_game.service.scores import brought_in
from trio_game.service.store import StoredGame, Write
from trio_game.tables.effects import Named

# Games to a query, so that other work gets its turn.
_BATCH = 50


async def download(
    hall: Hall, player: str, profile: Profile | None = None, club: object = None
) -> AsyncIterator[str]:
    """The file, in pieces. Only a server has a `profile` and a `club` to add."""
    name, ids = await hall.store.name_of(player), await hall.store.ids_of(player)
    scores, tries = await hall.store.scores_of(player), await hall.store.tries(player)
    ratings = (await hall.store.rating_changes(player, None))[::-1]

    async def pieces() -> AsyncIterator[str]:
        yield f'{{"format": "{FORMAT}", "version": {VERSION}, '
        yield f'"name": {json.dumps(name)}, "scores": {json.dumps(scores)}, '
        yield f'"ratings": {json.dumps(ratings)}, "club": {json.dumps(club)}, '
        yield f'"tries": {json.dumps([tried.game for tried in tries])}, '
        yield f'"profile": {json.dumps(profile)}, "games": ['
        comma = ""
        for start in range(0, len(ids), _BATCH):
            for game in await hall.store.games(ids[start : start + _BATCH]):
                yield f"{comma}\n{json.dumps(_filed(game, player))}"
                comma = ","
        yield "]}\n"

    return pieces()


async def contents(hall: Hall, asker: str, data: bytes) -> str:
    """`Contents` as JSON, since encoding thousands of games would hold up the tables."""
    return await hall.thinker.study(asker, Source(data).effort(), _contents, data)


async def load(hall: Hall, asker: str, player: str, data: bytes) -> Loaded:
    """Add the games that the player does not have. A damaged file adds none."""
    store, effort = hall.store, Source(data).effort()
    name, scores, total, new = await hall.thinker.study(asker, effort, _read, data, player)
    for skip in range(0, await store.count(player), _BATCH):
        for game in await store.games_of(player, _BATCH, skip=skip):
            new.pop(identity(game), None)
    added, waiting = 0, [*new.values()]
    for start in range(0, len(waiting), _BATCH):
        added += await store.add_games(waiting[start : start + _BATCH])
    if name and not await store.name_of(player):
        await store.write(Write("", [Named(player, name)]))
    if scores:
        await store.change_scores(player, lambda own: brought_in(own, scores))
    return {"added": added, "known": total - added}


def _read(data: bytes, player: str) -> tuple[str | None, Scores | None, int, dict[str, StoredGame]]:
    name, games, scores = read_download(data, player)
    return name, scores, len(games), {identity(game): game for game in games}


def _contents(data: bytes) -> str:
    found = if_download(data)
    return json.dumps(Contents(games=[_filed(g, OWNER) for g in found.games] if found else None))


def _filed(game: StoredGame, player: str) -> FiledGame:
    record = json.loads(game.record) | {"names": [seat.name or "" for seat in game.seats]}
    listed = summary(game, record, player)
    for seat, played in zip(listed["seats"], game.seats, strict=True):
        if played.stood_in:
            seat["stood_in"] = played.stood_in
    return {**listed, "record": record}
