"""Running the command: in this process where that is enough, since it is much quicker."""

import subprocess

import pytest

from tests.support import TRIO
from trio_game.cli import main


def trio(*args, **options):
    return subprocess.run(
        [*TRIO, *map(str, args)], capture_output=True, encoding="utf-8", **options
    )


def trio_here(capsys, *args):
    """The exit status, standard output and standard error."""
    with pytest.raises(SystemExit) as end:
        main([str(arg) for arg in args])
    return end.value.code, *capsys.readouterr()
