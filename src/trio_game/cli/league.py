"""`trio league`: rate any number of bots."""

from typing import Annotated

from typer import Option

from trio_game.cli import _contest as shared
from trio_game.cli._shared import HandSize, Highest, TriosToWin, advice_as_flags


def command(
    bots: Annotated[list[str], shared.bots_argument("Two or more")],
    players: Annotated[
        int | None, Option(metavar="N", help="The seats at a table. Default: 3, or 4 in teams.")
    ] = None,
    mode: shared.Mode = "simple",
    teams: shared.Teams = False,
    trios_to_win: TriosToWin = None,
    highest: Highest = None,
    hand_size: HandSize = None,
    games: Annotated[
        int, Option(metavar="N", help="In all. Rounded up so that every bot plays as many.")
    ] = 1000,
    seed: shared.Seed = None,
    jobs: shared.Jobs = 1,
    max_turns: shared.MaxTurns = 10_000,
    timeout: shared.Timeout = 5,
    scheduler: shared.Scheduler = None,
    records: shared.Records = None,
    report: shared.Report = None,
    as_json: shared.AsJson = False,
) -> None:
    """Rate any number of bots over mixed tables, on the club's scale."""
    from trio_game.arena import League, LeagueResult

    house = {"trios_to_win": trios_to_win, "highest": highest, "hand_size": hand_size}
    with advice_as_flags():
        league = League(
            bots, mode, teams, games, seed, max_turns, timeout, players=players, **house
        )
    shared.play(LeagueResult(league), jobs, scheduler, records, report, as_json)
