"""In every language, each text of each page is whole at 80 columns and 24 lines."""

import asyncio

import pytest

from tests.terminal.sittings import WINNABLE, good_move, sitting
from tests.terminal.test_app import click, my_move, shown
from trio_game import Rules
from trio_game.terminal.canvas import Canvas
from trio_game.terminal.menus import ReadingPage
from trio_game.terminal.sitting import Choices, Sitting
from trio_game.words import LANGUAGES, Words

pytestmark = pytest.mark.parametrize("language", LANGUAGES)


@pytest.fixture
def look(monkeypatch):
    """Finds any words that ran off the page, were cut short, or were drawn over."""
    written, put = [], Canvas.put

    def noting(canvas, x, y, text, style=""):
        written.append((x, y, text))
        return put(canvas, x, y, text, style)

    def look(pilot):
        written.clear()
        lines = shown(pilot).splitlines()
        # A note that passes by covers the top line on purpose.
        top = [each for each in written if each[1] == 0 and len(each[2]) == 80]
        words = [(x, y, t) for x, y, t in written if any(map(str.isalpha, t)) and (y or not top)]
        words += top
        assert len(words) > 3
        broken = [text for x, y, text in words if lines[y][x:][: len(text)] != text or "…" in text]
        assert broken == []
        if isinstance(page := pilot.app.screen, ReadingPage):
            assert all(line.strip()[-1] in "│╮╯" for line in lines if line.strip()), page.lines

    monkeypatch.setattr(Canvas, "put", noting)
    return look


def test_the_set_up_page(drive, look, language):
    async def script(pilot):
        for target in ("players 4", "aid 1", "aid 2", "aid 3", "teams 1", "mode 1", "mode 2"):
            await click(pilot, target)
            look(pilot)

    drive(None, script, Words(language))


@pytest.mark.parametrize(
    "rules",
    [
        Rules("spicy", 6, teams=True),
        Rules("nana", 4),
        Rules("simple", 4, teams=True),
        Rules("nana", 5, trios_to_win=5, highest=10, hand_size=4),
        Rules("nana", 4, trios_to_win=2, highest=6, hand_size=4),
    ],
    ids=str,
)
def test_a_game_and_its_help(drive, look, language, rules):
    game = Sitting.deal(Choices(rules, "sharp,casual,sharp", aid="coach"), seed=1)

    async def script(pilot):
        page = pilot.app.screen
        await pilot.press("?")
        look(pilot)
        await pilot.press("end")
        look(pilot)
        await pilot.press("x")
        while not page.scene.game["result"]:
            look(pilot)
            await (page.host.move(good_move(game)) if page.options() else asyncio.sleep(0))
        look(pilot)

    drive(game, script, Words(language))


def test_the_notes_that_pass_by_and_the_keys_after_a_win(drive, look, language):
    async def script(pilot):
        for key in ("s", "m", "m", "t", "n", "escape", "1", "2", "3", "t"):
            await pilot.press(key)
            look(pilot)
        await my_move(pilot)
        for key in ("saves.resumed", "saves.elsewhere", "coach.thinking"):
            pilot.app.screen.mention(words(key))
            look(pilot)
        assert words.level("counter") in shown(pilot)

    words = Words(language)
    drive(sitting(**WINNABLE, terminal={"bots": "sharp"}), script, words)
