"""`novice` and `casual` forget as people do, and never look broken."""

from collections import Counter
from functools import cache

import pytest

from tests.support import house_rules, positions
from trio_game import SETUPS, Game, Place, Rules
from trio_game.bots import make_bot

pytestmark = pytest.mark.parametrize("name", ["novice", "casual"])


@cache
def memories(name, seed):
    """One seat's view and beliefs at each turn of a long game in which no card moves."""
    game, bot, other = Game.deal(Rules("simple", 3), seed=seed), make_bot(name), make_bot("random")
    found = []
    while len(found) < 60 and not any(game.trios):
        if not game.face_up:
            found.append((view := game.view(0), bot.remembered(view)))
        game.play(other.choose(game.view(game.turn)))
    return found


def test_older_cards_go_first(name):
    shown, kept = Counter(), Counter()
    for seed in range(12):
        for view, believed in memories(name, seed):
            for place, sighting in view.memory.seen.items():
                age = view.memory.turn - sighting.turn
                shown[age] += 1
                kept[age] += believed.get(place) == sighting.value
    recall = [
        kept[age] / shown[age] for age in {"novice": (1, 2, 3, 9), "casual": (1, 5, 9, 20)}[name]
    ]
    assert 1 == recall[0] > recall[1] > recall[2] > recall[3]
    assert recall[3] < 0.05


def test_a_false_memory_is_a_card_of_the_next_slot(name):
    slips = 0
    for seed in range(12):
        for view, believed in memories(name, seed):
            for place, number in believed.items():
                if view.known.get(place) != number:
                    slips += 1
                    assert place.seat is None
                    assert number in [
                        view.known.get(Place(None, place.position + d)) for d in (-1, 1)
                    ]
    assert slips > 5


def test_the_only_table_card_has_no_slot_to_slip_to(name):
    places = set()
    for seed in range(6):
        for game in positions(Rules("spicy", 5, highest=12, hand_size=7), seed):
            places |= make_bot(name, seed).remembered(game.view(0)).keys()
    assert {place for place in places if place.seat is None} == {Place(None, 0)}


def test_a_card_forgotten_stays_so_until_it_is_shown_again(name):
    lost = set()
    for seed in range(12):
        for view, believed in memories(name, seed):
            for place, sighting in view.memory.seen.items():
                if place not in believed:
                    lost.add((seed, place, sighting))
                elif (seed, place, sighting) in lost:
                    # Only a neighbour's slip can put a number there.
                    neighbours = [Place(None, place.position + d) for d in (-1, 1)]
                    assert place.seat is None
                    assert believed[place] in map(view.known.get, neighbours)
    assert lost


def test_it_never_turns_a_wrong_card_that_was_just_shown_and_never_misses_its_own(name):
    bot, completed = make_bot(name), 0
    for rules in (*SETUPS, *house_rules(4, seed=12)):
        game = Game.deal(rules, seed=3)
        while not game.over:
            view = game.view(game.to_act)
            move = bot.choose(view)
            if view.face_up:
                wanted = view.face_up[0].value
                fresh = {p for p, s in view.memory.seen.items() if view.memory.turn - s.turn <= 1}
                plain = {
                    other: view.known[place]
                    for other in view.legal
                    if (place := view.place_of(other)) in fresh or place.seat == view.seat
                }
                assert plain.get(move, wanted) == wanted or len(plain) == len(view.legal)
                if len(view.face_up) == 2 and wanted in plain.values():
                    completed += 1
                    assert view.known[view.place_of(move)] == wanted
            game.play(move)
    assert completed > 20
