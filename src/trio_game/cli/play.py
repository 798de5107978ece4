"""`trio play`: a game against bots, in the terminal."""

import os
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Option

from trio_game.bots import LEVELS
from trio_game.cli._shared import read_words, warn
from trio_game.words import LANGUAGES


def command(
    mode: Annotated[
        str | None, Option("--mode", metavar="MODE", help="simple (default), spicy or nana.")
    ] = None,
    players: Annotated[
        int | None, Option(metavar="N", help="You included. Default: 3, or 4 in teams.")
    ] = None,
    teams: Annotated[bool, Option("--teams", help="Play in pairs. Your partner is a bot.")] = False,
    bots: Annotated[
        str | None,
        Option(
            metavar="LEVELS",
            help=f"{', '.join(LEVELS)}, or a NAME from --bot. With commas, one for each seat "
            "from your left; the last fills the rest. Default: casual.",
        ),
    ] = None,
    bot: Annotated[
        list[str] | None,
        Option(
            metavar="NAME=BOT",
            help="Offer your own bot, named as in the arena. It is seated, unless --bots says "
            "otherwise or the saved game already has it.",
        ),
    ] = None,
    name: Annotated[
        str | None,
        Option("--name", metavar="NAME", help="Your name in the record, up to 40 characters."),
    ] = None,
    seed: Annotated[
        int | None, Option(metavar="K", help="The same deal and the same bots each time.")
    ] = None,
    new: Annotated[bool, Option("--new", help="Deal afresh, as any flag above does too.")] = False,
    resume: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="Play on from any record, in its first seat. Of the flags above, it takes "
            "--bots, --bot and --name.",
        ),
    ] = None,
    pace: Annotated[
        str | None,
        Option(
            "--pace",
            metavar="PACE",
            help="slow, normal, fast or manual, on the full screen. Default: as in your last game.",
        ),
    ] = None,
    aid: Annotated[
        str | None,
        Option(
            "--aid",
            metavar="AID",
            help="A memory aid: none, last_turn, notes or coach. Default: as in your last game.",
        ),
    ] = None,
    language: Annotated[
        str | None,
        Option(
            envvar="TRIO_LANGUAGE",
            metavar="CODE",
            help=f"{', '.join(LANGUAGES)}. Default: your locale's in a terminal, and en in a pipe.",
        ),
    ] = None,
    plain: Annotated[
        bool,
        Option(
            "--plain",
            envvar="TRIO_PLAIN",
            help="Line by line, for screen readers. It is automatic in a pipe and with TERM=dumb.",
        ),
    ] = False,
    wipe: Annotated[
        bool | None,
        Option(
            envvar="TRIO_WIPE",
            help="With --plain: erase old reveals as you move. Default: on in a terminal, "
            "unless NO_COLOR is set or TERM is dumb or unset.",
        ),
    ] = None,
    data: Annotated[
        Path | None,
        Option(
            envvar="TRIO_DATA",
            metavar="DIR",
            help="Where games are saved. Default: your user's data folder.",
        ),
    ] = None,
) -> None:
    """Play against bots in the terminal, or resume the saved game."""
    import platformdirs

    from trio_game.rules import Rules, TrioError
    from trio_game.terminal.host import Host
    from trio_game.terminal.saves import Saves, read_sitting
    from trio_game.terminal.sitting import Choices, Sitting, read_levels
    from trio_game.thinking.outside import read_outside_bots

    words = read_words(_usual_language() if language is None else language)
    rules = Rules(mode or "simple", (4 if teams else 3) if players is None else players, teams)
    choices = Choices(rules).changed(pace=pace, name=name, aid=aid)
    outside = read_outside_bots(bot or [])
    levels = [] if bots is None else read_levels(bots, outside)
    new_deal = new or teams or any(flag is not None for flag in (mode, players, seed))
    if resume and new_deal:
        message = "--resume takes the game from its file: leave out the flags for a new deal"
        raise TrioError("bad_flags", message)
    given = read_sitting(resume) if resume else None

    folder = (data or platformdirs.user_data_path("trio-game", appauthor=False)).expanduser()
    with closing(Saves(folder / "terminal", words)) as saves:
        last = saves.open()
        going_on = given or (last if last and not (last.over or new_deal or name) else None)
        if not levels and not (going_on and outside.keys() & going_on.choices.levels):
            levels = list(outside)[: (given.choices if given else choices).rules.players - 1]
        if given:
            given.choices = given.choices.changed(pace=pace, name=name, aid=aid).seating(levels)
            saves.start(given)
        elif new_deal or levels or name:
            if last:
                choices = replace(last.choices, rules=rules, level=choices.level)
                choices = choices.changed(pace=pace, name=name, aid=aid)
            saves.start(Sitting.deal(choices.seating(levels), seed))
        elif last:
            last.choices = choices = last.choices.changed(pace=pace, aid=aid)
            if pace or aid:
                saves.save()
            if not last.over:
                saves.note("saves.resumed")
        starting = saves.sitting if given or (saves.sitting and not saves.sitting.over) else None
        host = Host(saves, outside)
        try:
            if plain or not _has_screen():
                from trio_game.terminal.lines import Lines
                from trio_game.terminal.plain import Plain

                Plain(host, Lines(wipe)).run(starting or saves.start(Sitting.deal(choices)))
            else:
                from trio_game.terminal.app import TrioApp

                app = TrioApp(host, starting, choices)
                app.run()
                for note in app.lasting:
                    if note != saves.failure:
                        print(note)
                if app.return_code:
                    sys.exit(app.return_code)
        finally:
            if saves.failure:
                warn(saves.failure)
            elif saves.sitting and not saves.sitting.over:
                print(words("saves.saved"))


def _usual_language() -> str:
    """The locale's for a person, and English for a program."""
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    code = locale.partition(".")[0].partition("_")[0]
    typing = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    return code if typing and code in LANGUAGES else "en"


def _has_screen() -> bool:
    streams = (sys.stdin, sys.stdout, sys.stderr)
    return all(s and s.isatty() for s in streams) and os.environ.get("TERM") != "dumb"
