"""`trio play --plain`, through the command."""

import io
import json
import re

import pytest

from tests.support import house_rules
from tests.terminal.sittings import ENGLISH, RECORD, WINNABLE, good_move, saved
from trio_game.rules import SETUPS, Record


class Typist(io.StringIO):
    """Answers each question from the saved game, which must therefore be up to date."""

    def __init__(self, data):
        super().__init__()
        self.data = data

    def readline(self, size=-1):
        game = saved(self.data)
        if game.over:
            return ""
        kind, target, number = good_move(game)
        if kind in ("low", "high"):
            return f"{game.teller(ENGLISH).names[target] if target else 'my'} {kind}\n"
        return {"table": f"T{target + 1}\n", "offer": f"offer {number}\n", "keep": "keep\n"}[kind]


@pytest.mark.parametrize("rules", [*SETUPS, *house_rules(2)], ids=str)
def test_a_whole_game(play, tmp_path, rules):
    flags = ["--mode", rules.mode, "--players", rules.players, *["--teams"] * rules.teams]
    flags += [f"--{key.replace('_', '-')}={value}" for key, value in rules.house_rules.items()]
    status, out, err = play(Typist(tmp_path), *flags, "--seed", 4, "--bots", "sharp")
    game = saved(tmp_path)
    assert (status, err, game.over, game.view.rules) == (0, "", True, rules)
    assert len(re.findall(r" wins? with ", out)) == 1
    reveals = [event.value for event in game.view.events if event.type == "reveal"]
    assert [int(n) for n in re.findall(r"reveals? [^:]+: (\d+)\.", out)] == reveals
    assert out.count(" held ") == rules.players
    assert ("Swap round" in out) == rules.teams
    assert "\x1b" not in out


def test_a_bad_line_is_asked_again_with_the_reason(play, tmp_path):
    typed = b"zed low\nT12\n\xff\x1b[2J\n" + b"9" * 5000 + b"\n\nagain\nnew poker\nhelp\nt2\r\n"
    status, out, _ = play(typed, record=RECORD)
    for reason in ("called 'zed'", "T1 to T9", "not a move", "too long", "not over", "'poker'"):
        assert out.count(reason) >= 1
    assert (status, out.count("Your move?"), "\x1b" in out) == (0, 10, False)
    assert [str(move) for move in saved(tmp_path).record().moves] == ["table 1"]


def test_it_resumes_with_the_cards_that_are_up_and_no_older_ones(play):
    moves = ["table 0", "table 2", "table 3", "table 4", "table 5", "table 6"]
    assert "is saved" in play(b"ana low\nquit\nT1\n", record=RECORD | {"moves": moves})[1]
    _, out, _ = play(b"look\n")
    assert out.startswith("Your saved game goes on.")
    assert re.findall(r".*reveal.*", out) == ["You reveal Ana's lowest: 1."] * 2


def test_it_says_nothing_of_hidden_cards(play):
    other = RECORD | {"hands": [RECORD["hands"][at] for at in (0, 2, 1)]}
    other["table"] = other["table"][::-1]
    typed = b"look\nhand\ntable\ntrios\nrules\nsave\n"
    assert play(typed, record=RECORD) == play(typed, record=other)


def test_the_end_the_record_and_a_rematch(play, tmp_path):
    typed = f"1\n2\n3\n4\nsave {tmp_path}/My Game.json\nagain\nnew nana 2 novice\n"
    _, out, _ = play(typed.encode(), record=WINNABLE)
    assert "You win with the trio of sevens!\nYou held 1, 1, 2," in out
    assert "T9 was 12.\nFor stronger bots, type new sharp." in out
    assert "The game is over." in out
    assert Record.load(tmp_path / "My Game.json").names == ("Sam", "Ana", "Ben")
    assert out.count("Simple, 3 players") == 2
    assert (saved(tmp_path).choices.level, saved(tmp_path).view.rules.mode) == ("novice", "nana")


def test_names_stay_text(play):
    names = ["", "[b]{0}\x1b[2J", "\ud800\n"]
    status, out, _ = play(b"player 2 low\nwhat\n", record=RECORD | {"names": names})
    assert (status, "\x1b" in out) == (0, False)
    assert r"You reveal [b]{0}\x1b[2J's lowest: 1." in out


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--players 7", "3 to 6"),
        ("--players 2", "not 2. Try --mode nana, or --highest 10 --hand-size 10\n"),
        ("--highest 9", "--highest and --hand-size go together"),
        ("--mode nana --teams", "never"),
        ("--bots wizard", "novice, casual"),
        ("--pace warp", "slow, normal"),
        ("--name " + "x" * 41, "40"),
        ("--resume absent.json", "absent.json"),
        ("--resume absent.json --seed 1", "leave out"),
    ],
)
def test_bad_flags_leave_the_saved_game_alone(play, tmp_path, flags, cause):
    play(b"t2\n", record=RECORD)
    status, out, err = play(b"", *flags.split())
    assert (status, out, cause in err) == (2, "", True)
    assert saved(tmp_path).view.face_up


def test_scripts_hear_the_lines_of_the_first_release(play):
    lines = play(b"help\n1\n2\n3\ntable\n", record=WINNABLE)[1].splitlines()
    assert lines[0] == (
        "Simple, 3 players: you, then Ana and Ben (casual bots). "
        "Win with any three trios, or the trio of sevens."
    )
    assert "Moves: Ana low, Ana high, my lowest, my highest, or T3 for table card 3." in lines
    assert lines[-4:] == [
        "To hear how you played, type review.",
        "Type again, save, new or quit.",
        "Face down on the table: T4, T5, T6, T7, T8, T9.",
        "Type again, save, new or quit.",
    ]
    assert "Offer a card, or keep?" in play(b"", "--teams")[1].splitlines()


def test_it_resumes_the_first_game_of_json_lines(play, tmp_path):
    (tmp_path / "games.jsonl").write_text(f"{json.dumps(RECORD)}\n{{}}\n")
    status, _, err = play(b"", "--resume", tmp_path / "games.jsonl")
    assert (status, err) == (0, "")
    assert saved(tmp_path).record().hands == Record.from_dict(RECORD).hands
