"""A player's finished games and scores: listing them, learning from them, and erasing them."""

import json
from typing import Any

from trio_game.coach import progress
from trio_game.coach.reviewing import MAX_MOVES
from trio_game.rules import InvalidRecordError, Record
from trio_game.rules.reading import parse_json
from trio_game.service.frames import seat_part
from trio_game.service.hall import Hall
from trio_game.service.records import Source
from trio_game.service.replies.play import Scores
from trio_game.service.replies.study import Erased, GameRecall, History, PastGame, Progress
from trio_game.service.scores import brought_in, combined, read_scores
from trio_game.service.store import StoredGame
from trio_game.tables.commands import Sender
from trio_game.tables.errors import Refused

_PAGE = 20
_RECENT = 30


async def games(hall: Hall, player: str, page: int = 0) -> History:
    total = await hall.store.count(player)
    found = await hall.store.games_of(player, _PAGE, skip=page * _PAGE)
    results = await hall.store.against_bots(player)
    order = {level: at for at, level in enumerate(hall.bots.names)}
    results.sort(key=lambda result: order.get(result.level, len(order)))
    return {
        "games": [summary(game, json.loads(game.record), player) for game in found],
        "total": total,
        "next": page + 1 if (page + 1) * _PAGE < total else None,
        "levels": [{"level": r.level, "games": r.games, "wins": r.wins} for r in results],
    }


def summary(game: StoredGame, record: dict[str, Any], player: str) -> PastGame:
    yours = game.seats_of(player)
    return {
        "id": game.id,
        "finished": game.finished,
        "rules": record["rules"],
        "seats": [seat_part(seat.name, seat.level) for seat in game.seats],
        "yours": yours,
        "winners": [at for at, seat in enumerate(game.seats) if seat.won],
        "won": any(game.seats[at].won for at in yours),
        "practice": game.practice,
        "helped": any(game.seats[at].helped for at in yours),
        "moves": len(record["moves"]),
    }


async def how_it_goes(hall: Hall, asker: str, player: str) -> Progress:
    tallies, recall = [], list[GameRecall]()
    for game in reversed(await hall.store.games_of(player, _RECENT, unaided=True)):
        # A job for each, so that another request waits behind one review at most.
        effort, seat = Source.of(game, player).effort(judged=True), game.seats_of(player)[0]
        if tally := await hall.thinker.study(asker, effort, _tally, game.record, seat):
            tallies.append(tally)
            tested, recalled, _ = tally
            recall.append(
                {"id": game.id, "finished": game.finished, "tested": tested, "recalled": recalled}
            )
    trend, recurring = progress.trend(tallies), progress.recurring(tallies)
    return {"recall": recall, "trend": trend, "recurring": recurring}


def _tally(text: str, seat: int) -> progress.Tally | None:
    record = Record.from_json(text)
    return progress.tally(record, seat) if len(record.moves) <= MAX_MOVES else None


async def add_scores(hall: Hall, player: str, data: bytes) -> Scores:
    try:
        sent = read_scores(given := parse_json(data))
    except InvalidRecordError as error:
        raise Refused("bad_message", detail=str(error)) from None
    add = combined if "streak" in given else brought_in
    return await hall.store.change_scores(player, lambda kept: add(kept, sent))


async def erase(hall: Hall, player: str) -> Erased:
    own = await hall.store.own_games(player)
    await hall.at_tables_of(player, lambda table, now: Sender(table, player, now).be_forgotten(own))
    deleted, nameless = await hall.store.erase(player)
    return {"deleted": deleted, "nameless": nameless}
