"""A level or an outside bot for each seat."""

import json

import pytest

from tests.arena.entrants import command
from tests.support import ROOT
from tests.terminal.sittings import ENGLISH, RECORD, saved, sitting
from tests.terminal.test_app import click, my_move, shown
from tests.terminal.test_plain import Typist
from trio_game import Game, Rules, TrioError
from trio_game.bots import LEVELS, make_bot
from trio_game.terminal.sitting import Choices
from trio_game.terminal.typed import read_choices, tokens

ENTRANTS = ROOT / "tests" / "arena" / "entrants.py"
MISS = b"T1\nT2\n"


def test_each_seat_plays_at_its_own_level(play, tmp_path):
    _, out, _ = play(Typist(tmp_path), "--players", 4, "--bots", "Sharp, novice", "--seed", 3)
    assert "Ana (Sharp), Ben (Novice) and Cleo (Novice)" in out
    game = saved(tmp_path)
    bots = [make_bot(level, game.seed) for level in ("sharp", "sharp", "novice", "novice")]
    again = Game.from_record(game.record(), upto=0)
    for move in game.record().moves:
        assert not again.to_act or move == bots[again.to_act].choose(again.view(again.to_act))
        again.play(move)
    assert again.over


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--bots sharp,casual,novice", "3 bots are named, and the game seats 2"),
        (f"--bot a={ENTRANTS}:Spy --bot b={ENTRANTS}:Crash --players 2 --mode nana", "seats 1"),
        ("--bots sharp,", "no bot level ''"),
        ("--bot mine", "NAME=BOT"),
        ("--bot mine=absent.py:Bot", "absent.py"),
    ],
)
def test_bad_bots_leave_the_saved_game_alone(play, tmp_path, flags, cause):
    play(b"t2\n", record=RECORD)
    status, out, err = play(b"", *flags.split())
    assert (status, out, cause in err) == (2, "", True)
    assert saved(tmp_path).view.face_up


def test_new_takes_a_bot_for_each_seat():
    def read(text):
        return read_choices(tokens(text), Choices(), ENGLISH, (*LEVELS, "my", "my-bot2"))

    assert read("4 sharp, My-Bot2 and my") == Choices(Rules("simple", 4), "sharp,my-bot2,my")
    assert read("sharp sharp").level == "sharp"
    with pytest.raises(TrioError, match="2 seats for bots"):
        read("sharp casual novice")


def test_an_outside_bot_is_seated_and_only_its_name_is_saved(play, tmp_path, monkeypatch):
    monkeypatch.setenv("SPY_LOG", str(log := tmp_path / "spy.log"))
    offer = "--bot", f"spy={ENTRANTS}:Spy"

    def seats_asked():
        seats = {json.loads(line)[1] for line in log.read_text().splitlines()}
        log.write_text("")
        return seats

    assert (
        "Ana (spy) and Ben (Sharp)" in play(MISS, *offer, "--bots", "spy,sharp", record=RECORD)[1]
    )
    assert seats_asked() == {1}
    assert "entrants" not in (tmp_path / "terminal" / "game-1.json").read_text()

    assert "spy is not on offer, so Casual plays for it" in play(b"my low\nmy high\n")[1]
    assert seats_asked() == set()
    out = play(b"my low\nmy high\n", *offer)[1]
    assert (out.startswith("Your saved game goes on."), seats_asked()) == (True, {1})
    assert "Ana (spy) and Ben (spy)" in play(b"", *offer, "--new")[1]


def test_a_file_cannot_name_a_command(play, tmp_path):
    record = RECORD | {"terminal": {"bots": f"cmd:touch {tmp_path}/ran"}}
    status, _, err = play(MISS, record=record)
    assert (status, "no bot level" in err, (tmp_path / "ran").exists()) == (2, True, False)


def test_a_bot_that_fails_is_told_of_once_and_the_game_goes_on(play):
    status, out, err = play(MISS, "--bot", f"crash={ENTRANTS}:Crash", record=RECORD)
    assert (status, err, out.count("The bot crash failed"), "\x1b" in out) == (0, "", 1, False)
    assert out.count("Your move?") == 3


def test_the_set_up_page_has_a_row_for_each_seat(drive, tmp_path):
    async def script(pilot):
        assert "a-very-long-name-2" not in shown(pilot)
        await click(pilot, "level 2")
        await pilot.press("down", "down", "left", "left", "left")
        assert "a-very-long-name-2" in shown(pilot)
        await pilot.press("right", "enter")
        assert saved(tmp_path).choices.levels == ["sharp", "novice"]
        assert "Ben (Novice)" in shown(pilot)

    drive(None, script, outside={f"a-very-long-name-{n}": f"{ENTRANTS}:Chatty" for n in (1, 2)})


def test_the_full_screen_says_that_a_bot_is_missing_before_play_goes_on(drive):
    game = sitting(first=1, terminal={"bots": "gone"})

    async def script(pilot):
        assert "gone is not on offer" in shown(pilot)
        await pilot.press("x")
        await my_move(pilot)
        assert game.begun

    drive(game, script)


def test_after_its_second_failure_a_bot_is_asked_no_more(play):
    typed = MISS * 3 + b"new\n"
    out = play(typed, "--bot", f"x={command('exit')}", "--bots", "x,sharp", record=RECORD)[1]
    assert (out.count("The bot x failed"), out.count("Casual keeps its seat")) == (1, 1)
    assert "Ana (Casual) and Ben (Sharp)" in out


def test_a_failure_names_the_last_line_of_standard_error(play):
    out = play(MISS, "--bot", f"x={ENTRANTS}:Crash", record=RECORD)[1]
    assert "(exit status 1); KeyError: '<b>" in out
    assert "Traceback" not in out


def test_a_bot_that_was_given_up_on_is_not_started_again(play, tmp_path):
    bot, log = tmp_path / "bot.py", tmp_path / "log"
    bot.write_text(f"class Bot:\n def choose(self, view): open({str(log)!r}, 'a').write('x')")
    play(Typist(tmp_path), "--bot", f"x={bot}:Bot", "--seed", 1)
    assert (saved(tmp_path).over, log.read_text()) == (True, "xx")


def test_a_new_game_does_not_seat_a_missing_bot(play, tmp_path):
    out = play(b"new\n", record=RECORD | {"terminal": {"bots": "gone,sharp"}})[1]
    assert (out.count("is not on offer"), "Ana (Casual) and Ben (Sharp)" in out) == (1, True)
    assert saved(tmp_path).choices.levels == ["casual", "sharp"]
