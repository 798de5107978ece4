import json
import re
from dataclasses import replace

import pytest

from tests.cli.running import trio_here
from tests.coach.games import after, played
from tests.release.stored import read
from trio_game import Record, Rules
from trio_game.coach import review

DOWNLOAD = read("history_download.json")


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


def test_only_your_own_seat_is_called_you(capsys, tmp_path):
    record = played(Rules(), 3, "novice").record(["You", "Ben", "Cy"])
    record.save(file := tmp_path / "game.json")
    own, other = (trio_here(capsys, "review", file, *seat)[1] for seat in ((), ("--seat", 1)))
    assert [bool(re.search(r"\byour?\b", text, re.I)) for text in (own, other)] == [True, False]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_download_is_read_game_by_game_from_its_owners_seat(capsys, tmp_path, encoding):
    games = DOWNLOAD["games"]
    games = [games[0], next(game for game in games if game["yours"] == [1])]
    (file := tmp_path / "all.json").write_text(json.dumps(DOWNLOAD | {"games": games}), encoding)
    wanted = [review(Record.from_dict(game["record"]), game["yours"][0]) for game in games]

    def printed(*args):
        return [json.loads(line) for line in trio_here(capsys, *args, "--json")[1].splitlines()]

    assert printed("review", file) == wanted
    assert [r["seat"] for r in printed("review", file, "--game", 2, "--seat", 0)] == [0]
    assert [state["winners"] for state in printed("replay", file)] == [g["winners"] for g in games]
    assert f"== {file}, game 2 ==" in trio_here(capsys, "replay", file)[1]


@pytest.mark.parametrize(
    ("changes", "flags", "cause"),
    [
        ({}, ("--game", 99), "there is no game 99: it has 21"),
        ({"games": []}, (), "there is no game 1: it has 0"),
        ({"games": [{}]}, (), "game 1: a record must be an object"),
        ({"version": 2}, (), "it is in a newer format"),
    ],
)
def test_a_download_that_cannot_be_read_says_why(capsys, tmp_path, changes, flags, cause):
    (file := tmp_path / "all.json").write_text(json.dumps(DOWNLOAD | changes))
    status, out, error = trio_here(capsys, "review", file, *flags)
    assert (status, out) == (2, "")
    assert f"all.json: {cause}" in error
