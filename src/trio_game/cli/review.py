"""`trio review`: one seat's turns, judged on what it could know."""

import json
from typing import Annotated

import typer

from trio_game.cli._shared import GameNumber, Language, read_games, read_words
from trio_game.rules import TrioError
from trio_game.words import UNNAMED, Teller, seat_names
from trio_game.words.reviews import review_lines


def command(
    context: typer.Context,
    file: Annotated[
        str, typer.Argument(help="A game record or a history download; - is standard input.")
    ],
    seat: Annotated[
        int,
        typer.Option(help="Whose turns to review, from 0. In a download, yours.", metavar="S"),
    ] = 0,
    number: GameNumber = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the review as JSON.")] = False,
    language: Language = "en",
) -> None:
    """Review a player's turns: chances, mistakes and plain bad luck."""
    from trio_game.coach import review

    words, source = read_words(language), context.get_parameter_source("seat")
    chosen = source is not None and source.name != "DEFAULT"
    for title, record, _, yours, stood_in in read_games([file], number, headed=not as_json):
        if record.names and record.names[0] == UNNAMED:
            yours = yours or (0,)
        seat = yours[0] if yours and not chosen else seat
        try:
            found = review(record, seat, stood_in=stood_in)
        except TrioError as error:
            raise TrioError(error.code, f"{title}: {error}") from None
        if as_json:
            print(json.dumps(found))
            continue
        names = seat_names(record, words)
        teller = (
            Teller(words, names, seat) if yours == (seat,) else Teller(words, names, None, seat)
        )
        print(words("review.of", rules=words.rules(record.rules), name=names[seat]), end="\n\n")
        print(*review_lines(teller, found), sep="\n")
