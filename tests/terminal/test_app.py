"""The full-screen game, driven by keys and clicks."""

import asyncio

import pytest
from rich.cells import cell_len

from tests.terminal.sittings import (
    ENGLISH,
    RECORD,
    WINNABLE,
    good_move,
    saved,
    sitting,
    view_to_move,
)
from trio_game.rules import SETUPS, Record, Rules
from trio_game.tables.options import BEATS
from trio_game.tables.screens import game_screen, seat_screen
from trio_game.terminal import table
from trio_game.terminal.canvas import Canvas
from trio_game.terminal.drawing import SEAT_KEYS, SLOT_KEYS, Drawing
from trio_game.terminal.menus import help_page, with_choice
from trio_game.terminal.scene import Scene
from trio_game.terminal.sitting import Choices, Sitting

MANUAL = {"pace": "manual"}


def shown(pilot):
    return pilot.app.screen.render().plain


async def click(pilot, target):
    x, y = pilot.app.screen.canvas().targets[target].center
    await pilot.click(offset=(int(x), int(y)))


async def my_move(pilot):
    while pilot.app.screen.phase == "watch":  # noqa: ASYNC110
        await asyncio.sleep(0.005)
    return pilot.app.screen.phase != "over"


def draw(game, size=(80, 24), showing=False):
    canvas = Canvas(*size)
    view = game.view
    own = seat_screen(view, showing=showing, prompt=None if showing else "now")
    screen = {
        "table": {"rules": view.rules.to_dict(), "seats": [{"level": None}] * view.rules.players},
        "game": game_screen(view, showing=showing),
        "you": {"seats": [own]},
    }
    Drawing(canvas, Scene(screen, game.teller(ENGLISH)), cursor=None).draw()
    return canvas


def test_a_whole_game_by_keys_then_its_record_and_a_rematch(drive, tmp_path):
    game = Sitting.deal(Choices(Rules("simple", 6), "sharp"), seed=1)

    async def script(pilot):
        while await my_move(pilot):
            kind, target, _ = good_move(game)
            key = (SLOT_KEYS if kind == "table" else SEAT_KEYS)[target]
            await pilot.press(key.upper() if kind == "high" else key)
        assert " with t" in shown(pilot)
        assert "░" not in shown(pilot)
        await pilot.press("s")
        assert "The record is saved" in shown(pilot)
        await pilot.press("x", "r")
        assert "░" in shown(pilot)

    drive(game, script)
    (path,) = tmp_path.glob("trio-*.json")
    assert (game.over, Record.load(path)) == (True, game.record())
    assert saved(tmp_path).record().hands != game.record().hands


def test_a_whole_team_game_by_mouse(drive, tmp_path):
    game = Sitting.deal(Choices(Rules("spicy", 4, teams=True), "sharp"), seed=1)

    async def script(pilot):
        while await my_move(pilot):
            move, count = good_move(game), len(game.record().moves)
            offer = move.kind == "offer"
            await click(pilot, f"card {game.view.hand.index(move.number)}" if offer else str(move))
            assert game.record().moves[count] == move

    drive(game, script)
    assert saved(tmp_path).over
    assert any(move.kind == "offer" and move.target == 0 for move in game.record().moves)


def test_setting_up_and_swapping_by_arrows(drive, tmp_path):
    async def script(pilot):
        await pilot.press("right", "down", "down", "right")
        await click(pilot, "pace 3")
        await pilot.press("enter")
        hand = pilot.app.screen.sitting.view.hand
        await pilot.press("right", "right", "enter")
        game = saved(tmp_path)
        assert game.choices == Choices(Rules("spicy", 4, teams=True), pace="manual")
        # A swap round is answered in any order, and a bot may have been quicker.
        assert [move for move in game.record().moves if move.target == 0] == [("offer", 0, hand[1])]

    drive(None, script)


def test_a_win_offers_the_next_level(drive, tmp_path):
    async def script(pilot):
        await pilot.press("1", "2", "3")
        await my_move(pilot)
        assert "You win with the trio of sevens!" in shown(pilot)
        await click(pilot, "key u")

    drive(sitting(**WINNABLE), script)
    assert saved(tmp_path).choices.level == "sharp"


def test_every_setup_can_be_chosen():
    for rules in SETUPS:
        choices = Choices()
        for row in ("mode", "players", "teams"):
            choices = with_choice(choices, row, getattr(rules, row))
        assert choices.rules == rules


def test_a_miss_stays_up_takes_no_move_and_then_goes_away(drive, monkeypatch):
    game = sitting(terminal=MANUAL)

    async def script(pilot):
        monkeypatch.setitem(BEATS, "normal", 600)
        await pilot.press("down", "down", "3", "A", "1")
        assert (shown(pilot).count("║10║"), shown(pilot).count("║12║")) == (1, 1)
        assert "A miss." in shown(pilot)
        assert len(game.record().moves) == 2
        await pilot.press("space")
        assert "10" not in shown(pilot)
        assert "Ana's turn." in shown(pilot)

    drive(game, script)


def test_a_double_tap_reveals_one_card(drive, monkeypatch):
    game = sitting(terminal=MANUAL)
    monkeypatch.setattr(table, "DOUBLE_TAP", 600)
    drive(game, lambda pilot: pilot.press("a", "a", "y"))
    assert [str(move) for move in game.record().moves] == ["low 1", "low 0"]


def test_the_bots_wait_behind_help_and_in_a_small_window(drive):
    game = sitting(terminal=MANUAL)

    async def script(pilot):
        await pilot.press("1", "2", "?")
        game.choices = game.choices.changed(pace="fast")
        await pilot.pause(0.3)
        await pilot.resize_terminal(60, 20)
        await pilot.pause(0.3)
        assert "80 columns" in shown(pilot)
        assert len(game.record().moves) == 2
        await pilot.resize_terminal(80, 24)
        await pilot.press("escape")
        await my_move(pilot)
        assert len(game.record().moves) >= 6

    drive(game, script)


def test_a_compiled_bot_thinks_while_keys_still_work(drive):
    game = sitting(first=1, terminal={"bots": "counter"})

    async def script(pilot):
        await pilot.press("p")
        assert "fast pace" in shown(pilot)
        await my_move(pilot)
        assert (game.begun, pilot.app.lasting) == (True, [])

    drive(game, script)


@pytest.mark.parametrize("rules", SETUPS, ids=str)
@pytest.mark.parametrize("size", [(80, 24), (120, 32)])
def test_every_move_has_a_target_of_its_own_and_every_reveal_shows(rules, size):
    game = Sitting.deal(Choices(rules), seed=2)
    for _ in range(25):
        if game.over:
            break
        if view_to_move(game).seat == 0:
            canvas = draw(game, size)
            for move in game.view.legal:
                name = f"card {game.view.hand.index(move.number)}" if move.number else str(move)
                area = canvas.targets[name]
                assert canvas.target_at(*map(int, area.center)) == name
                assert min(area.x, size[0] - area.right, size[1] - 2 - area.bottom) >= 0
        count = len(game.view.events)
        game.play(good_move(game))
        if (events := game.view.events[count:]) and events[-1].type in ("miss", "trio"):
            assert draw(game, size, showing=True).text().plain.count("╔") == len(
                game.view.last_turn
            )


def test_the_drawing_is_the_same_whatever_is_hidden():
    hands = [RECORD["hands"][at] for at in (0, 2, 1)]
    other = sitting(hands=hands, table=RECORD["table"][::-1])
    assert draw(other).text() == draw(sitting()).text()
    assert draw(sitting(**WINNABLE)).text() != draw(sitting()).text()


def test_names_stay_text_and_inside_their_box():
    text = draw(sitting(names=["", "[b]x[/]\x1b[2J", "李" * 40])).text().plain
    assert r"[b]x[/]\x1b[2J" in text
    assert {cell_len(line) for line in text.splitlines()} == {80}
    assert text.splitlines()[1].rstrip().endswith("╮")


def test_the_help_page_names_every_key():
    lines = help_page(ENGLISH, Rules()).lines
    keys = {key for line in lines if "\t" in line for key in line.partition("\t")[0].split(", ")}
    assert keys >= set("kpmtonrvsuq")


def test_a_double_press_of_space_does_not_wipe_a_bots_miss(drive, monkeypatch):
    monkeypatch.setattr(table, "DOUBLE_TAP", 100)
    monkeypatch.setitem(BEATS, "normal", 100)

    async def script(pilot):
        while not pilot.app.screen.scene.game["show"]:
            await pilot.press("space")
        await pilot.press("space", "space")
        assert pilot.app.screen.scene.game["show"]
        table.DOUBLE_TAP = 0
        await pilot.press("space")
        await pilot.pause()
        assert not pilot.app.screen.scene.game["show"]

    drive(sitting(first=1, terminal=MANUAL), script)
