import json
from dataclasses import replace

import pytest

from tests.cli.running import trio_here
from tests.coach.games import after
from trio_game.coach import review


@pytest.fixture
def record():
    game = after("high 1, table 0, table 1, table 2, table 4, table 5", first=1)
    return game.record(["Ana", "Ben\x1b[2J", ""])


def test_a_slip_is_told_in_words_or_as_json(capsys, tmp_path, record):
    record.save(file := tmp_path / "game.json")
    status, out, _ = trio_here(capsys, "review", file)
    assert status == 0
    assert r"Turn 3: Ben\x1b[2J's highest was shown as a 12 on turn 1." in out
    assert "memory slip" in out
    assert "Mistakes: 1. Recall: 0 of 1." in out
    _, out, _ = trio_here(capsys, "review", file, "--seat", 2, "--json")
    assert json.loads(out) == review(record, 2)


def test_a_seat_without_turns_and_a_seat_that_is_not_there(capsys, tmp_path, record):
    replace(record, moves=()).save(file := tmp_path / "game.json")
    assert "had no turn" in trio_here(capsys, "review", file)[1]
    status, out, error = trio_here(capsys, "review", file, "--seat", -1)
    assert (status, out) == (2, "")
    assert "game.json: the seat must be from 0 to 2" in error
