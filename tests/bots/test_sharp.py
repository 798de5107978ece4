"""`sharp` does as it is described."""

import random
from itertools import combinations_with_replacement

import pytest

from tests.support import house_rules, lively_move, positions
from trio_game import SETUPS, Game, Move, Rules, Trio
from trio_game.bots import make_bot
from trio_game.odds.bounds import bounds

SHARP = make_bot("sharp")
GAMES = [*SETUPS, *house_rules(4, seed=8)]


def finish_turn(game, bot=SHARP):
    """Play the turn out. Returns the number that it took, if any."""
    seat = game.turn
    while game.turn == seat:
        events = game.play(bot.choose(game.view(seat)))
    return next((event.value for event in events if isinstance(event, Trio)), None)


def seen_trios(game):
    """By brute force on the real game: the trios that cards already seen would make."""
    view = game.view(game.turn)
    moves = [move for move in view.legal if view.place_of(move) in view.known]
    found = set()
    for number in set(view.known.values()):
        starts = [move for move in moves if view.known[view.place_of(move)] == number]
        for line in combinations_with_replacement(starts, 3):
            trial = game.copy()
            for move in line:
                now = trial.view(None)
                if move not in trial.legal_moves() or view.known.get(now.place_of(move)) != number:
                    break
                trial.play(move)
            else:
                found.add(number)
    return found


@pytest.mark.parametrize("rules", GAMES, ids=str)
def test_it_takes_every_trio_that_it_has_seen_and_a_winning_one_first(rules):
    checked = 0
    for seed in range(10 if rules.highest < 7 else 2):
        for game in positions(rules, seed):
            if game.over or game.asked or game.face_up or len(game.moves) > 90:
                continue
            if ready := seen_trios(game):
                checked += 1
                trial = game.copy()
                assert finish_turn(trial) is not None
                assert trial.over or not ready & set(game.view(None).winning_numbers(game.turn))
    assert checked


@pytest.mark.parametrize("rules", GAMES, ids=str)
def test_every_turn_takes_a_trio_or_learns_a_card(rules):
    def unknown(game, seat):
        return sum(len(can_be) > 1 for can_be in bounds(game.view(seat)).values())

    game, rng = Game.deal(rules, seed=5), random.Random(5)
    while not game.over:
        if game.asked or game.face_up or rng.random() < 0.3:
            game.play(lively_move(game, rng))
        else:
            seat, before = game.turn, unknown(game, game.turn)
            assert finish_turn(game) or unknown(game, seat) < before


def position(*moves, first=0):
    hands = [
        [1, 2, 3, 4, 5, 8, 9, 10, 12],
        [1, 1, 3, 5, 6, 7, 9, 10, 12],
        [2, 4, 4, 6, 7, 8, 11, 11, 11],
    ]
    game = Game(Rules("simple", 3), hands, [7, 2, 10, 3, 12, 5, 8, 6, 9], first=first)
    for move in moves:
        game.play(move)
    return game


def answers(game):
    return {str(make_bot("sharp", seed).choose(game.view(game.turn))) for seed in range(60)}


def test_it_takes_a_stacked_pair_and_shows_its_own_card_last():
    game = position("low 1", "low 1", "table 0", first=2)
    assert finish_turn(game) == 1
    assert [str(move) for move in game.moves[3:]] == ["low 1", "low 1", "low 0"]


def test_it_looks_for_low_numbers_at_low_ends_and_high_at_high():
    assert answers(position("table 1")) == {"low 1", "low 2"}
    assert answers(position("table 4")) == {"high 1", "high 2"}
    assert all(move.startswith("table") for move in answers(position("table 0")))


def test_it_does_not_look_where_the_range_rules_the_number_out():
    assert answers(position("high 2", "table 0", "table 4", first=2)) == {"high 1"}


def test_it_offers_a_card_unless_it_is_about_to_take_a_trio():
    hands = [
        [1, 1, 1, 2, 3, 4, 5, 6, 7],
        [*range(4, 13)],
        [*range(2, 11)],
        [2, 3, 8, 9, 10, 11, 11, 12, 12],
    ]
    rules = Rules("simple", 4, teams=True)
    assert SHARP.choose(Game(rules, hands, first=0).view(0)) == Move("keep", 0)
    assert SHARP.choose(Game(rules, hands, first=0).view(1)) == Move("offer", 1, 12)
