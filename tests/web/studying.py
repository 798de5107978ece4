"""What the tests of the learning pages share."""

import json

from playwright.sync_api import expect

from tests.web.playing import BOT, button, open_table, person, play
from trio_game import Game, Rules
from trio_game.bots import make_bot

# A worker has to start, on a machine that other tests keep busy.
THINKING_MS = 120_000
NAMES = ["Ana", "Ben", "Cleo", "Dev", "Esme", "Fay"]


def forgetful_game(rules=Rules("simple", 3), seed=3):  # noqa: B008 - Rules is immutable
    """A whole game in which seat 0 makes mistakes."""
    game = Game.deal(rules, seed=seed)
    bots = [make_bot("casual" if seat else "novice", seed) for seat in range(rules.players)]
    while not game.over:
        seat = next(seat for seat in range(rules.players) if game.view(seat).legal)
        game.play(bots[seat].choose(game.view(seat)))
    return game


def as_file(content, name="game.json"):
    if isinstance(content, Game):
        names = NAMES[: content.rules.players]
        content = json.dumps(json.loads(content.record().to_json()) | {"names": names})
    return {"name": name, "mimeType": "application/json", "buffer": content.encode()}


def open_record(page, url, content):
    page.goto(f"{url}#/open")
    page.locator("input[type=file]").set_input_files(as_file(content))


def load_history(page, content, outcome):
    with page.expect_file_chooser() as chooser:
        button(page, "Load from a file").click()
    chooser.value.set_files(as_file(content))
    expect(page.locator("#toast")).to_contain_text(outcome)


def finish_a_game(page, url):
    open_table(page, url, [person("Ana"), BOT], mode="nana")
    play(page)


def target(page, move):
    return page.locator(f"[data-move='{move}']")


def tap(page, move):
    """Waits until the move is legal, and until it would not be taken for a double tap."""
    expect(target(page, move)).to_have_attribute("aria-disabled", "false")
    if getattr(page, "last_tap", None) == move:
        page.wait_for_timeout(460)
    page.last_tap = move
    target(page, move).click()


def marks(page):
    """The numbers noted on face-down cards, by (seat, index); the seat is None on the table."""
    found = page.locator(".place .marks .tile").evaluate_all("""(tiles) => tiles.map((tile) => [
      tile.closest(".seat")?.dataset.seat ?? null,
      tile.closest(".place").style.getPropertyValue("--i"),
      tile.textContent,
    ])""")
    return {(seat and int(seat), int(index)): int(value) for seat, index, value in found}
