"""`trio replay`: a game as a story, or its last position as JSON."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from typing import Annotated, Any

import typer

from trio_game.cli._filed import MoveNumber, TurnNumber
from trio_game.cli._files import KINDS, GameNumber, naming, read_games
from trio_game.cli._shared import Language, read_words
from trio_game.rules import Game, NoSwap, Place, Record, Reveal, Swap, Win
from trio_game.words import Teller, seat_names

_STATE = ("turn", "asked", "hands", "table", "face_up", "trios", "winners", "won_by")
_UNKNOWN = 0

State = dict[str, Any]


def command(
    files: Annotated[list[str], typer.Argument(help=f"Game {KINDS}")],
    seat: Annotated[
        str | None,
        typer.Option(help="Show only what this seat saw: a name, or from 0.", metavar="S"),
    ] = None,
    number: GameNumber = None,
    move: MoveNumber = None,
    turn: TurnNumber = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print each last position as a line of JSON.")
    ] = False,
    language: Language = "en",
) -> None:
    """Tell the story of a recorded game."""
    words = read_words(language)
    for filed in read_games(files, number, seat, headed=not as_json):
        with naming(filed.title):
            record, eyes = filed.until(move, turn), filed.seat(seat, None)
        secret = filed.is_view or eyes is not None
        state = partial(_seen_by, eyes) if secret else _state
        if as_json:
            print(json.dumps(state(Game.from_record(record))))
            continue
        teller = Teller(words, seat_names(record, words))
        print(*_story(record, teller, state, eyes, secret=secret), sep="\n")


def _state(game: Game) -> State:
    legal = [str(move) for move in game.legal_moves()]
    return {key: getattr(game, key) for key in _STATE} | {"legal": legal}


def _seen_by(seat: int | None, game: Game) -> State:
    view = game.view(seat)

    def known(hand: int | None, at: int) -> int:
        return view.known.get(Place(hand, at), _UNKNOWN)

    return _state(game) | {
        "asked": view.swapping,
        "hands": [[known(s, at) for at in range(size)] for s, size in enumerate(view.hand_sizes)],
        "table": [known(None, at) if there else None for at, there in enumerate(view.slots)],
        "legal": [str(move) for move in (view.legal if view.in_swap_round else view.lines)],
    }


def _story(
    record: Record,
    teller: Teller,
    state: Callable[[Game], State],
    eyes: int | None,
    *,
    secret: bool,
) -> Iterator[str]:
    from trio_game.tables.screens import result_screen

    words, names = teller.words, teller.names
    game = Game.from_record(record, upto=0)
    yield f"{words.rules(record.rules)}. {teller.starts(record.first)}"
    if record.rules.teams:
        yield teller.teams(record.rules.sides)
    yield from _cards(state(game), teller)
    turn, in_round = 0, False
    for move in record.moves:
        if move.kind in ("offer", "keep"):
            if not in_round:
                yield f"\n{words('story.swap_round')}"
            key = "replay.offers" if move.number else "replay.keeps"
            number = move.number and words.number(move.number)
            if not secret:
                yield f"  {words(key, name=names[move.target], number=number)}."
        elif not game.face_up:
            turn += 1
            yield f"\n{words.labelled(words('replay.turn', turn=turn), names[game.turn or 0])}"
        in_round = move.kind in ("offer", "keep")
        events = game.play(move)
        for event in game.view(eyes).events[-len(events) :] if in_round and events else events:
            match event:
                case Reveal(seat, _, value):
                    yield f"  {words.labelled(teller.asked(move, seat), value)}"
                case Win():
                    yield f"\n{teller.win(result_screen(game.view(None)))}"
                case NoSwap(_, int(offered)) if eyes is not None:
                    offer = words("replay.offers", name=names[eyes], number=words.number(offered))
                    yield f"  {offer}. {teller.outcome(event.to_dict())}"
                case _:
                    yield f"  {teller.outcome(event.to_dict())}"
            if isinstance(event, Swap) and event.gave and eyes is not None:
                yield f"  {words('told.gave', name=names[eyes], gave=event.gave, got=event.got)}"
    if not game.over:
        asked = state(game)["asked"]
        key = "told.stops.swap" if asked else "told.stops.turn"
        yield f"\n{words(key, names=teller.company(asked or [game.turn or 0]))}"
        if record.moves:
            yield from _cards(state(game), teller)


def _cards(state: State, teller: Teller) -> Iterator[str]:
    words = teller.words
    for name, hand, trios in zip(teller.names, state["hands"], state["trios"], strict=True):
        cards = _row(hand) or words("hand.empty")
        if trios:
            cards = words("told.held_trios", cards=cards, numbers=", ".join(map(str, trios)))
        yield f"  {words.labelled(name, cards)}"
    if state["table"]:
        yield f"  {words.labelled(words('table.cards'), _row(state['table']))}"


def _row(cards: list[int | None]) -> str:
    return " ".join("?" if card == _UNKNOWN else str(card or "-") for card in cards)
