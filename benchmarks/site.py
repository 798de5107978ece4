"""The static site in Chromium: its download, its start, and its bots on a slow device."""

import argparse
import gzip
import json
import shutil
import statistics
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil
from playwright.sync_api import BrowserContext, Page, sync_playwright

from trio_game.offline.site import write_site
from trio_game.offline.site.runtime import fetch

ROUNDS = 7
MOVES = 40
SLOWDOWN = 4
TABLES = [("expert", 4, False), ("counter", 6, False), ("expert", 6, False), ("expert", 6, True)]

BARE = {
    "index.html": "<script>new Worker('boot.js', {type: 'module'}).onmessage = "
    "() => (window.ready = performance.now())</script>",
    "boot.js": "import {loadPyodide} from './pyodide.mjs'; await loadPyodide(); postMessage(0)",
}
# Presses the big button as soon as there is one, and notes when the hand is on the page.
EAGER = """new MutationObserver(() => {
  document.querySelector(".ways .primary")?.click();
  if (document.querySelector("[data-own]")) window.ready ??= performance.now();
}).observe(document, { childList: true, subtree: true })"""
EXPERTS = """async () => {
  const seats = [{ kind: "person" }, ...Array(2).fill({ kind: "bot", level: "expert" })];
  const table = { rules: { mode: "simple", players: 3 }, seats, first: 0, start: true };
  return (await (await import("./lib/api.js")).api("tables", table)).id;
}"""
# At the fast pace a bot moves after half a second, or as soon afterwards as it can.
WAITS = """async ([level, players, teams, moves]) => {
  const { api } = await import("./lib/api.js");
  const { openSocket } = await import("./lib/host.js");
  const seats = [{ kind: "person" }, ...Array(players - 1).fill({ kind: "bot", level })];
  const [rules, options] = [{ mode: "simple", players, teams }, { pace: "fast", show_ms: 0 }];
  const { id } = await api("tables", { rules, seats, options, first: 1, start: true });
  const [socket, waits] = [openSocket(id, false), []];
  let since;
  await new Promise((done) => {
    socket.onmessage = ({ data }) => {
      const { game, you } = JSON.parse(data);
      if (!game) return;
      const [{ prompt, legal }] = you.seats;
      if (since && game.step > since.step) waits.push(performance.now() - since.time);
      if (since?.step !== game.step) since = { step: game.step, time: performance.now() };
      if (prompt) socket.send(JSON.stringify({ type: "move", prompt, move: legal[0] }));
      if (prompt && game.phase !== "swap") since = null;
      if (game.show) socket.send(JSON.stringify({ type: "dismiss", seat: 0 }));
      if (game.show) socket.send(JSON.stringify({ type: "seen", show: game.show.id }));
      if (game.result || waits.length >= moves) done();
    };
  });
  socket.close();
  return waits;
}"""
SPIN = """() => {
  const start = performance.now();
  for (let i = 0; i < 2e6; i++) self.sum = i & 7;
  return performance.now() - start;
}"""


class Files(SimpleHTTPRequestHandler):
    asked: list[Path] = []  # noqa: RUF012

    def log_message(self, *_: object) -> None:
        self.asked.append(Path(self.translate_path(self.path)))


@cache
def compressed(path: Path) -> int:
    return len(gzip.compress((path / "index.html" if path.is_dir() else path).read_bytes(), 6))


def ready_ms(context: BrowserContext, url: str) -> float:
    """From opening a new tab."""
    with context.new_page() as page:
        page.add_init_script(EAGER)
        page.goto(url)
        return float(page.wait_for_function("() => window.ready", polling=50).json_value())


@contextmanager
def slowed() -> Iterator[None]:
    """Stops the pages for three parts in four, since Chromium's own throttling spares workers."""
    children, over = psutil.Process().children(recursive=True), threading.Event()
    pages = [child for child in children if "--type=renderer" in " ".join(child.cmdline())]

    def stutter() -> None:
        while not over.is_set():
            for change, seconds in (("suspend", 0.005 * (SLOWDOWN - 1)), ("resume", 0.005)):
                for page in pages:
                    with suppress(psutil.NoSuchProcess):
                        getattr(page, change)()
                time.sleep(seconds)

    thread = threading.Thread(target=stutter)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()


def starts(context: BrowserContext, url: str, folder: Path) -> dict[str, float]:
    ready_ms(context, f"{url}site/")
    first = sum(map(compressed, Files.asked))
    with context.new_page() as page:
        page.goto(f"{url}site/")
        page.wait_for_function("() => navigator.serviceWorker.controller")
        table = page.evaluate(EXPERTS)
    ready_ms(context, f"{url}bare/")
    pages = "site/", f"site/#/t/{table}", "bare/"
    rounds = [[ready_ms(context, url + name) for name in pages] for _ in range(ROUNDS)]
    ours, expert, bare = map(statistics.median, zip(*rounds, strict=True))
    everything = sum(compressed(file) for file in (folder / "site").rglob("*.*"))
    sizes = {"first_game_mb": first / 1e6, "whole_site_mb": everything / 1e6}
    times = {"start_ms": ours, "resume_with_expert_ms": expert, "bare_pyodide_ms": bare}
    return sizes | times | {"start_ratio": ours / bare}


def bots(page: Page) -> dict[str, float]:
    page.evaluate(WAITS, ["expert", 3, False, 1])
    free = min(page.workers[0].evaluate(SPIN) for _ in range(3))
    with slowed():
        found = {"slowdown": min(page.workers[0].evaluate(SPIN) for _ in range(3)) / free}
        for level, players, teams in TABLES:
            waits = page.evaluate(WAITS, [level, players, teams, MOVES])
            name = f"{level}_{players}{'_teams' * teams}"
            found |= {f"{name}_median_ms": statistics.median(waits), f"{name}_most_ms": max(waits)}
    return found


def measure(folder: Path) -> dict[str, float]:
    write_site(folder / "site")
    shutil.copytree(fetch(folder)[0], folder / "bare")
    for name, text in BARE.items():
        (folder / "bare" / name).write_text(text)
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=str(folder)))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    url = f"http://127.0.0.1:{server.server_port}/"
    with sync_playwright() as playwright:
        launch = playwright.chromium.launch_persistent_context
        with launch(folder / "profile", executable_path=shutil.which("chromium")) as context:
            found = starts(context, url, folder)
            context.pages[0].goto(f"{url}site/")
            return found | bots(context.pages[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="print one line of JSON")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        found = {name: round(value, 2) for name, value in measure(Path(folder)).items()}
    lines = (f"{name:<28}{value:>10,.2f}" for name, value in found.items())
    print(json.dumps(found) if options.json else "\n".join(lines))


if __name__ == "__main__":
    main()
