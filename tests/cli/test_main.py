"""The command as a whole."""

import os
import subprocess
import sys
from importlib.metadata import version

import pytest

from tests.cli.running import trio, trio_here
from trio_game.cli import _with_command


def test_help_loads_nothing_heavy():
    code = "import sys, atexit, trio_game.cli as c; atexit.register(lambda: print(*sys.modules))"
    done = subprocess.run(
        [sys.executable, "-c", f"{code}; c.main(['--help'])"], capture_output=True, text=True
    )
    assert done.returncode == 0
    assert "arena" in done.stdout
    heavy = {"numpy", "numba", "fastapi", "sqlalchemy", "textual", "pydantic", "rich", "uvicorn"}
    assert not heavy & set(done.stdout.splitlines()[-1].split())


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
