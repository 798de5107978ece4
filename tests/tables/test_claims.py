"""What a screen says of winning, against the rules, at every trio of many games."""

from itertools import combinations

import pytest

from tests.coach.games import played
from tests.support import house_rules
from trio_game import SETUPS, Game, Rules, Trio
from trio_game.tables.needs import needs_of
from trio_game.tables.screens import game_screen, result_screen


def standings(rules, seeds):
    """The view after each trio."""
    for seed in seeds:
        record = played(rules, seed, "sharp").record()
        game = Game.from_record(record, upto=0)
        yield game.view(None)
        for move in record.moves:
            if any(isinstance(event, Trio) for event in game.play(move)):
                yield game.view(None)


def shortest_wins(view, seat):
    """Each set of unclaimed trios that would win, and of which no smaller part would."""
    rules, claimed = view.rules, sum(view.trios, ())
    held = [number for each in rules.side(seat) for number in view.trios[each]]
    left, found = [n for n in rules.numbers if n not in claimed], []
    most = max(3, rules.trios_to_win or 0)
    for more in (set(each) for size in range(1, most + 1) for each in combinations(left, size)):
        if rules.won_by([*held, *more]) and not any(way <= more for way in found):
            found.append(more)
    return found, left


@pytest.mark.parametrize("rules", [*SETUPS, *house_rules(24)], ids=str)
def test_a_plate_names_every_way_to_win_and_none_that_is_gone(rules):
    for view in standings(rules, range(4 if rules.house_rules else 12)):
        if view.winners:
            result = result_screen(view)
            assert rules.won_by(result["numbers"]) == result["by"]
            counts = {"sevens": 1, "linked": 2, "three": rules.trios_to_win}
            assert len(result["numbers"]) == counts[result["by"]]
            continue
        for seat, needs in enumerate(game_screen(view)["needs"]):
            ways, left = shortest_wins(view, seat)
            count, numbers = needs["trios"], needs["numbers"]
            others = [way for way in ways if len(way) != count and not way <= set(numbers)]
            assert all({number} in ways for number in numbers)
            assert needs["linked"] == bool(others)
            assert all(len(way) == 2 and rules.won_by(way) == "linked" for way in others)
            assert bool(ways) == bool(count or numbers or needs["linked"])
            if count:
                sets = [set(each) for each in combinations(set(left) - {7}, count)]
                assert sets
                assert all(any(way <= each for way in ways) for each in sets)


def test_with_every_link_broken_only_sevens_win_and_nana_has_three_ways():
    gone = ((1,), (2,), (3,), (4,), (11,), (12,))
    assert needs_of(Rules("spicy", 6), (*gone[:5], ()))[5]["linked"]
    assert needs_of(Rules("spicy", 6), ((), (1, 2, 3), (4, 12), (11,), (), ()))[0] == {
        "trios": None,
        "linked": False,
        "numbers": [7],
    }
    assert needs_of(Rules("nana", 2), ((), ()))[0] == {"trios": 3, "linked": True, "numbers": [7]}
