import os
import subprocess
import sys

import pytest

from tests.support import posix_only
from trio_game.kernel.cache import sources_hash

SCRIPT = """
import numba
from trio_game.kernel import new_games, to_act
from trio_game.kernel.compiling import compiler, require_numba
from trio_game.kernel.game import GAME
import numpy as np
require_numba()
{before}
seat, hits = to_act(np.zeros(1, GAME)[0]), compiler().dispatcher(to_act.source).stats.cache_hits
print(seat, sum(hits.values()), numba.config.CACHE_DIR)
"""


def finished(cache, before=""):
    env = {**os.environ, "NUMBA_CACHE_DIR": str(cache)}
    command = [sys.executable, "-c", SCRIPT.format(before=before)]
    return subprocess.run(command, env=env, text=True, capture_output=True, check=True)


def run(cache, before=""):
    return finished(cache, before).stdout.split()


def test_code_is_kept_under_the_hash_and_used_again(tmp_path):
    assert run(tmp_path) == ["0", "0", str(tmp_path)]
    assert run(tmp_path) == ["0", "1", str(tmp_path)]
    assert [folder.name[:9] for folder in tmp_path.iterdir()] == ["compiled-"]


def test_it_runs_with_nowhere_to_keep_the_code(tmp_path):
    (tmp_path / "file").touch()
    assert run(tmp_path / "file")[:2] == ["0", "0"]


def test_it_says_when_it_compiles_and_only_then(tmp_path):
    assert finished(tmp_path).stderr.count("compiling") == 1
    assert finished(tmp_path).stderr == ""


@pytest.mark.parametrize(
    ("kind", "damage"),
    [
        ("nbi", lambda data: b""),
        ("nbc", lambda data: data[: len(data) // 2]),
        ("nbc", lambda data: data[:200] + bytes(800) + data[1000:]),
    ],
    ids=["emptied index", "truncated code", "zeros in the code"],
)
def test_a_damaged_cache_is_made_again(tmp_path, kind, damage):
    run(tmp_path)
    [file] = tmp_path.rglob(f"*.{kind}")
    file.write_bytes(damage(file.read_bytes()))
    assert run(tmp_path)[:2] == ["0", "0"]
    assert run(tmp_path)[:2] == ["0", "1"]


@posix_only
def test_it_runs_when_the_disk_fills_up(tmp_path):
    no_room = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))"
    assert run(tmp_path, no_room)[:2] == ["0", "0"]


@pytest.mark.parametrize(
    ("name", "source", "counts"),
    [("kernel", "LIMIT = ", True), ("envs", "@compiled #", True), ("server", "LIMIT = ", False)],
)
def test_the_hash_follows_every_compiled_source(tmp_path, name, source, counts):
    (tmp_path / name).mkdir()
    hashes = set()
    for edit in "12":
        (tmp_path / name / "file.py").write_text(source + edit)
        hashes.add(sources_hash(tmp_path))
    assert len(hashes) == 1 + counts
