"""What the coach says is true of the game at hand, whatever its deck and its count of trios."""

from collections import Counter
from itertools import islice

from tests.coach.games import check_documented, phrases
from tests.support import house_rules, positions
from trio_game import Game, Place, Rules
from trio_game.coach import advice, review
from trio_game.coach.reasoning import sure_trios
from trio_game.odds import Odds

CERTAIN = ("hint_own", "hint_shown", "hint_deduced", "why_own", "why_shown", "why_squeezed")


def check(phrase, view):
    """Hold one sentence to the view that it was said of."""
    code, said, odds = phrase["code"], phrase["params"], Odds.of(view)
    named = [said[key] for key in ("value", "low", "high") if key in said]
    named += [number for key in ("values", "gone", "kinds") for number in said.get(key, ())]
    assert set(named) <= set(view.rules.numbers)
    if "card" not in said:
        return
    place = Place(said["card"]["seat"], said["card"]["index"])
    if code in CERTAIN:
        assert odds.at(place) == {said["value"]: 1}
    if code == "why_squeezed":
        assert place.seat is not None
        assert (said["low"], said["high"]) != (1, view.rules.highest)
    if code in ("hint_for_the_win", "missed_win"):
        assert said["value"] in view.winning_numbers(view.seat)
        chances = [
            odds.trios[m].get(said["value"], 0) for m in view.legal if view.place_of(m) == place
        ]
        assert min(abs(chance - said["chance"]) for chance in chances) < 1e-3


def sentences(rules, seed):
    """Some of a game's hints and one seat's mistakes, each with the view that it is about."""
    for game in positions(rules, seed):
        if not game.over and len(game.moves) % 5 == 0:
            view = game.view(game.to_act)
            yield advice(view)["hint"]["reason"], view
    for turn in review(game.record(), 0)["turns"]:
        view = Game.from_record(game.record(), upto=turn["move"]).view(0)
        for phrase in phrases([turn["reason"], turn["better"]]):
            yield phrase, view


def test_every_sentence_is_true():
    said = Counter()
    for seed, rules in enumerate(house_rules(24, seed=14)):
        for phrase, view in sentences(rules, seed):
            check_documented(phrase)
            check(phrase, view)
            said[phrase["code"]] += 1
    assert said.keys() >= {*CERTAIN, "hint_for_the_win"}


def test_a_missed_win_has_the_chance_of_the_number_that_it_names():
    *_, game = islice(positions(Rules("spicy", 2, highest=10, hand_size=10), 3), 20)
    view = game.view(game.turn)
    game.play("low 1")
    reason = review(game.record(), view.seat)["turns"][-1]["reason"]
    check(reason, view)
    # The card wins for sure, but one time in eight as a 7.
    said = reason["params"]
    assert (reason["code"], said["value"], said["chance"]) == ("missed_win", 8, 0.875)


def test_a_hand_of_one_is_not_explained_by_its_order():
    rules = Rules("simple", 2, trios_to_win=1, highest=2, hand_size=1)
    game = Game(rules, [[1], [1]], [2, 2, 2, 1], first=0)
    for move in ("table 0", "table 3", "table 1", "table 3", "table 2", "table 3"):
        game.play(move)
    view = game.view(1)
    ones = next(trio for trio in sure_trios(view, Odds.of(view)) if trio.value == 1)
    assert [step["code"] for step in ones.reasoning] == ["why_shown", "why_only_place", "why_own"]
