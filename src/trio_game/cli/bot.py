"""`trio bot`: a built-in bot behind the bot protocol."""

import sys
from typing import Annotated

import typer

from trio_game.bots import NAMES, make_bot
from trio_game.rules import InvalidRecordError, read_request
from trio_game.rules.reading import MAX_BYTES, refuse


def command(
    name: Annotated[
        str, typer.Argument(help=f"One of {', '.join(NAMES)}.", autocompletion=lambda: list(NAMES))
    ],
    seed: Annotated[int, typer.Option(help="The same seed gives the same answers.")] = 0,
) -> None:
    """Run a built-in bot: a JSON request per line in, a move per line out."""
    bot = make_bot(name, seed)
    for number, line in enumerate(iter(lambda: sys.stdin.buffer.readline(MAX_BYTES + 1), b""), 1):
        if not line.strip():
            continue
        try:
            view = read_request(line)
            if not view.legal:
                refuse("the seat has no move to make")
        except InvalidRecordError as error:
            refuse(f"the request on line {number}: {error}", error.code)
        print(bot.choose(view), flush=True)
