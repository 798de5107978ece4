"""Every table fits every screen, and every screen passes axe-core."""

import pytest
from playwright.sync_api import expect

from tests.web.auditing import FAULTS, SIZES, Audit
from tests.web.playing import button
from tests.web.staging import aided, ended, staged, swapping


def tables():
    for players in range(2, 7):
        yield f"{players} on a turn", staged(players)
        yield f"{players} at a miss", staged(players, show="miss")
    for players in (4, 6):
        yield f"{players} in teams", staged(players, teams=True, show="trio")
        yield f"{players} swapping", swapping(players)
    yield "a swap note", swapping(4, note={"offered": 12})
    yield "a cover", swapping(6, own=(0, 1))
    yield "a shared device", staged(6, own=(0, 1, 2))
    yield "six with a memory aid", aided(staged(6))
    yield "three with a memory aid", aided(staged(3))
    yield "a spectator", staged(6, own=())


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_the_table_never_scrolls_and_its_targets_are_44_px(stage, size):
    table = stage(staged(3), size=size)
    faults = {}
    for name, screen in tables():
        table.show(screen)
        expect(table.page.locator(".seat")).to_have_count(len(screen["game"]["hands"]))
        faults[name] = table.page.evaluate(FAULTS)
    assert {name: found for name, found in faults.items() if found} == {}


@pytest.mark.parametrize(("theme", "size"), [("light", (1280, 800)), ("dark", (360, 512))])
def test_axe_finds_no_violation(stage, server, theme, size):
    table = stage(staged(6), color_scheme=theme, size=size)
    page = table.page
    audit = Audit(page)
    audit("table", ".slots")
    button(page, "Menu").click()
    audit("menu", "dialog")
    page.keyboard.press("Escape")
    lobby = staged(4, teams=True) | {"game": None}
    for screen, selector in [(swapping(4), ".picks"), (ended(4), ".ending"), (lobby, ".lobby")]:
        table.show(screen)
        audit(selector, selector)
    for route, selector in [
        ("", ".front"),
        ("new", ".seats"),
        ("join", ".ask"),
        ("rules", ".rules"),
    ]:
        page.goto(f"{server.url}#/{route}")
        audit(route, f"main > :not(trio-room):is({selector}, :has({selector}))")
    assert not audit.found, str(audit.found)


def test_zoomed_far_in_the_page_scrolls_and_cuts_nothing_off(stage):
    page = stage(staged(6), size=(180, 256)).page
    own = button(page, "Your highest card")
    own.scroll_into_view_if_needed()
    expect(own).to_be_in_viewport(ratio=0.9)
    assert min(own.bounding_box()[side] for side in ("width", "height")) >= 44
