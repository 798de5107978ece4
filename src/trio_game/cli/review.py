"""`trio review`: one seat's turns, judged on what it could know."""

import json
from typing import Annotated

import typer

from trio_game.cli._filed import MoveNumber
from trio_game.cli._files import KINDS, GameNumber, naming, read_games
from trio_game.cli._shared import Language, read_words
from trio_game.rules.reading import refuse
from trio_game.words import UNNAMED, Teller, seat_names
from trio_game.words.reviews import review_lines


def command(
    context: typer.Context,
    file: Annotated[str, typer.Argument(help=f"One file of game {KINDS}")],
    seat: Annotated[
        str,
        typer.Option(help="Whose turns: a name, or from 0. Yours, if the file says.", metavar="S"),
    ] = "0",
    number: GameNumber = None,
    move: MoveNumber = None,
    turn: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Stop at the end of turn N.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the review as JSON.")] = False,
    language: Language = "en",
) -> None:
    """Review a player's turns: chances, mistakes and plain bad luck."""
    from trio_game.coach import review

    words, source = read_words(language), context.get_parameter_source("seat")
    chosen = seat if source is not None and source.name != "DEFAULT" else None
    for filed in read_games([file], number, chosen, headed=not as_json):
        yours = filed.yours
        with naming(filed.title):
            record = filed.until(move, turn, whole_turn=True)
            if record.names and record.names[0] == UNNAMED:
                yours = yours or (0,)
            if (own := filed.seat(chosen, next(iter(yours), 0))) is None:
                refuse('a review needs a hand: give the view a "seat" and its "dealt" cards')
            found = review(record, own, stood_in=filed.stood_in)
        for judged in found["turns"]:
            judged["start"], judged["move"] = map(filed.counted, (judged["start"], judged["move"]))
        if as_json:
            print(json.dumps(found))
            continue
        names = seat_names(record, words)
        teller = Teller(words, names, own) if yours == (own,) else Teller(words, names, None, own)
        print(words("review.of", rules=words.rules(record.rules), name=names[own]), end="\n\n")
        print(*review_lines(teller, found), sep="\n")
