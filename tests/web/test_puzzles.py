"""Puzzles, and a player's history."""

import json

from playwright.sync_api import expect

from tests.web.playing import LEGAL, button, numbers
from tests.web.studying import THINKING_MS, finish_a_game, marks, tap
from trio_game import Game
from trio_game.coach import puzzles

# From inside the page, since a Sunday's puzzle has a hundred waits.
HURRY = """async (legal) => {
  while (!document.querySelector(legal)) {
    document.querySelector(".actions .primary").click();
    await new Promise((done) => setTimeout(done));
  }
}"""


def opened(page, open):
    """The puzzle that the page was given."""
    with page.expect_response("**/api/puzzles/*", timeout=THINKING_MS) as reply:
        open()
    expect(page.locator(".puzzle .line")).to_be_visible()
    return puzzles.puzzle(reply.value.json()["id"])


def solve(page, puzzle):
    solution = puzzles.solution(puzzle, [])
    for turned, move in enumerate(solution.moves, 1):
        tap(page, str(move))
        expect(page.locator("[data-up]")).to_have_count(turned)
    expect(page.locator(".line")).to_have_text(f"Solved! The {solution.value}s were certain.")
    expect(page.locator(".reasoning li")).to_have_count(3)


def test_the_daily_puzzle_is_watched_and_then_solved(visitor, server):
    page = visitor(f"{server.url}#/puzzles")
    puzzle = opened(page, page.get_by_role("link", name="Daily puzzle").click)
    button(page, "Watch").click()
    expect(page.locator("[data-up]")).to_have_count(2)
    page.evaluate(HURRY, LEGAL)
    expect(page.locator(".line")).to_have_text("There is a certain trio here: find it.")
    assert marks(page) == {}
    solve(page, puzzle)
    page.get_by_role("link", name="More puzzles").click()
    expect(page.get_by_role("link", name="Daily puzzle")).to_contain_text("Solved")


def test_a_run_with_notes_counts_until_a_wrong_tap(visitor, server):
    page = visitor(f"{server.url}#/puzzles", size=(360, 512))
    page.get_by_role("radio", name="Show as notes").check()
    puzzle = opened(page, page.get_by_role("link", name="Endless run").click)
    expect(page.locator(".log")).to_contain_text("Turn 1")
    assert marks(page)
    solve(page, puzzle)
    expect(page.locator(".topic .tag")).to_have_text("1 in a row")

    puzzle = opened(page, button(page, "Next puzzle").click)
    legal = Game.from_record(puzzle.record).legal_moves()
    tap(page, str(next(move for move in legal if puzzles.attempt(puzzle, [move]).wrong)))
    expect(page.locator(".topic .tag")).to_have_text("0 in a row")
    expect(page.locator("[data-up]")).to_have_count(0)
    button(page, "Show the answer").click()
    expect(page.locator("[data-up=trio]")).to_have_count(3)
    assert numbers(page.locator("[data-up]")) == [puzzles.solution(puzzle, []).value] * 3
    page.get_by_role("link", name="Close").click()
    expect(page.get_by_role("link", name="Endless run")).to_contain_text("Best: 1")


def test_a_slow_answer_shows_that_the_page_is_working(visitor, server):
    page, held = visitor(), []
    page.route("**/api/puzzles/*", lambda route: held.append(route))
    page.goto(f"{server.url}#/puzzles/deduction")
    expect(page.locator(".working")).to_contain_text("Working it out")
    page.wait_for_timeout(50)
    held[0].continue_()
    expect(page.locator(".topic h2")).to_have_text("Deduction", timeout=THINKING_MS)


def test_a_finished_game_is_reviewed_linked_listed_downloaded_and_deleted(visitor, server):
    page = visitor(size=(1280, 800))
    finish_a_game(page, server.url)
    won = page.inner_text(".verdict h2") == "You win!"
    page.get_by_role("link", name="Review your game").click()
    expect(page.get_by_text("How you played")).to_be_visible(timeout=THINKING_MS)
    page.get_by_role("link", name="Result").click()
    page.get_by_role("link", name="Replay").click()
    page.get_by_role("slider").fill("4")
    button(page, "Link to this move").click()
    friend = visitor(page.get_by_label("Link", exact=True).input_value())
    expect(friend.locator(".scrub small")).to_contain_text("Move 4 of")

    page.goto(f"{server.url}#/games")
    expect(page.locator(".past .tag")).to_have_text(["Won" if won else "Lost"])
    expect(page.locator(".levels")).to_have_text(f"Sharp{won:d} won of 1")
    expect(page.locator(".recall")).to_contain_text("Play a few more games")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download everything").click()
    assert len(json.loads(download.value.path().read_text())["games"]) == 1

    button(page, "Delete everything").click()
    button(page, "Cancel").click()
    page.reload()
    expect(page.locator(".past")).to_have_count(1)
    button(page, "Delete everything").click()
    button(page.locator("dialog"), "Delete everything").click()
    expect(page.get_by_text("You have not finished a game")).to_be_visible()
