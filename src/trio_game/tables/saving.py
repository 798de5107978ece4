"""A table as the JSON that is stored. With its game's record, that is all there is to it."""

from dataclasses import asdict
from typing import Any

from trio_game.rules import Game, Record, Rules
from trio_game.tables.options import Options
from trio_game.tables.play import Play, is_shown
from trio_game.tables.presence import Presence
from trio_game.tables.seating import Seat, Seating
from trio_game.tables.shapes import Phase
from trio_game.tables.show import Show
from trio_game.tables.table import Table

VERSION = 1
_SEAT_KEYS = ("player", "name", "level", "aid", "wins", "vacated")
_PLAY_KEYS = ("number", "id", "seed", "practice", "finished")


def save(table: Table) -> dict[str, Any]:
    seating, play = table.seating, table.play
    return {
        "version": VERSION,
        "code": table.code,
        "rules": seating.rules.to_dict(),
        "seats": [{key: getattr(seat, key) for key in _SEAT_KEYS} for seat in seating.seats],
        "host": seating.host,
        "first": seating.first,
        "locked": seating.locked,
        "removed": list(seating.removed),
        "options": asdict(table.options),
        "paused": table.paused,
        "games": table.games,
        "gone": [player for player in seating.people if player in table.presence.gone],
        # For listing tables without replaying their games.
        "to_move": list(table.prompts()),
        "play": play
        and {
            **{key: getattr(play, key) for key in _PLAY_KEYS},
            "helped": list(play.helped),
            "dismissed": list(play.dismissed),
            # Whatever happened after this step has not yet had its full time on show.
            "shown": play.step - (play.show is not None),
        },
    }


def phase_of(saved: dict[str, Any]) -> Phase:
    return "lobby" if not saved["play"] else "over" if saved["play"]["finished"] else "playing"


def people_of(saved: dict[str, Any]) -> set[str]:
    return {seat["player"] for seat in saved["seats"] if seat["player"]}


def game_of(saved: dict[str, Any]) -> str | None:
    return saved["play"]["id"] if saved["play"] else None


def restore(
    id: str, saved: dict[str, Any], record: Record | None, presence: Presence, now: float
) -> Table:
    """Raises `ValueError`, `LookupError` or `TypeError` for what is not a saved table."""
    rules, seats = Rules(**saved["rules"]), [Seat(**seat) for seat in saved["seats"]]
    if saved["version"] != VERSION or len(seats) != rules.players:
        raise ValueError("unknown version, or the wrong number of seats")
    seating = Seating(
        rules, seats, saved["host"], saved["first"], saved["locked"], list(saved["removed"])
    )
    table = Table(id, seating, Options(**saved["options"]), presence)
    table.code, table.paused, table.games = saved["code"], saved["paused"], saved["games"]
    if fields := saved["play"]:
        if record is None or record.rules != rules:
            raise ValueError("its game is missing")
        table.play = play = Play(
            Game.from_record(record),
            **{key: fields[key] for key in _PLAY_KEYS},
            helped=list(fields["helped"]),
            dismissed=list(fields["dismissed"]),
        )
        if play.step < fields["shown"] or (play.finished and not play.game.over):
            raise ValueError("some of its moves are missing")
        unshown = fields["shown"] < play.step and is_shown(play.game.view(None).events[-1])
        if (unshown and table.options.has_shows) or (play.game.over and not play.finished):
            play.show = Show(now)
        play.open(now)
    return table
