"""No page is a dead end."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.release.stored import read
from tests.support import Server
from tests.web.playing import BOT, button, open_table, person
from tests.web.staging import staged
from tests.web.studying import THINKING_MS, finish_a_game, open_record, tap
from tests.web.test_puzzles import opened, solve
from trio_game import Game
from trio_game.coach import puzzles
from trio_game.odds import Odds


def test_a_download_lists_its_games_to_review_or_to_add(visitor, host):
    page, file = visitor(), read("history_download.json")
    open_record(page, host.url, json.dumps(file))
    expect(page.locator(".past")).to_have_count(20, timeout=THINKING_MS)
    button(page, "Show older games").click()
    expect(page.locator(".past")).to_have_count(21)
    at = next(at for at, game in enumerate(file["games"]) if game["yours"] == [1])
    button(page.locator(".past").nth(at), "Review").click()
    expect(page.get_by_text("How you played")).to_be_visible(timeout=THINKING_MS)
    expect(page.get_by_label("Player")).to_have_value("1")
    page.get_by_role("link", name="The games in this file").click()
    button(page, "Add them to your games").click()
    expect(page.get_by_role("heading", name="Your games", exact=True)).to_be_visible()
    expect(page.get_by_text("21 finished games")).to_be_visible()


def test_delete_everything_leaves_only_the_settings(visitor, server, errors):
    page = visitor()
    finish_a_game(page, server.url)
    with page.expect_response("**/review?seat=0") as reply:
        page.get_by_role("link", name="Review your game").click()
    assert reply.value.headers["cache-control"] == "no-store"
    page.get_by_label("Player").select_option(index=1)
    expect(page.get_by_text("How Kiwi played")).to_be_visible(timeout=THINKING_MS)
    page.evaluate("""() => {
      for (const name of ["best", "daily", "lessons", "theme"]) localStorage[`trio.${name}`] = "1";
      sessionStorage["trio.record"] = sessionStorage["trio.setup"] = "{}";
      location.hash = "#/games";
    }""")
    button(page, "Delete everything").click()
    button(page.locator("dialog"), "Delete everything").click()
    expect(page.locator("#toast")).to_contain_text("have been deleted")
    assert page.evaluate("Object.keys({ ...localStorage, ...sessionStorage })") == ["trio.theme"]
    page.go_back()
    expect(page.locator("main")).to_contain_text("That game does not exist")
    assert "404" in errors.pop()


def test_front_page_works_when_that_is_the_address_already(visitor, server, errors):
    page = visitor()
    page.route("**/api/me", lambda route: route.abort())
    page.goto(f"{server.url}#/")
    expect(page.locator("main")).to_contain_text("cannot be reached")
    page.unroute("**/api/me")
    page.get_by_role("link", name="Front page").last.click()
    expect(button(page, "Play now")).to_be_visible()
    errors[:] = [error for error in errors if not re.search("ERR_FAILED|Failed to fetch", error)]


def test_an_unfinished_game_is_described_and_discarded(visitor, host):
    page = visitor()
    open_table(page, host.url, [person("Ana"), BOT, BOT])
    button(page, "Menu").click()
    button(page, "Leave the table").click()
    expect(page.get_by_role("dialog")).to_contain_text("its unfinished game will be deleted")
    page.goto(f"{host.url}#/")
    row = page.locator(".unfinished li")
    expect(row).to_contain_text(re.compile(r"Sharp bot.*Turn 1, no trios yet.*\d:\d\d"))
    button(row, "Discard this game").click()
    button(page.get_by_role("dialog"), "Discard this game").click()
    expect(row).to_have_count(0)


def test_alone_changing_the_game_offers_no_invitation(visitor, server):
    page = visitor()
    open_table(page, server.url, [person("Ana"), BOT, BOT])
    button(page, "Menu").click()
    for _ in range(2):
        button(page, "Abandon the game").click()
    expect(page.locator(".lobby h2")).to_have_text(["Who plays", "The game"])


def test_the_set_up_outlasts_back_and_says_what_it_changed(visitor, server):
    page = visitor(f"{server.url}#/new")
    page.get_by_role("radio", name="2", exact=True).check()
    expect(page.locator("#toast")).to_contain_text("so it is now “nana, 2 players”")
    page.get_by_label("Seat 2", exact=True).select_option(label="Sharp bot")
    button(page, "Deal the cards").click()
    expect(page.locator("trio-table")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("radio", name="nana")).to_be_checked()
    expect(page.locator(".seats option:checked")).to_have_text("Sharp bot")


def test_a_link_that_only_this_computer_can_open_says_so(visitor, server):
    show = "async () => (await import('./lib/share.js')).showLink('Link', '#/puzzles/recall-1')"
    with Server() as private:
        for url, warnings in (private.url, 1), (server.url, 0):
            page = visitor(url)
            expect(button(page, "Play now")).to_be_visible()
            page.evaluate(show)
            expect(page.get_by_text("Only this computer can open")).to_have_count(warnings)


@pytest.mark.parametrize(
    ("keys", "move"),
    [
        ([("1", "Digit1"), ("д", "KeyL")], "low 1"),
        ([("é", "Digit2"), ("η", "KeyH")], "high 2"),
        # Dvorak has its letters elsewhere.
        ([("1", "Digit1"), ("h", "KeyJ")], "high 1"),
    ],
)
def test_shortcuts_work_under_other_layouts(stage, keys, move):
    table = stage(staged(3))
    for key, code in keys:
        table.page.locator(":focus").dispatch_event("keydown", {"key": key, "code": code})
    table.page.wait_for_timeout(50)
    assert [message["move"] for message in table.of_type("move")] == [move]


def test_a_wake_lock_that_was_refused_is_asked_for_again_on_a_tap(visitor, server):
    page = visitor()
    page.add_init_script("""window.locks = 0;
      navigator.wakeLock.request = async () => {
        if (!window.tapped) throw new Error("NotAllowedError");
        locks++;
        return { released: false, release() { locks--; } };
      };""")
    open_table(page, server.url, [person("Ana"), BOT, BOT])
    page.evaluate("window.tapped = true")
    for _ in range(2):
        page.locator(".caption").click()
    assert page.evaluate("locks") == 1


def test_a_browser_without_container_queries_gets_a_message(visitor, server):
    page = visitor()
    page.add_init_script("CSS.supports = (query) => !query.includes('container-type')")
    page.goto(server.url)
    expect(page.locator("main")).to_contain_text("too old to draw the game. It needs Safari 16")


def with_notes(visitor, url, **options):
    page = visitor(f"{url}#/puzzles", **options)
    page.get_by_role("radio", name="Show as notes").check()
    return page


@pytest.mark.parametrize(("zone", "day"), [("Pacific/Auckland", 22), ("Pacific/Honolulu", 21)])
def test_the_daily_puzzle_is_that_of_the_players_own_date(visitor, server, zone, day):
    page = with_notes(visitor, server.url, timezone_id=zone)
    page.clock.set_fixed_time("2026-12-22T03:00:00Z" if day == 21 else "2026-12-21T20:00:00Z")
    with page.expect_request(f"**/puzzles/daily*date=2026-12-{day}"):
        solve(page, opened(page, page.get_by_role("link", name="Daily puzzle").click))
    page.get_by_role("link", name="More puzzles").click()
    expect(page.get_by_role("link", name="Daily puzzle")).to_contain_text("Solved")


def test_a_daily_puzzle_whose_answer_was_shown_stays_unsolved(visitor, server):
    page = with_notes(visitor, server.url)
    puzzle = opened(page, page.get_by_role("link", name="Daily puzzle").click)
    button(page, "Show the answer").click()
    expect(page.locator(".reasoning")).to_be_visible()
    page.reload()
    for turned, move in enumerate(puzzles.solution(puzzle, []).moves, 1):
        tap(page, str(move))
        expect(page.locator("[data-up]")).to_have_count(turned)
    expect(page.locator(".line")).to_contain_text("It does not count")
    page.get_by_role("link", name="More puzzles").click()
    expect(page.get_by_role("link", name="Daily puzzle")).not_to_contain_text("Solved")


def test_a_run_keeps_its_puzzle_and_its_wrong_tap(visitor, server):
    page = with_notes(visitor, server.url)
    start = page.get_by_role("link", name="Endless run").click
    puzzle = opened(page, start)
    legal = Game.from_record(puzzle.record).legal_moves()
    with page.expect_response("**/puzzles/*"):
        tap(page, str(next(move for move in legal if puzzles.attempt(puzzle, [move]).wrong)))
    expect(page.locator(".line")).not_to_contain_text("find it")
    page.get_by_role("link", name="Close").click()
    page.reload()
    assert opened(page, start) == puzzle
    solve(page, puzzle)
    expect(page.locator(".topic .tag")).to_have_text("0 in a row")


def test_a_trio_whose_number_was_open_is_not_called_certain(visitor, server):
    page, puzzle = with_notes(visitor, server.url), puzzles.puzzle("deduction-14")
    game = Game.from_record(puzzle.record)
    odds = Odds.of(view := game.view(game.turn))
    sure = [move for move, chance in odds.finish.items() if chance == 1]
    first = next(move for move in sure if len(odds.at(view.place_of(move))) > 1)
    page.goto(f"{server.url}#/puzzles/deduction-14")
    for turned, move in enumerate(puzzles.solution(puzzle, [first]).moves, 1):
        tap(page, str(move))
        expect(page.locator("[data-up]")).to_have_count(turned)
    expect(page.locator(".line")).to_contain_text("A trio was certain, and it turned out to be")
    expect(page.locator(".reasoning").get_by_text("could be a 5 or a 6")).to_have_count(1)
