"""Playing in each language."""

import json
import re

import pytest

from tests.cli.running import trio_here
from tests.terminal.sittings import RECORD, WINNABLE, saved, sitting
from tests.terminal.test_typed import MEANINGS
from tests.words.test_catalogues import CATALOGUES
from trio_game import Rules, TrioError
from trio_game.terminal.sitting import Choices, Sitting
from trio_game.terminal.typed import read_command, read_move
from trio_game.words import LANGUAGES, Words

MOVES = {
    "de": {
        "low 1": ["ana tief", "Anas niedrigste", "frag Ana nach ihrer niedrigsten Karte"],
        "high 2": ["ben hoch", "die höchste von Ben", "b hoechste"],
        "high 0": ["meine höchste", "meine größte Karte"],
        "table 2": ["M3", "mitte 3", "Karte 3 in der Mitte"],
    },
    "fr": {
        "low 1": ["ana min", "la plus petite d'Ana", "demande à Ana sa plus petite"],
        "high 2": ["ben max", "la plus grande chez Ben"],
        "high 0": ["ma plus grande", "ma max"],
        "table 2": ["C3", "la carte 3 du centre"],
    },
    "es": {
        "low 1": ["ana baja", "la más baja de Ana", "pide a Ana su carta más baja"],
        "high 2": ["ben alta", "la mayor de Ben"],
        "high 0": ["mi más alta", "mi carta mas alta"],
        "table 2": ["M3", "la carta 3 de la mesa"],
    },
    "en": {"low 2": ["ask ben for his lowest card"], "high 1": ["ask Ana for her highest"]},
}


def read(text, language, game=None):
    game = game or sitting()
    try:
        return str(read_move(text, game.view, game.teller(Words(language)), "Sam"))
    except TrioError as error:
        return error.code


@pytest.mark.parametrize("language", LANGUAGES)
def test_moves_in_the_language_and_in_english(language):
    for move in ("low 1", "low 2", "high 0", "high 1", "high 2", "table 2"):
        texts = [*MOVES[language].get(move, ()), *MEANINGS.get(move, ())]
        assert {text: read(text, language) for text in texts} == dict.fromkeys(texts, move)


@pytest.mark.parametrize(
    ("language", "offer", "keep"),
    [
        ("de", "biete {}", "behalten"),
        ("de", "die {} anbieten", "Hand behalten"),
        ("fr", "proposer le {}", "garder ma main"),
        ("es", "ofrecer el {}", "pasar"),
    ],
)
def test_swap_answers(language, offer, keep):
    game = Sitting.deal(Choices(Rules("simple", 4, teams=True)), seed=1)
    number = game.view.hand[3]
    assert read(offer.format(number), language, game) == f"offer 0 {number}"
    assert read(keep, language, game) == read("keep", language, game) == "keep 0"


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_word_for_a_command_means_that_command(language):
    words = Words(language)
    for key, forms in CATALOGUES[language].items():
        if key.startswith("command."):
            for form in f"{forms}, {CATALOGUES['en'][key]}".split(", "):
                assert read_command(form.upper(), words) == (key.removeprefix("command."), "")


@pytest.mark.parametrize(
    ("language", "typed", "won", "refused"),
    [
        ("de", "neu pikant 4 teams schlau", "Du gewinnst mit dem Trio der", "ist kein Zug"),
        ("fr", "nouvelle picante 4 équipes futé", "Tu gagnes avec le trio", "pas un coup"),
        ("es", "nueva picante 4 equipos astuto", "¡Ganas con el trío", "no es una jugada"),
    ],
)
def test_a_game_and_the_next(play, tmp_path, language, typed, won, refused):
    lines = f"help\nrules\nlook\n!!\n1\n2\n3\n{typed}\nhelp\nlook\n"
    status, out, _ = play(lines.encode(), "--language", language, record=WINNABLE)
    assert (status, won in out, refused in out) == (0, True, True)
    assert not re.search(r"\b(the|you|your|card)\b", out, re.IGNORECASE)
    game = saved(tmp_path)
    assert (game.view.rules, game.choices.level) == (Rules("spicy", 4, teams=True), "sharp")


def test_a_pipe_is_english_whatever_the_locale(play, monkeypatch):
    monkeypatch.setenv("LC_ALL", "de_DE.UTF-8")
    assert "Your move?" in play(b"", record=RECORD)[1]
    monkeypatch.setenv("TRIO_LANGUAGE", "de")
    assert "Dein Zug?" in play(b"")[1]


@pytest.mark.parametrize("language", LANGUAGES)
def test_any_start_of_a_name_is_enough(language):
    game = Sitting.deal(Choices(Rules("simple", 6)), seed=1)
    game = Sitting.from_dict(game.to_dict() | {"first": 0})
    low = CATALOGUES[language]["typed.low"].split()[1]
    for seat, name in enumerate(game.record().names[1:], 1):
        starts = [name[:length] for length in range(1, len(name) + 1)]
        assert {read(f"{start} {low}", language, game) for start in starts} == {f"low {seat}"}


@pytest.mark.parametrize("command", ["review", "odds", "replay"])
def test_the_default_name_is_worded_in_the_language(capsys, tmp_path, command):
    record = sitting(names=["You", "Ana", "Ben"], moves=["table 0", "table 1"]).to_dict()
    (path := tmp_path / "game.json").write_text(json.dumps(record))
    out = trio_here(capsys, command, path, "--language", "de")[1]
    assert ("You" in out, Words("de")("seat.player", number=1) in out) == (False, True)
