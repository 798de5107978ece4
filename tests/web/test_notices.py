"""What reaches a player from outside the game: the system's notices, and the operator's doings."""

import subprocess

from playwright.sync_api import expect

from tests.server.parts import eventually
from tests.support import TRIO, Server
from tests.web.playing import BOT, OPEN, button, open_table, person, play, sit

# A headless browser has no desktop to show them on, and never hides a tab.
WATCH = """
window.raised = [];
window.Notification = class extends Notification {
  constructor(...given) { super(...given); raised.push(given[0]); }
};
Object.defineProperty(document, "hidden", { get: () => Boolean(window.away) });
"""
SWITCH = "Notices from a hidden tab"


def switch_on(page):
    button(page, "Settings").click()
    page.get_by_label(SWITCH).click()


def test_a_hidden_tab_tells_of_a_guest_a_turn_and_a_rematch(visitor, server):
    ana, ben = (visitor(permissions=["notifications"]) for _ in range(2))
    for page in (ana, ben):
        page.add_init_script(WATCH)
        page.goto(server.url)
        switch_on(page)
        eventually(lambda page=page: page.evaluate("raised.splice(0).length"))
        page.keyboard.press("Escape")
    table = open_table(ana, server.url + "#/", [person("Ana"), OPEN, BOT], first=1)
    ana.evaluate("away = true")
    ben.goto(table)
    sit(ben, "Ben")
    assert eventually(lambda: ana.evaluate("raised.splice(0)")) == ["Ben is at the table"]

    ben.locator("input.name").fill("Benno")
    ben.keyboard.press("Enter")
    expect(ana.locator("main")).to_contain_text("Benno")
    assert ana.evaluate("raised") == []

    ana.evaluate("away = false")
    ben.evaluate("away = true")
    button(ana, "Deal the cards").click()
    assert eventually(lambda: ben.evaluate("raised.splice(0)")) == ["Your turn"]
    ben.evaluate("away = false")
    play(ana, ben)
    assert ana.evaluate("raised") == ben.evaluate("raised") == []
    ben.evaluate("away = true")
    button(ana, "Rematch").click()
    assert eventually(lambda: ben.evaluate("raised"))[0] == "A new game has been dealt"


def test_without_permission_the_switch_stays_off_and_plain_http_has_none(visitor, server):
    page = visitor(server.url, permissions=[])
    switch_on(page)
    expect(page.locator("#toast")).to_contain_text("does not let the game show notices")
    expect(page.get_by_label(SWITCH)).not_to_be_checked()
    page.goto(f"http://trio.test:{server.port}/")
    button(page, "Settings").click()
    expect(page.get_by_label("Sound")).to_be_visible()
    expect(page.get_by_label(SWITCH)).to_have_count(0)


def test_a_page_tells_of_a_restart_and_of_its_table_being_closed(visitor):
    with Server() as server:
        page = visitor()
        table = open_table(page, server.url, [person("Ana"), BOT, BOT]).rpartition("/")[2]
        for args, where, words in (
            (["announce", "1"], "#toast", "restarts in a minute"),
            (["close", table], "main", "has closed this table"),
        ):
            subprocess.run([*TRIO, "admin", *args, "--data", server.data], check=True)
            expect(page.locator(where)).to_contain_text(words)
        expect(page.locator("#toast")).to_be_empty()
        expect(button(page, "Try again")).to_have_count(0)
        page.close()
