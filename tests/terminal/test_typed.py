"""Moves as people type them."""

from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.terminal.sittings import ENGLISH, sitting, view_to_move
from trio_game.rules import Rules, TrioError
from trio_game.terminal import typed
from trio_game.terminal.sitting import Choices, Sitting
from trio_game.terminal.typed import read_move, tokens

read_choices = partial(typed.read_choices, words=ENGLISH)


def read(text, game=None):
    game = game or sitting()
    try:
        return str(read_move(text, game.view, game.teller(ENGLISH), game.choices.name))
    except TrioError as error:
        return error.code


MEANINGS = {
    "low 1": ["ana low", "LOW Ana", "Ana\u2019s lowest!", "anas lowest", "a l", "player 2 low"],
    "high 2": ["ask Ben for the highest card", "hi b", " ben,high\t", "highest of ben"],
    "high 0": ["my highest", "high me", "my own high", "sam high", "high 0"],
    "table 2": ["T3", "t 3", "3", "table 3", "table card 3", "#3", "\uff34\uff13"],
    "seat_number": ["low 1", "high 2", "2 low"],
    "no_such_slot": ["table 0", "T10", "t -1"],
    "whose": ["low", "the highest"],
    "which_end": ["ana", "my card"],
    "no_such_player": ["zed low", "ana ben low", "player 4 low"],
    "no_swap_round": ["offer 5", "keep", "pass"],
    "not_understood": ["t1 t2", "ana low high", "!!!", "table 1.5"],
}


@pytest.mark.parametrize("meaning", MEANINGS)
def test_reveals(meaning):
    assert {text: read(text) for text in MEANINGS[meaning]} == dict.fromkeys(
        MEANINGS[meaning], meaning
    )


def test_a_card_that_is_up_or_gone():
    assert read("t2", sitting(moves=["table 1"])) == "already_face_up"
    assert read("t2", sitting(moves=["table 1", "low 0", "low 1"])) == "empty_slot"


@pytest.mark.parametrize(
    ("rivals", "text", "meant"),
    [
        (["Zoë", "Zoltan"], "zoe low", "low 1"),
        (["Zoë", "Zoltan"], "zo low", "which_player"),
        (["Max", "Lo"], "max low", "low 1"),
        (["Max", "Ben"], "highest max", "high 1"),
        (["Al", "Alma"], "al high", "high 1"),
        (["Ana", "Ana"], "ana 3 low", "low 2"),
        (["Mary Ann", "李"], "李 low", "low 2"),
    ],
)
def test_awkward_names(rivals, text, meant):
    assert read(text, sitting(names=["Sam", *rivals])) == meant


def test_swap_answers():
    game = Sitting.deal(Choices(Rules("simple", 4, teams=True)), seed=1)
    hand = game.view.hand
    absent = next(number for number in range(1, 13) if number not in hand)
    for text in ("offer {}", "{}", "give my {}", "offer a {}", "offer 0 {}"):
        assert read(text.format(hand[3]), game) == f"offer 0 {hand[3]}"
    assert read("offer my highest", game) == f"offer 0 {hand[-1]}"
    assert {read(text, game) for text in ("keep", "keep my hand", "keep 0")} == {"keep 0"}
    assert read(f"offer {absent}", game) == "card_not_held"
    wrong = ("ana low", "my lowest", f"offer 1 {hand[0]}", "keep 5", f"T{hand[0]}")
    assert {read(text, game) for text in wrong} == {"swap_first"}


WORDS = st.sampled_from(["low", "t", "ana", "my", "0", "3", "-1", "offer", "player", "²", "٣"])


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(WORDS | st.text("t1 -.\x00é²李", max_size=4), max_size=4), st.booleans())
def test_any_line_is_a_legal_move_or_is_refused(parts, teams):
    game = Sitting.deal(Choices(Rules("simple", 4, teams)), seed=1)
    while view_to_move(game).seat:
        game.play(view_to_move(game).legal[len(game.view.events) % 5])
    meant = read(" ".join(parts), game)
    assert meant in map(str, game.view.legal) or " " not in meant


def test_choices_for_a_new_game():
    chosen = read_choices(tokens("game, Picante, 6 in teams, sharp"), Choices())
    assert chosen == Choices(Rules("spicy", 6, teams=True), "sharp")
    assert read_choices(["novice"], chosen) == Choices(chosen.rules, "novice")
    with pytest.raises(TrioError, match="never played in teams"):
        read_choices(["nana", "teams"], chosen)
