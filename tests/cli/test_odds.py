import json
import re

import numpy as np
import pytest

from tests.cli.running import trio_here
from tests.support import cases
from trio_game import Game, Rules

HANDS = [[1, 1, 2, 4, 5, 6, 7, 8, 9, 10], [3, 3, 4, 5, 6, 7, 8, 9, 10, 10]]
TABLE = [3, 1, 2, 2, 4, 5, 6, 7, 8, 9]


@pytest.fixture
def file(tmp_path):
    game = Game(Rules("nana", 2), HANDS, TABLE)
    game.play("table 1")
    game.record(["Ana", "[red]:smile:\x1b[2J"]).save(tmp_path / "game.json")
    return tmp_path / "game.json"


@pytest.mark.parametrize("case", cases("odds"))
def test_json_has_a_line_for_each_file(case, tmp_path, capsys):
    path = tmp_path / "game.json"
    path.write_text(json.dumps(case["record"]))
    status, out, _ = trio_here(capsys, "odds", path, path, "--seat", case["seat"], "--json")
    first, second = map(json.loads, out.splitlines())
    assert (status, first, first["exact"]) == (0, second, True)
    expected = [*case["odds"]["hands"], case["odds"]["table"]]
    for cards, right in zip([*first["hands"], first["table"]], expected, strict=True):
        for card, chances in zip(cards, right, strict=True):
            assert card == chances or np.allclose(card, chances, rtol=0, atol=1e-9)


def test_the_heat_map_reads_without_colour(file, capsys, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    status, out, _ = trio_here(capsys, "odds", file)
    assert status == 0
    assert "as Ana knows it" in out
    assert "\n[red]:smile:\\x1b[2J\n" in out
    assert "  card 2   100" + "   ." * 9 + "\n" in out
    assert out.endswith("by next reveal\n  100%  own lowest\n")
    assert "\x1b" not in out


def test_colour_adds_nothing_but_colour(file, capsys, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    plain = trio_here(capsys, "odds", file)[1]
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm-256color")
    coloured = trio_here(capsys, "odds", file)[1]
    assert "48;5;46m 100" in coloured
    assert re.sub(r"\x1b\[[0-9;]*m", "", coloured) == plain


def test_an_estimate_says_so(tmp_path, capsys):
    game = Game.deal(Rules("simple", 4, teams=True), seed=1)
    while game.asked:
        game.play(game.legal_moves(game.to_act)[-1])
    game.record().save(path := tmp_path / "game.json")
    assert "estimated" in trio_here(capsys, "odds", path)[1]
    assert json.loads(trio_here(capsys, "odds", path, "--json")[1])["exact"] is False


@pytest.mark.parametrize("seat", [2, -1])
def test_a_seat_that_is_not_there_is_refused(file, capsys, seat):
    status, out, err = trio_here(capsys, "odds", file, f"--seat={seat}")
    assert (status, out) == (2, "")
    assert f"game.json: the seat must be from 0 to 1, not {seat}" in err
