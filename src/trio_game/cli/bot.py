"""`trio bot`: a bot behind the bot protocol."""

import sys
import traceback
from collections.abc import Iterator
from typing import Annotated, BinaryIO

import typer

from trio_game.bots import NAMES, make_bot
from trio_game.rules import InvalidRecordError, View, read_request
from trio_game.rules.reading import MAX_BYTES, refuse


def command(
    name: Annotated[
        str,
        typer.Argument(
            metavar="BOT",
            help=f"{', '.join(NAMES)}, file.py:Class or package.module:Class, with any "
            "arguments as in the arena.",
            autocompletion=lambda: list(NAMES),
        ),
    ],
    seed: Annotated[int, typer.Option(help="The same seed gives the same answers.")] = 0,
) -> None:
    """Answer bot requests: a line of JSON in, a move out."""
    if name not in NAMES:
        _run_class(name, seed)
        return
    bot = make_bot(name, seed)
    for view in _requests(sys.stdin.buffer):
        print(bot.choose(view), flush=True)


def _run_class(spec: str, seed: int) -> None:
    from trio_game.arena.classes import load_class, new_bot, take_standard_streams, try_out
    from trio_game.arena.specs import read_spec

    arguments = read_spec(spec).arguments
    lines, answers = take_standard_streams()
    kind, bot = load_class(spec), None
    if arguments:
        try_out(kind, spec)
    for view in _requests(lines):
        try:
            bot = new_bot(kind, seed) if bot is None else bot
            move = bot.choose(view)
        except Exception:
            # The fault is in the author's own code, and this is what they came to see.
            traceback.print_exc()
            raise typer.Exit(1) from None
        print(move, file=answers)


def _requests(stream: BinaryIO) -> Iterator[View]:
    for number, line in enumerate(iter(lambda: stream.readline(MAX_BYTES + 1), b""), 1):
        if line.isspace() and len(line) <= MAX_BYTES:
            continue
        try:
            view = read_request(line)
            if not view.legal:
                refuse("the seat has no move to make")
        except InvalidRecordError as error:
            refuse(f"the request on line {number}: {error}", error.code)
        yield view
