"""House rules: which are allowed, and how they are written."""

import pickle
from dataclasses import asdict, astuple, replace
from itertools import product

import numpy as np
import pytest

from tests.support import every_house_rule, house_rules
from trio_game import SETUPS, Game, InvalidRecordError, InvalidSetupError, Record, Rules


def test_the_allowed_decks_are_those_of_the_rules():
    allowed = {(r.mode, r.players, r.trios_to_win, r.highest, r.hand_size) for r in SETUPS[:8]}
    allowed |= {(r.mode, r.players, r.trios_to_win, r.highest, r.hand_size) for r in SETUPS[12:]}
    allowed |= {
        (r.mode, r.players, r.trios_to_win, r.highest, r.hand_size)
        for r in every_house_rule()
        if not r.teams
    }
    ways = [("spicy", None), *product(("simple", "nana"), range(1, 7))]
    assert allowed == {
        (mode, players, trios, highest, size)
        for (mode, trios), players, highest, size in product(
            ways, range(2, 7), range(2, 13), range(1, 11)
        )
        if 0 <= 3 * highest - players * size <= 10
        and (highest >= 7 or (trios and players * (trios - 1) < highest))
    }


@pytest.mark.parametrize(
    ("setup", "house", "cause"),
    [
        (("spicy", 3), {"trios_to_win": 4}, "Spicy has no trios_to_win"),
        (("spicy", 3), {"trios_to_win": 3}, "Spicy has no trios_to_win"),
        (("simple", 3), {"trios_to_win": 0}, "from 1 to 6, not 0"),
        (("simple", 3), {"trios_to_win": 7}, "from 1 to 6, not 7"),
        (("simple", 3), {"trios_to_win": True}, "not True"),
        (("simple", 3), {"trios_to_win": "4"}, "not '4'"),
        (("simple", 3), {"highest": 12.0, "hand_size": 9}, "not 12.0"),
        (("simple", 3), {"highest": 10}, "go together"),
        (("simple", 2), {"hand_size": 10}, "go together"),
        (("simple", 7), {"highest": 12, "hand_size": 5}, "2 to 6 players, not 7"),
        (("simple", 2), {"trios_to_win": 4}, "3 to 6 players, not 2"),
        (("simple", 4, True), {"highest": 8, "hand_size": 6}, "teams play with the usual"),
        (("simple", 3), {"highest": 12, "hand_size": 8}, "leave 12 on the table"),
        (("simple", 4), {"highest": 12, "hand_size": 10}, "36 cards, and 4 hands of 10 need 40"),
        (("spicy", 2), {"highest": 6, "hand_size": 6}, "needs the sevens"),
        (("simple", 3), {"highest": 6, "hand_size": 4}, "lower trios_to_win"),
    ],
)
def test_a_refusal_names_its_cause(setup, house, cause):
    with pytest.raises(InvalidSetupError, match=cause):
        Rules(*setup, **house)
    record = Game.deal(Rules(), seed=0).record().to_dict()
    record["rules"] = dict(zip(("mode", "players", "teams"), setup, strict=False)) | house
    with pytest.raises(InvalidRecordError, match=cause):
        Record.from_dict(record)


@pytest.mark.parametrize("rules", SETUPS, ids=str)
def test_the_usual_values_change_nothing(rules):
    usual = {key: getattr(rules, key) for key in ("trios_to_win", "highest", "hand_size")}
    record = Game.deal(rules, seed=1).record()
    written = record.to_dict()
    assert (written["version"], list(written["rules"])) == (1, ["mode", "players", "teams"])
    for version, keys in product((1, 2), [usual, *({key: usual[key]} for key in usual)]):
        read = Record.from_dict(written | {"version": version, "rules": written["rules"] | keys})
        assert read == record
        assert read.to_json() == record.to_json()


@pytest.mark.parametrize("rules", house_rules(10), ids=str)
def test_a_house_rule_is_written_as_version_two_and_read_in_both(rules):
    record = Game.deal(rules, seed=1).record()
    assert record.to_dict()["version"] == 2
    assert Record.from_json(record.to_json()) == record
    assert Record.from_dict(record.to_dict() | {"version": 1}) == record
    copies = eval(repr(rules)), pickle.loads(pickle.dumps(rules)), replace(rules)
    assert copies == (rules,) * 3


def test_replacing_one_thing_keeps_the_house_rules_and_nothing_else():
    assert replace(Rules("simple", 3), players=4).hand_size == 7
    four = replace(Rules("simple", 3), trios_to_win=np.int64(4))
    assert replace(four, players=5).to_dict() == Rules("simple", 5).to_dict() | {"trios_to_win": 4}


def test_rules_are_still_three_fields_and_an_earlier_pickle_opens():
    rules = Rules("spicy", 4, teams=True)
    assert (asdict(rules), astuple(rules)) == (rules.to_dict(), ("spicy", 4, True))
    earlier = b"\x80\x02ctrio_game.rules.setups\nRules\n)\x81](X\x05\x00\x00\x00spicyK\x04\x88eb."
    assert {pickle.loads(earlier)} == {rules}
