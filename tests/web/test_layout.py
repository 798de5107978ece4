"""Every table fits every screen, and every screen passes axe-core."""

import pytest
from playwright.sync_api import expect

from tests.support import ROOT, missing
from tests.web.playing import button
from tests.web.staging import ended, staged, swapping

SIZES = [(360, 512), (390, 750), (640, 280), (1280, 800)]
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"

FAULTS = """() => {
  const faults = [];
  const name = (element) => element.ariaLabel ?? element.textContent;
  for (const box of [document.documentElement, ...document.querySelectorAll(".swap")]) {
    if (box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth) {
      faults.push(`${box.localName} scrolls`);
    }
  }
  const inside = ({ left, top, right, bottom }, slack) =>
    Math.min(left, top, innerWidth - right, innerHeight - bottom) >= -slack;
  const scope = document.querySelector(".swap") ?? document;
  for (const target of scope.querySelectorAll("button:not(.emotes *), summary")) {
    const box = target.getBoundingClientRect();
    const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    if (Math.min(box.width, box.height) < 43.99) faults.push(`${name(target)} is small`);
    if (!inside(box, 0)) faults.push(`${name(target)} is outside`);
    else if (!target.contains(top)) faults.push(`${name(target)} is covered`);
  }
  for (const numeral of scope.querySelectorAll("[data-up] .numeral, [data-own] .numeral")) {
    const box = numeral.getBoundingClientRect();
    if (!inside(box, 4)) faults.push(`${numeral.textContent} is outside`);
  }
  return faults;
}"""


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
    if not AXE.exists():
        missing("axe-core", "npm ci")
    table = stage(staged(6), color_scheme=theme, size=size)
    page, found = table.page, {}
    page.evaluate(AXE.read_text())

    def audit(name, selector):
        page.wait_for_selector(selector)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name
        for rule in page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]:
            found[name, rule["id"]] = [node["html"][:120] for node in rule["nodes"]]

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
    assert not found, str(found)
