"""Ports, addresses, invitations and metrics. Nothing here leaves loopback."""

import io
import os
import socket
import subprocess
from contextlib import ExitStack, redirect_stdout, suppress
from importlib.util import find_spec
from types import SimpleNamespace

import httpx
import psutil
import pytest
import segno
from rich.console import Console
from rich.text import Text

from tests.server.clients import Person, friends
from tests.server.parts import eventually, status
from tests.support import TRIO, Server, free_port, linux_only, posix_only
from trio_game.server.process import inviting, reach
from trio_game.server.settings import USUAL_PORT


def test_it_listens_on_loopback_alone_and_then_has_no_address_to_invite_to(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert {c.laddr.ip for c in sockets if c.status == "LISTEN"} == {"127.0.0.1"}
    assert Person(server).me["address"] is None


@linux_only
def test_it_runs_on_uvloop_where_that_is_installed(server):
    loaded = any("uvloop" in part.path for part in psutil.Process(server.process.pid).memory_maps())
    assert loaded == bool(find_spec("uvloop"))


@posix_only
def test_a_bare_trio_finds_a_free_port_and_opens_the_browser_there(tmp_path):
    browser = tmp_path / "browser"
    browser.write_text(
        f'#!/bin/sh\necho "$1" > {tmp_path}/url && mv {tmp_path}/url {tmp_path}/opened\n'
    )
    browser.chmod(0o755)
    with ExitStack() as stack:
        with suppress(OSError):
            stack.enter_context(socket.create_server(("127.0.0.1", USUAL_PORT)))
        env = os.environ | {"BROWSER": str(browser), "TRIO_DATA": str(tmp_path)}
        process = stack.enter_context(subprocess.Popen(TRIO, env=env, stdout=subprocess.DEVNULL))
        stack.callback(process.terminate)
        eventually((tmp_path / "opened").exists)
        url = (tmp_path / "opened").read_text().strip()
        assert (str(USUAL_PORT) in url, status(url)) == (False, 200)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--public-url", "example.org"], "--public-url takes"),
        (["--database", "mysql://x"], "--database takes"),
        (["--limit", "tables"], "--limit tables=N"),
        (["--bot", "mine=nowhere.py:Bot"], "nowhere.py"),
        (["--share"], "brew install cloudflared"),
    ],
    ids=lambda value: value[0],
)
def test_a_bad_setting_is_explained(tmp_path, flags, cause):
    command = [*TRIO, "serve", "--no-browser", "--port=0", f"--data={tmp_path}", *flags]
    env = os.environ | {"PATH": str(tmp_path)}
    done = subprocess.run(command, capture_output=True, text=True, env=env, timeout=60)
    assert (done.returncode, cause in done.stderr, done.stderr.count("\n")) == (2, True, 1)


class Terminal(io.TextIOWrapper):
    def isatty(self):
        return True


@pytest.fixture
def invited(monkeypatch):
    """What `--lan` prints to a kind of stream."""
    for name in ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE", "COLORTERM"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TERM", "xterm-256color")

    def printed(kind, encoding="utf-8"):
        listener = SimpleNamespace(getsockname=lambda: ("10.0.0.7", 8777))
        with redirect_stdout(kind(io.BytesIO(), encoding)) as out:
            inviting.invite(SimpleNamespace(address=None), listener, "", None)
            out.seek(0)
            return out.read().splitlines()

    return printed


def dark_squares(lines, light):
    """What a camera sees where the terminal's own background is light, or dark."""
    rows, console = [], Console()
    for text in map(Text.from_ansi, lines):
        halves = []
        for at, char in enumerate(text.plain):
            style = text.get_style_at_offset(console, at)
            ink = max(style.color.get_truecolor()) < 128 if style.color else light
            paper = max(style.bgcolor.get_truecolor()) < 128 if style.bgcolor else not light
            halves.append([ink if char in blocks else paper for blocks in ("▀█", "▄█")])
        rows += map(list, zip(*halves, strict=True))
    return rows


@posix_only
@pytest.mark.parametrize("light", [True, False], ids=["light", "dark"])
@pytest.mark.parametrize(("encoding", "size"), [("utf-8", 1), ("ascii", 2)])
def test_the_qr_code_is_dark_on_light_on_any_background(invited, light, encoding, size):
    said, *picture = invited(Terminal, encoding)
    code = segno.make(said.split()[-1], error="l", micro=False)
    wanted = [list(map(bool, row)) for row in code.matrix_iter(scale=size, border=2)]
    assert dark_squares(picture, light)[: len(wanted)] == wanted


def test_a_log_or_a_terminal_without_colours_gets_the_address_alone(invited, monkeypatch):
    assert invited(io.TextIOWrapper) == ["Friends can join at http://10.0.0.7:8777/"]
    monkeypatch.setenv("NO_COLOR", "1")
    assert len(invited(Terminal)) == 1


def test_lan_prints_the_home_address(monkeypatch, capsys):
    found = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("vEthernet (WSL)", "192.168.80.1"),
        ("en1", "169.254.3.3"),
        ("wlan0", "10.0.0.7"),
    ]
    assert "127.0.0.1" in [address for _, address in reach.interfaces()]
    monkeypatch.setattr(reach, "interfaces", lambda: found)
    hall = SimpleNamespace(address=None)
    inviting.invite(hall, SimpleNamespace(getsockname=lambda: ("0.0.0.0", 8777)), "", None)
    printed = capsys.readouterr().out
    assert hall.address == "http://10.0.0.7:8777/"
    assert f"Friends can join at {hall.address}" in printed


def test_metrics_count_on_their_own_port_and_a_closed_table_leaves_memory():
    port = free_port()
    with Server(env={"TRIO_METRICS_PORT": str(port)}) as server:

        def metrics():
            return httpx.get(f"http://127.0.0.1:{port}/metrics", trust_env=False).text.splitlines()

        _, _, pages = friends(server, turn_seconds=600)
        pages[0].move()
        assert {"trio_moves_total 1.0", "trio_sockets 3.0", "trio_tables 1.0"} <= set(metrics())
        for page in pages:
            page.close()
        eventually(lambda: {"trio_sockets 0.0", "trio_tables 0.0"} <= set(metrics()))
