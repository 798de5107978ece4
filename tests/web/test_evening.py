"""Friends who come late, lose their cookie, share a phone or wander off, on the real server."""

from playwright.sync_api import expect

from tests.web.playing import BOT, LEGAL, OPEN, button, numbers, open_table, person, play, sit
from tests.web.studying import THINKING_MS
from tests.web.test_friends import deal, with_guest


def from_menu(page, name, confirm=False):
    button(page, "Menu").click()
    button(page, name).click()
    if confirm:
        button(page.get_by_role("dialog"), name).click()


def ask(page, name):
    button(page, "Ask for a seat").click()
    page.get_by_label("Your name").fill(name)
    page.keyboard.press("Enter")
    expect(page.get_by_text("The host has been told")).to_be_visible()


def test_a_latecomer_is_seated_and_a_guest_is_called_back_from_the_review(visitor, server):
    host, ben = with_guest(visitor, server)
    deal(host, ben)
    di = visitor(host.url)
    ask(di, "Di")
    expect(host.locator("#toast")).to_have_text("Di asks for a seat")
    expect(host.locator("[data-dot]")).to_be_visible()
    di.keyboard.press("Escape")
    play(host, ben)
    verdict = di.inner_text(".verdict h2")

    ben.get_by_role("link", name="Front page").click()
    ben.get_by_role("link", name="Between games").click()
    ben.get_by_role("link", name="Review your game").click()
    expect(ben.get_by_text("How you played")).to_be_visible(timeout=THINKING_MS)
    ben.get_by_label("Player").select_option(label="Ana")
    expect(ben.get_by_text("How Ana played")).to_be_visible(timeout=THINKING_MS)
    assert not {"you", "your"} & set(ben.inner_text("main").lower().split())
    ben.reload()
    expect(ben.get_by_role("link", name="Result")).to_be_visible(timeout=THINKING_MS)

    button(host, "Give a bot\u2019s seat").click()
    expect(di.get_by_text("Seated now: Ana, Ben and Di.")).to_be_visible()
    expect(di.locator(".verdict h2")).to_have_text(verdict)
    expect(di.locator(".reveal .name")).to_have_text(["Ana", "Ben", "Kiwi", *table_row(di)])
    button(host, "Change the game").click()
    expect(host.locator(".lobby")).to_be_visible()
    ben.reload()
    expect(ben.get_by_text("How Ana played")).to_be_visible(timeout=THINKING_MS)
    button(host, "Deal").click()
    expect(ben.locator("#toast")).to_have_text("The next game has started")
    expect(ben.locator(LEGAL).first).to_be_visible()
    assert len(numbers(di.locator("[data-own]"))) == 9


def table_row(page):
    return ["Table cards"] * page.locator(".reveal li:not([data-seat])").count()


def test_the_host_gives_a_seat_back_to_one_who_cleared_their_cookies(visitor, server):
    host, ben = with_guest(visitor, server)
    deal(host, ben)
    hand, television = numbers(ben.locator("[data-own]")), visitor(host.url + "/watch")
    expect(television.locator("trio-table")).to_be_visible()
    ben.context.clear_cookies()
    ben.reload()
    ask(ben, "Ben")
    from_menu(host, "Give Ben\u2019s seat")
    for page in (host, ben, television):
        expect(page.locator("#toast")).to_contain_text("Ben\u2019s seat to another device")
    expect(ben.get_by_role("dialog")).to_have_count(0)
    assert numbers(ben.locator("[data-own]")) == hand

    onlooker = visitor(host.url)
    expect(onlooker.locator("trio-table")).to_be_visible()
    host.get_by_role("switch", name="Lock the table").click()
    expect(host.get_by_role("switch", name="Lock the table")).to_be_checked()
    expect(visitor(host.url + "/watch").locator("main")).to_contain_text("locked this table")
    television.reload()
    expect(television.locator("trio-table")).to_be_visible()
    onlooker.reload()
    expect(onlooker.locator("main")).to_contain_text("locked this table")


def test_giving_a_seat_to_another_is_confirmed_and_its_owner_is_told(visitor, server):
    host, ben = with_guest(visitor, server)
    deal(host, ben)
    ben.goto("about:blank")
    ask(visitor(host.url), "Di")
    from_menu(host, "Give Ben\u2019s seat")
    expect(host.get_by_role("dialog")).to_contain_text("Di will play in place of Ben")
    button(host, "Give Ben\u2019s seat").click()
    expect(host.locator("#toast")).to_contain_text("Ben\u2019s seat to Di")
    ben.goto(host.url)
    expect(ben.get_by_role("dialog")).to_contain_text("has given Ben\u2019s seat to Di")


def test_one_person_of_a_shared_phone_moves_and_one_is_removed(visitor, server):
    host = visitor()
    phone = visitor(open_table(host, server.url, [person("Ana"), OPEN, OPEN, OPEN]))
    sit(phone, "Ben")
    for seats, name in enumerate(("Kid", "Cy"), 2):
        phone.get_by_text("Add someone on this device").click()
        phone.get_by_label("Their name").fill(name)
        button(phone, "Add", exact=True).click()
        expect(phone.locator(".seats input")).to_have_count(seats)
    deal(host, phone)
    from_menu(phone, "Move to another device")
    button(phone.get_by_role("dialog"), "Cy", exact=True).click()
    link = phone.get_by_role("textbox", name="Link").input_value()
    tablet = visitor(link)
    button(tablet, "Join").click()
    expect(tablet.locator("[data-spot=home]")).to_have_attribute("data-seat", "3")
    expect(phone.locator(".peek")).to_have_count(2)

    from_menu(host, "Remove Kid")
    expect(host.get_by_role("dialog")).to_contain_text("The others on the same device stay")
    button(host.get_by_role("dialog"), "Remove Kid").click()
    expect(phone.locator("[data-seat='1'] .peek")).to_be_visible()
    expect(phone.locator(".peek")).to_have_count(1)
    # Kid may still be holding the phone.
    expect(phone.locator("[data-own]")).to_have_count(0)


def test_a_shared_phone_that_lost_its_cookie_gets_both_seats_back(visitor, server):
    host = visitor()
    phone = visitor(open_table(host, server.url, [person("Ana"), OPEN, OPEN]))
    sit(phone, "Ben")
    phone.get_by_text("Add someone on this device").click()
    phone.get_by_label("Their name").fill("Kid")
    button(phone, "Add", exact=True).click()
    expect(phone.locator(".seats input")).to_have_count(2)
    deal(host, phone)
    phone.context.clear_cookies()
    phone.reload()
    ask(phone, "Ben")
    from_menu(host, "Give all seats of that device", confirm=True)
    expect(host.locator("#toast")).to_contain_text("the seats of Ben and Kid to another device")
    expect(phone.locator(".peek")).to_have_count(2)


def test_a_used_hand_over_code_says_so(visitor, server, errors):
    page = visitor(f"{server.url}#/join/12345678")
    button(page, "Join").click()
    expect(page.locator(".fault")).to_contain_text("used up or older than five minutes")
    assert "404" in errors.pop()


def test_a_table_declines_a_redeal_agrees_to_one_and_abandons_the_game(visitor, server):
    host, ben = with_guest(visitor, server)
    deal(host, ben)
    hand = numbers(ben.locator("[data-own]"))
    button(host, "Your lowest card").click()
    from_menu(ben, "Deal again", confirm=True)
    expect(ben.locator(".paused")).to_contain_text("Waiting for Ana")
    expect(host.locator(".paused")).to_contain_text("Proposed by Ben")
    button(host, "Play on").click()
    expect(ben.locator(".paused")).to_have_count(0)
    assert (numbers(ben.locator("[data-own]")), ben.locator("[data-up]").count()) == (hand, 1)

    from_menu(ben, "Deal again", confirm=True)
    button(host, "Agree").click()
    expect(ben.locator("#toast")).to_have_text("The cards have been dealt again")
    expect(ben.locator("[data-up]")).to_have_count(0)
    from_menu(host, "Abandon the game", confirm=True)
    button(ben, "Agree").click()
    expect(button(host, "Deal the cards")).to_be_visible()


def test_a_television_is_not_counted_and_a_latecomer_gets_a_new_seat(visitor, server):
    host = visitor()
    url = open_table(host, server.url, [person("Ana"), OPEN, BOT])
    sit(visitor(url), "Ben")
    expect(visitor(url + "/watch").locator(".seats")).to_contain_text("Ben")
    di = visitor(url)
    di.get_by_label("Your name").fill("Di")
    button(di, "Ask for a seat").click()
    expect(host.get_by_text("1 person is watching")).to_be_visible()
    ed = visitor(url)
    ed.get_by_label("Your name").fill("Ed")
    button(ed, "Ask for a seat").click()
    button(host.get_by_role("group", name="Ed asks"), "Not now").click()
    expect(ed.locator("#toast")).to_contain_text("no seat for you now")
    ed.close()
    button(host, "Add a seat").click()
    expect(di.get_by_label("Name for seat 4")).to_have_value("Di")
    expect(host.get_by_text("is watching")).to_have_count(0)
