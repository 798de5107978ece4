"""The commands, their flags and variables, and the JSON that they print."""

import json
import re
from contextlib import redirect_stdout, suppress
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args, get_origin
from unittest.mock import patch

import typer

from tests.arena import entrants
from tests.release.shapes import shape
from tests.release.stored import finished_games
from tests.support import ROOT
from trio_game import Game, write_request
from trio_game.cli import main


def facts():
    # Typer's own account of the commands has the types, which --help leaves out.
    with patch.object(typer.Typer, "__call__", autospec=True) as run:
        main(["--help"])
    trio = typer.main.get_command(run.call_args.args[0])
    yield from flags("trio", trio)
    for name, command in trio.commands.items():
        yield from flags(f"trio {name}", command)
        for inner, leaf in getattr(command, "commands", {}).items():
            yield from flags(f"trio {name} {inner}", leaf)
    for variable in re.findall(r"TRIO_\w+", (ROOT / "play").read_text()):
        yield f"./play reads {variable}"
    yield from json_output()


def flags(name, command):
    arguments = [p for p in command.params if p.param_type_name == "argument"]
    required = [p.opts[0] for p in command.params if p.required and p not in arguments]
    yield f"{name} needs {sum(p.required for p in arguments)} argument(s) and flags {required}"
    for param in command.params:
        kind = param.type_descriptor.annotation
        kind = (get_args(kind)[0] if get_origin(kind) is list else kind).__name__
        if param in arguments:
            labels = [f"{name} argument {arguments.index(param) + 1}"]
        else:
            labels = [f"{name} {flag}" for flag in param.opts + param.secondary_opts]
        for label in labels:
            yield f"{label}: {kind}, default {param.default}"
            # It takes a name as well as a number, as tests/cli/test_files.py shows.
            if label.endswith(" --seat") and kind == "str":
                yield f"{label}: int, default {param.default}"
        if param.multiple or param.nargs == -1:
            yield f"{labels[0]} may be repeated"
        if param.envvar:
            yield f"{labels[0]} is also {param.envvar}"


def json_output():
    with TemporaryDirectory() as folder:
        file = Path(folder) / "game.json"
        for record in finished_games():
            yield from shape("record", record.to_dict())
            for upto in (0, 1, len(record.moves) - 1, len(record.moves)):
                game = Game.from_record(record, upto=upto)
                game.record().save(file)
                yield from shape("trio replay --json", printed("replay", file))
                yield from shape("trio odds --json", printed("odds", file))
                if not game.over:
                    request = write_request(game.view(game.to_act), conveniences=True)
                    yield from shape("bot request", request)
            for seat in (), ("--seat", 1):
                yield from shape("trio review --json", printed("review", file, *seat))
    for rival in ("novice", entrants.command("exit")):
        result = printed("arena", "sharp", rival, "--mode=nana", "--games=4", "--seed=1")
        yield from shape("trio arena --json", result)


def printed(*args):
    with redirect_stdout(StringIO()) as out, suppress(SystemExit):
        main([*map(str, args), "--json"])
    return json.loads(out.getvalue())
