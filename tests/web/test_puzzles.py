"""Puzzles, and a player's history."""

import json

from playwright.sync_api import expect

from tests.server.parts import eventually
from tests.support import Server
from tests.web.playing import LEGAL, button, numbers, saved
from tests.web.studying import THINKING_MS, finish_a_game, load_history, marks, tap
from trio_game import Game
from trio_game.coach import puzzles

# From inside the page, since a Sunday's puzzle has a hundred waits.
HURRY = """async (legal) => {
  while (!document.querySelector(legal)) {
    document.querySelector(".actions .primary").click();
    await new Promise((done) => setTimeout(done));
  }
}"""


# The site's replies do not pass over the network.
OVERHEAR = """() => {
  window.posed = null;
  const json = (window.json ??= Response.prototype.json);
  Response.prototype.json = async function () {
    const reply = await json.call(this);
    if (reply.grade) posed = reply.id;
    return reply;
  };
}"""


def opened(page, open):
    """The puzzle that the page was given."""
    page.evaluate(OVERHEAR)
    open()
    id = eventually(lambda: page.evaluate("posed"), THINKING_MS / 1000)
    expect(page.locator(".puzzle .line")).to_be_visible()
    return puzzles.puzzle(id)


def solve(page, puzzle):
    solution = puzzles.solution(puzzle, [])
    for turned, move in enumerate(solution.moves, 1):
        tap(page, str(move))
        expect(page.locator("[data-up]")).to_have_count(turned)
    expect(page.locator(".line")).to_have_text(f"Solved! The {solution.value}s were certain.")
    expect(page.locator(".reasoning li")).to_have_count(3)


def test_the_daily_puzzle_is_watched_and_then_solved(visitor, host):
    page = visitor(f"{host.url}#/puzzles")
    puzzle = opened(page, page.get_by_role("link", name="Daily puzzle").click)
    button(page, "Watch").click()
    expect(page.locator("[data-up]")).to_have_count(2)
    page.evaluate(HURRY, LEGAL)
    expect(page.locator(".line")).to_have_text("There is a certain trio here: find it.")
    assert marks(page) == {}
    solve(page, puzzle)
    page.get_by_role("link", name="More puzzles").click()
    expect(page.get_by_role("link", name="Daily puzzle")).to_contain_text("Solved")


def test_a_run_with_notes_counts_until_a_wrong_tap(visitor, host):
    page = visitor(f"{host.url}#/puzzles", size=(360, 512))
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


def test_a_finished_game_is_reviewed_linked_listed_downloaded_deleted_and_loaded(
    visitor, host, errors
):
    page = visitor(size=(1280, 800))
    finish_a_game(page, host.url)
    won = page.inner_text(".verdict h2") == "You win!"
    page.get_by_role("link", name="Review your game").click()
    expect(page.get_by_text("How you played")).to_be_visible(timeout=THINKING_MS)
    page.get_by_role("link", name="Result").click()
    page.get_by_role("link", name="Replay").click()
    page.get_by_role("slider").fill("4")
    if isinstance(host, Server):
        button(page, "Link to this move").click()
        friend = visitor(page.get_by_label("Link", exact=True).input_value())
        expect(friend.locator(".scrub small")).to_contain_text("Move 4 of")
    else:
        expect(button(page, "Link to this move")).to_have_count(0)

    page.goto(f"{host.url}#/games")
    expect(page.locator(".past .tag")).to_have_text(["Won" if won else "Lost"])
    expect(page.locator(".levels")).to_have_text(f"Sharp{won:d} won of 1")
    expect(page.locator(".recall")).to_contain_text("Play a few more games")
    download = saved(page, "Download everything")
    assert len(json.loads(download)["games"]) == 1

    button(page, "Delete everything").click()
    button(page, "Cancel").click()
    page.reload()
    expect(page.locator(".past")).to_have_count(1)
    button(page, "Delete everything").click()
    button(page.locator("dialog"), "Delete everything").click()
    expect(page.get_by_text("You have not finished a game")).to_be_visible()

    load_history(page, download[:-9], "it is cut short")
    errors[:] = [line for line in errors if "status of 400" not in line]
    load_history(page, download, "Added 1 game.")
    expect(page.locator(".levels")).to_have_text(f"Sharp{won:d} won of 1")
    load_history(page, download, "No game was added. 1 was here already.")
    page.get_by_role("link", name="Review the game of").click()
    expect(page.get_by_text("How you played")).to_be_visible(timeout=THINKING_MS)
