"""The table in mid-game."""

import re

from playwright.sync_api import expect

from tests.support import Server
from tests.web.playing import BOT, LEGAL, button, numbers, open_table, person

HELD = {"show_ms": 20000}


def miss(page):
    """A sorted hand of nine cannot have the same number at both ends."""
    button(page, "Your lowest card").click()
    expect(page.locator("[data-up]")).to_have_count(1)
    button(page, "Your highest card").click()
    expect(page.locator(".caption strong")).to_have_text("No match")


def test_a_double_tap_reveals_one_card(visitor, host):
    page = visitor()
    open_table(page, host.url, [person("Ana"), BOT, BOT], **HELD)
    # The worst case: the server has answered, with a new prompt, before the second tap.
    page.evaluate("""async () => {
      const target = document.querySelector("[data-move='low 1']");
      const now = performance.now();
      performance.now = () => now;
      target.click();
      while (!document.querySelector("[data-up]")) await new Promise((go) => setTimeout(go));
      performance.now = () => now + 300;
      target.click();
      delete performance.now;
    }""")
    page.wait_for_timeout(500)
    expect(page.locator("[data-up]")).to_have_count(1)
    page.click("[data-move='low 1']")
    expect(page.locator("[data-up]")).to_have_count(2)


def test_the_page_holds_no_hidden_number(visitor, host):
    """With no hand open, two deals give the same page, before a miss and after it."""
    page, drawn = visitor(), []
    for _ in range(2):
        open_table(page, host.url, [person("Ana"), person("Ben"), person("Cy")])
        dealt = page.inner_html("main")
        page.click("[data-move='low 1']")
        expect(page.locator(".card.face")).to_have_count(1)
        page.click("[data-move='high 1']")
        expect(page.locator(".caption strong")).to_have_text("Ben\u2019s turn")
        expect(page.get_by_role("log")).to_be_empty()
        assert not page.locator(".card.face, .tile").count()
        drawn.append((dealt, page.inner_html("body")))
    assert drawn[0] == drawn[1]


def test_a_miss_stays_up_and_takes_no_reveal_and_focus_stays(visitor, host):
    page = visitor()
    open_table(page, host.url, [person("Ana"), BOT, BOT], **HELD)
    assert "Your turn" in page.title()
    miss(page)
    assert "Your turn" not in page.title()
    expect(button(page, "Your highest card")).to_be_focused()
    expect(page.locator(LEGAL)).to_have_count(0)
    page.click("[data-move='table 0']", force=True)
    page.wait_for_timeout(100)
    expect(page.locator("[data-up]")).to_have_count(2)
    # Any sooner, the tap could be the second half of a double tap.
    expect(button(page, "Go on")).to_be_enabled()
    page.click(".caption")
    expect(page.locator("[data-seat='0'][data-active]")).to_have_count(0)


def test_a_reload_or_a_second_tab_gets_the_same_table_and_keeps_the_pause(visitor, server):
    page = visitor()
    url = open_table(page, server.url, [person("Ana"), BOT, BOT], **HELD)
    miss(page)
    button(page, "Pause").click()
    expect(button(page, "Resume")).to_be_visible()
    drawn = page.inner_text("trio-table")
    page.reload()
    second = page.context.new_page()
    second.goto(url)
    for tab in (page, second):
        expect(button(tab, "Resume")).to_be_visible()
        assert tab.inner_text("trio-table") == drawn
    button(second, "Resume").click()
    expect(button(page, "Resume")).to_be_hidden()


def test_the_page_comes_back_by_itself_after_the_server_is_killed(visitor, errors):
    page = visitor()
    with Server() as server:
        open_table(page, server.url, [person("Ana"), BOT, BOT], **HELD)
        button(page, "Your lowest card").click()
        expect(page.locator("[data-up]")).to_have_count(1)
        drawn = page.inner_text("trio-table")
        server.kill()
        expect(page.locator(".link-status")).to_contain_text("Connection lost")
        button(page, "Your highest card").click()
        expect(page.locator("#toast")).to_contain_text("cannot be reached")
        server.start()
        expect(page.locator(".link-status")).to_be_hidden()
        assert page.inner_text("trio-table") == drawn
        button(page, "Your highest card").click()
        expect(page.locator(".caption strong")).to_have_text("No match")
        page.close()
    errors[:] = [error for error in errors if "WebSocket connection" not in error]


def test_options_change_in_mid_game(visitor, host):
    page = visitor()
    open_table(page, host.url, [person("Ana"), BOT, BOT])
    button(page, "Menu").click()
    page.get_by_role("radio", name="Slow").check()
    page.get_by_label("Turn timer").select_option(label="60 seconds")
    page.get_by_role("radio", name="Dark").check()
    page.keyboard.press("Escape")
    expect(page.locator(".timer")).to_have_text(re.compile(r"^(60|5\d)$"))
    page.reload()
    button(page, "Menu").click()
    expect(page.get_by_role("radio", name="Slow")).to_be_checked()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")

    button(page, "Leave the table").click()
    button(page, "Leave the table").click()
    expect(button(page, "Play now")).to_be_visible()
    expect(page.locator(".unfinished")).to_have_count(0)


def test_on_a_shared_device_a_hand_shows_only_while_held(visitor, host):
    page = visitor()
    open_table(page, host.url, [person("Ana"), person("Ben"), BOT])
    faces = page.locator(".card.face")
    button(page, "Hold to see Ben\u2019s hand").hover()
    expect(faces).to_have_count(0)
    page.mouse.down()
    expect(faces).to_have_count(9)
    expect(page.locator("[data-seat='1'] .card.face")).to_have_count(9)
    page.mouse.up()
    expect(faces).to_have_count(0)
    button(page, "Hold to see Ana\u2019s hand").focus()
    page.keyboard.down("Space")
    expect(page.locator("[data-seat='0'] .card.face")).to_have_count(9)
    page.keyboard.up("Space")
    expect(faces).to_have_count(0)


def test_on_a_shared_device_swaps_and_their_notes_are_covered(visitor, host):
    page = visitor()
    open_table(page, host.url, [person("Ana"), BOT, person("Cy"), BOT], teams=True)

    def uncover(name):
        expect(button(page, f"I am {name}")).to_be_visible()
        expect(page.locator(".card.face")).to_have_count(0)
        button(page, f"I am {name}").press("Enter")

    offered = []
    for name, index in (("Ana", 0), ("Cy", -1)):
        uncover(name)
        offered.append(numbers(page.locator(".picks"))[index])
        page.locator(".pick").nth(index).click()
        button(page, f"Offer the {offered[-1]}").click()
    for name, (gave, got) in (("Ana", offered), ("Cy", offered[::-1])):
        uncover(name)
        expect(page.locator(".swap h2")).to_have_text(f"You gave {gave} and got {got}")
        button(page, "Got it").press("Enter")
    expect(page.locator(".caption strong")).to_have_text("Ana\u2019s turn")
    expect(page.locator(".swap-layer")).to_have_count(0)
