"""`trio review`: one seat's turns, judged on what it could know."""

import json
from typing import Annotated

import typer

from trio_game.cli._shared import Language, read_game, read_words
from trio_game.rules import TrioError
from trio_game.words import Teller, seat_names
from trio_game.words.reviews import review_lines


def command(
    file: Annotated[str, typer.Argument(help="A game record; - is standard input.")],
    seat: Annotated[int, typer.Option(help="Whose turns to review, from 0.", metavar="S")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print the review as JSON.")] = False,
    language: Language = "en",
) -> None:
    """Review a player's turns: chances, mistakes and plain bad luck."""
    from trio_game.coach import review

    words = read_words(language)
    record, _ = read_game(file)
    try:
        found = review(record, seat)
    except TrioError as error:
        raise TrioError(error.code, f"{file}: {error}") from None
    if as_json:
        print(json.dumps(found))
        return
    names = seat_names(record, words)
    print(words("review.of", rules=words.rules(record.rules), name=names[seat]), end="\n\n")
    print(*review_lines(Teller(words, names, seat), found), sep="\n")
