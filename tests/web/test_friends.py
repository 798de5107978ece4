"""Several browsers at one table, on the real server."""

import re

from playwright.sync_api import expect

from tests.web.playing import (
    BOT,
    LEGAL,
    OPEN,
    button,
    numbers,
    open_table,
    person,
    play,
    record,
    sit,
)


def with_guest(visitor, server, name="Ben", **options):
    host = visitor()
    url = open_table(host, server.url, [person("Ana"), OPEN, BOT], **options)
    guest = visitor(url)
    sit(guest, name)
    return host, guest


def deal(host, *guests):
    button(host, "Deal").click()
    for page in (host, *guests):
        expect(page.locator("trio-table")).to_be_visible()


def test_three_people_and_a_bot_finish_a_team_game_though_one_goes_offline(visitor, server, errors):
    host = visitor()
    open_table(host, server.url, [person("Ana"), OPEN, OPEN, OPEN])
    host.get_by_role("switch", name="Play in teams").click()
    host.get_by_label("Seat 4", exact=True).select_option(label="Sharp bot")
    invite = host.get_by_role("textbox", name="Link").input_value()
    assert invite.startswith("http://trio.test:")
    ben, cy = visitor(invite), visitor(invite)
    sit(ben, "Ben")
    sit(cy, "Cy")
    deal(host, ben, cy)
    expect(host.get_by_role("heading", name="Swap a card with Cy?")).to_be_visible()
    expect(host.locator(".react")).to_have_count(0)

    play(host, ben, cy, until=lambda: ben.locator(LEGAL).count())
    hand = numbers(ben.locator("[data-own]"))
    ben.context.set_offline(True)
    expect(ben.locator(".link-status")).to_contain_text("Connection lost")
    expect(host.locator(".caption")).to_contain_text(re.compile("Waiting for Ben.*A bot steps in"))
    ben.context.set_offline(False)
    expect(ben.locator(".link-status")).to_be_hidden()
    expect(host.locator(".caption")).not_to_contain_text("Waiting")
    assert numbers(ben.locator("[data-own]")) == hand
    errors[:] = [error for error in errors if "ERR_INTERNET_DISCONNECTED" not in error]

    play(host, ben, cy)
    assert record(host) == record(ben) == record(cy)
    won = [page.inner_text(".verdict h2").startswith("You and") for page in (host, ben, cy)]
    assert won[0] == won[2] != won[1]
    expect(button(ben, "Rematch")).to_have_count(0)

    button(ben, "Applause").click()
    expect(cy.locator(".reaction")).to_have_text("👏")


def test_joining_by_code_and_the_hosts_controls(visitor, server, errors):
    host = visitor(server.url)
    button(host, "Play with friends").click()
    host.get_by_label("Your name").fill("Ana")
    host.keyboard.press("Enter")
    assert host.get_by_alt_text("QR code").evaluate("(qr) => qr.decode().then(() => true)")
    code = host.inner_text(".code strong")

    guest = visitor(server.url + "#/join")
    guest.get_by_label("Code").fill("12")
    button(guest, "Join").click()
    expect(guest.locator(".fault")).to_contain_text("No table has that code")
    assert "404" in errors.pop()
    guest.get_by_label("Code").fill(code)
    button(guest, "Join").click()
    sit(guest, "Ben")
    expect(button(guest, "Deal")).to_have_count(0)

    button(host, "Move Ana one seat on").click()
    expect(guest.get_by_label("Name for seat 1")).to_have_value("Ben")
    expect(guest.locator("[data-seat='1']")).to_contain_text("Ana")
    button(host, "Remove Ben").click()
    host.get_by_role("dialog").get_by_role("button", name="Remove Ben").click()
    expect(guest.locator("main")).to_contain_text("removed you")

    host.get_by_role("switch", name="Lock the table").click()
    button(host, "Deal, with bots in 3 seats").click()
    expect(host.locator(".seat")).to_have_count(4)
    expect(visitor(host.url).locator("main")).to_contain_text("locked this table")


def test_names_stay_text(visitor, server):
    name = "<b id=x>{name}&lt;"
    host, guest = with_guest(visitor, server, name)
    expect(host.locator("[data-seat='1'] .name")).to_have_text(name)
    deal(host, guest)
    button(host, f"{name}\u2019s lowest card").click()
    expect(host.locator(".caption")).to_contain_text(f"You ask for {name}\u2019s lowest")
    assert not host.locator("#x").count()
    host.goto(server.url + "#/")
    expect(host.locator(".unfinished")).to_contain_text(name)
    assert not host.locator("#x").count()


def test_spectators_see_no_hand_even_in_a_players_own_browser(visitor, server):
    host = visitor()
    url = open_table(host, server.url, [person("Ana"), BOT, BOT])
    television = host.context.new_page()
    television.goto(url + "/watch")
    watchers = [television, visitor(url)]
    for page in watchers:
        expect(page.get_by_text("You are watching")).to_be_visible()
        expect(page.locator(".card.back")).to_have_count(36)
        expect(page.locator(f".card.face, {LEGAL}")).to_have_count(0)
    button(host, "Your highest card").click()
    for page in watchers:
        expect(page.locator(".caption")).to_contain_text("Ana shows their highest")
        assert numbers(page.locator("main")) == numbers(host.locator("[data-own]"))[-1:]


def test_with_confirm_cards_stay_up_until_everyone_goes_on(visitor, server):
    host, guest = with_guest(visitor, server, confirm=True)
    deal(host, guest)
    button(host, "Your lowest card").click()
    expect(host.locator("[data-up]")).to_have_count(1)
    button(host, "Your highest card").click()
    button(host, "Go on").click()
    expect(button(host, "Go on")).to_be_disabled()
    expect(guest.locator("[data-up]")).to_have_count(2)
    button(guest, "Go on").click()
    expect(guest.locator(".caption strong")).to_have_text("Your turn")

    guest.get_by_label("React").first.click()
    button(guest, "Wow").click()
    expect(host.locator(".reaction")).to_have_text("😮")
    button(guest, "Pause").click()
    expect(guest.get_by_text("The host can resume")).to_be_visible()


def test_a_seat_moves_to_another_device_and_copying_works_over_plain_http(visitor, server):
    old = visitor()
    open_table(old, server.url.replace("127.0.0.1", "trio.test"), [person("Ana"), BOT, BOT])
    assert not old.evaluate("isSecureContext")
    hand = numbers(old.locator("[data-own]"))
    button(old, "Menu").click()
    button(old, "Move to another device").click()
    button(old, "Copy the link").click()
    expect(old.locator("#toast")).to_have_text("Link copied")

    new = visitor(old.get_by_role("textbox", name="Link").input_value())
    button(new, "Join").click()
    expect(new.locator("[data-own]")).to_be_visible()
    assert numbers(new.locator("[data-own]")) == hand
    expect(old.locator(".card.face")).to_have_count(0)
