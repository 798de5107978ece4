"""Stable-Baselines3 itself. `.ci/run` installs it for this file alone."""

import subprocess
import sys
from importlib.util import find_spec

import numpy as np
import pytest

from tests.support import ROOT, missing
from trio_game.envs import register

pytestmark = pytest.mark.sb3


@pytest.fixture(autouse=True)
def _installed():
    if not find_spec("sb3_contrib"):
        missing("Stable-Baselines3", "pip install sb3-contrib")


def test_make_vec_env_renders_and_maskable_ppo_learns_on_it():
    from sb3_contrib import MaskablePPO
    from stable_baselines3.common.env_util import make_vec_env

    register()
    env = make_vec_env("Trio-v0", 2, seed=0)
    env.reset()
    one, other = env.get_images()
    assert one.shape == other.shape == (320, 704, 3)
    assert not np.array_equal(one, other)

    infos = []
    model = MaskablePPO("MultiInputPolicy", env, n_steps=32, n_epochs=1, seed=0)
    model.learn(64, lambda seen, _: infos.extend(seen["infos"]) or True)
    assert [info["illegal"] for info in infos] == [False] * 64


def test_the_example_runs():
    command = [sys.executable, "examples/ppo.py", "--steps", "8192", "--games", "10"]
    said = subprocess.check_output(command, cwd=ROOT, text=True)
    assert "8,192 steps" in said
    assert "on fresh deals" in said
