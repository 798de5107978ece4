"""Debian's Firefox and WebKit, which Playwright cannot drive, behind a small part of its `Page`."""

import json
import os
import shutil
import signal
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import httpx
from websockets.sync.client import connect

from tests.server.parts import eventually, status
from tests.support import free_port, missing

PATIENCE = 60
PHONE = {"width": 450, "height": 750}
# Nothing in the background, and no name resolves: the browser speaks to the test's server alone.
FIREFOX_PREFS = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "browser.search.update": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": False,
}
# WebKit's driver gives no console, so the page keeps its own, from when it has loaded.
_LISTEN = """() => {
  window.complaints = [];
  console.error = console.warn = (...words) => complaints.push(words.join(" "));
  for (const type of ["error", "unhandledrejection", "securitypolicyviolation"]) {
    const note = (event) =>
      complaints.push(`${event.message ?? event.reason ?? event.violatedDirective ?? type}`);
    addEventListener(type, note, { capture: true });
  }
}"""


class Page:
    """Each protocol adds `goto`, `complaints`, `_run` and `_perform`."""

    def __init__(self):
        self.mouse = SimpleNamespace(click=self._click)

    def evaluate(self, function, argument=None):
        call = f"({function})({json.dumps(argument)})"
        return json.loads(self._run(f"(async () => JSON.stringify(await {call} ?? null))()"))

    def inner_text(self, selector):
        return self.evaluate("(css) => document.querySelector(css)?.innerText", selector)

    def wait_for_timeout(self, ms):
        time.sleep(ms / 1000)

    def _click(self, x, y):
        steps = [
            {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        self._perform([{"type": "pointer", "id": "mouse", "actions": steps}])


class _Bidi(Page):
    """WebDriver BiDi, over a WebSocket."""

    def __init__(self, socket):
        super().__init__()
        self._socket, self._ids, self._log = socket, count(), []
        self._ask("session.new", capabilities={})
        self._ask("session.subscribe", events=["log.entryAdded"])
        self._tab = {"context": self._ask("browsingContext.getTree")["contexts"][0]["context"]}
        self._ask("browsingContext.setViewport", viewport=PHONE, **self._tab)

    def _ask(self, method, **params):
        id = next(self._ids)
        self._socket.send(json.dumps({"id": id, "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(PATIENCE))).get("id") != id:
            self._log.append(reply["params"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def _run(self, expression):
        reply = self._ask(
            "script.evaluate", expression=expression, target=self._tab, awaitPromise=True
        )
        assert reply["type"] == "success", reply
        return reply["result"]["value"]

    def _perform(self, actions):
        self._ask("input.performActions", actions=actions, **self._tab)

    def goto(self, url):
        self._ask("browsingContext.navigate", url=url, wait="complete", **self._tab)

    def complaints(self):
        self._ask("session.status")  # Events are read while waiting for an answer.
        return [entry["text"] for entry in self._log if entry["level"] in ("warn", "error")]


class _Classic(Page):
    """Classic WebDriver, over HTTP."""

    def __init__(self, http, capabilities, log):
        super().__init__()
        self._http, self._log, self._session = http, log, "session"
        session = self._ask("POST", "", capabilities={"alwaysMatch": capabilities})
        self._session += f"/{session['sessionId']}"
        self._ask("POST", "/window/rect", **PHONE)

    def _ask(self, method, path, **body):
        reply = self._http.request(method, self._session + path, json=body or None)
        assert reply.is_success, (reply.text, self._log.read_text())
        return reply.json()["value"]

    def _run(self, expression):
        return self._ask("POST", "/execute/sync", script=f"return {expression}", args=[])

    def _perform(self, actions):
        self._ask("POST", "/actions", actions=actions)

    def goto(self, url):
        self._ask("POST", "/url", url=url)
        self.evaluate(_LISTEN)

    def complaints(self):
        return self.evaluate("() => complaints")


@contextmanager
def _running(folder, name, *command, **env):
    """Runs it with `folder` as its home, and yields the file that its output goes to."""
    log = folder / f"{name}.log"
    env = {"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8", **env}
    with log.open("w") as out:
        process = subprocess.Popen(command, stdout=out, stderr=out, env=env, start_new_session=True)
    try:
        yield log
    finally:
        # A browser is many processes.
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        process.wait()


@contextmanager
def firefox(folder):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        missing("Firefox", "apt-get install firefox-esr")
    prefs = [f'user_pref("{key}", {json.dumps(value)});' for key, value in FIREFOX_PREFS.items()]
    (folder / "user.js").write_text("\n".join(prefs))
    port = free_port()
    command = [program, "--headless", "--profile", folder, f"--remote-debugging-port={port}"]
    with _running(folder, "firefox", *command, MOZ_DISABLE_NONLOCAL_CONNECTIONS="1") as log:
        eventually(lambda: "BiDi listening" in log.read_text(), PATIENCE)
        with connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None) as socket:
            yield _Bidi(socket)


@contextmanager
def webkit(folder):
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    if not (browser and shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        missing("WebKitGTK", "apt-get install webkit2gtk-driver xvfb")
    port = free_port()
    url = f"http://127.0.0.1:{port}/"
    capabilities = {"webkitgtk:browserOptions": {"binary": str(browser), "args": ["--automation"]}}
    with ExitStack() as stack:
        xvfb = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24"]
        said = stack.enter_context(_running(folder, "xvfb", *xvfb))
        [display] = eventually(lambda: [*filter(str.isdigit, said.read_text().splitlines())])
        driver = ["WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"]
        # With no GPU, emulated compositing takes most of the time.
        env = {"DISPLAY": f":{display}", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        log = stack.enter_context(_running(folder, "webkit", *driver, **env))
        eventually(lambda: status(url + "status"))
        http = stack.enter_context(httpx.Client(base_url=url, trust_env=False, timeout=PATIENCE))
        yield _Classic(http, capabilities, log)
