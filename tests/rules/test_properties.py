"""What holds in every position of every setup, and under house rules."""

import itertools
import json
import pickle
import random
import subprocess
import sys
from collections import Counter

import pytest

from tests.support import house_rules, positions
from trio_game import (
    SETUPS,
    Game,
    IllegalMoveError,
    Move,
    Place,
    Record,
    read_request,
    write_request,
)

every_setup = pytest.mark.parametrize("rules", [*SETUPS, *house_rules(6, seed=1)], ids=str)

ALL_MOVES = [
    *(Move("table", slot) for slot in range(-1, 11)),
    *(Move(kind, seat) for kind in ("low", "high", "keep") for seat in range(-1, 7)),
    *(Move("offer", seat, number) for seat in range(7) for number in range(14)),
]


def everything(game):
    views = [game.view(seat) for seat in (None, *range(game.rules.players))]
    return game.record(), game.hands, game.table, game.asked, game.face_up, views


def test_there_are_sixteen_setups():
    assert len(set(SETUPS)) == 16


@every_setup
def test_cards_are_conserved_and_hands_stay_sorted(rules):
    for seed in range(8):
        for game in positions(rules, seed):
            cards = [*sum(game.hands, ()), *filter(None, game.table), *sum(game.trios, ()) * 3]
            assert Counter(cards) == dict.fromkeys(rules.numbers, 3)
            assert all(list(hand) == sorted(hand) for hand in game.hands)
            assert bool(game.legal_moves()) != game.over
        assert game.winners in rules.sides


@every_setup
def test_a_record_replays_to_the_same_game(rules):
    for game in itertools.islice(positions(rules, 1), 0, None, 5):
        again = Game.from_record(Record.from_json(game.record().to_json()))
        assert everything(again) == everything(game)


@every_setup
def test_exactly_the_listed_moves_are_legal_and_a_refusal_changes_nothing(rules):
    for game in itertools.islice(positions(rules, 2), 0, None, 4):
        before, legal = everything(game), game.legal_moves()
        for move in ALL_MOVES:
            if move in legal:
                game.copy().play(move)
            else:
                with pytest.raises(IllegalMoveError):
                    game.play(move)
        assert everything(game) == before


@every_setup
def test_a_request_reads_back_as_the_view_and_what_it_knows_is_true(rules):
    for game in itertools.islice(positions(rules, 3), 0, None, 3):
        for seat in range(rules.players):
            view = game.view(seat)
            again = read_request(json.dumps(write_request(view, conveniences=True)))
            assert (again, again.hand, again.known) == (view, game.hands[seat], view.known)
            for (hand, at), number in view.known.items():
                assert number == (game.table if hand is None else game.hands[hand])[at]


def test_a_view_is_a_snapshot():
    game = Game.deal(SETUPS[0], seed=1)
    view = game.view(0)
    game.play("table 0")
    assert (view.events, view.face_up, Place(None, 0) in view.known) == ((), (), False)


def twins(game, seat, rng, tries=60):
    """Other games in which this seat has seen just the same."""
    record, rules = game.record(), game.rules
    mine = game.view(seat)
    for _ in range(tries):
        piles = [*map(list, record.hands), list(record.table)]
        spots = [(p, at) for p, pile in enumerate(piles) for at in range(len(pile)) if p != seat]
        (a, i), (b, j) = rng.sample(spots, 2)
        piles[a][i], piles[b][j] = piles[b][j], piles[a][i]
        twin = Game(rules, piles[:-1], piles[-1], first=record.first)
        try:
            for move in record.moves:
                twin.play(move)
        except IllegalMoveError:
            continue
        same = twin.view(seat).events == mine.events
        if same and (twin.hands, twin.table) != (game.hands, game.table):
            yield twin


@every_setup
def test_a_view_holds_nothing_of_the_cards_that_its_seat_has_not_seen(rules):
    rng, compared = random.Random(4), 0
    # A house rule can make a game too short to hide much.
    seeds = range(4, 10 if rules.house_rules else 5)
    for game in (g for seed in seeds for g in itertools.islice(positions(rules, seed), 0, 40, 6)):
        for seat in (None, 0, rules.players - 1):
            for twin in twins(game, seat, rng, tries=12):
                # Not only what it tells: all that it holds, private fields included.
                held = [
                    vars(view) | {"_board": vars(view._board)}
                    for view in (game.view(seat), twin.view(seat))
                ]
                assert held[0] == held[1]
                compared += 1
    assert compared > 20


def test_a_view_survives_pickling():
    *_, game = itertools.islice(positions(SETUPS[8], 1), 20)
    assert pickle.loads(pickle.dumps(game.view(1))).known == game.view(1).known


def test_importing_the_library_loads_the_standard_library_alone():
    script = "import sys; old = set(sys.modules); import trio_game; print(*set(sys.modules) - old)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names == {"trio_game"}
