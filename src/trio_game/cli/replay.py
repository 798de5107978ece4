"""`trio replay`: a record as a story, or its last position as JSON."""

import json
from collections.abc import Iterable, Iterator
from typing import Annotated

import typer

from trio_game.cli._shared import a_card, card_named, print_heading, read_game, seat_names
from trio_game.rules import LINKS, Game, Miss, NoSwap, Record, Reveal, Swap, Trio, Win

_STATE = ("turn", "asked", "hands", "table", "face_up", "trios", "winners", "won_by")


def command(
    files: Annotated[list[str], typer.Argument(help="Game records; - is standard input.")],
    as_json: Annotated[
        bool, typer.Option("--json", help="Print each last position as a line of JSON.")
    ] = False,
) -> None:
    """Tell the story of a recorded game."""
    for index, file in enumerate(files):
        record, game = read_game(file)
        if as_json:
            state = {key: getattr(game, key) for key in _STATE}
            print(json.dumps(state | {"legal": [str(move) for move in game.legal_moves()]}))
            continue
        print_heading(files, index)
        print(*_story(record), sep="\n")


def _story(record: Record) -> Iterator[str]:
    names = seat_names(record)
    game = Game(record.rules, record.hands, record.table, first=record.first)
    yield f"{record.rules}. {names[record.first]} starts."
    if record.rules.teams:
        yield f"Teams: {'; '.join(_both(names, team) for team in record.rules.sides)}."
    yield from _cards(game, names)
    turn, in_round = 0, False
    for move in record.moves:
        if move.kind in ("offer", "keep"):
            if not in_round:
                yield "\nSwap round"
            what = "keeps their hand" if move.number is None else f"offers {a_card(move.number)}"
            yield f"  {names[move.target]} {what}."
        elif not game.face_up:
            turn += 1
            yield f"\nTurn {turn}: {names[game.turn or 0]}"
        in_round = move.kind in ("offer", "keep")
        for event in game.play(move):
            match event:
                case Reveal(seat, _, value):
                    yield f"  {card_named(move, seat, names)}: {value}"
                case Miss():
                    yield "  A miss."
                case Trio(seat, value):
                    yield f"  {names[seat]} takes the trio of {value}s."
                case Swap(seats):
                    yield f"  {_both(names, seats)} swap."
                case NoSwap(seats):
                    yield f"  {_both(names, seats)} do not swap."
                case Win(seats):
                    verb = "win" if len(seats) > 1 else "wins"
                    yield f"\n{_both(names, seats)} {verb} with {_winning_trios(game)}."
    if not game.over:
        waiting = "answer in the swap round" if game.asked else "play"
        who = _both(names, game.asked or [game.turn or 0])
        yield f"\nThe record stops here, with {who} to {waiting}."
        if record.moves:
            yield from _cards(game, names)


def _cards(game: Game, names: list[str]) -> Iterator[str]:
    for name, hand, trios in zip(names, game.hands, game.trios, strict=True):
        taken = f" (trios: {', '.join(map(str, trios))})" if trios else ""
        yield f"  {name}: {' '.join(map(str, hand)) or 'no cards'}{taken}"
    if game.table:
        yield f"  The table: {' '.join(str(card or '-') for card in game.table)}"


def _winning_trios(game: Game) -> str:
    held = sorted(number for seat in game.winners for number in game.trios[seat])
    if game.won_by == "sevens":
        return "the trio of sevens"
    if game.won_by == "linked":
        a, b = next((a, b) for a in held for b in LINKS[a] if b in held)
        return f"the linked trios of {a}s and {b}s"
    return f"three trios: {', '.join(f'{number}s' for number in held)}"


def _both(names: list[str], seats: Iterable[int]) -> str:
    *others, last = (names[seat] for seat in seats)
    return f"{', '.join(others)} and {last}" if others else last
