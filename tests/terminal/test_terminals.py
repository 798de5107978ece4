"""Both modes in a real terminal: tmux, on a socket of the test's own."""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import tempfile
import time

import psutil
import pytest

from tests.arena.entrants import command
from tests.support import TRIO, missing, posix_only
from tests.terminal.sittings import RECORD, saved
from tests.terminal.test_bots import ENTRANTS

pytestmark = posix_only


class Terminal:
    def __init__(self, socket, data):
        self.socket, self.data = socket, data

    def tmux(self, *args):
        command = ["tmux", "-u", "-f", os.devnull, "-S", self.socket, *args]
        return subprocess.run(command, capture_output=True, encoding="utf-8").stdout

    def play(self, *flags, env=(), before=""):
        given = self.data / "given.json"
        given.write_text(json.dumps(RECORD))
        trio = [*TRIO, "play", "--data", str(self.data), "--resume", str(given), *flags]
        line = shlex.join(["env", "-u", "NO_COLOR", "PYTHONUTF8=1", "LC_ALL=C.UTF-8", *env, *trio])
        script = f"trap : INT; {before} echo earlier; {line}; echo status $?; read _"
        self.tmux("new", "-d", "-x", "80", "-y", "24", "sh", "-c", script)

    def sees(self, text, *flags):
        deadline = time.monotonic() + 60
        while text not in (screen := self.tmux("capture-pane", "-p", "-S", "-", *flags)):
            assert time.monotonic() < deadline, screen
            time.sleep(0.03)
        return screen


@pytest.fixture
def terminal(tmp_path):
    if not shutil.which("tmux"):
        missing("tmux", "apt-get install tmux")
    # A socket's path must be short.
    with tempfile.TemporaryDirectory() as folder:
        terminal = Terminal(f"{folder}/s", tmp_path)
        yield terminal
        terminal.tmux("kill-server")


@pytest.mark.parametrize(("key", "no_color"), [("C-c", False), ("C-d", True)])
def test_the_full_screen_ends_cleanly(terminal, key, no_color):
    terminal.play(env=["NO_COLOR=1"] * no_color)
    terminal.sees("Your turn")
    terminal.tmux("send", "a")
    screen = terminal.sees("Find a second 1", "-e")
    assert bool(re.search(r"\x1b\[(\d+;)*[34][0-8][;m]", screen)) != no_color
    terminal.tmux("send", key)
    screen = terminal.sees("status")
    assert screen.split() == "earlier Your game is saved: run trio play to go on. status 0".split()  # noqa: SIM905
    assert saved(terminal.data).view.face_up


@pytest.mark.parametrize(
    ("flag", "key", "status"), [("--plain", "C-c", 130), ("--no-wipe", "C-d", 0)]
)
def test_plain_wipes_old_reveals_when_the_player_moves_on(terminal, flag, key, status):
    terminal.play("--plain", flag)
    terminal.sees("Your move?")
    terminal.tmux("send", "T1", "Enter")
    terminal.sees("Find a second 7.\nYour move?")
    terminal.tmux("send", "T2", "Enter")
    terminal.sees("Turn 3.")
    while not terminal.sees("Turn 3.").rstrip().endswith("Your move?"):
        time.sleep(0.03)
    terminal.tmux("send", "my highest", "Enter")
    screen = terminal.sees("Find a second 12.\nYour move?")
    assert ("A miss" in screen) == ("Turn 1." in screen) == (flag == "--no-wipe")
    assert screen.startswith("earlier\nSimple, 3 players")
    assert "Type help at any time." in screen
    terminal.tmux("send", key)
    ending = f"Your move?\nYour game is saved: run trio play to go on.\nstatus {status}"
    assert ending in terminal.sees("status").replace(" ^C", "")


def test_a_person_gets_the_language_of_their_locale(terminal):
    terminal.play(env=["LC_ALL=", "LC_MESSAGES=de_AT.UTF-8"])
    assert "Neues Spiel" in terminal.sees("Du bist dran")


def test_the_full_screen_ends_with_its_terminal_even_where_hangups_are_ignored(terminal):
    terminal.play(before="trap '' HUP;")
    terminal.sees("Your turn")
    (trio,) = psutil.Process(int(terminal.tmux("display", "-p", "#{pane_pid}"))).children()
    terminal.tmux("kill-server")
    _, alive = psutil.wait_procs([trio], timeout=30)
    for process in alive:
        process.kill()
    assert alive == []


def test_quitting_while_a_bot_thinks_reports_no_failure(terminal):
    terminal.play("--bots", "counter")
    terminal.sees("Your turn")
    terminal.tmux("send", "1", "2")
    terminal.sees("A miss")
    terminal.tmux("send", "Space")
    terminal.sees("s turn.")
    terminal.tmux("send", "q")
    assert "bot" not in terminal.sees("status 0")


def test_plain_is_english_whatever_the_locale(terminal):
    terminal.play("--plain", env=["LC_ALL=", "LC_MESSAGES=de_AT.UTF-8"])
    assert "Your move?" in terminal.sees("?")


@pytest.mark.parametrize(
    ("bot", "flags", "before", "stop"),
    [
        (f"{ENTRANTS}:Hang", [], "", "SIGHUP"),
        (f"{ENTRANTS}:Hang", [], "trap '' HUP;", None),
        (f"{ENTRANTS}:Hang", ["--plain"], "", "SIGTERM"),
        (command("hang"), ["--plain"], "", "SIGHUP"),
    ],
    ids=["hangup", "hangup ignored", "plain terminated", "plain hangup with a command"],
)
def test_a_bot_that_hangs_ends_with_the_game(terminal, bot, flags, before, stop):
    (log := terminal.data / "spy.log").touch()
    terminal.play(
        "--bot", f"x={bot}", "--pace", "fast", *flags, env=[f"SPY_LOG={log}"], before=before
    )
    terminal.sees("Your move?" if flags else "Your turn")
    terminal.tmux("send", *(["1", "Enter", "2", "Enter"] if flags else ["1", "2"]))
    deadline = time.monotonic() + 60
    while not log.read_text().endswith("\n"):
        assert time.monotonic() < deadline
        time.sleep(0.03)
    bots = [psutil.Process(int(pid)) for pid in log.read_text().split()]
    (trio,) = psutil.Process(int(terminal.tmux("display", "-p", "#{pane_pid}"))).children()
    trio.send_signal(signal.Signals[stop]) if stop else terminal.tmux("kill-server")
    _, alive = psutil.wait_procs([trio, *bots], timeout=10)
    for process in alive:
        process.kill()
    assert alive == []
