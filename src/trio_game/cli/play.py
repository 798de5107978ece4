"""`trio play`: a game against bots, in the terminal."""

import os
import signal
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Option

from trio_game.bots import LEVELS
from trio_game.cli._shared import (
    LOAD_SECONDS,
    BotLoadTime,
    HandSize,
    Highest,
    TriosToWin,
    advice_as_flags,
    data_folder,
    read_words,
    warn,
)
from trio_game.words import LANGUAGES


def command(
    mode: Annotated[
        str | None, Option("--mode", metavar="MODE", help="simple (default), spicy or nana.")
    ] = None,
    players: Annotated[
        int | None, Option(metavar="N", help="You included. Default: 3, or 4 in teams.")
    ] = None,
    teams: Annotated[bool, Option("--teams", help="Play in pairs. Your partner is a bot.")] = False,
    trios_to_win: TriosToWin = None,
    highest: Highest = None,
    hand_size: HandSize = None,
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
            help=f"{', '.join(LANGUAGES)}. Default: your locale's on the full screen, or else en.",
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
    bot_load_time: BotLoadTime = LOAD_SECONDS,
) -> None:
    """Play against bots in the terminal, or resume the saved game."""
    from trio_game.arena.match import wrong_size
    from trio_game.rules import TrioError
    from trio_game.terminal.host import Host
    from trio_game.terminal.saves import Saves, read_sitting
    from trio_game.terminal.sitting import Choices, Sitting, read_levels, usual_rules
    from trio_game.thinking.outside import read_outside_bots

    plain = plain or not _has_screen()
    if language is None:
        language = "en" if plain else _locale_language()
    words = read_words(language)
    asked = {"pace": pace, "name": name, "aid": aid}
    Choices().changed(**asked)  # A bad flag is refused before any file is touched.
    house = {"trios_to_win": trios_to_win, "highest": highest, "hand_size": hand_size}
    with advice_as_flags():
        try:
            rules = usual_rules(mode, players, teams, **house)
        except TrioError as error:
            if error.code != "bad_players":
                raise
            setup = {"mode": mode or "simple", "players": players, "teams": teams}
            raise wrong_size(str(error), **setup, **house) from None
    outside = read_outside_bots(bot or [], bot_load_time)
    levels = [] if bots is None else read_levels(bots, outside)
    new_deal = (
        new or teams or any(flag is not None for flag in (mode, players, seed, *house.values()))
    )
    if resume and new_deal:
        message = "--resume takes the game from its file: leave out the flags for a new deal"
        raise TrioError("bad_flags", message)
    given = read_sitting(resume) if resume else None

    def to_seat(game: Sitting) -> list[str]:
        """The bots that the flags bring to a game which is under way."""
        return levels or ([] if outside.keys() & game.choices.levels else list(outside))

    def starting(last: Sitting | None) -> Sitting | Choices:
        """The game to play at once, or else the choices to offer for one."""
        if given:
            given.choices = given.choices.changed(**asked).seating(to_seat(given))
            return saves.start(given)
        choices = (last.choices if last else Choices()).changed(**asked)
        if last and not (last.over or new_deal or name or to_seat(last)):
            last.choices = choices
            if pace or aid:
                saves.save()
            saves.note("saves.resumed")
            return last
        if new_deal or name or levels or outside:
            choices = replace(choices, rules=rules, level=Choices.level)
            return host.deal(choices.seating(levels or list(outside)), seed)
        return choices

    folder = data_folder(data)
    with closing(Saves(folder / "terminal", words)) as saves:
        host = Host(saves, outside)
        start = starting(saves.open())
        for number in signal.Signals:
            if number.name in ("SIGHUP", "SIGTERM") and signal.getsignal(number) == signal.SIG_DFL:
                signal.signal(number, host.die)
        try:
            if plain:
                from trio_game.terminal.lines import Lines
                from trio_game.terminal.plain import Plain

                sitting = start if isinstance(start, Sitting) else host.deal(start)
                Plain(host, Lines(wipe)).run(sitting)
            else:
                from trio_game.terminal.app import TrioApp

                app = TrioApp(host, start)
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


def _locale_language() -> str:
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    code = locale.partition(".")[0].partition("_")[0]
    return code if code in LANGUAGES else "en"


def _has_screen() -> bool:
    streams = (sys.stdin, sys.stdout, sys.stderr)
    return all(s and s.isatty() for s in streams) and os.environ.get("TERM") != "dumb"
