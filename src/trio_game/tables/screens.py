"""A view as a page draws it: only what is face up now. `docs/protocol.md` describes each key."""

from functools import cache, lru_cache
from itertools import takewhile
from typing import Any

from trio_game.rules import Game, Miss, Move, NoSwap, Rules, Shown, Swap, Trio, View

Json = dict[str, Any]

_text = cache(Move.__str__)


def game_screen(view: View, *, showing: bool = False, number: int = 1, ms: int = 0) -> Json:
    """The public part. With `showing`, the last miss, trio or swap round is still up."""
    rules, turn, cards, trios = view.rules, view.turn, view.face_up, view.trios
    hands: list[list[int | None]] = [[None] * size for size in view.hand_sizes]
    table: list[int | None] = [None if there else 0 for there in view.slots]
    show: Json | None = None
    if showing:
        show = {"id": len(view.events), "kind": show_kind(view), "ms": ms}
        if show["kind"] == "swap":
            show["swaps"] = _swaps(view)
        else:
            cards, turn = view.last_turn, last_to_play(view)
        if show["kind"] == "trio":
            trios = tuple(held[:-1] if seat == turn else held for seat, held in enumerate(trios))
            for card in cards:
                if card.place.seat is not None:
                    hands[card.place.seat].append(None)
    for (seat, position), value, _ in cards:
        (table if seat is None else hands[seat])[position] = value
    return {
        "number": number,
        "phase": "show" if show else "over" if turn is None else _phase(view),
        "turn": turn,
        "first": view.first,
        "step": len(view.events),
        "chasing": cards[0].value if cards else None,
        "hands": hands,
        "table": table,
        "face_up": [card_screen(card) for card in cards],
        "trios": trios,
        "teams": rules.sides if rules.teams else None,
        "needs": _needs(rules, trios),
        "swapping": () if show else view.swapping,
        "show": show,
        "result": None,
    }


def open_cards(game: Game) -> Json:
    """Every card, to lay over a `game_screen`. Only for a game that is over, or a record."""
    return {"hands": game.hands, "table": [card or 0 for card in game.table]}


def result_screen(view: View) -> Json:
    held = [number for seat in view.winners for number in view.trios[seat]]
    last = view.last_turn[0].value
    if view.won_by == "sevens":
        held = [7]
    elif view.won_by == "linked":
        held = [n for n in held if n == last or view.rules.won_by([n, last])]
    return {"winners": view.winners, "by": view.won_by, "numbers": sorted(held)}


def seat_screen(view: View, *, showing: bool = False, prompt: str | None = None) -> Json:
    """The private part. The seat is offered its moves where there is a `prompt`."""
    hand = view.hand
    if showing and show_kind(view) == "trio":
        back = [card.value for card in view.last_turn if card.place.seat == view.seat]
        hand = tuple(sorted([*hand, *back]))
    return {
        "seat": view.seat,
        "hand": hand,
        "prompt": prompt,
        "legal": [_text(move) for move in view.legal] if prompt else (),
        "offered": view.offered,
        "note": None,
        "aid": None,
    }


def card_screen(card: Shown) -> Json:
    (seat, position), value, move = card
    return {"seat": seat, "index": position, "value": value, "move": _text(move)}


def show_kind(view: View) -> str:
    last = view.events[-1]
    return "swap" if isinstance(last, Swap | NoSwap) else "miss" if type(last) is Miss else "trio"


def last_to_play(view: View) -> int:
    """The seat whose cards `view.last_turn` holds."""
    return next(e.seat for e in reversed(view.events) if isinstance(e, Miss | Trio))


def _phase(view: View) -> str:
    return "swap" if view.in_swap_round else "turn"


def _swaps(view: View) -> list[Json]:
    last = takewhile(lambda event: isinstance(event, Swap | NoSwap), reversed(view.events))
    settled = [event for event in last if isinstance(event, Swap | NoSwap)]
    return [{"seats": event.seats, "swapped": type(event) is Swap} for event in reversed(settled)]


@lru_cache(maxsize=4096)
def _needs(rules: Rules, trios: tuple[tuple[int, ...], ...]) -> tuple[Json, ...]:
    left = [number for number in rules.numbers if not any(number in held for held in trios)]
    needs = []
    for seat in range(rules.players):
        held = [number for s in rules.side(seat) for number in trios[s]]
        numbers = [n for n in left if rules.won_by([*held, n]) in ("sevens", "linked")]
        more = None if rules.mode == "spicy" else max(0, 3 - len(held))
        needs.append({"trios": more, "numbers": numbers})
    return tuple(needs)
