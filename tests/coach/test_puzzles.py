from collections import Counter
from datetime import date
from itertools import count, islice, permutations

import pytest

from tests.coach.games import check_documented
from trio_game import Game
from trio_game.coach import puzzles
from trio_game.odds import sample_deals


def value_at(deal, card):
    return (deal.table if card["seat"] is None else deal.hands[card["seat"]])[card["index"]]


def turned_up(deal, moves):
    """The cards that the moves show, by the rules as a player would state them."""
    hands = [list(hand) for hand in deal.hands]
    return [
        deal.table[target] if kind == "table" else hands[target].pop(0 if kind == "low" else -1)
        for kind, target, _ in moves
    ]


def test_500_puzzles_are_certain_against_sampled_deals():
    found = (puzzle for seed in count() for puzzle in puzzles.puzzles_in(seed, 30))
    # Easy ones are far commoner, and would crowd out those whose proof is the point.
    kinds, chosen = Counter(), []
    for puzzle in found:
        if kinds[puzzle.kind] < 210:
            kinds[puzzle.kind] += 1
            chosen.append(puzzle)
        if len(chosen) == 500:
            break
    assert min(kinds[kind] for kind in puzzles.KINDS) >= 5
    for puzzle in chosen:
        game = Game.from_record(puzzle.record)
        value, moves, reasoning = puzzles.solution(puzzle, [])
        check_documented(reasoning)
        unshown = [step for step in reasoning if step["code"] not in ("why_own", "why_shown")]
        assert bool(unshown) == (puzzle.kind in ("deduction", "counting"))
        for deal in (game, *sample_deals(game.view(game.turn), 40, seed=1)):
            assert turned_up(deal, moves) == [value] * 3
            assert {value_at(deal, step["params"]["card"]) for step in reasoning} == {value}
        for step in unshown:
            if step["code"] == "why_squeezed":
                said = step["params"]
                assert sorted([value, *said["gone"]]) == list(range(said["low"], said["high"] + 1))


def test_every_right_answer_is_accepted_and_a_lucky_guess_is_not():
    several = lucky = 0
    for puzzle in islice((p for seed in count() for p in puzzles.puzzles_in(seed, 20)), 40):
        game = Game.from_record(puzzle.record)
        deals = [game, *sample_deals(game.view(game.turn), 60, seed=2)]
        pool = [m for m in game.legal_moves() for _ in range(1 if m.kind == "table" else 3)]
        reach = Counter(move.target for move in set(pool) if move.kind != "table")
        values = set()
        for line in set(permutations(pool, 3)):
            asked = Counter(move.target for move in line if move.kind != "table")
            if any(asked[seat] > len(game.hands[seat]) for seat in reach):
                continue
            if len(set(turned_up(game, line))) > 1:
                continue
            certain = all(len(set(turned_up(deal, line))) == 1 for deal in deals)
            right, wrong = puzzles.attempt(puzzle, line)
            if certain and wrong:
                # Sampling can miss a rare way to fail.
                assert wrong["params"]["chance"] > 0.9
            elif right == line and not certain:
                # A card of two possible numbers is right if each leads on to a certain trio.
                assert "why_either" in str(puzzles.solution(puzzle, line).reasoning)
            else:
                assert (right == line) == certain
            lucky += not certain
            if right == line:
                assert puzzles.solution(puzzle, line).moves == line
                values.add(turned_up(game, line)[0])
        assert values
        several += len(values) > 1
    assert several
    assert lucky


@pytest.mark.parametrize("kind", puzzles.KINDS)
def test_an_id_gives_a_puzzle_of_its_kind(kind):
    puzzle = puzzles.puzzle(f"{kind}-1")
    assert puzzle.kind == kind
    assert not puzzle.record.rules.teams
    begun = puzzles.solution(puzzle, []).moves[:1]
    assert puzzles.attempt(puzzle, puzzles.solution(puzzle, begun).moves).wrong is None


def test_the_daily_puzzle_is_the_same_on_every_machine():
    id = puzzles.daily_id(date(2026, 12, 22))
    puzzle = puzzles.puzzle(id)
    line = [str(move) for move in puzzles.solution(puzzle, []).moves]
    assert (id, puzzle.record.table, len(puzzle.record.moves), line) == (
        "recall-739972",
        (8, 11, 9, 4, 8, 5, 10, 4, 11),
        11,
        ["high 1", "high 1", "high 2"],
    )
