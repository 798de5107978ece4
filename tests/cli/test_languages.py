"""`--language`, for the commands that read a record."""

import pytest

from tests.cli.running import trio_here
from tests.coach.games import after


@pytest.fixture
def file(tmp_path):
    game = after("high 1, table 0, table 1, table 2, table 4, table 5", first=1)
    game.record(["Ana", "Ben", ""]).save(tmp_path / "game.json")
    return tmp_path / "game.json"


@pytest.mark.parametrize(
    ("command", "language", "said"),
    [
        ("replay", "de", "Zug 2: Spieler 3\n  Karte 2 in der Mitte: 12\n"),
        ("replay", "fr", "Tour 1\xa0: Ben\n  sa plus grande\xa0: 12\n"),
        ("review", "de", "Zug 3: Die höchste von Ben wurde in Zug 1 als eine 12 gezeigt"),
        ("review", "ES", "Errores: 1. Memoria: 0 de 1."),
        ("odds", "es", "Simple, 3 jugadores, según lo que sabe Ben."),
    ],
)
def test_by_flag_or_by_variable(capsys, monkeypatch, file, command, language, said):
    by_flag = trio_here(capsys, command, file, "--language", language)
    assert (by_flag[0], said in by_flag[1]) == (0, True)
    monkeypatch.setenv("TRIO_LANGUAGE", language)
    assert trio_here(capsys, command, file) == by_flag


def test_the_locale_changes_nothing(capsys, monkeypatch, file):
    monkeypatch.setenv("LC_ALL", "de_DE.UTF-8")
    assert "Turn 2: Player 3" in trio_here(capsys, "replay", file)[1]


def test_a_language_that_we_lack_is_refused(capsys, file):
    status, out, err = trio_here(capsys, "review", file, "--language", "../xx")
    assert (status, out) == (2, "")
    assert "no language '../xx': choose from de, en, es, fr" in err
