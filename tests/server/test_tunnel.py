"""`--share`, with a stand-in for cloudflared. Nothing here leaves loopback."""

import sys
from contextlib import closing
from pathlib import Path

import httpx
import psutil
import pytest

from tests.server import cloudflared
from tests.server.clients import Person
from tests.server.cloudflared import ADDRESS
from tests.server.parts import eventually
from tests.support import Server, posix_only
from trio_game.rules import TrioError
from trio_game.server.process import tunnel

pytestmark = posix_only
HERE = "http://127.0.0.1:8777"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """With the stand-in as the only program on the path."""
    program = tmp_path / "cloudflared"
    program.write_text(f"#!{sys.executable} -S\n{Path(cloudflared.__file__).read_text()}")
    program.chmod(0o755)
    for name, value in {"PATH": tmp_path, "HOME": tmp_path, "NETWORK": "open"}.items():
        monkeypatch.setenv(name, str(value))
    return tmp_path


def published(home):
    """What guests would reach at the moment when they are given the address."""
    with closing(tunnel.Tunnel(HERE + "/", print)) as opened:
        assert opened.address() == ADDRESS + "/"
        return (home / "published").read_text()


def test_the_users_own_config_publishes_nothing_else(home):
    (home / ".cloudflared").mkdir()
    (home / ".cloudflared/config.yml").write_text("ingress:\n  - service: ssh://localhost:22\n")
    assert published(home) == HERE


@pytest.mark.parametrize(
    "setting", ["TUNNEL_HELLO_WORLD=1", "TUNNEL_LOGLEVEL=error", "NETWORK=no_udp"]
)
def test_it_connects_whatever_the_variables_and_without_udp(home, monkeypatch, setting):
    monkeypatch.setenv(*setting.split("="))
    assert published(home) == HERE


@pytest.mark.parametrize(
    ("network", "reason"),
    [
        ("blocked", r"did not reach Cloudflare in 3 s\. It said: Unable to .*:7844: i/o timeout"),
        ("offline", r"opened no tunnel\. It said: failed to request .*: \\x1b\[2Jno such host$"),
    ],
)
def test_a_failure_gives_cloudflareds_reason(home, monkeypatch, network, reason):
    monkeypatch.setenv("NETWORK", network)
    monkeypatch.setattr(tunnel, "_SECONDS", 3)
    with pytest.raises(TrioError, match=reason):
        published(home)


def test_a_server_invites_to_its_tunnel_for_as_long_as_that_lasts(home):
    with Server("--share") as server:
        [child] = psutil.Process(server.process.pid).children()
        assert (home / "published").read_text() + "/" == server.url
        assert "200 requests" in server.log
        headers = {"Host": ADDRESS.removeprefix("https://"), "Origin": ADDRESS}
        reply = httpx.get(server.url + "api/me", headers=headers, trust_env=False)
        assert reply.json()["address"] == ADDRESS + "/"
        assert "Secure" in reply.headers["set-cookie"]
        assert server.stop() == 0
        assert not child.is_running()
        assert "has closed" not in server.log
        server.start()
        psutil.Process(server.process.pid).children()[0].terminate()
        eventually(lambda: "It said: Initiating graceful shutdown" in server.log)
        assert Person(server).me["address"] is None
