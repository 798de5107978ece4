"""A table as the JSON that is stored. With its game's record, that is all there is to it."""

from dataclasses import asdict, replace
from typing import Any

from trio_game.rules import Game, Record, Rules
from trio_game.tables.clock import TurnClock
from trio_game.tables.options import Options, Terms
from trio_game.tables.play import Occasion, Play, Proposal, is_shown
from trio_game.tables.presence import Presence
from trio_game.tables.seating import Seat, Seating
from trio_game.tables.shapes import Phase
from trio_game.tables.show import Show
from trio_game.tables.table import Table

VERSION = 1
_SEAT_KEYS = ("player", "name", "level", "aid", "wins", "vacated", "joined")
_PLAY_KEYS = ("number", "id", "seed", "practice", "finished")


def save(table: Table) -> dict[str, Any]:
    seating, play = table.seating, table.play
    return {
        "version": VERSION,
        "code": table.code,
        "rules": seating.rules.to_dict(),
        "seats": _saved(seating.seats),
        "host": seating.host,
        "first": seating.first,
        "locked": seating.locked,
        "removed": list(seating.removed),
        "let_in": list(seating.let_in),
        "scores": dict(seating.scores),
        "options": asdict(table.options),
        "terms": asdict(table.terms),
        "paused": table.paused,
        "games": table.games,
        "scored": table.scored,
        "began": table.began,
        "gone": [player for player in seating.people if player in table.presence.gone],
        # For listing tables without replaying their games.
        "to_move": list(table.prompts()),
        "progress": play and {"turn": play.turns + 1, "trios": [*map(len, play.game.trios)]},
        "play": play
        and {
            **{key: getattr(play, key) for key in _PLAY_KEYS},
            "helped": list(play.helped),
            "dismissed": list(play.dismissed),
            "stood_in": [list(moves) for moves in play.stood_in],
            "cast": _saved(play.cast),
            "proposal": play.proposal and play.proposal._asdict(),
            "occasion": play.occasion and list(play.occasion),
            "leavers": [[at, seat.player, seat.name] for at, seat in play.leavers.items()],
            "sealed": play.sealed,
            "paused_by": list(play.paused_by),
            # As of the clock's last stop. It is stopped whenever the table leaves memory.
            "spent": play.clock.spent,
            # Whatever happened after this step has not yet had its full time on show.
            "shown": play.step - (play.show is not None),
        },
    }


def _saved(seats: list[Seat]) -> list[dict[str, Any]]:
    return [{key: getattr(seat, key) for key in _SEAT_KEYS} for seat in seats]


def phase_of(saved: dict[str, Any]) -> Phase:
    return "lobby" if not saved["play"] else "over" if saved["play"]["finished"] else "playing"


def people_of(saved: dict[str, Any]) -> set[str]:
    return {seat["player"] for seat in saved["seats"] if seat["player"]}


def concerned(saved: dict[str, Any]) -> set[str]:
    """The seated players, and any who have left a game that is yet to be stored with them."""
    play = saved["play"] or {}
    pending = play.get("leavers", ()) if play.get("sealed") or not play.get("finished") else ()
    return people_of(saved) | {player for _, player, _ in pending if player}


def is_rated(saved: dict[str, Any]) -> bool:
    """Whether a rated game is under way."""
    return phase_of(saved) == "playing" and saved["play"].get("occasion") == ["rated", None]


def game_of(saved: dict[str, Any]) -> str | None:
    return saved["play"]["id"] if saved["play"] else None


def restore(
    id: str, saved: dict[str, Any], record: Record | None, presence: Presence, now: float
) -> Table:
    """Raises `ValueError`, `LookupError` or `TypeError` for what is not a saved table.

    The keys that are read with `get` are missing from the tables of earlier releases.
    """
    rules, seats = Rules(**saved["rules"]), [Seat(**seat) for seat in saved["seats"]]
    if saved["version"] != VERSION or len(seats) != rules.players:
        raise ValueError("unknown version, or the wrong number of seats")
    seating = Seating(
        rules, seats, saved["host"], saved["first"], saved["locked"], list(saved["removed"])
    )
    seating.let_in, seating.scores = list(saved.get("let_in", ())), dict(saved.get("scores", {}))
    table = Table(id, seating, Options(**saved["options"]), presence)
    table.code, table.paused, table.games = saved["code"], saved["paused"], saved["games"]
    table.began, table.terms = saved.get("began"), Terms(**saved.get("terms", {}))
    table.scored = saved.get("scored", table.games - (phase_of(saved) == "playing"))
    if fields := saved["play"]:
        if record is None or record.rules != rules:
            raise ValueError("its game is missing")
        table.play = play = Play(
            Game.from_record(record),
            **{key: fields[key] for key in _PLAY_KEYS},
            helped=list(fields["helped"]),
            dismissed=list(fields["dismissed"]),
            stood_in=[list(moves) for moves in fields.get("stood_in", ())],
            cast=[Seat(**seat) for seat in fields.get("cast", ())],
            clock=TurnClock(float(fields.get("spent", 0))),
            occasion=Occasion(*fields["occasion"]) if fields.get("occasion") else None,
            leavers={at: Seat(player, name) for at, player, name in fields.get("leavers", ())},
            sealed=fields.get("sealed", False),
            paused_by=list(fields.get("paused_by", ())),
        )
        if put := fields.get("proposal"):
            play.proposal = Proposal(put["to"], tuple(put["agreed"]), put["was_paused"])
        if play.finished and not play.cast:
            play.cast = [replace(seat) for seat in seats]
        if play.step < fields["shown"] or (play.finished and not play.game.over):
            raise ValueError("some of its moves are missing")
        unshown = fields["shown"] < play.step and is_shown(play.game.view(None).events[-1])
        if (unshown and table.options.has_shows) or (play.game.over and not play.finished):
            play.show = Show(now)
        play.beat = now
        table.keep_time(now)
    return table
