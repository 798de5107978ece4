"""The club in a browser: strangers, ratings, chat, real games, shared deals and a whole night."""

import re

import pytest
from playwright.sync_api import expect

from tests.server.clients import Page, Person
from tests.server.club import gather
from tests.support import Server, free_port
from tests.web.auditing import CUT_OPTIONS, SIZES, Audit
from tests.web.playing import BOT, OPEN, QUICK, button, open_table, person, play, saved, sit


@pytest.fixture(scope="module")
def club(chromium):
    port = free_port()
    with Server("--club", "--public-url", f"http://127.0.0.1:{port}/", port=port) as running:
        yield running


def link(page, name, **options):
    return page.get_by_role("link", name=name, **options)


def audit(page):
    """At the smallest phone's size and a desktop's."""
    check, size = Audit(page), page.viewport_size
    for width, height in ((360, 512), (1280, 800)):
        page.set_viewport_size({"width": width, "height": height})
        check(width, "h1")
        assert page.evaluate(CUT_OPTIONS) == []
    page.set_viewport_size(size)
    assert check.found == {}


def confirm(page, name):
    button(page, name).click()
    page.get_by_role("dialog").get_by_role("button", name=name).click()


def look_for_a_game(page, name):
    link(page, "Club").click()
    page.get_by_label("Your name").fill(name)
    button(page, "Find a game").click()


def say(page, text):
    page.get_by_label("Your message").fill(text)
    page.keyboard.press("Enter")


def test_a_family_sees_no_club(visitor, server):
    page = visitor(server.url)
    expect(page.locator(".ways .big")).to_have_count(2)
    expect(link(page, "Club")).to_have_count(0)
    button(page, "Play with friends").click()
    expect(page.get_by_label("Lock the table")).to_be_visible()
    expect(page.get_by_label("List the table")).to_have_count(0)


def test_two_strangers_find_a_rated_game(visitor, club):
    ana, ben = visitor(club.url), visitor(club.url)
    look_for_a_game(ana, "Ana")
    expect(button(ana, "Play against bots")).to_be_visible()
    look_for_a_game(ben, "Ben")
    for page in (ana, ben):
        page.wait_for_selector("trio-table")
        expect(page.locator("trio-table")).to_contain_text("Ben" if page is ana else "Ana")
    assert ana.url == ben.url
    button(ben, "Menu").click()
    button(ben, "Leave the table").click()
    expect(ben.get_by_role("dialog")).to_contain_text("counts as a loss")
    ben.get_by_role("dialog").get_by_role("button", name="Leave the table").click()
    play(ana, seconds=240)
    expect(ana.locator(".ending")).to_contain_text("A bot played in place of Ben")
    audit(ana)
    rating = re.search(r"Your rating: (\d+)", link(ana, "Your rating").inner_text())[1]
    link(ana, "Your rating").click()
    expect(ana.get_by_role("img", name=f"from 1300 to {rating}")).to_be_visible()
    button(ana, "List me").click()
    expect(ana.get_by_role("row", name=f"Ana {rating}")).to_be_visible()
    ben.goto(f"{club.url}#/rating")
    expect(ben.get_by_text("Left, or played by a bot")).to_be_visible()
    expect(ben.get_by_role("row", name="Ben")).to_have_count(0)
    audit(ana)


def test_a_lone_player_gets_a_rating(visitor, host):
    page = visitor(f"{host.url}#/new")
    page.get_by_label("Rated game").check()
    page.get_by_label("Fast").check()
    button(page, "Deal the cards").click()
    play(page, seconds=240)
    link(page, re.compile(r"Your rating: \d+ \([+-]\d+\)")).click()
    page.reload()
    expect(page.get_by_text("After 1 rated game")).to_be_visible()


def test_a_listed_table_appears_live_and_has_chat_once_its_host_allows(visitor, club):
    ben, ana = visitor(f"{club.url}#/club"), visitor(f"{club.url}#/club")
    expect(ben.get_by_text("No table is listed now")).to_be_visible()
    button(ana, "Open a listed table").click()
    expect(ben.get_by_text("3 free seats")).to_be_visible()
    audit(ben)
    link(ben, "Join").click()
    ben.wait_for_selector(".lobby")
    sit(ben, "Ben")
    expect(ben.get_by_label("Your message")).to_have_count(0)
    ana.get_by_label("Allow chat").check()
    say(ben, "<img src=x> hi")
    expect(ana.locator(".chat li")).to_have_text("Ben <img src=x> hi")
    expect(ben.get_by_label("Your message")).to_have_value("")
    audit(ana)
    button(ana, "Mute Ben").click()
    say(ben, "more")
    say(ana, "quiet")
    expect(ben.locator(".chat li")).to_have_count(3)
    expect(ana.locator(".chat li")).to_have_count(1)


def test_a_line_during_a_game_waits_behind_a_sign(visitor, server):
    ana = visitor()
    ben = visitor(open_table(ana, server.url, [person("Ana"), OPEN, BOT]))
    sit(ben, "Ben")
    button(ana, "Deal the cards").click()
    button(ben, "Menu").click()
    button(ben, "Chat").click()
    say(ben, "good luck")
    expect(ben.get_by_label("Your message")).to_have_value("")
    ben.get_by_label("Your message").fill("half a")
    ben.keyboard.press("Escape")
    button(ben, "Menu").click()
    button(ben, "Chat").click()
    expect(ben.get_by_label("Your message")).to_be_focused()
    expect(ben.get_by_label("Your message")).to_have_value("half a")
    audit(ben)
    ana.wait_for_selector("body[data-unread]")
    ana.locator(".react summary").click()
    for width, height in SIZES:
        ana.set_viewport_size({"width": width, "height": height})
        expect(button(ana, "Chat")).to_be_in_viewport(ratio=1)
        button(ana, "Chat").click(trial=True)
    button(ana, "Chat").click()
    expect(ana.locator(".chat li")).to_have_text("Ben good luck")
    expect(ana.locator("body[data-unread]")).to_have_count(0)


def test_a_game_with_real_cards_is_rated_once_all_confirm(visitor, club):
    ana = visitor(f"{club.url}#/club")
    link(ana, "Enter a real game").click()
    ana.get_by_label("2", exact=True).check()
    for seat, name in enumerate(("Ana", "Ben"), 1):
        ana.get_by_label(f"Name for seat {seat}").fill(name)
    ana.get_by_label("Who won?").select_option(label="2. Ben")
    audit(ana)
    button(ana, "Ask the others to confirm").click()
    ben = visitor(f"{club.url}#/join")
    ben.get_by_label("Code").fill(ana.locator(".code strong").inner_text())
    button(ben, "Join").click()
    confirm(ben, "I am Ben")
    expect(link(ben, "Your rating")).to_contain_text("(+")
    expect(link(ana, "Your rating")).to_contain_text("(-")
    audit(ana)


def test_the_deal_of_the_day_counts_once_and_can_be_shared(visitor, host):
    ana = visitor(host.url)
    link(ana, "Deal of the day").click()
    button(ana, "Play this deal").click()
    play(ana, seconds=240)
    link(ana, "Compare your result").click()
    expect(ana.locator(".score")).to_have_text(
        [re.compile("^You"), re.compile("^Expert bot")], timeout=60_000
    )
    own = ana.locator(".score").first.inner_text().removeprefix("You").strip()
    text = ana.get_by_label("Share your result").input_value()
    assert re.fullmatch(rf"Trio, the deal of .*\n{own}\n([🟩⬜]+\n)?http.*#/deal/[\d-]{{10}}", text)
    audit(ana)
    ana.reload()
    expect(button(ana, "Play it again for practice")).to_be_visible()


def test_a_link_gives_a_friend_the_same_cards(visitor, host):
    ana = visitor()
    open_table(ana, host.url, [person("Ana"), BOT, BOT])
    hand = ana.locator("[data-own] .fan").get_attribute("aria-label")
    play(ana, seconds=240)
    won = "You win" in ana.locator(".verdict h2").inner_text()
    button(ana, "Share this deal").click()
    ben = visitor(f"{host.url}#{ana.get_by_label('Link').input_value().partition('#')[2]}")
    expect(ben.locator(".score")).to_contain_text(f"The sender{'Won' if won else 'Lost'}")
    audit(ben)
    button(ben, "Play this deal").click()
    expect(ben.locator("[data-own] .fan")).to_have_attribute("aria-label", hand)


def test_nine_people_play_three_rounds_through_a_restart(visitor, errors):
    names = ["Ana", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "=Ida"]
    with Server("--club") as server:
        ana = visitor(f"{server.url}#/club")
        link(ana, "Hold a club night").click()
        ana.get_by_label("Fill up with").select_option(label="Sharp bot")
        ana.get_by_label("Name of the night").fill("Friday")
        audit(ana)
        # No choice on the page is as quick as a test should be.
        ana.route(
            "**/api/nights",
            lambda route: route.continue_(
                post_data=route.request.post_data_json | {"options": QUICK}
            ),
        )
        button(ana, "Open the night").click()
        code = ana.locator(".code strong").inner_text()
        night = ana.url
        tv = visitor(f"{night}/watch", size=(1280, 720))
        pages = [ana, *(visitor(night) for _ in range(7)), visitor(f"{server.url}#/join")]
        pages[-1].get_by_label("Code").fill(code)
        button(pages[-1], "Join").click()
        for page, name in zip(pages, names, strict=True):
            page.get_by_label("Your name").fill(name)
            page.keyboard.press("Enter")
        expect(ana.get_by_role("rowheader")).to_have_count(9)
        expect(ana.get_by_text("Away")).to_have_count(0)

        for round in (1, 2, 3):
            before = [page.url for page in pages]
            button(ana, f"Start round {round}").click()
            for page, was in zip(pages, before, strict=True):
                page.wait_for_url(lambda url, was=was: url != was and "#/t/" in url)
                page.wait_for_selector("trio-table")
            assert len({page.url for page in pages}) == 3
            if round == 2:
                server.kill()
                server.start()
                for page in (*pages, tv):
                    page.wait_for_selector("[data-link=live]", state="attached")
            play(*pages, seconds=240)
            expect(link(pages[1], "Review")).to_be_visible()
            link(ana, "Standings").click()
            expect(tv.locator(".headline")).to_contain_text(
                f"Round {round} of 3 is over" if round < 3 else "night"
            )
            expect(ana.locator(".headline")).to_have_text(tv.locator(".headline").inner_text())
        audit(ana)
        rows = [line.split(",") for line in saved(ana, "Download as CSV").splitlines()[1:]]
        assert sorted(row[1].lstrip("'") for row in rows) == sorted(names)
        assert {row[4] for row in rows} == {"3"}
        assert tv.get_by_role("rowheader").all_inner_texts() == [row[1].lstrip("'") for row in rows]
        for page in (*pages, tv):
            page.close()
    errors[:] = [error for error in errors if not re.search("WebSocket|ERR_CONNECTION", error)]


def test_a_shared_screen_fits_and_turns_through_everyone(visitor, club):
    id, [ana], _ = gather(club, 1)
    for number in range(29):
        guest = Page(Person(club).socket(f"night/{id}"))
        guest.do("join", name=f"{number} Wolfgang-Maximil")
        guest.close()
    ana.page(f"night/{id}").do("next_round", round=1)
    tv, names = visitor(locale="de"), set()
    tv.clock.install()
    tv.goto(f"{club.url}#/night/{id}/watch")
    for rows in (24, 6):
        expect(tv.get_by_role("rowheader")).to_have_count(rows)
        names.update(tv.get_by_role("rowheader").all_inner_texts())
        for width, height in ((1024, 768), (1280, 720), (1920, 1080)):
            tv.set_viewport_size({"width": width, "height": height})
            assert tv.evaluate("document.documentElement.scrollHeight") <= height
        audit(tv)
        tv.clock.fast_forward(8000)
    assert len(names) == 30
