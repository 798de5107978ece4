"""Playing as a person does: by looking at the page, and with the mouse."""

import random
import time

from playwright.sync_api import expect

BOT = {"kind": "bot", "level": "sharp"}
OPEN = {"kind": "open"}
QUICK = {"pace": "fast", "show_ms": 0}
LEGAL = "[data-move][aria-disabled=false]"

# The centres of whatever is worth pressing now, or null once the game is over.
_LOOK = """(legal) => {
  if (document.querySelector(".ending")) return null;
  const selectors = [".swap .primary:enabled", ".pick", legal, ".go-on[aria-disabled=false]"];
  const found = selectors.map((s) => [...document.querySelectorAll(s)]).find((all) => all.length);
  return (found ?? []).map((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  });
}"""


def person(name):
    return {"kind": "person", "name": name}


def button(page, name, **options):
    return page.get_by_role("button", name=name, **options)


def open_table(page, url, seats, *, mode="simple", teams=False, first=0, **options):
    """Skips the set-up screen, which has tests of its own. Returns the table's address."""
    page.goto(url)
    expect(button(page, "Play now")).to_be_visible()
    request = {
        "rules": {"mode": mode, "players": len(seats), "teams": teams},
        "seats": seats,
        "first": first,
        "options": QUICK | options,
        "start": OPEN not in seats,
    }
    page.evaluate("async (request) => (await import('./lib/api.js')).openTable(request)", request)
    page.wait_for_selector("[data-link=live]", state="attached")
    return page.url


def sit(page, name):
    page.get_by_label("Your name").fill(name)
    button(page, "Take a seat").click()
    expect(button(page, "Take a seat")).to_be_hidden()


def play(*pages, until=lambda: False, seconds=120):
    """Clicks at random on each page, until every one shows the result or `until` holds."""
    rng, deadline = random.Random(0), time.monotonic() + seconds
    while not until():
        assert time.monotonic() < deadline, [page.inner_text(".caption") for page in pages]
        looks = [page.evaluate(_LOOK, LEGAL) for page in pages]
        if all(points is None for points in looks):
            return
        for page, points in zip(pages, looks, strict=True):
            if points:
                page.mouse.click(*rng.choice(points))
        pages[0].wait_for_timeout(25)


def record(page):
    """The finished game's record, from the result's own button."""
    return saved(page, "Save the record")


def saved(page, name):
    with page.expect_download() as download:
        button(page, name).click()
    return download.value.path().read_text()


def numbers(locator):
    """The numbers on the card faces inside it."""
    return [int(text) for text in locator.locator(".numeral").all_text_contents()]


def listen(page):
    """Returns a function that gives every announcement made from now on."""
    page.evaluate("""() => {
      window.heard = [];
      const note = (changes) => changes.forEach((change) =>
        change.addedNodes.forEach((node) => heard.push(node.textContent)));
      new MutationObserver(note).observe(document.querySelector("[role=log]"), { childList: true });
    }""")
    return lambda: page.evaluate("heard")
