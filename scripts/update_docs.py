"""Rewrite the parts of the manual that follow from the code.

python scripts/update_docs.py

A part lies between the comments `<!--generated:NAME-->` and `<!--/generated-->` in its page.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import groupby
from pathlib import Path
from typing import Any

from typer.core import TyperArgument, TyperGroup, TyperOption
from typer.main import get_command

from trio_game import SETUPS, Rules
from trio_game.cli import _app
from trio_game.cli._help import as_typed, described
from trio_game.server.settings import Limits

DOCS = Path(__file__).parent.parent / "docs"
PART = re.compile(r"(<!--generated:(\w+)-->\n).*?(<!--/generated-->)", re.S)

LIMITS = {
    "message_bytes": "per message or request body; four times that closes the socket",
    "messages_per_second": "per socket, with bursts of twice that; a flood closes the socket",
    "sockets": "in all",
    "sockets_per_address": "at all tables",
    "sockets_per_player": "at one table",
    "spectators": "per table, plus one for each open seat",
    "tables": "unfinished ones",
    "tables_per_player": "unfinished ones",
    "tables_per_address": "unfinished ones that it has opened since the server started",
    "moves_per_game": "after which people cannot move, and may deal again",
    "connections_per_address": "open HTTP connections, and requests under way",
    "upload_mib": "held in memory at once, in all; a file under 64 KiB does not count",
    "upload_mib_per_address": "the same, per address",
    "moves_per_day": "sent per address",
    "profile_changes_per_hour": "device codes and recovery keys made or used, per address",
    "names_per_day": "sent per address, to sit down, ask for a seat, join or rename",
    "gatherings_per_day": "club nights and results of real games made per address",
    "retried_moves_per_day": "that practice tables start with, per address",
    "history_mib_per_day": "of downloads that add games, and of scores, per address",
    "bot_processes": "for each `--bot` and seat number",
    "new_tables_per_minute": "per address",
    "guesses_per_hour": "wrong codes and recovery keys per address",
    "requests_per_second": "API calls and new sockets per address, with bursts of five times that",
    "histories_per_hour": "downloads loaded back, or opened if over 4 MiB, per address",
}


def table(header: list[str], rows: Iterable[Iterable[object]]) -> Iterator[str]:
    yield f"| {' | '.join(header)} |"
    yield "|---" * len(header) + "|"
    for row in rows:
        yield f"| {' | '.join(map(str, row))} |"


def commands() -> Iterator[str]:
    trio = get_command(_app())
    assert isinstance(trio, TyperGroup)
    lines: set[str] = set()
    for name, command in leaves(trio):
        yield f"\n## trio {name}\n\n{command.help}\n"
        for param in command.params:
            assert isinstance(param, TyperArgument | TyperOption)
            variable = f" (`{param.envvar}`)" if param.envvar else ""
            line = f"- `{as_typed(param)}`{variable}: {described(param)}"
            yield f"- `{as_typed(param)}`: As above." if line in lines else line
            lines.add(line)


def leaves(group: TyperGroup) -> Iterator[tuple[str, Any]]:
    for name, command in group.commands.items():
        if isinstance(command, TyperGroup):
            yield from ((f"{name} {inner}", leaf) for inner, leaf in leaves(command))
        else:
            yield name, command


def deals() -> Iterator[str]:
    def title(rules: Rules) -> str:
        return "nana" if rules.mode == "nana" else "teams" if rules.teams else "Simple or Spicy"

    rows = []
    # Spicy is dealt like Simple, so the two share their rows.
    for name, setups in groupby((rules for rules in SETUPS if rules.mode != "spicy"), title):
        figures = [(r.players, r.numbers[-1], r.hand_size, r.table_size) for r in setups]
        rows.append([name, *(", ".join(map(str, column)) for column in zip(*figures, strict=True))])
    return table(["game", "players", "highest number", "in a hand", "on the table"], rows)


def limits() -> Iterator[str]:
    rows = [(f"`{name}`", value, LIMITS[name]) for name, value in asdict(Limits()).items()]
    return table(["limit", "default", "scope"], rows)


PARTS = {"commands": commands, "deals": deals, "limits": limits}


def updated(page: str) -> str:
    """A page's text, with each generated part as the code now has it."""

    def rewrite(part: re.Match[str]) -> str:
        start, name, end = part.groups()
        text = "\n".join(PARTS[name]()).strip()
        return f"{start}\n{text}\n\n{end}"

    return PART.sub(rewrite, page)


if __name__ == "__main__":
    for path in DOCS.glob("*.md"):
        path.write_text(updated(path.read_text("utf-8")), "utf-8")
