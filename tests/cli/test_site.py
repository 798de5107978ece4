"""`trio site`: what it writes and what it leaves alone. The browser tests play the result."""

import asyncio
import re
import shutil

import pytest

from tests.cli.running import trio_here
from tests.support import missing
from tests.web.files import FileHost
from trio_game.offline import routes, site
from trio_game.server.http import learning, lobby
from trio_game.service.hall import Hall
from trio_game.service.memory import MemoryStore


def test_writing_again_replaces_the_sites_own_files_alone(tmp_path, capsys, monkeypatch):
    folder, outside = tmp_path / "my site", tmp_path / "outside"
    folder.mkdir()
    outside.touch()
    (folder / "CNAME").write_text("trio.example.org")
    for runtime in ("python/old.zip", "python/new.zip"):
        monkeypatch.setattr(site, "runtime_files", lambda name=runtime: {name: b""})
        assert trio_here(capsys, "site", folder)[0] == 0
        with (folder / "site-files.txt").open("a") as listed:
            listed.write("\n../outside")
    assert [file.name for file in (folder / "python").iterdir()] == ["new.zip"]
    assert ((folder / "CNAME").read_text(), outside.exists()) == ("trio.example.org", True)


def test_somebody_elses_page_is_not_written_over(tmp_path, capsys):
    (tmp_path / "index.html").write_text("mine")
    status, _, errors = trio_here(capsys, "site", tmp_path)
    assert (status, "index.html is in the way" in errors) == (2, True)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


def test_without_node_it_says_so(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("PATH", "")
    status, _, errors = trio_here(capsys, "site", tmp_path / "site")
    assert (status, "install Node.js" in errors, [*tmp_path.iterdir()]) == (2, True, [])


@pytest.mark.parametrize(("folder", "cause"), [("", "is empty"), (__file__, "is not a folder")])
def test_what_is_no_folder_is_refused(capsys, folder, cause):
    status, _, errors = trio_here(capsys, "site", folder)
    assert (status, errors.count("\n"), cause in errors) == (2, 1, True)


def test_a_registry_that_is_configured_is_the_one_asked(tmp_path, capsys, monkeypatch):
    if not shutil.which("npm"):
        missing("Node.js", "apt-get install npm")
    with FileHost(tmp_path) as registry:
        monkeypatch.setenv("npm_config_registry", registry.url)
        monkeypatch.setenv("npm_config_cache", str(tmp_path / "cache"))
        status, _, errors = trio_here(capsys, "site", tmp_path / "site")
    assert (status, "could not fetch Pyodide" in errors, "404" in errors) == (2, True, True)
    assert registry.asked


ROUTES = [
    (method, re.sub(r"\{\w+\}", "x", route.path).removeprefix("/api/"))
    for route in (*lobby.router.routes, *learning.router.routes)
    for method in route.methods
    if route.path.startswith("/api/")
]


@pytest.mark.parametrize(("method", "path"), ROUTES)
def test_the_site_answers_each_route_that_needs_no_second_device(method, path):
    hall = Hall(MemoryStore())
    [reply] = asyncio.run(settled(routes.answer(hall, method, path, {}, b"{}")))
    assert (getattr(reply, "code", None) == "no_such_page") == (path in ("join", "qr.svg"))


async def settled(work):
    return await asyncio.gather(work, return_exceptions=True)
