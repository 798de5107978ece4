"""The command as a whole."""

import os
import re
import subprocess
import sys
from importlib.metadata import version

import pytest
from typer.main import get_command

from scripts.update_docs import leaves
from tests.cli.running import trio, trio_here
from trio_game.cli import _app, _with_command

COMMANDS = dict(leaves(get_command(_app())))


def test_help_loads_nothing_heavy():
    code = "import sys, atexit, trio_game.cli as c; atexit.register(lambda: print(*sys.modules))"
    done = subprocess.run(
        [sys.executable, "-c", f"{code}; c.main(['--help'])"], capture_output=True, text=True
    )
    assert done.returncode == 0
    assert "arena" in done.stdout
    heavy = {"numpy", "numba", "fastapi", "sqlalchemy", "textual", "pydantic", "rich", "uvicorn"}
    assert not heavy & set(done.stdout.splitlines()[-1].split())


@pytest.mark.parametrize("name", ["", "admin", *COMMANDS])
def test_help_has_every_flag_and_no_parser_syntax(name, capsys):
    status, out, _ = trio_here(capsys, *name.split(), "--help")
    assert status == 0
    assert not re.findall(r"<\w.*?>|[<>]=|[{}]|\d{9}|\de-\d|\[(?:required|env|default)", out)
    for param in COMMANDS[name].params if name in COMMANDS else ():
        flags = param.opts + param.secondary_opts if param.param_type_name == "option" else []
        assert all(word in out for word in [*flags, param.envvar or ""])
        assert "".join(param.help.split()) in "".join(out.split())


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("arena", "Usage: trio arena [OPTIONS] BOT... Rank"),
        ("admin players", "Usage: trio admin players [OPTIONS] [NAME] List"),
        ("train", "--seed SEED Fixes the run: by default the shipped bot's. At least 0. --"),
        ("serve", "From 1 to 3600. Default: 60. Also set by TRIO_BOT_LOAD_TIME."),
    ],
)
def test_help_words_arguments_and_ranges(name, words, capsys):
    assert words in " ".join(trio_here(capsys, *name.split(), "--help")[1].split())


def test_version(capsys):
    assert trio_here(capsys, "--version") == (0, f"trio {version('trio-game')}\n", "")


@pytest.mark.parametrize(
    ("given", "meant"),
    [("", "serve"), ("--lan", "serve --lan"), ("-h", "-h"), ("replay -", "replay -")],
)
def test_without_a_command_it_serves(given, meant):
    assert _with_command(given.split()) == meant.split()


@pytest.mark.parametrize(
    ("typed", "word"),
    [("trio rep", "replay"), ("trio bot sha", "sharp"), ("trio arena --mode sp", "spicy")],
)
def test_the_shell_completes(typed, word):
    asking = {"_TRIO_COMPLETE": "complete_bash", "COMP_CWORD": str(typed.count(" "))}
    assert trio(env={**os.environ, **asking, "COMP_WORDS": typed}).stdout.split() == [word]


def test_an_unknown_command_is_bad_input(capsys):
    status, out, err = trio_here(capsys, "repaly")
    assert (status, out) == (2, "")
    assert "repaly" in err
