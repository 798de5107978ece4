"""The catalogues hold every word that the page and Python use, and no other.

A key that is put together at run time also fails the browser tests, through the console.
"""

import json
import re

import pytest

from tests.support import ROOT
from trio_game.words import FOLDER

SRC = ROOT / "src" / "trio_game"
SCRIPTS = "\n".join(path.read_text("utf-8") for path in SRC.rglob("*.js"))
SPEAKERS = [path for folder in ("words", "terminal", "cli") for path in SRC.glob(f"{folder}/*.py")]
PYTHON = "\n".join(path.read_text("utf-8") for path in SPEAKERS)
CATALOGUES = {path.stem: json.loads(path.read_text("utf-8")) for path in FOLDER.glob("*.json")}
ENGLISH = CATALOGUES["en"]
GROUPS = "|".join({key.split(".")[0] for key in ENGLISH})

NAMED = set(re.findall(rf"""["']((?:{GROUPS})\.[\w.]+)["']""", SCRIPTS + PYTHON))
NAMED |= set(re.findall(r'\bt\(\s*"([^"]+)"', SCRIPTS))
NAMED |= set(re.findall(r"""\bwords\(\s*["']([^"']+)["']""", PYTHON))
TEMPLATES = re.findall(rf"`((?:{GROUPS})\.[^`]*\$[^`]*)`", SCRIPTS)
TEMPLATES += re.findall(rf'\bf"((?:{GROUPS})\.[^"]*)"', PYTHON)
# `story.turn.${who}` and f"story.turn.{who}" stand for every key of that shape.
SHAPES = [
    re.compile(r"\w+".join(map(re.escape, re.split(r"\$?\{.*?\}", template))))
    for template in TEMPLATES
]


def parameters(entry):
    forms = entry.values() if isinstance(entry, dict) else [entry]
    return {name for form in forms for name in re.findall(r"\{(\w+)\}", form)}


def test_no_key_is_missing():
    assert NAMED - set(ENGLISH) == set()
    assert [shape for shape in SHAPES if not any(map(shape.fullmatch, ENGLISH))] == []


def test_no_key_is_unused():
    # A sentence's form that names the player is looked up beside it.
    unnamed = {key.removesuffix(".named") for key in ENGLISH} - NAMED
    assert unnamed <= set(ENGLISH)
    assert {key for key in unnamed if not any(s.fullmatch(key) for s in SHAPES)} == set()


def test_every_error_of_the_protocol_has_words():
    protocol = (ROOT / "docs" / "protocol.md").read_text("utf-8")
    table = protocol.partition("## Errors")[2].partition("\n## ")[0]
    cells = re.findall(r"^\| (`.*?) \|", table, re.MULTILINE)
    codes = re.findall(r"`(\w+)`", " ".join(cells))
    assert "stale" in codes
    assert [code for code in codes if f"error.{code}" not in ENGLISH] == []


@pytest.mark.parametrize("language", CATALOGUES)
def test_a_language_has_the_same_keys_and_parameters_as_english(language):
    catalogue = CATALOGUES[language]
    assert set(catalogue) == set(ENGLISH)
    for key, entry in catalogue.items():
        assert parameters(entry) == parameters(ENGLISH[key]), key
        assert isinstance(entry, str) or "other" in entry, key
