"""A view as a file: what one person at a real table has noted. Only the odds can check it."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NoReturn

from trio_game.odds.chances import Odds, sample_deals
from trio_game.rules import (
    Game,
    InvalidRecordError,
    NoSwap,
    Place,
    Record,
    Reveal,
    Swap,
    TrioError,
    View,
)
from trio_game.rules.errors import quoted
from trio_game.rules.following import Follower
from trio_game.rules.reading import expect, optional_list, parse_json, refuse, required
from trio_game.rules.record import MAX_MOVES, checked_names
from trio_game.rules.requests import with_legal


def write_view(view: View, names: Sequence[str] | None = None) -> dict[str, Any]:
    """A view's file, without whatever follows from the rest."""
    checked_names(None if names is None else tuple(names), view.rules.players)
    events = [event.to_dict() for event in view.events if isinstance(event, Reveal | Swap | NoSwap)]
    for event in events:
        event.pop("seat", None)
    return {
        "rules": view.rules.to_dict(),
        **({} if names is None else {"names": list(names)}),
        "first": view.first,
        "seat": view.seat,
        **({} if view.seat is None else {"dealt": list(view.dealt)}),
        "events": events,
    }


def read_view(data: bytes | str | dict[str, Any]) -> View:
    """The view in a file. `InvalidRecordError` names the first event that no deal fits, and why."""
    fields = expect(parse_json(data) if isinstance(data, bytes | str) else data, dict, "a view")
    try:
        return _read(fields)
    except TrioError as error:
        refuse(str(error), error.code, **error.params)


def is_view(file: object) -> bool:
    """Whether some JSON is meant as one. Every other file of Trio's names its format."""
    return isinstance(file, dict) and "format" not in file and bool({"seat", "events"} & {*file})


def names_in(fields: dict[str, Any], players: int) -> tuple[str, ...] | None:
    return checked_names(tuple(optional_list(fields, "names")) or None, players)


def supposed(view: View, names: tuple[str, ...] | None = None) -> Record:
    """Some game that the seat would have seen so. Its hidden cards must never be shown as fact."""
    return Game.from_view(view, sample_deals(view, 1, seed=0)[0]).record(names)


def _read(fields: dict[str, Any]) -> View:
    follower, events = Follower(fields, lean=True), required(fields, "events", list)
    names_in(fields, follower.board.rules.players)
    if len(events) > MAX_MOVES:
        refuse(f"it has {len(events):,} events, and the limit is {MAX_MOVES:,}", "too_many_moves")
    checked = 0
    table: dict[int, int] = {}
    for done, event in enumerate(events):
        # Counting the deals is slow, so it waits until a trio or a swap would wipe out a fault.
        before = follower.view() if _may_wipe(follower, event) else None
        try:
            follower.follow(expect(event, dict, "an event"))
        except TrioError as error:
            _check(fields, checked, done)
            _refuse_event(done + 1, str(error), error.code)
        last = follower.events[-1]
        # The odds would only note the slot's new number.
        if (
            isinstance(last, Reveal)
            and last.move.kind == "table"
            and table.setdefault(last.move.target, last.value) != last.value
        ):
            _refuse_first(fields, checked, done + 1)
        if before:
            if not _fits(before, follower.view()):
                _refuse_first(fields, checked, done + 1)
            checked = done + 1
    view = follower.view()
    if not _can_be(view):
        _refuse_first(fields, checked, len(events))
    if view.in_swap_round and isinstance(view.events and view.events[-1], Swap | NoSwap):
        refuse(f"the events leave out whether seats {list(view.swapping)} swapped")
    if not _has_swaps_that_fit(view):
        _refuse_for_swaps(fields)
    return view if fields.get("legal") is None else with_legal(view, optional_list(fields, "legal"))


def _may_wipe(follower: Follower, event: Any) -> bool:
    up = follower.board.face_up
    if not isinstance(event, dict):
        return False
    third = event.get("type") == "reveal" and len(up) == 2 and event.get("value") == up[0].value
    return third or event.get("type") == "swap"


@lru_cache(maxsize=32)
def _can_be(view: View) -> Odds | None:
    """Remembered, since the analysis page sends the same game again with each new card."""
    try:
        return Odds.of(view)
    except InvalidRecordError:
        return None


def _fits(before: View, after: View) -> bool:
    """Whether some deal fits a view and the one event that follows it."""
    odds, news = _can_be(before), after.events[len(before.events) :]
    if odds and news and isinstance(reveal := news[0], Reveal):
        return reveal.value in odds.at(before.place_of(reveal.move))
    return bool(odds and _can_be(after))


@lru_cache(maxsize=32)
def _has_swaps_that_fit(view: View) -> bool:
    """The odds only estimate what another team's swaps moved, and let too much pass."""
    try:
        return bool(((odds := _can_be(view)) and odds.exact) or sample_deals(view, 1, seed=0))
    except InvalidRecordError:
        return False


def _refuse_for_swaps(fields: dict[str, Any]) -> NoReturn:
    swaps = [event["type"] in ("swap", "no_swap") for event in fields["events"]]
    ends = [n for n in range(1, len(swaps) + 1) if swaps[n - 1 : n + 1] != [True, True]]

    def fails(count: int) -> bool:
        return not _has_swaps_that_fit(_after(fields, count))

    # The analysis page's fault is always in its last event, so that is tried first.
    first = bisect_left(ends, True, key=fails) if len(ends) > 1 and fails(ends[-2]) else -1
    _refuse_event(ends[first], "a swap moves only one card each way, and no such swaps fit it")


def _after(fields: dict[str, Any], count: int) -> View:
    follower = Follower(fields, lean=True)
    for event in optional_list(fields, "events")[:count]:
        follower.follow(event)
    return follower.view()


def _check(fields: dict[str, Any], checked: int, count: int) -> None:
    if not _can_be(_after(fields, count)):
        _refuse_first(fields, checked, count)


def _refuse_first(fields: dict[str, Any], good: int, bad: int) -> NoReturn:
    """After `good` events some deal fits, and after `bad` events none does."""
    number = bisect_left(range(bad), True, good, key=lambda n: not _can_be(_after(fields, n)))
    before = _after(fields, number - 1)
    event = _after(fields, number).events[len(before.events)]
    if isinstance(event, Reveal):
        why = _why_not(before, before.place_of(event.move), event.value)
        _refuse_event(number, f"{event.move} cannot show {event.value}: {why}")
    _refuse_event(number, f"the partner cannot have held a {quoted(getattr(event, 'got', None))}")


def _why_not(view: View, place: Place, value: int) -> str:
    if seen := view.memory.seen.get(place):
        return f"that card was shown as {seen.value} on turn {seen.turn}"
    if [*view.known.values()].count(value) == 3:
        return f"all three {value}s are known to be elsewhere"
    can_be = ", ".join(map(str, Odds.of(view).at(place)))
    hand = [(at, card) for (seat, at), card in view.known.items() if seat == place.seat]
    row = [card for _, card in sorted([*hand, (place.position, value)])]
    if place.seat is not None and row != sorted(row):
        return f"its hand would be out of order (it can be {can_be})"
    return f"the other cards could then not fill their places (it can be {can_be})"


def _refuse_event(number: int, why: str, code: str = "no_deal_fits") -> NoReturn:
    refuse(f"event {number}: {why}", code, event=number)
