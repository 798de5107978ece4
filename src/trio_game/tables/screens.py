"""A view as a page draws it: only what is face up now."""

from collections.abc import Container, Sequence
from functools import cache
from itertools import takewhile
from typing import Any, Literal, cast

from trio_game.rules import Event, Game, Miss, Move, NoSwap, Rules, Shown, Swap, Trio, View
from trio_game.tables import shapes
from trio_game.tables.needs import NeedsOf, remembered_needs

_text = cache(Move.__str__)
_latest_needs = remembered_needs()


def game_screen(
    view: View,
    *,
    showing: bool = False,
    number: int = 1,
    ms: int = 0,
    needs: NeedsOf = _latest_needs,
) -> shapes.Game:
    """The public part. With `showing`, the last miss, trio or swap round is still up."""
    rules, turn, cards, trios = view.rules, view.turn, view.face_up, view.trios
    hands: list[list[int | None]] = [[None] * size for size in view.hand_sizes]
    table: list[int | None] = [None if there else 0 for there in view.slots]
    show: shapes.Show | None = None
    if showing:
        show = {"id": len(view.events), "kind": show_kind(view), "ms": ms}
        if show["kind"] == "swap":
            show["swaps"] = _swaps(view)
        else:
            cards, turn = view.last_turn, last_ending(view).seat
        if show["kind"] == "trio":
            trios = tuple(held[:-1] if seat == turn else held for seat, held in enumerate(trios))
            for card in cards:
                if card.place.seat is not None:
                    hands[card.place.seat].append(None)
    for (seat, position), value, _ in cards:
        (table if seat is None else hands[seat])[position] = value
    return {
        "number": number,
        "phase": "show" if show else _phase(view),
        "turn": turn,
        "first": view.first,
        "highest": rules.numbers[-1],
        "step": len(view.events),
        "chasing": cards[0].value if cards else None,
        "hands": hands,
        "table": table,
        "face_up": [card_screen(card) for card in cards],
        "trios": trios,
        "teams": rules.sides if rules.teams else None,
        "needs": needs(rules, trios),
        "swapping": () if show else view.swapping,
        "show": show,
        "result": None,
    }


def opened(screen: shapes.Game, game: Game) -> shapes.Game:
    """The screen with every card face up. Only for a game that is over, or a record."""
    hands, table = [list(hand) for hand in game.hands], [card or 0 for card in game.table]
    # A trio on show has left the game already, but is drawn where it was found.
    if screen["show"] and screen["show"]["kind"] == "trio":
        for card in screen["face_up"]:
            if card["seat"] is None:
                table[card["index"]] = card["value"]
            else:
                hands[card["seat"]].append(card["value"])
    return {**screen, "hands": [sorted(hand) for hand in hands], "table": table}


def result_screen(
    view: View, id: str | None = None, next_level: str | None = None
) -> shapes.Result:
    winners, by = view.winners, view.won_by
    assert by
    numbers = view.rules.winning_trios([n for seat in winners for n in view.trios[seat]])
    return {"winners": winners, "by": by, "numbers": numbers, "id": id, "next_level": next_level}


def seat_screen(view: View, *, showing: bool = False, prompt: str | None = None) -> shapes.OwnSeat:
    """The private part. The seat is offered its moves where there is a `prompt`."""
    hand = view.hand
    if showing and show_kind(view) == "trio":
        back = [card.value for card in view.last_turn if card.place.seat == view.seat]
        hand = tuple(sorted([*hand, *back]))
    return {
        "seat": cast(int, view.seat),
        "hand": hand,
        "prompt": prompt,
        "legal": [_text(move) for move in view.legal] if prompt else (),
        "offered": view.offered,
        "note": None,
        "aid": None,
    }


def card_screen(card: Shown) -> shapes.FaceUp:
    (seat, position), value, move = card
    return {"seat": seat, "index": position, "value": value, "move": _text(move)}


def rules_screen(rules: Rules) -> shapes.Rules:
    return cast(shapes.Rules, rules.to_dict())


def cues(events: Sequence[Event], step: int) -> list[shapes.Cue]:
    """Public events, numbered so that the last of them brought the game to `step`."""
    numbered = enumerate(events, step - len(events))
    return [cast(shapes.Cue, {"n": number, **event.to_dict()}) for number, event in numbered]


def mark_stand_ins(reveals: Sequence[Any], moves: int, stood_in: Container[int]) -> None:
    """Flag those of a game's last reveals, as face-up cards or cues, that a stand-in made."""
    for at, reveal in enumerate(reveals, moves - len(reveals)):
        if at in stood_in:
            reveal["stand_in"] = True


def show_kind(view: View) -> Literal["miss", "trio", "swap"]:
    last = view.events[-1]
    return "swap" if isinstance(last, Swap | NoSwap) else "miss" if type(last) is Miss else "trio"


def last_ending(view: View) -> Miss | Trio:
    """How the turn in `view.last_turn` ended."""
    return next(e for e in reversed(view.events) if isinstance(e, Miss | Trio))


def _phase(view: View) -> Literal["turn", "swap", "over"]:
    return "over" if view.turn is None else "swap" if view.in_swap_round else "turn"


def _swaps(view: View) -> list[shapes.Swap]:
    last = takewhile(lambda event: isinstance(event, Swap | NoSwap), reversed(view.events))
    settled = [event for event in last if isinstance(event, Swap | NoSwap)]
    return [{"seats": event.seats, "swapped": type(event) is Swap} for event in reversed(settled)]
