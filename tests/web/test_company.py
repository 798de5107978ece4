"""What other people's doings, and a hasty finger, must not spoil."""

from playwright.sync_api import expect

from tests.web.playing import BOT, OPEN, button, listen, open_table, person
from tests.web.staging import staged


def test_a_double_tap_takes_one_seat_and_an_unsaved_name_counts(visitor, server):
    host = visitor()
    guest = visitor(open_table(host, server.url, [person(None), OPEN, OPEN, BOT]))
    guest.get_by_label("Your name").fill("Ben")
    button(guest, "Take a seat").evaluate("(button) => { button.click(); button.click(); }")
    expect(host.locator(".seats")).to_contain_text("Ben")
    host.locator(".ask").first.get_by_label("Your name").fill("Ana")
    button(host, "Deal, with a bot in 1 seat").click()
    expect(guest.locator("[data-seat='0'] .name")).to_have_text("Ana")
    expect(guest.locator(".peek")).to_have_count(0)


def test_dropping_returning_and_leaving_are_announced(stage):
    screen = staged(3)
    ben = screen["table"]["seats"][1]
    ben.update(kind="person", level=None)
    table = stage(screen)
    heard = listen(table.page)
    for status in ("away", "stand_in", "here"):
        ben["status"] = status
        table.show(screen)
    ben.update(kind="bot", level="casual", name="Mango")
    table.show(screen)
    expect(table.page.locator("#toast")).to_have_text("Ben has left the table")
    assert heard()[:3] == ["Ben has lost the connection", "A bot stands in for Ben", "Ben is back"]


def test_the_focus_outlasts_a_pause_even_behind_the_menu(stage):
    screen, paused = staged(3), staged(3)
    paused["table"]["paused"] = True
    table = stage(screen)
    page = table.page
    button(page, "Your lowest card").focus()
    table.show(paused)
    expect(page.locator(".paused")).to_be_focused()
    table.show(screen)
    expect(button(page, "Your lowest card")).to_be_focused()

    button(page, "Menu").click()
    table.show(paused)
    expect(page.get_by_role("log")).to_contain_text("Paused")
    page.keyboard.press("Escape")
    expect(page.locator(".paused")).to_be_focused()
