"""One player on three devices, and after a lost cookie."""

import json

import pytest
from playwright.sync_api import expect

from tests.release.stored import STORED
from tests.server.parts import eventually
from tests.web.auditing import Audit
from tests.web.playing import BOT, button, numbers, open_table, person, play, saved
from tests.web.studying import load_history

DONE = ".way .done"
SCORE = "async ([name, to]) => (await import('./lib/scores.js')).setScore(name, to)"
KEPT = "async () => (await (await fetch('api/me')).json()).scores"


def visit(page, url):
    """Afresh, even if it is there already."""
    page.goto(url)
    page.reload()
    page.wait_for_selector("h1")
    return page


def show_code(page, url):
    button(visit(page, url + "#/profile"), "Add a device").click()
    return page.inner_text(".code strong")


def become(page, typed=None):
    if typed:
        page.get_by_label("Key or code").fill(typed)
    button(page, "That\u2019s me").click()
    expect(page.locator("#toast")).to_contain_text("Your games are on this device now")
    expect(button(page, "Play now")).to_be_visible()


def test_a_player_crosses_three_devices_and_a_lost_cookie(visitor, server, errors):
    url = f"http://trio.test:{server.port}/"
    laptop, phone, tablet = visitor(size=(1280, 800)), visitor(), visitor()
    for page in (laptop, phone):
        open_table(page, url, [person("Ana"), BOT, BOT])
        play(page)
    # As an earlier release left it.
    phone.evaluate("localStorage.clear(); localStorage['trio.lessons'] = 'ends clues'")
    open_table(laptop, url + "#/", [person("Ana"), BOT, BOT])
    hand = numbers(laptop.locator("[data-own]"))

    show_code(laptop, url)
    assert laptop.get_by_alt_text("QR code").evaluate("(img) => img.decode().then(() => true)")
    phone.goto(laptop.get_by_label("Link").input_value())
    expect(phone.locator(".notice")).to_contain_text("gets this browser\u2019s games")
    become(phone)
    expect(laptop.locator(".device")).to_have_count(2)
    expect(laptop.locator("dialog")).to_have_count(0)

    tablet.goto(url + "#/join")
    tablet.get_by_label("Code").fill(show_code(phone, url))
    button(tablet, "Join").click()
    become(tablet)
    for page in (laptop, phone, tablet):
        expect(visit(page, url + "#/games").locator(".past")).to_have_count(2)
        expect(visit(page, url + "#/learn").locator(DONE)).to_have_count(2)

    button(visit(phone, url + "#/profile"), "Make a recovery key").click()
    key = phone.get_by_role("textbox").input_value()
    button(phone, "I have it").click()
    expect(button(phone, "Make a new key")).to_be_visible()
    phone.evaluate("localStorage.clear()")
    phone.context.clear_cookies()
    visit(phone, url + "#/games").get_by_role("link", name="Played here before?").click()
    phone.get_by_label("Key or code").fill(key[:-2])
    button(phone, "That\u2019s me").click()
    expect(phone.locator(".fault")).to_contain_text("mistyped")
    become(phone, key.lower().replace("-", " "))
    phone.locator(".unfinished a").click()
    expect(phone.locator("[data-own]")).to_be_visible()
    assert numbers(phone.locator("[data-own]")) == hand

    # The phone is the latest seen, and is signed out with its hand on show.
    expect(visit(laptop, url + "#/profile").locator(".device")).to_have_count(4)
    button(laptop.locator(".device").nth(1), "Sign out").click()
    button(laptop.locator("dialog"), "Sign out").click()
    expect(laptop.locator(".device")).to_have_count(3)
    expect(phone.locator("main")).to_contain_text("has been signed out")
    expect(phone.locator("[data-own]")).to_have_count(0)
    expect(visit(phone, url + "#/learn").locator(DONE)).to_have_count(0)
    errors[:] = [line for line in errors if "404" not in line]


def test_a_borrowed_browser_asks_whose_its_games_are(visitor, server):
    ana, ben = visitor(), visitor()
    open_table(ben, server.url, [person("Ben"), BOT, BOT])
    button(visit(ben, server.url + "#/profile"), "Make a recovery key").click()
    key = ben.get_by_role("textbox").input_value()
    visit(ben, server.url + "#/link").get_by_label("Key or code").fill(show_code(ana, server.url))
    button(ben, "That\u2019s me").click()
    expect(ben.locator(".fault")).to_contain_text("First say who")
    ben.get_by_role("group", name="This browser plays as Ben").get_by_label("Somebody else").check()
    # Not within a double tap of the first.
    ben.wait_for_timeout(500)
    become(ben)
    expect(ben.locator(".unfinished a")).to_have_count(0)
    visit(ben, server.url + "#/link").get_by_label("Somebody else").check()
    become(ben, key)
    expect(ben.locator(".unfinished a")).to_have_count(1)
    expect(visit(ana, server.url).locator(".unfinished a")).to_have_count(0)


def test_scores_made_offline_or_elsewhere_are_not_lost(visitor, server, errors):
    one, two = visitor(), visitor(server.url + "#/link")
    become(two, show_code(one, server.url))
    two.context.set_offline(True)
    two.evaluate(SCORE, ["lessons", "sevens"])
    one.evaluate(SCORE, ["lessons", "ends"])
    eventually(lambda: one.evaluate(KEPT))
    two.context.set_offline(False)
    visit(two, server.url)
    eventually(lambda: len(one.evaluate(KEPT)["lessons"]) == 2)
    expect(visit(one, server.url + "#/learn").locator(DONE)).to_have_count(2)

    # A page that has not heard of a longer run does not cut it short.
    visit(two, server.url + "#/games")
    one.evaluate(SCORE, ["streak", "7"])
    eventually(lambda: one.evaluate(KEPT)["streak"])
    assert json.loads(saved(two, "Download everything"))["scores"]["streak"] == 7
    errors[:] = [line for line in errors if "ERR_INTERNET_DISCONNECTED" not in line]


def test_scores_travel_in_a_download(visitor, host):
    one, two = visitor(), visitor()
    visit(one, host.url + "#/games").evaluate(SCORE, ["lessons", "ends clues"])
    visit(two, host.url + "#/games").evaluate(SCORE, ["lessons", "sevens"])
    load_history(two, saved(one, "Download everything"), "No game was added.")
    expect(visit(two, host.url + "#/learn").locator(DONE)).to_have_count(3)


def test_a_key_is_offered_once_there_are_games_to_lose_and_can_be_declined(visitor, server):
    page = visit(visitor(), server.url)
    button(page.locator(".offer"), "").click()
    expect(visit(page, server.url).locator(".offer")).to_have_count(0)
    page.goto(server.url + "#/games")
    load_history(page, (STORED / "history_download.json").read_text("utf-8"), "Added 21 games.")
    expect(visit(page, server.url).locator(".offer")).to_contain_text("recovery key")
    button(page.locator(".offer"), "").click()
    expect(visit(page, server.url).locator(".offer")).to_have_count(0)


@pytest.mark.parametrize(("locale", "theme"), [("de", "light"), ("fr", "dark")])
def test_the_screens_fit_a_small_phone_and_pass_axe(visitor, server, locale, theme):
    page = visitor(size=(360, 512), locale=locale, color_scheme=theme)
    audit = Audit(visit(page, server.url + "#/profile"))
    page.locator(".primary").click()
    audit("key", "dialog input")
    assert page.locator("dialog input").evaluate("(box) => box.scrollWidth <= box.clientWidth")
    page.locator("dialog .primary").click()
    audit("profile", ".device .button")
    page.locator("ul + .button").click()
    audit("code", "dialog img")
    page.goto(server.url + "#/link")
    audit("link", ".ask")
    assert not audit.found, str(audit.found)
