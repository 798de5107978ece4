"""What a program may hand the library in place of a plain `int` or `str`."""

import json

import numpy as np
import pytest

from trio_game import Game, Move, Record, Rules, TrioError, write_request
from trio_game.rules import board


def dealt():
    return Game.deal(Rules("simple", 3), seed=1, first=0)


def test_numpys_integers_count_as_whole_numbers():
    rules, plain = Rules("simple", np.int64(3)), dealt()
    shuffled = Game.deal(rules, seed=np.int64(1), first=np.int8(0))
    laid = Game(rules, np.array(plain.hands), np.array(plain.table), first=np.int8(0))
    plain.play("table 1")
    for game in shuffled, laid:
        game.play(Move("table", np.int64(1)))
        assert game.record().to_json() == plain.record().to_json()
        request = write_request(game.view(np.int64(0)), conveniences=True)
        assert json.dumps(request) == json.dumps(write_request(plain.view(0), conveniences=True))
        assert type(game.turn) is int


def test_one_games_numpy_target_does_not_reach_another():
    board._place.cache_clear(), board._turned_up.cache_clear()
    dealt().view(0).place_of(Move("table", np.int64(1)))
    dealt().play(Move("table", np.int64(1)))
    game = dealt()
    (reveal,) = game.play("table 1")
    assert type(reveal.move.target) is int
    assert type(game.view(0).face_up[0].place.position) is int


@pytest.mark.parametrize("target", [1.0, True])
def test_a_target_that_only_equals_a_whole_number_is_refused(target):
    game = dealt()
    for call in game.play, game.view(0).place_of:
        with pytest.raises(TrioError, match="is not a move"):
            call(Move("table", target))
    assert Record.from_json(game.record().to_json()).moves == ()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda game: game.view(0).place_of("keep 0"), "keep 0 is not a reveal"),
        (lambda game: game.view(0).winning_numbers(-1), "from 0 to 2, not -1"),
        (lambda game: game.view(0).winning_numbers(3), "from 0 to 2, not 3"),
        (lambda game: game.view(True), "from 0 to 2, not True"),
        (lambda game: game.record(names=[1, 2, 3]), "a name must be text, not 1"),
    ],
)
def test_a_bad_argument_is_named(call, cause):
    with pytest.raises(TrioError, match=cause):
        call(dealt())
