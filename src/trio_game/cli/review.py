"""`trio review`: one seat's turns, judged on what it could know."""

import json
from collections.abc import Iterator
from typing import Annotated, Any

import typer

from trio_game.cli._shared import read_game, seat_names
from trio_game.cli.review_words import Words, percent
from trio_game.rules import TrioError

_BAR = 10


def command(
    file: Annotated[str, typer.Argument(help="A game record; - is standard input.")],
    seat: Annotated[int, typer.Option(help="Whose turns to review, from 0.", metavar="S")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print the review as JSON.")] = False,
) -> None:
    """Review a player's turns: chances, mistakes and plain bad luck."""
    from trio_game.coach import review

    record, _ = read_game(file)
    try:
        found = review(record, seat)
    except TrioError as error:
        raise TrioError(error.code, f"{file}: {error}") from None
    if as_json:
        print(json.dumps(found))
        return
    names = seat_names(record)
    print(f"{record.rules}: the turns of {names[seat]}.")
    for line in _lines(found, Words(names, seat)):
        print(line)


def _lines(found: dict[str, Any], words: Words) -> Iterator[str]:
    turns = found["turns"]
    if not turns:
        yield "This seat had no turn."
        return
    yield "\nChance of a trio, as played (#) and at best (+)"
    yield f"turn  played  best  {'':{_BAR}}  cards"
    for turn in turns:
        played, best = (round(turn[key] * _BAR) for key in ("played", "best"))
        bar = ("#" * played).ljust(best, "+").ljust(_BAR, ".")
        cards = " ".join(str(reveal["value"]) for reveal in turn["reveals"])
        chances = f"{percent(turn['played']):>6} {percent(turn['best']):>5}"
        kind, mark = turn["kind"].replace("_", " "), " " if turn["exact"] else "~"
        yield f"{turn['turn']:>4}  {chances}{mark} {bar}  {cards:<8}  {kind}"
        if turn["better"]:
            yield f"      {words.say(turn['reason'])}"
    if not all(turn["exact"] for turn in turns):
        yield "~ is an estimate, since another team's swap."
    yield "\nWhat mattered most"
    for turn in (turns[index] for index in found["moments"]):
        yield f"  Turn {turn['turn']}: {words.say(turn['reason'])}"
        if (better := turn["better"]) and better["reasoning"]:
            yield "    A certain trio:"
            yield from (f"    - {words.say(step)}" for step in better["reasoning"])
        elif turn["mistake"] and turn["reason"]["params"].get("card") != better["card"]:
            yield f"    Better: {words.card(better['card'])}, for {percent(better['chance'])}."
    recall, mistakes = found["recall"], sum(turn["mistake"] for turn in turns)
    yield f"\nMistakes: {mistakes}. Recall: {recall['recalled']} of {recall['tested']}."
