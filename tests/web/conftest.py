"""A Chromium for each file and one server for all. Any error in a page's console fails its test."""

import os
import shutil
import subprocess

import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

from tests.support import TRIO, Server, free_port, missing
from tests.web.files import FileHost
from tests.web.staging import Stage

FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--no-pings",
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--no-proxy-server",
    # Names under .test are this machine, and no other name resolves.
    "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
PATIENCE_MS = 20_000
COMPLAINTS = ("error", "warning")


def pytest_itemcollected(item):
    host = getattr(item, "callspec", None) and item.callspec.params.get("host")
    if host == "site" or "written_site" in item.fixturenames:
        item.add_marker("site")


@pytest.fixture(scope="package")
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        missing("Chromium", "apt-get install chromium")
    return path


# No wider: Playwright keeps an event loop running, and tests elsewhere start their own.
@pytest.fixture(scope="module")
def browser(chromium):
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture(scope="package")
def server(chromium):
    """Guests reach it at a plain-http name, which like a home network's is no secure context."""
    port = free_port()
    with Server("--public-url", f"http://trio.test:{port}/", port=port) as running:
        yield running


@pytest.fixture(scope="session")
def written_site(tmp_path_factory):
    """Written once for all of xdist's workers."""
    if not shutil.which("npm"):
        missing("Node.js", "apt-get install npm")
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "site"
    with FileLock(f"{folder}.lock"):
        if not (folder / "index.html").exists():
            subprocess.run([*TRIO, "site", folder], check=True)
    return folder


@pytest.fixture
def site(written_site, browser):
    with FileHost(written_site) as running:
        yield running
        # A page that is still loading would complain of its host's going.
        for context in browser.contexts:
            context.close()


@pytest.fixture(params=["server", "site"])
def host(request):
    """For what one device can do, which must be the same with a server and without."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def errors():
    """What the pages complained of. A test that expects a complaint takes it out."""
    found = []
    yield found
    assert not found


@pytest.fixture
def visitor(browser, errors):
    """Makes a page in a browser profile of its own."""
    contexts = []

    def visit(url=None, size=(390, 750), **options):
        viewport = dict(zip(("width", "height"), size, strict=True))
        context = browser.new_context(viewport=viewport, **{"reduced_motion": "reduce", **options})
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", lambda line: line.type in COMPLAINTS and errors.append(line.text))
        context.on("weberror", lambda fault: errors.append(str(fault.error)))
        page = context.new_page()
        if url:
            page.goto(url)
        return page

    yield visit
    for context in contexts:
        context.close()


@pytest.fixture
def stage(visitor, server):
    return lambda screen, **options: Stage(visitor(**options), server.url, screen)
