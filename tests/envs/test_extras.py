import sys

import pytest

from trio_game import envs


@pytest.mark.parametrize(
    ("call", "extra"),
    [
        (envs.aec_env, "rl"),
        (envs.gym_env, "rl"),
        (lambda: envs.vector_env(2), "rl"),
        (envs.register, "rl"),
        (envs.openspiel_game, "openspiel"),
        (lambda: envs.openspiel_state(None), "openspiel"),
        (envs.openspiel_evaluator, "openspiel"),
    ],
)
def test_a_missing_extra_gives_its_install_command(call, extra, monkeypatch):
    for name in ("gymnasium", "pettingzoo", "pyspiel"):
        monkeypatch.setitem(sys.modules, name, None)
    with pytest.raises(ImportError, match=rf'pip install "\.\[{extra}\]"'):
        call()
