"""The public API is what docs/library.md lists."""

import importlib
import re
import subprocess
import sys

import pytest

from tests.support import ROOT

LIGHT = ["trio_game", *(f"trio_game.{name}" for name in ("bots", "odds", "arena", "envs"))]
MODULES = [*LIGHT, "trio_game.bots.expert"]


def listed():
    manual = (ROOT / "docs" / "library.md").read_text()
    rows = re.findall(r"^\| `(trio_game[\w.]*)` \|([^|]+)\|", manual, re.M)
    return [(module, name) for module, names in rows for name in re.findall(r"`(\w+)`", names)]


def test_no_other_module_is_listed():
    assert {module for module, _ in listed()} == set(MODULES)


@pytest.mark.parametrize("name", MODULES)
def test_the_list_is_what_the_module_exports(name):
    module = importlib.import_module(name)
    assert sorted(export for where, export in listed() if where == name) == sorted(module.__all__)
    assert all(hasattr(module, export) for export in module.__all__)


def test_importing_all_but_the_expert_loads_no_heavy_library():
    imports = "; ".join(f"from {name} import *" for name in LIGHT)
    code = f"import sys; {imports}; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert loaded >= set(LIGHT)
    assert not loaded & {"numpy", "numba", "gymnasium", "pettingzoo", "pyspiel", "distributed"}
