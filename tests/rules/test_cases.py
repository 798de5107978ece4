"""The examples with known answers."""

import json

import pytest

from tests.support import cases
from trio_game import Game, InvalidRecordError, Record, read_request, write_request


def plain(value):
    return json.loads(json.dumps(value))


@pytest.mark.parametrize("case", cases("games") + cases("house"))
def test_a_record_reaches_its_position(case):
    game = Game.from_record(Record.from_dict(case["record"]))
    state = dict(case["state"])
    assert sorted(map(str, game.legal_moves())) == sorted(state.pop("legal"))
    assert {key: plain(getattr(game, key)) for key in state} == state


@pytest.mark.parametrize("case", cases("refused"))
def test_a_bad_record_is_refused(case):
    with pytest.raises(InvalidRecordError) as refusal:
        Game.from_record(Record.from_dict(case["record"]))
    assert refusal.value.params.get("move_number") == case.get("bad_move")
    if number := case.get("bad_move"):
        assert f"move {number}" in str(refusal.value)
        assert case["record"]["moves"][number - 1] in str(refusal.value)


@pytest.mark.parametrize("case", cases("requests"))
def test_the_seat_to_act_gets_its_request(case):
    game = Game.from_record(Record.from_dict(case["record"]))
    view = game.view(game.to_act)
    assert write_request(view) == case["request"]
    assert read_request(json.dumps(case["request"])) == view
