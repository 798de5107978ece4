"""`trio replay`: a record as a story, or its last position as JSON."""

import json
from collections.abc import Iterator
from typing import Annotated

import typer

from trio_game.cli._shared import GameNumber, Language, read_games, read_words
from trio_game.rules import Game, Record, Reveal, Win
from trio_game.words import Teller, seat_names

_STATE = ("turn", "asked", "hands", "table", "face_up", "trios", "winners", "won_by")


def command(
    files: Annotated[
        list[str], typer.Argument(help="Game records or history downloads; - is standard input.")
    ],
    number: GameNumber = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print each last position as a line of JSON.")
    ] = False,
    language: Language = "en",
) -> None:
    """Tell the story of a recorded game."""
    words = read_words(language)
    for _, record, game, *_ in read_games(files, number, headed=not as_json):
        if as_json:
            state = {key: getattr(game, key) for key in _STATE}
            print(json.dumps(state | {"legal": [str(move) for move in game.legal_moves()]}))
            continue
        print(*_story(record, Teller(words, seat_names(record, words))), sep="\n")


def _story(record: Record, teller: Teller) -> Iterator[str]:
    from trio_game.tables.screens import result_screen

    words, names = teller.words, teller.names
    game = Game(record.rules, record.hands, record.table, first=record.first)
    yield f"{words.rules(record.rules)}. {teller.starts(record.first)}"
    if record.rules.teams:
        yield teller.teams(record.rules.sides)
    yield from _cards(game, teller)
    turn, in_round = 0, False
    for move in record.moves:
        if move.kind in ("offer", "keep"):
            if not in_round:
                yield f"\n{words('story.swap_round')}"
            key = "replay.offers" if move.number else "replay.keeps"
            number = move.number and words.number(move.number)
            yield f"  {words(key, name=names[move.target], number=number)}."
        elif not game.face_up:
            turn += 1
            yield f"\n{words.labelled(words('replay.turn', turn=turn), names[game.turn or 0])}"
        in_round = move.kind in ("offer", "keep")
        for event in game.play(move):
            match event:
                case Reveal(seat, _, value):
                    yield f"  {words.labelled(teller.asked(move, seat), value)}"
                case Win():
                    yield f"\n{teller.win(result_screen(game.view(None)))}"
                case _:
                    yield f"  {teller.outcome(event.to_dict())}"
    if not game.over:
        key = "told.stops.swap" if game.asked else "told.stops.turn"
        yield f"\n{words(key, names=teller.company(game.asked or [game.turn or 0]))}"
        if record.moves:
            yield from _cards(game, teller)


def _cards(game: Game, teller: Teller) -> Iterator[str]:
    words = teller.words
    for name, hand, trios in zip(teller.names, game.hands, game.trios, strict=True):
        cards = " ".join(map(str, hand)) or words("hand.empty")
        if trios:
            cards = words("told.held_trios", cards=cards, numbers=", ".join(map(str, trios)))
        yield f"  {words.labelled(name, cards)}"
    if game.table:
        cards = " ".join(str(card or "-") for card in game.table)
        yield f"  {words.labelled(words('table.cards'), cards)}"
