"""Every lesson, on each host."""

from playwright.sync_api import expect

from tests.web.playing import LEGAL, button, listen
from tests.web.studying import tap, target
from trio_game.coach.scripts import LESSONS, Task


def go_on_until(page, selector):
    """Skips the waits, as the G key does."""
    for _ in range(1000):
        if page.locator(selector).count():
            return
        page.keyboard.press("g")
        page.wait_for_timeout(10)
    raise AssertionError(page.inner_text(".words"))


def do(page, task):
    for move in task.moves.split(", "):
        go_on_until(page, f"{LEGAL}, .pick")
        done = int(page.get_attribute("progress", "value"))
        if move.startswith("offer"):
            page.locator(".pick[data-highlight]").click()
            button(page, "Offer the").click()
        else:
            tap(page, move)
        expect(page.locator("progress")).to_have_attribute("value", str(done + 1))


def test_a_first_visit_leads_through_every_lesson_to_a_game(visitor, host):
    page = visitor(host.url, size=(360, 512))
    expect(button(page, "Play now")).to_be_in_viewport(ratio=1)
    page.get_by_role("link", name="New to Trio?").click()
    heard = listen(page)
    for id, lesson in LESSONS.items():
        expect(page).to_have_url(f"{host.url}#/learn/{id}")
        expect(page.locator("progress")).to_have_attribute("value", "0")
        for task in lesson.script:
            if isinstance(task, Task):
                do(page, task)
        page.get_by_role("link", name="All lessons" if id == "swaps" else "Next lesson").click()
    expect(page.locator(".way .tag")).to_have_text(["Done"] * 5)
    for gist in ("Every hand is sorted", "go back exactly", "out of reach", "2 and 5 are linked"):
        assert sum(gist in line for line in heard()) == 1, gist
    page.get_by_role("link", name="Front page").click()
    expect(button(page, "Play now")).to_be_visible()
    expect(page.locator(".offer")).to_have_count(0)


def test_the_offer_can_be_declined_for_good(visitor, host):
    page = visitor(host.url)
    button(page, "No, thanks").click()
    expect(button(page, "Play now")).to_be_focused()
    page.reload()
    expect(page.get_by_role("link", name="Lessons")).to_be_visible()
    expect(page.locator(".offer")).to_have_count(0)


def test_a_wrong_tap_turns_nothing_and_gets_a_helpful_word(visitor, host):
    page = visitor(f"{host.url}#/learn/ends")
    tap(page, "high 0")
    expect(page.locator(".help")).to_have_text("Right hand, other end. Try this: your lowest.")
    expect(page.locator("[data-up]")).to_have_count(0)

    page.goto(f"{host.url}#/learn/sevens")
    expect(page.locator(".words")).to_contain_text("golden sevens")
    go_on_until(page, LEGAL)
    # This task is a test of memory, so nothing is pointed out until it is asked for.
    expect(page.locator("[data-highlight]")).to_have_count(0)
    button(page, "Watch again").click()
    expect(target(page, "table 2").locator(".numeral")).to_have_text("7")
    go_on_until(page, LEGAL)
    button(page, "Show me").click()
    expect(page.locator("[data-highlight]")).to_have_count(3)
    tap(page, "table 2")
    expect(page.locator(".help")).to_contain_text("yours is behind your 6")
