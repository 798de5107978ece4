"""`trio replay`."""

import json
import os
import subprocess
from dataclasses import replace

import pytest

from tests.cli.running import trio, trio_here
from tests.support import TRIO, cases, posix_only
from trio_game import Game, Move, Rules

RECORD = Game(
    Rules("simple", 3),
    [[7, 8, 8, 8, 9, 9, 9, 10, 10], [1, 1, 1, 2, 2, 2, 3, 3, 7], [3, 4, 4, 4, 5, 5, 5, 6, 6]],
    [7, 6, 10, 11, 11, 11, 12, 12, 12],
).record(["Ana", "Ben", "Cy"])


def write(folder, values, key="record"):
    for index, value in enumerate(values):
        (path := folder / f"{index}.json").write_text(json.dumps(value[key]))
        yield path


def test_every_case_reaches_its_position_and_tells_its_story(tmp_path, capsys):
    games = [case.values[0] for case in cases("games")]
    files = list(write(tmp_path, games))
    status, out, _ = trio_here(capsys, "replay", *files, "--json")
    assert status == 0
    for line, case in zip(out.splitlines(), games, strict=True):
        state, wanted = json.loads(line), case["state"]
        assert state | {"legal": sorted(state["legal"])} == wanted | {
            "legal": sorted(wanted["legal"])
        }
    status, out, _ = trio_here(capsys, "replay", *files)
    over = sum(bool(case["state"]["winners"]) for case in games)
    assert out.count(" win with ") + out.count(" wins with ") == over
    assert out.count("The record stops here") == len(games) - over


@pytest.mark.parametrize("case", cases("refused"))
def test_a_bad_record_is_refused_by_name(case, tmp_path, capsys):
    (file,) = write(tmp_path, [case])
    status, out, err = trio_here(capsys, "replay", file, "--json")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert str(file) in err
    assert not case.get("bad_move") or f"move {case['bad_move']}" in err


def test_the_story():
    moves = "table 1", "low 1", "high 1", "table 0", "low 0"
    record = replace(RECORD, moves=tuple(map(Move.parse, moves)))
    assert trio("replay", "-", input=record.to_json()).stdout.split("\n\n")[1:] == [
        "Turn 1: Ana\n  table card 2: 6\n  Ben's lowest: 1\n  A miss.",
        "Turn 2: Ben\n  own highest: 7\n  table card 1: 7\n  Ana's lowest: 7\n"
        "  Ben takes the trio of 7s.",
        "Ben wins with the trio of sevens.\n",
    ]


def test_names_stay_text_on_any_terminal():
    record = replace(RECORD, names=("\x1b[2J[red]A\u202e", "Zoë 猫", "\ud800\n"))
    done = trio(
        "replay", "-", input=record.to_json(), env={**os.environ, "PYTHONIOENCODING": "ascii"}
    )
    assert done.returncode == 0
    for shown in r"\x1b[2J[red]A\u202e: 7", r"Zo\xeb \u732b: 1", r"\ud800: 3":
        assert shown in done.stdout


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("absent.json", "No such file"),
        pytest.param(".", "directory", marks=posix_only),
        ("big.json", "4 MiB"),
    ],
)
def test_a_file_that_cannot_be_read(name, cause, tmp_path, capsys):
    (tmp_path / "big.json").write_bytes(b" " * 5_000_000)
    status, _, err = trio_here(capsys, "replay", tmp_path / name)
    assert status == 2
    assert f"{tmp_path / name}: " in err
    assert cause in err


@posix_only
def test_a_closed_pipe_ends_it_quietly(tmp_path):
    RECORD.save(tmp_path / "game.json")
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*TRIO, "replay", tmp_path / "game.json"], stdout=writer, stderr=-1)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")
