"""Deals that many play against the same bots: one for each day, and any that a player shares.

A deal's id is all there is to it, so it is the same on every host.
"""

import base64
import datetime
import hashlib
import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from trio_game.bots import NAMES, make_bot
from trio_game.rules import Game, Miss, Record, Rules, Trio
from trio_game.rules.setups import HOUSE_RULES
from trio_game.service.hall import Hall, is_id
from trio_game.service.replies.club import Deal, DealResult
from trio_game.service.replies.play import Seated
from trio_game.service.store import StoredGame
from trio_game.tables.commands import Sender
from trio_game.tables.effects import Effect, Tried
from trio_game.tables.errors import Refused
from trio_game.tables.options import Options
from trio_game.tables.play import Occasion
from trio_game.tables.saving import game_of
from trio_game.tables.screens import rules_screen
from trio_game.tables.seating import Seating
from trio_game.tables.table import Table

# Links hold places in these lists, so they may only grow.
_MODES = ("simple", "spicy", "nana")
_LEVELS = (None, "random", "novice", "casual", "sharp", "counter", "expert")
_DAILY_LEVELS = (None, "casual", "sharp")
# Added to the mode's place where three digits of house rules follow.
_BY_HOUSE = 8
_CHECK_BYTES = 3
_LONGEST_ID = 120
# A link tells of this many of its maker's turns at most.
_MOST_TURNS = 99


class Shared(NamedTuple):
    start: Record
    levels: tuple[str | None, ...]
    challenge: DealResult | None = None

    @property
    def seat(self) -> int:
        return self.levels.index(None)

    @property
    def seed(self) -> int:
        """The bots', so that they answer the same play in the same way."""
        return _hashed(json.dumps([self.start.hands, self.start.table]), 6)

    @property
    def key(self) -> str:
        """The same for every link to these cards, which one person can try only once."""
        return f"{self.seed:012x}"


async def about(hall: Hall, player: str, id: str) -> Deal:
    deal = _read(hall, id)
    tried = next(iter(await hall.store.tries(player, deal.key)), None)
    game = tried and await hall.store.game(tried.game)
    return {
        "id": id,
        "date": id if _date(id) else None,
        "rules": rules_screen(deal.start.rules),
        "levels": deal.levels,
        "challenge": deal.challenge,
        "tried": tried is not None,
        "table": tried.table if tried and await _under_way(hall, tried) else None,
        "game": game.id if game else None,
        "result": _stored_result(game) if game else None,
    }


async def play(hall: Hall, player: str, id: str, opener: str | None = None) -> Seated:
    """The counted try, new or under way. After that, a practice game."""
    async with hall.dealing.holding(player):
        return await _play(hall, player, id, opener)


async def _play(hall: Hall, player: str, id: str, opener: str | None) -> Seated:
    deal, name = _read(hall, id), await hall.store.name_of(player)
    tried = next(iter(await hall.store.tries(player, deal.key)), None)
    if tried and await _under_way(hall, tried):
        return {"id": tried.table}

    def prepare(table: Table, now: float) -> Iterator[Effect]:
        host, game = Sender(table, player, now), Game.from_record(deal.start)
        yield from host.sit(name, deal.seat)
        for at in table.seating.open_seats:
            yield from host.fill(at, deal.levels[at])
        occasion = None if tried else Occasion("deal", id)
        yield from table.deal(game, now, practice=bool(tried), seed=deal.seed, occasion=occasion)
        if not tried:
            yield Tried(player, deal.key, table.id, table.playing().id)

    seating = Seating.empty(deal.start.rules, player)
    return {"id": await hall.open_table(seating, Options(), prepare, opener)}


async def expert(hall: Hall, asker: str, id: str) -> DealResult:
    deal = _read(hall, id)
    return await hall.thinker.study(asker, "medium", _expert, deal.start, deal.levels, deal.seed)


async def link_to(hall: Hall, player: str, id: str) -> Seated:
    """The id of the deal of a game that the player finished alone with built-in bots."""
    game = await hall.store.game(id) if is_id(id) else None
    if not game or not game.seats_of(player):
        raise Refused("no_such_game")
    levels = tuple(seat.level for seat in game.seats)
    if levels.count(None) != 1 or not set(levels) <= {None, *NAMES}:
        raise Refused("not_solo")
    record, today = Record.from_json(game.record), hall.clock.today()
    # Under another name, a day's deal would use up a friend's try at it unawares.
    for day in (str(today + datetime.timedelta(days)) for days in range(-2, 2)):
        if _daily(day).start.hands == record.hands:
            return {"id": day}
    own, result = game.seats[levels.index(None)], _stored_result(game)
    # A result with help, or from known cards, is none to beat.
    fair = not (game.practice or own.helped) and len(result["turns"]) <= _MOST_TURNS
    return {"id": _encoded(Shared(record, levels, result if fair else None))}


async def _under_way(hall: Hall, tried: Tried) -> bool:
    tables = await hall.store.unfinished_tables(tried.player)
    return any(
        id == tried.table and game_of(json.loads(state)) == tried.game for id, state in tables
    )


def _read(hall: Hall, id: str) -> Shared:
    if not (date := _date(id)):
        return _decoded(id)
    # Some time zones are a day ahead.
    if (date - hall.clock.today()).days > 1:
        raise Refused("no_such_deal")
    return _daily(id)


def _daily(day: str) -> Shared:
    game = Game.deal(Rules("simple", 3), seed=_hashed(f"trio deal of {day}", 16))
    return Shared(game.record(), _DAILY_LEVELS)


def _date(id: str) -> datetime.date | None:
    try:
        return datetime.date.fromisoformat(id) if re.fullmatch(r"\d{4}-\d\d-\d\d", id) else None
    except ValueError:
        return None


def _hashed(text: str, size: int) -> int:
    return int.from_bytes(hashlib.shake_128(text.encode()).digest(size))


def _masked(check: bytes, data: bytes) -> bytes:
    """So that nobody reads the cards off a link by accident. It is no secret."""
    return bytes(
        a ^ b for a, b in zip(data, hashlib.shake_128(check).digest(len(data)), strict=True)
    )


def _encoded(deal: Shared) -> str:
    start, rules, challenge = deal.start, deal.start.rules, deal.challenge
    house = [rules.house_rules.get(key, 0) for key in HOUSE_RULES] if rules.house_rules else []
    kind = _MODES.index(rules.mode) + _BY_HOUSE * bool(house)
    digits = [kind, rules.players, rules.teams, start.first, *house]
    digits += [*map(_LEVELS.index, deal.levels), *sum(start.hands, ()), *start.table]
    digits += [challenge["won"], *challenge["turns"]] if challenge else []
    text = "".join(f"{digit:x}" for digit in digits)
    data = bytes.fromhex(text + "f" * (len(text) % 2))
    check = hashlib.shake_128(data).digest(_CHECK_BYTES)
    return base64.urlsafe_b64encode(check + _masked(check, data)).decode().rstrip("=")


def _decoded(id: str) -> Shared:
    try:
        raw = base64.urlsafe_b64decode(id[:_LONGEST_ID] + "==")
        check, data = raw[:_CHECK_BYTES], _masked(raw[:_CHECK_BYTES], raw[_CHECK_BYTES:])
        if hashlib.shake_128(data).digest(_CHECK_BYTES) != check or len(id) > _LONGEST_ID:
            raise ValueError("it is mistyped or cut short")
        digits = (int(digit, 16) for digit in data.hex().removesuffix("f"))

        def take(count: int) -> list[int]:
            return [next(digits) for _ in range(count)]

        kind, players, teams, first = take(4)
        by_house, mode = divmod(kind, _BY_HOUSE)
        house: dict[str, Any] = {key: next(digits) or None for key in HOUSE_RULES if by_house}
        rules = Rules(_MODES[mode], players, bool(teams), **house)
        levels = tuple(_LEVELS[at] for at in take(players))
        hands = [take(rules.hand_size) for _ in range(players)]
        start = Game(rules, hands, take(rules.table_size), first=first).record()
        rest = [*map(bool, digits)]
    except (ValueError, LookupError, StopIteration):
        raise Refused("no_such_deal") from None
    if levels.count(None) != 1:
        raise Refused("no_such_deal")
    return Shared(start, levels, {"won": rest[0], "turns": rest[1:]} if rest else None)


def _stored_result(stored: StoredGame) -> DealResult:
    seat = [played.level for played in stored.seats].index(None)
    game = Game.from_record(Record.from_json(stored.record))
    return _result(game, seat) | {"won": stored.seats[seat].won}


def _result(game: Game, seat: int) -> DealResult:
    ends = (event for event in game.view(None).events if isinstance(event, Miss | Trio))
    turns = [isinstance(event, Trio) for event in ends if event.seat == seat]
    return {"won": seat in game.winners, "turns": turns}


@lru_cache(64)
def _expert(start: Record, levels: tuple[str | None, ...], seed: int) -> DealResult:
    game, bots = Game.from_record(start), [make_bot(level or "expert", seed) for level in levels]
    while (seat := game.to_act) is not None:
        game.play(bots[seat].choose(game.view(seat)))
    return _result(game, levels.index(None))
