import os
import subprocess
import sys

import pytest

from trio_game.kernel.compiling import sources_hash

SCRIPT = """
import numba
from trio_game.kernel import new_games, to_act
from trio_game.kernel.game import GAME
import numpy as np
print(to_act(np.zeros(1, GAME)[0]), sum(to_act.stats.cache_hits.values()), numba.config.CACHE_DIR)
"""


def run(cache):
    env = {**os.environ, "NUMBA_CACHE_DIR": str(cache)}
    return subprocess.check_output([sys.executable, "-c", SCRIPT], env=env, text=True).split()


def test_code_is_kept_under_the_hash_and_used_again(tmp_path):
    assert run(tmp_path) == ["0", "0", str(tmp_path)]
    assert run(tmp_path) == ["0", "1", str(tmp_path)]
    assert [folder.name[:9] for folder in tmp_path.iterdir()] == ["compiled-"]


def test_it_runs_with_nowhere_to_keep_the_code(tmp_path):
    (tmp_path / "file").touch()
    assert run(tmp_path / "file")[:2] == ["0", "0"]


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
