"""The saved game."""

import json
from contextlib import closing

import pytest

from tests.terminal.sittings import ENGLISH, RECORD, WINNABLE, sitting
from trio_game.rules import Move, Record
from trio_game.terminal.saves import Saves, read_sitting, save_record

# As the first release wrote it. Every later one must open it.
FIRST_FORMAT = (
    '{"format": "trio-record", "version": 1, "rules": {"mode": "nana", "players": 2, "teams": '
    'false}, "names": ["You", "Ana"], "first": 0, "hands": [[1, 1, 1, 2, 2, 2, 3, 3, 3, 4], '
    '[4, 4, 5, 5, 5, 6, 6, 6, 7, 7]], "table": [7, 8, 8, 8, 9, 9, 9, 10, 10, 10], "moves": '
    '["high 1"], "terminal": {"bots": "sharp", "pace": "slow", "seed": 12}}\n'
)


@pytest.fixture
def terminal(tmp_path):
    opened = []

    def start():
        opened.append(Saves(tmp_path, ENGLISH))
        opened[-1].open()
        return opened[-1]

    yield start
    for saves in opened:
        saves.close()


def test_the_first_format_opens_and_is_written_the_same(tmp_path, terminal):
    path = tmp_path / "game-1.json"
    path.write_text(FIRST_FORMAT)
    saves = terminal()
    game = saves.sitting
    assert (game.choices.level, game.choices.pace, game.seed) == ("sharp", "slow", 12)
    assert [card.value for card in game.view.face_up] == [7]
    saves.save()
    assert path.read_text() == FIRST_FORMAT
    saves.play(Move("table", 0))
    assert Record.load(path).moves == (Move("high", 1), Move("table", 0))


def test_two_terminals_keep_their_own_games(terminal):
    one, two = terminal(), terminal()
    one.start(sitting(moves=["table 0"]))
    two.start(sitting(moves=["table 1"]))
    three = terminal()
    assert (three.sitting, three.notes) == (None, [ENGLISH("saves.elsewhere")])
    one.close()
    two.close()
    assert {terminal().sitting.view.face_up[0].value for _ in range(2)} == {7, 1}


def test_an_unfinished_game_comes_before_a_later_finished_one(terminal):
    with closing(terminal()) as one, closing(terminal()) as two:
        one.start(sitting(moves=["table 0"]))
        two.start(sitting(**WINNABLE, moves=["table 0", "table 1", "table 2"]))
    assert not terminal().sitting.over


@pytest.mark.parametrize(
    "damage",
    [
        "",
        FIRST_FORMAT[:90],
        "[]",
        FIRST_FORMAT.replace("high 1", "high 5"),
        FIRST_FORMAT.replace("12}", '"x"}'),
    ],
)
def test_a_damaged_save_is_reported_and_kept(tmp_path, terminal, damage):
    for number in (1, 2):
        (tmp_path / "game-1.json").write_text(damage)
        with closing(terminal()) as saves:
            saves.start(sitting())
        kept = tmp_path / f"damaged-game-1-{number}.json"
        assert kept.read_text() == damage
        assert [str(kept) in note for note in saves.notes] == [True]


def test_a_newer_versions_save_stays_where_it_is(tmp_path, terminal):
    newer = json.dumps(RECORD | {"version": 3})
    (tmp_path / "game-1.json").write_text(newer)
    saves = terminal()
    saves.start(sitting())
    assert "upgrade" in saves.notes[0]
    assert (tmp_path / "game-1.json").read_text() == newer


def test_a_new_deal_puts_the_unfinished_game_aside(tmp_path, terminal):
    saves = terminal()
    saves.start(sitting(moves=["table 0"]))
    saves.start(sitting())
    assert read_sitting(tmp_path / "unfinished-1.json").record().moves == (Move("table", 0),)


def test_a_failed_write_is_told_once_and_leaves_the_last_save(tmp_path, terminal):
    saves = terminal()
    saves.start(sitting())
    (tmp_path / "game-1.tmp").mkdir()
    saves.play(Move("table", 1))
    saves.play(Move("low", 0))
    assert saves.notes == [saves.failure]
    assert Record.load(tmp_path / "game-1.json").moves == ()
    (tmp_path / "game-1.tmp").rmdir()
    saves.play(Move("low", 1))
    assert (saves.failure, len(Record.load(tmp_path / "game-1.json").moves)) == ("", 3)


def test_a_record_waits_for_the_end_and_replaces_no_file(tmp_path):
    path = tmp_path / "mine.json"
    assert save_record(sitting(), ENGLISH, str(path)) == ENGLISH("saves.record_secret")
    won = sitting(**WINNABLE, moves=["table 0", "table 1", "table 2"])
    assert "is saved" in save_record(won, ENGLISH, str(path))
    assert Record.load(path) == won.record()
    assert "exists" in save_record(won, ENGLISH, str(path))
