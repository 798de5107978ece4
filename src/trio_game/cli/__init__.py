"""The `trio` command. Each of its commands is a file here with a `command` or a `group`."""

import sys
from importlib import import_module
from typing import Annotated

import typer

from trio_game._accelerator import accelerator
from trio_game.cli import admin
from trio_game.cli._help import Command
from trio_game.cli._shared import clean_exit

__all__ = ["main"]

# In the order of --help. These files import what is heavy inside their functions.
_COMMANDS = (
    "serve",
    "backup",
    "play",
    "site",
    "replay",
    "review",
    "odds",
    "bot",
    "arena",
    "league",
    "train",
)
_OWN_FLAGS = ("--help", "-h", "--version", "--install-completion", "--show-completion")


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"trio {version('trio-game')}")
        raise typer.Exit


def _trio(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Trio, the card game. With no command, serve the game and open it in the browser."""


def _app() -> typer.Typer:
    app = typer.Typer(
        callback=_trio,
        context_settings={"help_option_names": ["--help", "-h"]},
        pretty_exceptions_enable=False,
        # Plain help is three times as quick to show, and errors never read input as markup.
        rich_markup_mode=None,
    )
    for name in _COMMANDS:
        app.command(name)(import_module(f"{__name__}.{name}").command)
    app.add_typer(admin.group, name="admin")
    for command in *app.registered_commands, *admin.group.registered_commands:
        command.cls = Command
    return app


def _with_command(args: list[str]) -> list[str]:
    if not args or (args[0].startswith("-") and args[0] not in _OWN_FLAGS):
        return ["serve", *args]
    return args


def main(args: list[str] | None = None) -> None:
    """Run a command line, by default this process's, and exit with its status."""
    with clean_exit():
        accelerator.prefer("never")  # Someone is waiting. Bulk work says otherwise for itself.
        _app()(_with_command(sys.argv[1:] if args is None else args), prog_name="trio")
