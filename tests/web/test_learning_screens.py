"""Every learning screen passes axe-core, and those with a table fit every size."""

import pytest
from playwright.sync_api import expect

from tests.web.auditing import FAULTS, SIZES, Audit
from tests.web.playing import BOT, button, open_table, person
from tests.web.staging import staged
from tests.web.studying import THINKING_MS, forgetful_game, open_record, tap
from trio_game import Rules

GAME = {"rules": staged(3)["table"]["rules"], "seats": staged(3)["table"]["seats"], "yours": [0]}
GAME |= {"id": "g", "finished": 1_700_000_000, "won": True, "practice": False, "helped": True}
HISTORY = {
    "games": [GAME, GAME | {"won": False, "practice": True}],
    "total": 22,
    "next": 1,
    "levels": [{"level": "casual", "games": 22, "wins": 9}],
}
PROGRESS = {
    "recall": [{"id": "g", "finished": 1_700_000_000, "tested": 4, "recalled": n} for n in (1, 3)],
    "trend": {"earlier": 0.25, "lately": 0.75},
    "recurring": {"kind": "memory_slip", "times": 4, "games": 2, "puzzle": "recall"},
}


def long_history(page):
    """Made up, since it would take a score of games to earn."""
    page.route("**/api/history", lambda route: route.fulfill(json=HISTORY))
    page.route("**/api/history?page=1", lambda route: route.fulfill(json=HISTORY | {"next": None}))
    page.route("**/api/history/progress", lambda route: route.fulfill(json=PROGRESS))


def screens(page, url):
    """Goes to each, and gives its name and a selector that is there once it is."""
    open_table(page, url, [person("Ana") | {"aid": "coach"}, BOT, BOT])
    button(page, "Hint").click()
    yield "coach", "[data-highlight]"
    button(page, "Chances").click()
    yield "chances", ".chances"
    page.goto(f"{url}#/learn")
    yield "lessons", ".way"
    page.goto(f"{url}#/learn/ends")
    tap(page, "high 0")
    yield "lesson", ".help"
    page.goto(f"{url}#/puzzles")
    yield "puzzles", ".grade"
    page.goto(f"{url}#/puzzles/deduction-5")
    button(page, "Use notes").click(timeout=THINKING_MS)
    yield "puzzle", ".log"
    button(page, "Show the answer").click()
    yield "solution", "[data-up=trio]"
    page.goto(f"{url}#/replay/file")
    yield "record", ".fault"
    open_record(page, url, forgetful_game(Rules("simple", 6)))
    page.get_by_role("slider").fill("40")
    yield "replay", "[data-up]"
    button(page, "Replay options").click()
    yield "options", "dialog"
    page.goto(f"{url}#/review/file")
    yield "review", ".moment"
    page.get_by_role("link", name="See the table").first.click()
    yield "turn", ".judged"
    long_history(page)
    page.goto(f"{url}#/games")
    yield "history", ".recall .chart"


@pytest.mark.parametrize(("theme", "size"), [("light", (1280, 800)), ("dark", (360, 512))])
def test_axe_finds_no_violation_and_tables_fit(visitor, server, theme, size):
    page = visitor(server.url, color_scheme=theme, size=size)
    audit, faults = None, {}
    for name, selector in screens(page, server.url):
        audit = audit or Audit(page)
        audit(name, selector, timeout=THINKING_MS)
        if theme == "light" or not page.locator("body:not(:has(dialog)) trio-table").count():
            continue
        for width, height in [*SIZES[1:], size]:
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("new Promise(requestAnimationFrame)")
            faults[name, width] = page.evaluate(FAULTS)
    assert not audit.found, str(audit.found)
    assert not any(faults.values()), str({at: found for at, found in faults.items() if found})


def test_a_history_shows_the_trend_and_leads_from_a_mistake_to_its_puzzles(visitor, server):
    page = visitor()
    long_history(page)
    page.goto(f"{server.url}#/games")
    expect(page.locator(".recall")).to_contain_text("Your recall has risen from 25% to 75%.")
    expect(page.get_by_role("link", name="Train it")).to_have_attribute("href", "#/puzzles/recall")
    button(page, "Show older games").click()
    expect(page.locator(".past")).to_have_count(4)
    expect(page.locator(".past").nth(2).get_by_role("link").first).to_be_focused()
