"""Ports, addresses, proxies, tunnels and metrics. Nothing here leaves loopback."""

import os
import re
import socket
import subprocess
from contextlib import ExitStack, suppress
from importlib.util import find_spec
from types import SimpleNamespace

import httpx
import psutil
import pytest
import segno

from tests.server.clients import Person, friends
from tests.server.parts import eventually, nginx, status
from tests.support import ROOT, TRIO, Server, free_port
from trio_game.server.process import inviting, reach
from trio_game.server.settings import USUAL_PORT


def test_it_listens_on_loopback_alone_and_then_has_no_address_to_invite_to(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert {c.laddr.ip for c in sockets if c.status == "LISTEN"} == {"127.0.0.1"}
    assert Person(server).me["address"] is None


def test_it_runs_on_uvloop_where_that_is_installed(server):
    loaded = any("uvloop" in part.path for part in psutil.Process(server.process.pid).memory_maps())
    assert loaded == bool(find_spec("uvloop"))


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


def test_lan_prints_the_home_address_and_its_qr_code(monkeypatch, capsys):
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
    segno.make(hall.address, error="l", micro=False).terminal(compact=True, border=2)
    assert capsys.readouterr().out in printed
    assert f"Friends can join at {hall.address}" in printed


def test_behind_nginx_under_a_sub_path_as_the_manual_sets_it_up(tmp_path):
    port = free_port()
    public = f"http://127.0.0.1:{port}/trio/"
    location = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.S)[1]
    with (
        Server("--public-url", public.rstrip("/")) as server,
        nginx(tmp_path, port, location.replace(":8777", f":{server.port}")),
    ):
        table, [ana, *_], pages = friends(SimpleNamespace(url=public))
        pages[0].move()
        assert pages[1].fresh()["game"]["step"] == 1
        assert pages[1].screen["table"]["address"] == public
        assert ana.http.get("api/qr.svg", params={"route": f"/t/{table}"}).text.count("<svg") == 1
        for link in re.findall(r'(?:src|href)="([^"#]+)"', ana.http.get("").text):
            assert not link.startswith("/")
            assert ana.http.get(link).status_code == 200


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
