"""Whole games against bots, on each host."""

import json

from playwright.sync_api import expect

from tests.web.playing import BOT, LEGAL, button, listen, numbers, open_table, person, play, record
from trio_game import Game, Miss, Record, Reveal, Trio


def assert_result_matches_record(page):
    text = record(page)
    game = Game.from_record(Record.from_json(text))
    assert game.over
    why = {"sevens": "sevens", "linked": "Two linked trios", "three": "Three trios"}[game.won_by]
    expect(page.locator(".verdict")).to_contain_text(why)
    assert page.inner_text(".verdict h2").startswith("You") == (0 in game.winners)
    for seat, hand in enumerate(game.hands):
        row = page.locator(f".reveal [data-seat='{seat}']")
        assert numbers(row) == list(hand)
        assert row.locator(".wins").inner_text() == ("1 win" if seat in game.winners else "0 wins")
    every_card = [*sum(game.hands, ()), *filter(None, game.table)]
    assert numbers(page.locator(".reveal")) == every_card
    return game


def test_one_tap_deals_simple_for_three_against_casual_bots(visitor, host):
    page = visitor(host.url, size=(1280, 800))
    button(page, "Play now").dblclick()
    expect(page.locator(".seat .tag")).to_have_text(["Casual", "Casual"])
    expect(page.locator(".slot")).to_have_count(9)
    hand = numbers(page.locator("[data-own]"))
    assert len(hand) == 9
    assert hand == sorted(hand)

    page.goto(host.url + "#/")
    page.locator(".unfinished a").click()  # Strict: a second table would be a second link.
    expect(page.locator("[data-own]")).to_be_visible()
    assert page.title().endswith("Trio")


def test_simple_to_the_end_with_motion_then_a_rematch(visitor, host):
    page = visitor(size=(1280, 800), reduced_motion="no-preference")
    open_table(page, host.url, [person("Ana"), BOT, BOT])
    play(page)
    assert_result_matches_record(page)

    button(page, "See the table").click()
    expect(page.locator("trio-table .card.back")).to_have_count(0)
    button(page, "Result").click()
    button(page, "Rematch").click()
    expect(page.locator(".ending")).to_be_hidden()
    expect(page.locator(".slot")).to_have_count(9)


def test_spicy_in_teams_from_the_set_up_screen(visitor, host):
    page = visitor(host.url, size=(360, 512))
    page.get_by_role("link", name="Set up a game").click()
    page.get_by_role("radio", name="Spicy").check()
    page.get_by_role("switch", name="Play in teams").check()
    expect(page.get_by_role("radio", name="4", exact=True)).to_be_checked()
    page.get_by_role("radio", name="Fast").check()
    page.get_by_label("Name for seat 1").fill("Ana")
    for seat in (2, 3, 4):
        page.get_by_label(f"Seat {seat}", exact=True).select_option(label="Sharp bot")
    page.get_by_label("avocado").select_option(label="Player 3")
    button(page, "Deal the cards").click()
    expect(page.get_by_role("heading", name="Swap a card with")).to_be_visible()
    play(page)
    assert_result_matches_record(page)
    played = json.loads(record(page))
    assert played["rules"] == {"mode": "spicy", "players": 4, "teams": True}
    assert (played["first"], played["names"][0]) == (2, "Ana")
    assert any(move.startswith("offer 0") for move in played["moves"])


def test_nana_for_two(visitor, host):
    page = visitor(size=(640, 280))
    open_table(page, host.url, [person("Ana"), BOT], mode="nana")
    expect(page.locator(".slot")).to_have_count(10)
    play(page)
    assert_result_matches_record(page)


def test_a_game_by_keyboard_announces_each_event_once_and_in_order(visitor, host):
    page = visitor()
    open_table(page, host.url, [person("Ana"), BOT], mode="nana")
    heard = listen(page)
    keys = ["1", "l", "y", "h", "1", "h", "y", "l", "t", "ArrowRight", "Enter"]
    while not page.locator(".ending").count():
        if page.locator(LEGAL).count():
            keys.append(keys.pop(0))
            page.keyboard.press(keys[-1])
        else:
            page.keyboard.press("g")
        page.wait_for_timeout(25)
    expect(page.locator(".ending")).to_be_focused()

    def gist(line):
        if line[-1].isdigit() and ": " in line:
            return int(line.rpartition(": ")[2])
        return "trio" if line.startswith("Trio!") else "turn" if line.endswith(" turn") else line

    expected = []
    for event in Game.from_record(Record.from_json(record(page))).view(0).events:
        if isinstance(event, Reveal):
            expected.append(event.value)
        elif isinstance(event, Miss | Trio):
            expected += ["No match" if isinstance(event, Miss) else "trio", "turn"]
    verdict = [page.inner_text(".verdict h2"), page.inner_text(".verdict h2 + p")]
    assert [gist(line) for line in heard()] == [*expected[:-1], *verdict]
    # Left in the page, the announcements would be a list of every card shown.
    expect(page.get_by_role("log")).to_be_empty()
