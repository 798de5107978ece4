"""`trio odds`: what one seat can tell of the hidden cards, as a heat map or as JSON."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from trio_game.cli._filed import MoveNumber, TurnNumber
from trio_game.cli._files import KINDS, GameNumber, naming, read_games
from trio_game.cli._shared import Language, read_words
from trio_game.rules import Game, View
from trio_game.words import Teller, seat_names
from trio_game.words.catalogue import per_cent

if TYPE_CHECKING:
    from rich.text import Text

    from trio_game.odds import Odds

# Dark on light at every step, so that a terminal's own colours do not matter.
_HEAT = ((0.999, 46), (0.6, 208), (0.35, 214), (0.2, 221), (0.1, 229), (0.0, 255))
_MOVES_LISTED = 6


def command(
    files: Annotated[list[str], typer.Argument(help=f"Game {KINDS}")],
    seat: Annotated[
        str | None,
        typer.Option(help="Whose eyes: a name, or from 0. Default: the seat to act.", metavar="S"),
    ] = None,
    number: GameNumber = None,
    move: MoveNumber = None,
    turn: TurnNumber = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print each record's odds as a line of JSON.")
    ] = False,
    language: Language = "en",
) -> None:
    """Show the chance of each number for every hidden card."""
    from rich.console import Console

    from trio_game.odds import Odds

    words = read_words(language)
    console = Console(highlight=False, soft_wrap=True)
    for filed in read_games(files, number, seat, headed=not as_json):
        with naming(filed.title):
            game = Game.from_record(record := filed.until(move, turn))
            view = game.view(filed.seat(seat, game.to_act))
        odds = Odds.of(view)
        if as_json:
            print(json.dumps(odds.to_dict()))
            continue
        teller = Teller(words, seat_names(record, words))
        for line in _heat_map(view, odds, teller):
            console.print(line, markup=False, emoji=False)
        for line in _best_reveals(view, odds, teller):
            print(line)


def _heat_map(view: View, odds: "Odds", teller: Teller) -> Iterator["str | Text"]:
    words, numbers, rules = teller.words, view.rules.numbers, teller.words.rules(view.rules)
    if view.seat is None:
        yield words("odds.spectator", rules=rules)
    else:
        yield words("odds.seat", rules=rules, name=teller.names[view.seat])
    yield words("odds.exact" if odds.exact else "odds.estimated")
    if view.seat is not None:
        yield words("hand.open", numbers=" ".join(map(str, view.hand)) or words("hand.empty"))
    if view.face_up:
        yield words("odds.face_up", numbers=" ".join(str(card.value) for card in view.face_up))
    lowest, highest = words("end.lowest"), words("end.highest")
    cards = [words.lower("coach.position", position=at) for at in range(1, 11)]
    width = 1 + max(map(len, (lowest, highest, *cards)))
    header = " " * (2 + width) + "".join(f"{number:>4}" for number in numbers)
    for seat, hand in enumerate(odds.hands):
        if seat != view.seat and hand:
            yield f"\n{teller.names[seat]}\n{header}"
            for at, chances in enumerate(hand):
                label = lowest if at == 0 else highest if at == len(hand) - 1 else cards[at]
                yield _row(label.ljust(width), chances[: len(numbers)])
    if any(odds.table):
        yield f"\n{words('table.cards')}\n{header}"
        for slot, card in enumerate(odds.table):
            if card:
                yield _row(cards[slot].ljust(width), card[: len(numbers)])


def _row(label: str, chances: tuple[float, ...]) -> "Text":
    from rich.text import Text

    row = Text(f"  {label}")
    for chance in chances:
        colour = next(colour for least, colour in _HEAT if chance >= least)
        cell = per_cent(chance) if chance else "."
        row.append(cell.rjust(4), f"color(16) on color({colour})" if chance else "dim")
    return row


def _best_reveals(view: View, odds: "Odds", teller: Teller) -> Iterator[str]:
    if view.seat not in (None, view.turn) or not odds.finish:
        return
    best = sorted(odds.finish.items(), key=lambda item: -round(item[1], 12))
    if not best[0][1]:
        yield f"\n{teller.words('odds.no_trio')}"
        return
    yield f"\n{teller.words('odds.reveals')}"
    for move, chance in best[:_MOVES_LISTED]:
        if chance:
            yield f"  {per_cent(chance):>3}%  {teller.asked(move, view.seat)}"
