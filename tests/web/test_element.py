"""`<trio-table>` with no socket behind it, as a lesson or a replay uses it."""

import pytest
from playwright.sync_api import expect

from tests.web.playing import button, numbers
from tests.web.staging import ended, staged, swapping

MOUNT = """async (screen) => {
  const { TrioTable } = await import("./table/table.js");
  window.table = new TrioTable();
  window.emitted = [];
  for (const type of ["move", "refused", "dismiss"]) {
    table.addEventListener(type, (event) => emitted.push([type, event.detail]));
  }
  const frame = Object.assign(document.createElement("div"), { className: "play" });
  frame.append(table);
  document.querySelector("main").replaceChildren(frame);
  table.show(screen);
}"""


@pytest.fixture
def page(visitor, server):
    page = visitor(server.url)
    expect(button(page, "Play now")).to_be_visible()
    page.evaluate(MOUNT, staged(3))
    return page


def test_it_reports_legal_and_refused_taps(page):
    button(page, "Cleo\u2019s highest card").click()
    button(page, "Table card 8, taken").click(force=True)
    assert page.evaluate("emitted") == [
        ["move", {"seat": 0, "prompt": "1.42", "move": "high 2"}],
        ["refused", {"move": "table 7"}],
    ]


def test_the_card_next_to_those_turned_is_in_the_same_target(page):
    """Two turned cards fill half of a fan on a phone, and the third must still be "lowest"."""
    box = page.locator("[data-seat='1'] .place").nth(2).bounding_box()
    page.mouse.click(box["x"] + 4, box["y"] + box["height"] / 2)
    assert page.evaluate("emitted[0][1].move") == "low 1"


def test_it_takes_marks_a_caption_and_a_panel(page):
    page.evaluate("""() => {
      table.marks = [
        { move: "low 2", highlight: true },
        { seat: null, index: 3, value: 9, label: "seen as a 9" },
        { seat: 2, index: 1, text: "3-5" },
      ];
      table.caption = { title: "Lesson", detail: "Ask Cleo" };
      table.panel.append("Hands are sorted.");
    }""")
    expect(page.locator("[data-highlight]")).to_have_attribute("data-move", "low 2")
    expect(button(page, "Table card 4, face down (seen as a 9)").locator(".marks")).to_have_text(
        "9"
    )
    expect(page.locator("[data-seat='2'] .place").nth(1)).to_have_text("3-5")
    expect(page.locator(".caption")).to_have_text("LessonAsk Cleo")
    expect(page.get_by_text("Hands are sorted.")).to_be_in_viewport(ratio=1)
    page.evaluate("table.marks = []; table.caption = null")
    expect(page.locator(".marks")).to_have_count(0)
    expect(page.locator(".caption")).to_contain_text("Find another 4")


def test_a_card_has_one_side_in_the_page_and_shows_its_links(page):
    expect(page.locator(".place > .card + .card, .card.back *")).to_have_count(0)
    own = page.locator("[data-own]")
    assert numbers(own)[0] == 2
    assert own.locator(".card").first.locator("text").all_text_contents() == ["2", "5", "9"]


def test_a_double_tap_does_not_put_a_swap_note_away(page):
    page.evaluate(
        """(screen) => {
          table.show(screen);
          const tap = new MouseEvent("click", { detail: 2 });
          document.querySelector(".swap button").dispatchEvent(tap);
        }""",
        swapping(4, note={"offered": 3}),
    )
    expect(page.locator(".swap h2")).to_contain_text("No swap")
    assert page.evaluate("emitted") == []
    page.wait_for_timeout(500)
    button(page, "Got it").click()
    assert page.evaluate("emitted") == [["dismiss", {"seat": 0}]]


def test_every_seat_can_win_and_the_next_level_is_offered(stage):
    table = stage(ended(3, winner=2))
    for winner, words in [(2, "Cleo wins"), (1, "Ben wins"), (0, "You win!")]:
        table.show(ended(3, winner=winner))
        expect(table.page.locator(".verdict h2")).to_have_text(words)
    button(table.page, "Next level: Sharp").click()
    table.show(table.screen)
    assert [message["level"] for message in table.of_type("start")] == ["sharp"]


def test_a_spectator_can_take_a_seat_that_is_free_after_a_game(stage):
    screen = ended(3)
    screen["you"] = {"host": False, "seats": []}
    screen["table"]["seats"][1].update(kind="open", name=None, level=None)
    table = stage(screen)
    table.page.get_by_label("Your name").fill("Gus")
    button(table.page, "Take a seat").click()
    table.show(screen)
    assert [message["name"] for message in table.of_type("sit")] == ["Gus"]
