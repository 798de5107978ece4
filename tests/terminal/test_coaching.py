"""Memory aids, the coach and the review, on the full screen and line by line."""

import asyncio
import re
from itertools import pairwise

import pytest

from tests.cli.running import trio_here
from tests.terminal.sittings import RECORD, WINNABLE, saved, sitting
from tests.terminal.test_app import click, my_move, shown
from trio_game import Game, Rules
from trio_game.bots import make_bot

# Seat 0 is to move. Table card 2 and Ana's lowest are 1s like its own lowest; Ben's highest is 11.
MISSES = ["table 1", "table 2", "low 1", "high 2", "table 3", "table 4"]
SEEN = (
    "Seen earlier: Ana's lowest (1), Ben's highest (11), table card 2 (1), table card 3 (10), "
    "table card 4 (3), table card 5 (12)."
)
HINT = r"(lowest is|was shown as) a 1\b.*100%"


def aided(aid, moves=MISSES):
    return RECORD | {"moves": moves, "terminal": {"aid": aid}}


async def until(pilot, text):
    while text not in shown(pilot):  # noqa: ASYNC110
        await asyncio.sleep(0.02)


def marked(pilot):
    """Each number that stands just above a card's back."""
    lines = shown(pilot).splitlines()
    return sorted(
        int(number[0])
        for line, below in pairwise(lines)
        for number in re.finditer(r"\d+", line)
        if below[number.start()] == "░"
    )


@pytest.mark.parametrize("no_color", ["", "1"])
def test_an_aid_marks_backs_and_turns_no_card_up(drive, tmp_path, monkeypatch, no_color):
    monkeypatch.setenv("NO_COLOR", "1") if no_color else monkeypatch.delenv("NO_COLOR", False)

    async def script(pilot):
        backs = shown(pilot).count("░")
        for numbers in ([], [3, 12], [1, 1, 3, 10, 11, 12]):
            assert (marked(pilot), shown(pilot).count("░")) == (numbers, backs)
            await pilot.press("m")
        assert "Last turn, Ben showed: 3, 12" in shown(pilot)
        await pilot.press("a")
        assert marked(pilot) == [1, 3, 10, 11, 12]

    drive(sitting(moves=MISSES), script)
    assert saved(tmp_path).choices.aid == "coach"


def test_an_aid_is_chosen_on_the_set_up_page(drive, tmp_path):
    async def script(pilot):
        await click(pilot, "aid 2")
        assert "every card seen stays marked" in shown(pilot)
        await pilot.press("enter")
        assert pilot.app.screen.scene.own["aid"]["level"] == "notes"

    drive(None, script)


def test_hints_lead_to_a_certain_trio_and_the_chances_scroll(drive):
    game = sitting(**aided("coach"))

    async def script(pilot):
        await pilot.press("o")
        await until(pilot, "Card 1: must be a 1")
        assert "Table cards" not in shown(pilot)
        await pilot.press("end")
        assert "Card 5: must be a 12" in shown(pilot)
        await pilot.press("escape")
        for _ in range(3):
            await pilot.press("t")
            await until(pilot, "100%")
            assert re.search(HINT, shown(pilot))
            await pilot.press("enter")

    drive(game, script)
    assert game.view.trios[0] == (1,)


def test_the_review_shows_the_lines_of_trio_review(drive, play, capsys, tmp_path):
    won = WINNABLE | {"moves": ["table 3", "table 6"] * 3 + ["table 0", "table 1", "table 2"]}
    out = play(b"review\n", record=won)[1]
    _, _, *lines = trio_here(capsys, "review", tmp_path / "given.json")[1].splitlines()
    lines = [line.replace("Sam's", "Your") for line in lines]
    assert "Mistakes:" in lines[-1]
    assert "\n".join(lines) in out

    async def script(pilot):
        await my_move(pilot)
        await pilot.press("v")
        await until(pilot, "Your chance to win")
        await pilot.press("end")
        await until(pilot, "Mistakes:")
        assert " ".join(lines).split() == " ".join(pilot.app.screen.lines).split()

    drive(sitting(**won), script)


def test_plain_says_the_notes_and_takes_another_aid(play, tmp_path):
    out = play(b"notes\naid last turn\naid all\naid none\nnotes\n", record=aided("notes"))[1]
    assert out.count(SEEN) == 2
    assert "Seen earlier: table card 4 (3), table card 5 (12)." in out
    assert "one of these: none, last turn, notes or coach" in out
    assert "does not include that" in out
    assert '"aid"' not in (tmp_path / "terminal" / "game-1.json").read_text()


def test_the_flag_aids_the_saved_game_and_the_next(play, tmp_path):
    assert "Seen earlier" not in play(b"look\n", record=aided("none"))[1]
    assert SEEN in play(b"", "--aid", "notes")[1]
    play(b"", "--new")
    assert saved(tmp_path).choices.aid == "notes"
    assert "none, last_turn, notes, coach" in play(b"", "--aid", "all")[2]


def test_plain_gives_a_hint_and_the_chances_only_with_the_coach(play):
    out = play(b"hint\nchances\nreview\n", record=aided("notes"))[1]
    assert (out.count("does not include that"), "not over" in out, "%" in out) == (2, True, False)
    out = play(b"hint\nchances\n", "--aid", "coach")[1]
    assert re.search(HINT, out)
    assert "Ben\n  Card 1: from 2 to " in out


def test_the_coach_says_the_same_whatever_is_hidden(play):
    other = aided("coach", []) | {"hands": [RECORD["hands"][at] for at in (0, 2, 1)]}
    other["table"] = other["table"][::-1]
    typed = b"notes\nhint\nchances\n"
    assert play(typed, record=aided("coach", [])) == play(typed, record=other)


def test_a_swap_moves_the_notes_off_the_cards(play):
    game = Game.deal(Rules("simple", 4, teams=True), seed=1)
    bot = make_bot("sharp")
    while not (game.to_act == 0 and not game.face_up and any(game.view(0).memory.before_swap[1:])):
        game.play(
            game.legal_moves(game.to_act)[-1] if game.asked else bot.choose(game.view(game.to_act))
        )
    seen = game.view(0).memory.before_swap
    seat = next(seat for seat in (1, 2, 3) if seen[seat])
    out = play(b"", "--aid", "notes", record=game.record(list("ABCD")).to_dict())[1]
    assert f"Seen before the swap: {'ABCD'[seat]} {seen[seat][0]}" in out


def test_plain_says_how_to_get_an_aid(play):
    out = play(b"notes\nhint\naid coach\n1\n2\n3\nhint\n", record=WINNABLE)[1]
    assert re.findall(r"Type aid (\w+) to get it|(Memory aid: Coach|The game is over)", out) == [
        ("notes", ""),
        ("coach", ""),
        ("", "Memory aid: Coach"),
        ("", "The game is over"),
    ]


@pytest.mark.parametrize("key", ["t", "o"])
def test_the_full_screen_says_why_the_coach_is_silent(drive, key):
    async def script(pilot):
        await pilot.press(key)
        assert "Press m until" in shown(pilot)
        await pilot.press("1", "2", "3")
        await my_move(pilot)
        await pilot.press(key)
        assert "The game is over." in shown(pilot)

    drive(sitting(**WINNABLE), script)
