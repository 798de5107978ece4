"""The routes that one device can answer. Only its own page asks, so shapes are trusted."""

import datetime
import json
from typing import Any

from trio_game.service import analysis, backup, history, lessons, lobby, puzzles, records
from trio_game.service.club import deals, ratings
from trio_game.service.hall import Hall
from trio_game.tables.errors import Refused

PLAYER = "device"


async def answer(hall: Hall, method: str, path: str, query: dict[str, Any], body: bytes) -> object:
    """The reply to `api/PATH`: a JSON value, or its text."""
    match method, *path.split("/"):
        case "GET", "me":
            return await lobby.me(hall, PLAYER)
        case "POST", "tables":
            return await lobby.new_table(hall, PLAYER, json.loads(body))
        case "DELETE", "tables", id:
            return await lobby.leave(hall, PLAYER, id)
        case "GET", "lessons":
            return lessons.listed()
        case "POST", "lessons", id:
            return lessons.lesson(id, json.loads(body)["moves"])
        case "GET", "games", id, "record":
            return (await records.named_record(hall, id)).to_json()
        case "GET", "games", id, "deal":
            return await deals.link_to(hall, PLAYER, id)
        case "GET", "deals", id:
            return await deals.about(hall, PLAYER, id)
        case "POST", "deals", id:
            return await deals.play(hall, PLAYER, id)
        case "GET", "deals", id, "expert":
            return await deals.expert(hall, PLAYER, id)
        case "GET", "rating":
            return await ratings.own(hall, PLAYER)
        case _, "games", id, what:
            return await _study(hall, what, await records.finished(hall, id, PLAYER), query)
        case "POST", "analysis":
            return await analysis.analyse(hall, PLAYER, body)
        case "POST", "records", "contents":
            return await backup.contents(hall, PLAYER, body)
        case "POST", "records", what:
            return await _study(hall, what, records.Source(body), query)
        case "GET", "puzzles", id:
            date = datetime.date.fromisoformat(query["date"]) if "date" in query else None
            choice = {"date": date, "kind": query.get("kind"), "streak": query.get("streak", 0)}
            return await puzzles.pose(hall, PLAYER, id, notes=bool(query.get("notes")), **choice)
        case "POST", "puzzles", id:
            asked, notes = json.loads(body), bool(query.get("notes"))
            taps, give_up = asked.get("moves", []), asked.get("give_up", False)
            return await puzzles.answer(hall, PLAYER, id, taps, give_up=give_up, notes=notes)
        case "GET", "history":
            return await history.games(hall, PLAYER, query.get("page", 0))
        case "GET", "history", "progress":
            return await history.how_it_goes(hall, PLAYER, PLAYER)
        case "GET", "history", "download":
            return "".join([piece async for piece in await backup.download(hall, PLAYER)])
        case "POST", "history":
            return await backup.load(hall, PLAYER, PLAYER, body)
        case "POST", "profile", "scores":
            return await history.add_scores(hall, PLAYER, body)
        case "DELETE", "history":
            return await history.erase(hall, PLAYER)
    raise Refused("no_such_page")


async def _study(hall: Hall, what: str, source: records.Source, query: dict[str, Any]) -> object:
    seat, notes = query.get("seat"), bool(query.get("notes"))
    match what:
        case "replay":
            return await records.replay(hall, PLAYER, source, seat, query.get("from", 0), notes)
        case "review":
            return await records.review(hall, PLAYER, source, seat)
        case "view":
            return await analysis.open_view(hall, PLAYER, source, seat, query.get("move"))
        case "retry":
            return await records.retry(hall, PLAYER, source, PLAYER, **query)
    raise Refused("no_such_page")
