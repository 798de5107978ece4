"""Who compiles, and who does not. Each test has a process of its own and an empty cache."""

import json
import os
import subprocess
import sys

import pytest

from tests.support import TRIO
from trio_game import Game, Rules

WITHOUT_NUMBA = "import sys; sys.modules['numba'] = None; from trio_game.cli import main; main()"


@pytest.fixture
def run(tmp_path):
    game = Game.deal(Rules(), seed=1, first=0)
    game.play("low 0")
    game.record().save(tmp_path / "game.json")

    def run(*command, **env):
        env = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path / "cache"), **env}
        return subprocess.run(command, env=env, cwd=tmp_path, capture_output=True, text=True)

    return run


def test_the_bots_and_the_coach_begin_with_no_library_but_numpy(run):
    script = """
import sys
before = set(sys.modules)
from trio_game import Game, Record
from trio_game.bots import make_bot
from trio_game.coach import advice, review
game = Game.from_record(Record.load("game.json"))
make_bot("expert").choose(game.view(0))
assert not sys.modules.keys() & {"numpy.random", "concurrent.futures", "mmap"}
advice(game.view(0)), review(game.record(), 0)
loaded = {name.split(".")[0] for name in sys.modules.keys() - before if "cython" not in name}
print(sorted(loaded - sys.stdlib_module_names))
"""
    assert run(sys.executable, "-c", script).stdout == "['numpy', 'trio_game']\n"


# Its pipe has lost its other end, so it starts and returns.
WORKER = "import trio_game.thinking.worker as w; w._work(w.multiprocessing.Pipe()[0])"


@pytest.mark.parametrize(
    ("start", "env", "on"),
    [
        ("", "", True),
        ("", "never", False),
        ("from trio_game.cli import main; main(['odds', 'game.json'])", "", False),
        (WORKER, "", False),
    ],
    ids=["library", "library told not to", "command", "worker"],
)
def test_long_work_switches_to_numba_unless_someone_is_waiting(run, start, env, on):
    script = f"""
from contextlib import suppress
from itertools import count
from unittest.mock import patch
from trio_game._accelerator import accelerator
with suppress(SystemExit):
    {start or "pass"}
with patch("time.perf_counter", count().__next__):
    for _ in range(60):
        with accelerator.metered():
            print(accelerator.on)
"""
    said = run(sys.executable, "-c", script, TRIO_COMPILE=env).stdout.split()
    assert (said[-60], said[-1]) == ("False", str(on))


def test_a_wrong_choice_is_named(run):
    done = run(*TRIO, "odds", "game.json", TRIO_COMPILE="yes")
    assert done.returncode == 2
    assert "TRIO_COMPILE must be always, auto or never" in done.stderr


def test_an_outside_bot_compiles_in_the_arena_and_not_at_a_table(run, tmp_path):
    (tmp_path / "mine.py").write_text(
        "import os, pathlib\n"
        "class Mine:\n"
        "    def choose(self, view):\n"
        "        pathlib.Path('told').write_text(os.environ.get('TRIO_COMPILE'))\n"
        "        return view.legal[0]\n"
    )
    at_a_table = """
from trio_game import Game, Record
from trio_game.arena import load_bot
with load_bot("mine.py:Mine") as bot:
    bot.choose(Game.from_record(Record.load("game.json")).view(0))
"""
    run(sys.executable, "-c", at_a_table)
    assert (tmp_path / "told").read_text() == "never"
    run(*TRIO, "arena", "mine.py:Mine", "sharp", "--mode=nana", "--games=2", "--jobs=1")
    assert (tmp_path / "told").read_text() == "always"


def test_without_numba_the_arena_works_and_training_says_what_it_needs(run, tmp_path):
    trio = sys.executable, "-c", WITHOUT_NUMBA
    done = run(*trio, "arena", "expert", "sharp", "--mode=nana", "--games=2", "--jobs=1", "--json")
    assert json.loads(done.stdout)["games"] == 2
    done = run(*trio, "train", "run")
    assert (done.returncode, "need Numba" in done.stderr) == (2, True)
    assert not (tmp_path / "run").exists()


def test_a_numba_that_is_there_but_broken_says_why(run, tmp_path):
    (tmp_path / "numba.py").write_text("raise ImportError('Numba needs an older NumPy')")
    done = run(*TRIO, "train", "run", PYTHONPATH=str(tmp_path))
    assert "cannot be imported: Numba needs an older NumPy" in done.stderr
