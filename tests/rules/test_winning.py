"""Every kind of win, from every seat, in both orders."""

import pytest

from tests.support import house_rules, positions
from trio_game import LINKS, SETUPS, Game, IllegalMoveError, InvalidMoveError, Move, Rules

PAIRS = [(1, 6), (1, 8), (2, 5), (2, 9), (3, 4), (3, 10), (4, 11), (5, 12)]


def claim(mode, seat, numbers):
    """A three-player game in which one seat takes these trios from the table."""
    rules = Rules(mode, 3)
    spare = [n for n in rules.numbers if n not in numbers]
    laid = [*numbers, *spare[: 3 - len(numbers)]]
    held = [n for n in rules.numbers if n not in laid]
    game = Game(rules, [held] * 3, [n for n in laid for _ in range(3)], first=seat)
    for at in range(len(numbers)):
        assert not game.over
        while game.turn != seat:
            game.play("low 0")
            game.play("high 0")
        for slot in range(3 * at, 3 * at + 3):
            game.play(f"table {slot}")
    return game.winners, game.won_by


def test_the_links():
    assert [(a, b) for a in LINKS for b in LINKS[a] if a < b] == PAIRS


@pytest.mark.parametrize("seat", range(3))
def test_wins(seat):
    for mode in ("simple", "spicy", "nana"):
        assert claim(mode, seat, [7]) == ((seat,), "sevens")
        three = ((), None) if mode == "spicy" else ((seat,), "three")
        assert claim(mode, seat, [1, 2, 3]) == three
        for pair in PAIRS[: -1 if mode == "nana" else None]:
            linked = ((), None) if mode == "simple" else ((seat,), "linked")
            assert claim(mode, seat, pair) == claim(mode, seat, pair[::-1]) == linked


@pytest.mark.parametrize("rules", house_rules(20, seed=2), ids=str)
def test_under_a_house_rule_a_game_ends_at_its_first_win(rules):
    count = rules.house_rules.get("trios_to_win", 3)
    for seed in range(5):
        for game in positions(rules, seed):
            won = (), None
            for side in rules.sides:
                held = {number for seat in side for number in game.trios[seat]}
                if 7 in held:
                    won = side, "sevens"
                elif rules.mode != "simple" and any(held >= {*pair} for pair in PAIRS):
                    won = side, "linked"
                elif rules.mode != "spicy" and len(held) == count:
                    won = side, "three"
            assert (game.winners, game.won_by) == won


def test_a_malformed_move_and_an_illegal_one_raise_different_errors():
    game = Game.deal(Rules("simple", 3), seed=1)
    for move in ("pass", "low", "low 1 2", "offer 1", None, Move("peek", 1), Move("low", 1, 4)):
        with pytest.raises(InvalidMoveError):
            game.play(move)
    game.play("table 0")
    with pytest.raises(IllegalMoveError, match="that table card is already face up"):
        game.play("table 0")


def test_an_unseeded_deal_ignores_the_global_generator():
    import random

    deals = set()
    for _ in range(3):
        random.seed(0)
        deals.add(Game.deal(Rules()).hands)
    assert len(deals) == 3


@pytest.mark.parametrize(
    ("mode", "trios", "winning", "needed"),
    [
        ("simple", [2, 5], (), 1),
        ("simple", [9, 2, 5], (2, 5, 9), 0),
        ("simple", [1, 7], (7,), 1),
        ("spicy", [1, 2, 3], (), None),
        ("spicy", [12, 1, 2, 5], (2, 5), None),
        ("nana", [10, 3], (3, 10), 1),
    ],
)
def test_which_trios_win_and_how_many_more_would(mode, trios, winning, needed):
    rules = Rules(mode, 4)
    assert (rules.winning_trios(trios), rules.trios_needed(trios)) == (winning, needed)


@pytest.mark.parametrize("rules", [*SETUPS, *house_rules(4, seed=3)], ids=str)
def test_each_line_starts_at_the_card_that_its_reveal_names(rules):
    for game in positions(rules, 1):
        if not game.asked:
            view = game.view(None)
            first = {move: line[0] for move, line in view.lines.items()}
            assert first == {move: view.place_of(move) for move in game.legal_moves()}
