"""Each player gets their own language, and the longest words still fit the smallest phone."""

import pytest
from playwright.sync_api import expect

from tests.web.playing import BOT, OPEN, button, open_table, person
from tests.web.staging import ended, staged
from tests.web.studying import THINKING_MS, forgetful_game, open_record
from tests.web.test_layout import FAULTS, tables

# Text that runs off the screen, or past a box that hides what overflows it.
CUT_OFF = """() => {
  const cut = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    const parent = text.parentElement;
    if (!text.data.trim() || !parent.checkVisibility()) continue;
    if (parent.closest("svg, .unseen, option")) continue;
    const range = new Range();
    range.selectNode(text);
    const own = range.getBoundingClientRect();
    let fits = own.left >= -1 && own.right <= innerWidth + 1;
    for (let box = parent; box; box = box.parentElement) {
      const style = getComputedStyle(box), edge = box.getBoundingClientRect();
      if (edge.width === 1) {
        fits = true;
        break;
      }
      if (style.overflowX !== "visible" && own.right > edge.right + 1) fits = false;
      if (style.overflowY === "auto") break;
      if (style.overflowY !== "visible" && own.bottom > edge.bottom + 4) fits = false;
    }
    if (!fits) cut.push(text.data);
  }
  return cut;
}"""


def test_each_player_at_a_table_reads_their_own_language_and_can_switch(visitor, server):
    ana, ben = visitor(), visitor(locale="fr-CA")
    link = open_table(ana, server.url, [person("Ana"), OPEN, BOT], mode="spicy")
    ben.goto(link)
    ben.get_by_label("Ton nom").fill("Ben")
    button(ben, "Prendre place").click()
    expect(ben.locator("main")).to_contain_text("Picante")
    button(ana, "Deal the cards").click()
    expect(ana.locator(".caption")).to_contain_text("Your turn")
    expect(ben.locator(".caption")).to_contain_text("À Ana de jouer")

    button(ben, "Menu").click()
    ben.get_by_label("Langue").select_option(label="Deutsch")
    expect(ben.locator(".caption")).to_contain_text("Ana ist dran")
    expect(ben.locator("html")).to_have_attribute("lang", "de")


def test_a_language_that_we_lack_falls_back_to_english_and_errors_are_translated(visitor, host):
    expect(button(visitor(host.url, locale="ja"), "Play now")).to_be_visible()
    lost = visitor(f"{host.url}#/t/nowhere", locale="es-MX")
    expect(lost.locator("main")).to_contain_text("Esta mesa no existe", timeout=THINKING_MS)


@pytest.mark.parametrize("language", ["de", "fr", "es"])
def test_nothing_is_cut_off_on_a_small_phone(stage, server, language):
    table = stage(staged(3), size=(360, 512), locale=language)
    page, found = table.page, {}

    def look(name, selector):
        page.wait_for_selector(selector, timeout=THINKING_MS)
        page.evaluate("document.fonts.ready")
        # A name of twenty letters may be shortened, in any language.
        if cut := [text for text in page.evaluate(CUT_OFF) if "Esmeralda" not in text]:
            found[name] = cut

    table.show(staged(6))
    expect(page.locator(".seat")).to_have_count(6)
    assert "Esmeralda-Wilhelmina" in page.evaluate(CUT_OFF)
    for name, screen in tables():
        table.show(screen)
        expect(page.locator(".seat")).to_have_count(len(screen["game"]["hands"]))
        look(name, ".seat")
        assert page.evaluate(FAULTS) == [], name
    table.show(ended(4))
    look("result", ".ending")
    table.show(staged(4, teams=True) | {"game": None})
    look("lobby", ".lobby")
    for route in (
        "",
        "new",
        "join",
        "rules",
        "learn",
        "learn/ends",
        "puzzles",
        "games",
        "puzzles/daily",
    ):
        page.evaluate("document.querySelector('main').replaceChildren()")
        page.goto(f"{server.url}#/{route}")
        look(route, "main .seat" if "/" in route else "main h1")
    open_record(page, server.url, forgetful_game())
    look("replay", ".scrub")
    page.goto(f"{server.url}#/review/file")
    look("review", ".chart")
    assert found == {}
