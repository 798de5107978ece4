"""What only the static site has to get right: no server, no network, and a browser's storage."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.release.stored import STORED, cut_to, read
from tests.server.parts import eventually
from tests.support import ROOT
from tests.web.auditing import Audit
from tests.web.conftest import FLAGS
from tests.web.playing import BOT, LEGAL, button, numbers, open_table, person, play, saved
from tests.web.studying import THINKING_MS, forgetful_game, load_history, tap
from trio_game import SETUPS, Game, Record
from trio_game.coach import review
from trio_game.offline.site import assembled

EXPERT = BOT | {"level": "expert"}
HELD = {"show_ms": 20_000}
API = "async ([path, body]) => (await import('./lib/api.js')).api(path, body ?? undefined)"
# How many versions are kept whole, after a look for a new one. The page and the browser look too,
# when they choose, and a look that is under way answers for this one.
UPDATE = """async () => {
  const found = await (await navigator.serviceWorker.getRegistration()).update();
  while (found.installing || found.waiting || found.active.state !== "activated") {
    await new Promise((done) => setTimeout(done, 20));
  }
  const lists = (await caches.keys()).map((cacheName) => caches.match("?version", { cacheName }));
  return (await Promise.all(lists)).filter(Boolean).length;
}"""
PACKAGE = ROOT / "src" / "trio_game"
WASM = "python/pyodide.asm.wasm"


def keep_offline(page, url):
    page.goto(url)
    expect(page.locator("#toast")).to_contain_text("now works here without a network")


def build_of(page):
    return page.get_attribute("meta[name=build]", "content")


def test_with_the_host_gone_a_reload_resumes_finishes_and_reviews_a_game(visitor, site):
    page, asked = visitor(), []
    page.context.on("request", lambda request: asked.append(request.url))
    keep_offline(page, site.url)
    site.stop()
    open_table(page, site.url + "#/", [person("Ana"), EXPERT, EXPERT])
    tap(page, "table 0")
    expect(page.locator("[data-up]")).to_have_count(1)
    drawn = page.inner_text("trio-table")

    page.reload()
    expect(page.locator("[data-up]")).to_have_count(1)
    assert page.inner_text("trio-table") == drawn
    play(page)
    page.get_by_role("link", name="Review your game").click()
    expect(page.get_by_text("How you played")).to_be_visible(timeout=THINKING_MS)
    assert [url for url in asked if not url.startswith(site.url)] == []


def test_the_front_page_and_the_rules_do_not_wait_and_the_bar_is_true(visitor, site):
    whole, rest = (site.folder / WASM).read_bytes(), threading.Event()

    def stalling():
        yield whole[: len(whole) // 2]
        rest.wait(60)
        yield whole[len(whole) // 2 :]

    site.instead[WASM] = stalling
    page = visitor(site.url, size=(360, 512))
    page.get_by_role("link", name="How to play").click()
    expect(page.locator(".rules")).to_be_visible()
    page.get_by_role("link", name="Front page").click()
    expect(page.locator(".loading")).to_have_count(0)
    button(page, "Play now").click()
    expect(page.locator(".loading")).to_have_text("Downloading the game…")
    others = sum((site.folder / f"python/{name}.zip").stat().st_size for name in ("stdlib", "trio"))
    share = 0.9 * (len(whole) / 2 + others) / (len(whole) + others)
    bar = page.get_by_role("progressbar")
    eventually(lambda: float(bar.get_attribute("value")) == pytest.approx(share, abs=0.01))
    audit = Audit(page)
    audit("loading", ".loading")
    assert not audit.found, str(audit.found)
    rest.set()
    expect(page.locator("[data-own]")).to_be_visible()
    expect(page.locator(".loading")).to_have_count(0)


@pytest.mark.parametrize(
    ("file", "content"),
    [
        (WASM, b"\0asm, of a kind that this browser does not know"),
        ("python/pyodide.asm.js", b"syntax from the future"),
        ("device/worker.js", b"syntax from the future"),
        ("python/stdlib.zip", b""),
    ],
    ids=["wasm", "runtime", "worker", "python"],
)
def test_a_browser_that_cannot_run_python_is_told(visitor, site, errors, file, content):
    message = "This browser cannot run the game"
    site.instead[file] = content
    page = visitor(site.url)
    expect(page.locator(".loading")).to_contain_text(message)
    page.get_by_role("link", name="Lessons").click()
    expect(page.locator("main")).to_contain_text(message)
    page.goto(site.url + "#/rules")
    expect(page.locator(".rules")).to_be_visible()
    errors.clear()


def test_python_that_hangs_as_it_starts_or_crashes_later_is_no_spinner(visitor, site, errors):
    page = visitor(service_workers="block")
    site.instead["python/pyodide.js"] = b"""export async function loadPyodide({ indexURL }) {
      await Promise.all(["stdlib.zip", "pyodide.asm.wasm"].map((file) => fetch(indexURL + file)));
      await new Promise(() => {});
    }"""
    page.clock.install()
    page.goto(site.url)
    button(page, "Play now").click()
    expect(page.locator(".loading")).to_have_text("Starting the game…")
    page.clock.fast_forward(61_000)
    expect(page.locator(".loading")).to_contain_text("cannot run the game")

    site.instead.clear()
    page = visitor()
    open_table(page, site.url, [person("Ana"), BOT, BOT], **HELD)
    button(page, "Pause").click()
    expect(button(page, "Resume")).to_be_visible()
    page.workers[0].evaluate("void Promise.reject(Error('out of memory'))")
    expect(page.locator("main")).to_contain_text("Your moves are saved")
    button(page.locator("main"), "Try again").click()
    expect(button(page, "Resume")).to_be_visible()
    errors.clear()


def test_keeping_it_is_tried_again_when_the_network_is_back(visitor, site, errors):
    site.instead["python/numpy.zip"] = b""
    page = visitor(site.url)
    eventually(lambda: page.evaluate("caches.keys()"))
    eventually(
        lambda: page.evaluate("async () => !(await navigator.serviceWorker.getRegistration())")
    )
    site.instead.clear()
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.locator("#toast")).to_contain_text("now works here without a network")
    errors.clear()


def test_a_download_that_fails_is_not_blamed_on_the_browser(visitor, site, errors):
    page = visitor(service_workers="block")
    page.context.route("**/stdlib.zip", lambda route: route.abort())
    page.goto(site.url)
    expect(page.locator(".loading")).to_contain_text("could not be downloaded")

    page.context.unroute_all()
    site.instead["python/numpy.zip"] = b"<h1>Sign in to this network</h1>"
    button(page, "Try again").click()
    expect(page.locator(".loading")).to_have_count(0)
    page.goto(site.url + "#/puzzles/recall")
    expect(page.locator("main")).to_contain_text("could not be downloaded")
    # A bot that is seated in mid-visit waits for it, and no weaker one moves in its name.
    open_table(page, site.url + "#/", [person("Ana"), BOT, BOT], first=1)
    play(page)
    button(page, "Change the game").click()
    page.get_by_label("Seat 2", exact=True).select_option(label="Expert bot")
    page.get_by_label("avocado").select_option(index=2)
    button(page, "Deal the cards").click()
    expect(page.locator("#toast")).to_contain_text("could not be downloaded")
    expect(page.locator("[data-seat='1'][data-active]")).to_be_visible()
    expect(page.locator("[data-up]")).to_have_count(0)
    site.instead.clear()
    play(page)
    errors.clear()


def test_what_needs_a_server_is_absent_and_plain_http_is_enough(visitor, site):
    url = site.url.replace("127.0.0.1", "trio.test")
    page = visitor(url)
    expect(page.locator(".hosting")).to_contain_text("./play --lan")
    assert not page.evaluate("isSecureContext")
    expect(page.get_by_text("Join by code")).to_have_count(0)
    page.get_by_role("link", name="Play together").click()
    expect(page.get_by_label("Name for seat")).to_have_count(3)
    expect(page.get_by_role("option", name="friend")).to_have_count(0)
    button(page, "Deal the cards").click()
    expect(button(page, "Hold to see")).to_have_count(3)
    button(page, "Menu").click()
    expect(button(page, "Leave the table")).to_be_visible()
    for words in ("Invite", "another device", "Lock"):
        expect(page.locator("dialog")).not_to_contain_text(words)
    page.goto(url + "#/join")
    expect(page.locator("main")).to_contain_text("host Trio on a computer")


def test_a_game_goes_to_the_tab_that_opens_it_and_other_tabs_go_on(visitor, site):
    one = visitor()
    table = open_table(one, site.url, [person("Ana"), person("Ben"), BOT], **HELD)
    tap(one, "table 0")
    two = one.context.new_page()
    two.goto(site.url + "#/learn/ends")
    tap(two, "low 0")
    expect(one.locator("[data-up]")).to_have_count(1)

    two.goto(table)
    expect(one.locator("main")).to_contain_text("open in another tab")
    tap(two, "table 1")
    expect(two.locator("[data-up]")).to_have_count(2)
    shown = numbers(two.locator("[data-up]"))
    button(one, "Try again").click()
    expect(two.locator("main")).to_contain_text("open in another tab")
    expect(one.locator("[data-up]")).to_have_count(2)
    assert numbers(one.locator("[data-up]")) == shown

    two.goto(site.url + "#/games")
    two.evaluate("async () => (await import('./lib/api.js')).api('history', undefined, 'DELETE')")
    button(one, "Try again").click()
    expect(one.locator("main")).to_contain_text("does not exist")


def test_a_tab_that_slept_through_losing_its_game_cannot_change_it(visitor, site, errors):
    deaf = (site.folder / "device/worker.js").read_bytes() + b"tabs.onmessage = null;"
    site.instead["device/worker.js"] = deaf
    one = visitor()
    table = open_table(one, site.url, [person("Ana"), BOT, BOT], **HELD)
    two = one.context.new_page()
    two.goto(table)
    tap(two, "table 0")
    expect(two.locator("[data-up]")).to_have_count(1)
    tap(one, "table 5")
    expect(one.locator("main")).to_contain_text("open in another tab")
    two.reload()
    expect(two.locator("[data-up]")).to_have_count(1)
    expect(two.locator("[data-move='table 0'] .numeral")).to_be_visible()
    errors[:] = [line for line in errors if "worker.js" not in line]


@pytest.fixture
def profile(browser, chromium, tmp_path):
    """Opens a browser on a profile on disk, as a private window's is not."""
    contexts = []

    def launch(**preferences):
        (tmp_path / "Default").mkdir(exist_ok=True)
        (tmp_path / "Default" / "Preferences").write_text(json.dumps(preferences))
        launcher = browser.browser_type.launch_persistent_context
        contexts.append(launcher(tmp_path, executable_path=chromium, args=FLAGS))
        return contexts[-1].pages[0]

    yield launch
    for context in contexts:
        context.close()


def test_a_move_that_a_full_store_refuses_is_not_shown(profile, site):
    page = profile()
    devtools, origin = page.context.new_cdp_session(page), site.url.removesuffix("/games/trio/")
    open_table(page, site.url, [person("Ana"), BOT, BOT], **HELD)
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    # Chromium goes by the room that it last saw, for half a minute.
    page.wait_for_timeout(31_000)
    tap(page, "table 0")
    expect(page.locator("#toast")).to_contain_text("storage is full")
    expect(page.locator("[data-up]")).to_have_count(0)
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    tap(page, "table 0")
    expect(page.locator("[data-up]")).to_have_count(1)


def test_a_blocked_store_is_explained_and_lessons_need_none(profile, site):
    page = profile(profile={"default_content_setting_values": {"cookies": 2}})
    page.goto(site.url)
    button(page, "Play now").click()
    expect(page.locator("#toast")).to_contain_text("does not let the game save")
    page.get_by_role("link", name="Your games").click()
    expect(page.locator("main")).to_contain_text("does not let the game save")
    page.goto(site.url + "#/learn/ends")
    tap(page, "low 0")
    expect(page.locator("[data-up]")).to_have_count(1)


def test_it_can_be_installed_asks_to_be_kept_and_outlasts_the_browser(profile, site):
    page = profile()
    keep_offline(page, site.url)
    found = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")
    assert found == {"installabilityErrors": []}
    page.evaluate("void (navigator.storage.persist = async () => (window.asked = true))")
    button(page, "Play now").click()
    expect(page.locator("[data-own]")).to_be_visible()
    assert page.evaluate("window.asked")
    page.context.close()
    site.stop()

    page = profile()
    page.goto(site.url + "index.html?from=home")
    page.locator(".unfinished a").click()
    expect(page.locator("[data-own]")).to_be_visible()


def test_an_update_arrives_whole_and_between_games(visitor, site, errors):
    page = visitor()
    keep_offline(page, site.url)
    old, new = build_of(page), next_version(site.folder)

    # A host in the middle of an upload.
    site.instead = {name: data for name, data in new.items() if name != "lang/en.json"}
    eventually(lambda: page.evaluate(UPDATE) and any("Not kept" in line for line in errors))
    assert page.evaluate(UPDATE) == 1
    page.reload()
    assert build_of(page) == old

    table = open_table(page, site.url + "#/", [person("Ana"), BOT, BOT], **HELD)
    site.instead, site.asked = new, []
    eventually(lambda: page.evaluate(UPDATE) == 2)
    assert WASM not in site.asked
    page.reload()
    expect(page.locator(LEGAL).first).to_be_visible()
    other = page.context.new_page()
    other.goto(site.url)
    expect(button(other, "Play now")).to_be_visible()
    other.wait_for_timeout(500)
    assert (build_of(page), build_of(other), page.url) == (old, old, table)

    # Nor when the browser restores the game's tab.
    site.stop()
    other.close()
    page.close()
    page = page.context.new_page()
    page.goto(table)
    expect(page.locator(LEGAL).first).to_be_visible()
    # Nor for a glance at the front page.
    page.evaluate(
        """(table) => new Promise((done) => {
      addEventListener("hashchange", () => done(location.replace(table)), { once: true });
      location.hash = "#/";
    })""",
        table,
    )
    page.wait_for_timeout(1000)
    assert (build_of(page), page.url) == (old, table)
    page.evaluate("location.hash = '#/'")
    expect(button(page, "Play anew")).to_be_visible()
    assert build_of(page) != old
    page.locator(".unfinished a").click()
    expect(page.locator(LEGAL).first).to_be_visible()
    assert len(page.evaluate("caches.keys()")) == 1
    errors[:] = [line for line in errors if "integrity" not in line and "Not kept" not in line]


def next_version(folder):
    """The same site with one sentence changed."""
    names = (folder / "site-files.txt").read_text().splitlines()
    parts = {name: (folder / name).read_bytes() for name in names}
    parts["index.html"] = (PACKAGE / "web" / "index.html").read_bytes()
    parts["sw.js"] = (PACKAGE / "offline" / "web" / "sw.js").read_bytes()
    parts["lang/en.json"] = parts["lang/en.json"].replace(b"Play now", b"Play anew")
    # Playwright has an event loop running in this thread.
    with ThreadPoolExecutor() as thread:
        return thread.submit(assembled, parts).result()


def test_a_history_moves_from_a_released_server_to_the_site_and_on_to_a_server(
    visitor, site, server
):
    text = (STORED / "history_download.json").read_text("utf-8")
    then = [{**game, "id": None} for game in json.loads(text)["games"]]
    for url in (site.url, server.url):
        page = visitor(url + "#/games")
        load_history(page, text, f"Added {len(then)} games.")
        page.reload()
        text = saved(page, "Download everything")
        assert cut_to([{**game, "id": None} for game in json.loads(text)["games"]], then) == then


def test_the_browser_reviews_every_setup_as_python_does(visitor, site):
    """Its integers are 32 bits wide, and its NumPy is another build."""

    def rounded(value):
        return json.loads(json.dumps(value), parse_float=lambda text: round(float(text), 7))

    page = visitor(site.url)
    for rules in SETUPS:
        record = Game.from_record(forgetful_game(rules).record(), upto=24).record()
        found = page.evaluate(API, ["records/review?seat=0", record.to_dict()])
        expected = rounded(review(record, 0))
        assert cut_to(rounded(found), expected) == expected, rules


# The database as that release made it, without the help of today's code.
RESTORE = """(rows) => new Promise((done) => {
  const request = indexedDB.open("trio /games/trio/", 1);
  request.onupgradeneeded = () => {
    const store = request.result.createObjectStore("rows", { keyPath: ["kind", "id"] });
    store.createIndex("revision", "revision");
    for (const row of rows) store.put(row);
  };
  request.onsuccess = () => done(request.result.close());
})"""


def test_what_the_first_release_kept_in_a_browser_opens(visitor, site):
    then = read("browser_rows.json")
    site.instead["index.html"] = b"<link rel=icon href=icon.svg>"
    page = visitor(site.url)
    page.evaluate(RESTORE, then["rows"])
    site.instead.clear()
    page.reload()
    page.locator(".unfinished a").click()
    expect(page.locator("[data-up]")).to_have_count(1)
    assert numbers(page.locator("[data-own]")) == then["hand"]
    now = page.evaluate(API, ["history/download", None])
    assert cut_to(now, then["download"]) == then["download"]
    assert Game.from_record(Record.from_dict(now["games"][0]["record"])).over
