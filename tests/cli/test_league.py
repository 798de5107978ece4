"""`trio league`."""

import json
import re
import signal
from xml.etree import ElementTree

import pytest

from tests.arena.processes import eventually
from tests.cli.running import trio_here
from tests.cli.test_arena import start
from tests.support import posix_only


def test_the_json_and_the_report(tmp_path, capsys):
    names = ["novice", "sharp", "casual", "novice", "casual"]
    flags = "--players", 4, "--mode", "Mild", "--trios-to-win", 2, "--games", 35, "--seed", 1
    report = "--report", tmp_path / "r.html", "--json"
    status, out, err = trio_here(capsys, "league", *names, *flags, *report)
    result = json.loads(out)
    assert (status, err, result["games"], result["anchors"]) == (0, "", 40, [1])
    assert result["rules"] == {"mode": "simple", "players": 4, "teams": False, "trios_to_win": 2}
    assert [(bot["name"], bot["games"]) for bot in result["bots"]] == [(n, 32) for n in names]
    sharp = result["bots"].pop(1)
    assert sharp["low"] == sharp["rating"] == sharp["high"] == 1500
    assert all(bot["low"] < bot["rating"] < bot["high"] for bot in result["bots"])
    page = (tmp_path / "r.html").read_text()
    plots = [ElementTree.fromstring(svg) for svg in re.findall("<svg.*?</svg>", page, re.S)]
    tips = {tip.text for tip in plots[0].iter("title")}
    tip = "{name}: {rating:.0f} ({low:.0f} to {high:.0f})"
    assert (len(plots), tips) == (5, {tip.format(**bot) for bot in [sharp, *result["bots"]]})


def test_teams_sit_four_unless_told(capsys):
    _, out, _ = trio_here(capsys, "league", "sharp", "casual", "novice", "--teams", "--games", 1)
    assert out.startswith("Simple, 4 players in teams: 6 games")


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("sharp", "two bots or more"),
        ("sharp shrap", "no bot 'shrap'"),
        ("sharp sharp --players 2", "not 2. Try --mode nana"),
        ("sharp sharp --players 0", "3 to 6 players, not 0\n"),
        ("sharp sharp --players 5 --teams", "4 or 6 players, not 5\n"),
        ("sharp sharp --trios-to-win 9", "--trios-to-win must be from 1 to 6"),
        ("sharp sharp --games 0", "at least 1"),
        ("sharp sharp --report absent/r.html", "No such file"),
    ],
)
def test_bad_input(args, cause, capsys):
    status, out, err = trio_here(capsys, "league", *args.split())
    assert (status, out) == (2, "")
    assert cause in err


@posix_only
def test_stopping_rates_the_games_so_far_and_leaves_whole_lines(tmp_path):
    file = tmp_path / "games.jsonl"
    league = start("sharp", "casual", "--jobs=2", "--json", "--records", file, command="league")
    assert eventually(lambda: file.exists() and file.read_text().count("\n") > 12, 120)
    league.send_signal(signal.SIGINT)
    result = json.loads(league.communicate(timeout=30)[0])
    assert (league.returncode, result["interrupted"]) == (130, True)
    assert result["bots"][1]["high"] - result["bots"][1]["low"] < 2000
    # A deal is saved just before it is counted.
    assert len([*map(json.loads, file.read_text().splitlines())]) - result["games"] in (0, 3)
