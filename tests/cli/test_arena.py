"""`trio arena`."""

import json
import os
import re
import signal
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from tests.arena import entrants
from tests.arena.processes import eventually, has_ended
from tests.cli.running import trio, trio_here
from tests.support import TRIO, posix_only

CRASH = f"{entrants.__file__}:Crash"


def test_the_json_and_the_report(tmp_path, capsys):
    flags = "--mode", "Mild", "--games", 7, "--seed", 1, "--report", tmp_path / "r.html", "--json"
    status, out, err = trio_here(capsys, "arena", "sharp", "casual", "casual", *flags)
    result = json.loads(out)
    assert (status, err, result["games"], result["unfinished"]) == (0, "", 9, 0)
    assert [bot["name"] for bot in result["bots"]] == ["sharp", "casual", "casual"]
    assert sum(bot["win_rate"] for bot in result["bots"]) == pytest.approx(1)
    assert all(0 <= bot["low"] <= bot["win_rate"] < bot["high"] <= 1 for bot in result["bots"][1:])
    page = (tmp_path / "r.html").read_text()
    plots = [ElementTree.fromstring(svg) for svg in re.findall("<svg.*?</svg>", page, re.S)]
    assert len(plots) == 5
    assert (
        plots[0].find("rect/title").text.startswith(f"sharp: {result['bots'][0]['win_rate']:.1%}")
    )
    assert sum(int(tip.text.split()[-2]) for tip in plots[3].iter("title")) == 9
    assert not re.search("<script|<link|src=|href=|url\\(", page)


def test_a_forfeit_can_be_replayed_and_its_text_stays_text(tmp_path):
    flags = "--mode", "nana", "--games", 2, "--report", "r.html", "--records", "games"
    done = trio("arena", "sharp", CRASH, *flags, "--seed", 1, cwd=tmp_path)
    assert done.returncode == 0
    assert "forfeited game 1: it ended without an answer (exit status 1)" in done.stdout
    *_, advice, request = done.stdout.splitlines()
    assert request + "\n" == (tmp_path / "games" / "game-1.request").read_text()
    seed = advice.split()[-1]
    again = trio("bot", CRASH, "--seed", seed, input=request)
    assert (again.returncode, again.stdout) == (1, "")
    assert again.stderr.splitlines()[-1] in done.stdout
    assert f"seed {seed}" in again.stderr.splitlines()[-1]
    page = (tmp_path / "r.html").read_text()
    assert "&lt;b&gt;" in page
    assert "<b>" not in page


def test_house_rules_reach_the_games_and_the_words(tmp_path, capsys):
    flags = "--trios-to-win", 2, "--highest", 5, "--hand-size", 4, "--records", tmp_path / "g.jsonl"
    _, out, _ = trio_here(capsys, "arena", "sharp", "sharp", "--games", 4, *flags)
    assert "2 trios to win, cards 1 to 5, hands of 4" in out
    assert "Won by two trios 100.0% (" in out
    games = [json.loads(line) for line in (tmp_path / "g.jsonl").read_text().splitlines()]
    assert [(game["version"], game["rules"]["trios_to_win"]) for game in games] == [(2, 2)] * 4


@pytest.mark.parametrize(
    ("name", "warned"),
    [("x.json", True), ("x.jsonl.gz", True), ("x.jsonl", False), ("v1.2", False)],
)
def test_a_folder_that_is_named_like_a_file_gets_a_warning(name, warned, tmp_path, capsys):
    flags = "--mode=nana", "--games=2", "--records", tmp_path / name
    status, _, err = trio_here(capsys, "arena", "sharp", "sharp", *flags)
    assert (status, "will be a folder" in err) == (0, warned)


def test_a_timeout_names_the_flag(capsys):
    args = "arena", "sharp", entrants.command("deaf"), "--mode=nana", "--games=2", "--timeout=0.01"
    assert "raise --timeout, which is now 0.01." in trio_here(capsys, *args)[1]
    _, out, err = trio_here(capsys, *args, "--json")
    assert (json.loads(out)["unfinished"], "raise --timeout" in err) == (2, True)


def test_no_control_or_direction_character_of_a_bot_is_passed_on(tmp_path, capsys):
    marks, spelt = "\x1b[2J\x07\x9b\u202e\u2066", r"\x1b[2J\x07\x9b\u202e\u2066"
    (bot := tmp_path / "bot.py").write_text(
        f"import os\nos.write(2, {f'one{marks}'.encode()} + b'\\ntwo')\n"
        f"os.write(1, {f'move{marks}'.encode()} + b'\\n')\n"
    )
    name = f'cmd:"{sys.executable}" "{bot}" name{marks}'
    flags = "--mode", "nana", "--games", 2, "--report", tmp_path / "r.html"
    _, summary, _ = trio_here(capsys, "arena", "sharp", name, *flags)
    page = (tmp_path / "r.html").read_text("utf-8")
    _, as_json, _ = trio_here(capsys, "arena", "sharp", name, *flags, "--json")
    _, _, refusal = trio_here(capsys, "arena", "sharp", f"cmd:absent{marks}", *flags)
    for text in (summary, page, as_json, refusal):
        assert text
        assert text.replace("\n", "").isprintable()
    for text in (summary, page):
        assert all(f"{part}{spelt}" in text for part in ("name", "move", "one"))
    assert f"one{spelt}\ntwo" in page
    assert json.loads(as_json)["bots"][1]["name"] == name


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("sharp sharp", "one bot per seat: Simple is for 3 to 6 players, not 2"),
        ("sharp sharp", "Try --mode nana, or --highest 10 --hand-size 10\n"),
        ("sharp " * 6 + "--mode nana", "not 6. Try --mode simple\n"),
        ("sharp " * 7, "A league takes any number of bots"),
        ("sharp sharp sharp --mode spicy --trios-to-win 4", "Spicy has no --trios-to-win"),
        ("sharp sharp --mode spicy --trios-to-win 4", "not 2. Try --mode nana\n"),
        ("sharp sharp --highest 5 --hand-size 4 --trios-to-win 4", "lower --trios-to-win or"),
        ("sharp sharp sharp --highest 11", "--highest and --hand-size go together"),
        ("sharp sharp sharp sharp --teams", "one bot per team of two"),
        ("sharp sharp --teams --mode nana", "never played in teams"),
        ("sharp sharp shrap", "no bot 'shrap'"),
        ("sharp sharp sharp --mode hot", "no mode 'hot'"),
        ("sharp sharp sharp --games 0", "at least 1"),
        ("sharp sharp sharp --games many", "--games"),
        ("sharp sharp sharp --jobs 0", "jobs must be from 1"),
        ("sharp sharp sharp --max-turns -1", "at least 1"),
        ("sharp sharp sharp --timeout nan", "timeout"),
        ("sharp sharp sharp --report absent/r.html", "absent/r.html: No such file"),
        ("sharp sharp sharp --records games --max-turns 40000", "lower the turn cap"),
    ],
)
def test_bad_input(args, cause, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    status, out, err = trio_here(capsys, "arena", *args.split())
    assert (status, out) == (2, "")
    assert cause in err


def start(*args, command="arena", **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "start_new_session": True}
    line = [*TRIO, command, *map(str, args), "--mode", "nana", "--games", "1000000000"]
    # A shell's background job ignores Ctrl-C, and would pass that on.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return subprocess.Popen(line, text=True, **pipes | options)
    finally:
        signal.signal(signal.SIGINT, before)


@posix_only
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_prints_what_it_has(jobs, tmp_path):
    arena = start("sharp", "casual", "--jobs", jobs, "--json", "--records", tmp_path)
    # A deal is saved just before it is counted, and the jobs may first have to compile.
    assert eventually(lambda: len(list(tmp_path.glob("*.json"))) > 4, 120)
    os.killpg(arena.pid, signal.SIGINT)
    out, err = arena.communicate(timeout=30)
    result = json.loads(out)
    assert (arena.returncode, result["interrupted"], result["games"] % 2) == (130, True, 0)
    assert result["games"] >= 4
    assert err == f"trio: stopped after {result['games']} of 1,000,000,000 games\n"


@posix_only
@pytest.mark.parametrize(("jobs", "stop"), [(1, signal.SIGTERM), (2, signal.SIGINT)])
def test_stopping_leaves_no_bot_running(jobs, stop, tmp_path):
    (log := tmp_path / "log").touch()
    env = {**os.environ, "SPY_LOG": str(log)}
    arena = start("sharp", entrants.command("hang"), "--jobs", jobs, env=env)
    assert eventually(lambda: log.read_text().count("\n") == jobs)
    arena.send_signal(stop)
    assert "0 games" in arena.communicate(timeout=30)[0]
    assert all(has_ended(int(pid)) for pid in log.read_text().split())


@posix_only
def test_a_terminal_gets_a_progress_bar():
    screen, terminal = os.openpty()
    arena = start("sharp", "casual", stderr=terminal, env={**os.environ, "TERM": "xterm"})
    os.close(terminal)
    shown = b""
    while not re.search(rb"Playing.*[1-9]\d*/1000000000", shown):
        shown += os.read(screen, 4096)
    arena.terminate()
    assert "win rate" in arena.communicate(timeout=30)[0]
    os.close(screen)
