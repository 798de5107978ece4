"""`trio admin`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option, Typer

from trio_game.cli._shared import Data, data_folder
from trio_game.words import safe

if TYPE_CHECKING:
    from trio_game.server.admin_file import Running

group = Typer(help="Look after the running server.", no_args_is_help=True, rich_markup_mode=None)

Port = Annotated[
    int | None, Option(min=1, max=65535, help="Which server, if several share the data folder.")
]
Limit = Annotated[int, Option(min=1, max=10_000, metavar="N", help="How many to list at most.")]
Player = Annotated[str, Argument(metavar="PLAYER", help="An id, from `players` or `tables`.")]


def _server(data: Path | None, port: int | None) -> "Running":
    from trio_game.server.admin_file import find_server

    return find_server(data_folder(data), port)


def _list(rows: list[dict[str, Any]], limit: int, nothing: str) -> None:
    """It asks for one more than it shows, to know whether there are others."""
    from rich.cells import cell_len, set_cell_size

    if not rows:
        return print(nothing)
    lines = [[*rows[0]], *([_cell(value) for value in row.values()] for row in rows[:limit])]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print("  ".join(map(set_cell_size, line, widths)).rstrip())
    if len(rows) > limit:
        print("There are more: raise --limit.")
    return None


def _cell(value: object) -> str:
    return "-" if value is None or value is False else "yes" if value is True else safe(str(value))


@group.command()
def tables(limit: Limit = 50, data: Data = None, port: Port = None) -> None:
    """List the tables, the last used first."""
    _list(_server(data, port).ask("GET", "/tables", limit=limit + 1), limit, "There is no table.")


# An id may start with a dash, or even with -h.
@group.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
def close(
    table: Annotated[str, Argument(metavar="TABLE", help="Its id or its code.")],
    data: Data = None,
    port: Port = None,
) -> None:
    """Close a table, and delete its unfinished game."""
    _server(data, port).ask("POST", "/close", table=table)
    print("The table is closed.")


@group.command()
def players(
    name: Annotated[
        str,
        Argument(
            metavar="[NAME]", help="Part of a name, or four or more of an id's first characters."
        ),
    ] = "",
    limit: Limit = 50,
    data: Data = None,
    port: Port = None,
) -> None:
    """List players by the name that they last used."""
    found = _server(data, port).ask("GET", "/players", text=name.strip(), limit=limit + 1)
    _list(found, limit, "There is no such player.")


@group.command()
def rename(
    player: Player,
    name: Annotated[str, Argument(metavar="NAME", help="The new one.")],
    was: Annotated[
        str, Option(metavar="NAME", help="The one to replace, if not their latest.")
    ] = "",
    data: Data = None,
    port: Port = None,
) -> None:
    """Replace one of a player's names, at their tables and in every game that they have played."""
    print(safe(_server(data, port).ask("POST", "/rename", player=player, was=was, name=name)))


@group.command()
def bar(player: Player, data: Data = None, port: Port = None) -> None:
    """Keep a player from every table. They lose their seats among others, and solo games wait."""
    _server(data, port).ask("POST", "/bar", player=player)
    print("They are barred, on all of their devices.")


@group.command()
def unbar(player: Player, data: Data = None, port: Port = None) -> None:
    """Let a barred player back in."""
    _server(data, port).ask("POST", "/unbar", player=player)
    print("They may play again.")


@group.command()
def announce(
    minutes: Annotated[
        int, Argument(min=0, max=120, metavar="MINUTES", help="From now; 0 calls it off.")
    ],
    data: Data = None,
    port: Port = None,
) -> None:
    """Tell everyone at a table of a restart, in their own language. It restarts nothing."""
    print(f"Pages told: {_server(data, port).ask('POST', '/announce', minutes=minutes)}")


@group.command()
def prune(
    days: Annotated[int, Argument(min=1, max=10**5, metavar="DAYS", help="The age to keep.")],
    yes: Annotated[bool, Option("--yes", help="Delete them. Otherwise it only counts.")] = False,
    data: Data = None,
    port: Port = None,
) -> None:
    """Delete older finished games from every history, and from the players' results."""
    count = _server(data, port).ask("POST", "/prune", days=days, for_real=yes)
    print(f"Games deleted: {count}" if yes else f"Games that --yes would delete: {count}")
