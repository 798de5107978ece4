"""`trio arena`: rank bots against each other."""

from typing import Annotated

from typer import Option

from trio_game.cli import _contest as shared
from trio_game.cli._shared import HandSize, Highest, TriosToWin, advice_as_flags


def command(
    bots: Annotated[list[str], shared.bots_argument("One per seat, or per team")],
    mode: shared.Mode = "simple",
    teams: shared.Teams = False,
    trios_to_win: TriosToWin = None,
    highest: Highest = None,
    hand_size: HandSize = None,
    games: Annotated[int, Option(metavar="N", help="Rounded up to whole rotations.")] = 1000,
    seed: shared.Seed = None,
    jobs: shared.Jobs = 1,
    max_turns: shared.MaxTurns = 10_000,
    timeout: shared.Timeout = 5,
    scheduler: shared.Scheduler = None,
    records: shared.Records = None,
    report: shared.Report = None,
    as_json: shared.AsJson = False,
) -> None:
    """Rank bots against each other, on the same deals."""
    from trio_game.arena import Match, Result

    house = {"trios_to_win": trios_to_win, "highest": highest, "hand_size": hand_size}
    with advice_as_flags():
        match = Match(bots, mode, teams, games, seed, max_turns, timeout, **house)
    shared.play(Result(match), jobs, scheduler, records, report, as_json)
