"""Cards that a seat could not know change neither its hints nor the verdicts on its moves."""

import random
from dataclasses import replace

import pytest

from tests.coach.games import after, check_documented, played
from trio_game import SETUPS, Game, Move, Rules, TrioError
from trio_game.coach import advice, review

HOUSE = [
    Rules("simple", 3, trios_to_win=4),
    Rules("spicy", 2, highest=10, hand_size=10),
    Rules("simple", 2, highest=6, hand_size=4),
]


def other_deal(record, seat, rng):
    """The same moves on a deal with hidden cards exchanged, which looks the same to the seat."""
    view, start = Game.from_record(record).view(seat), record
    for _ in range(25):
        rows = [*map(list, record.hands), list(record.table)]
        one, two = rng.sample([row for at, row in enumerate(rows) if at != seat and row], 2)
        a, b = rng.randrange(len(one)), rng.randrange(len(two))
        one[a], two[b] = two[b], one[a]
        hands = tuple(tuple(sorted(hand)) for hand in rows[:-1])
        changed = replace(record, hands=hands, table=tuple(rows[-1]))
        try:
            if Game.from_record(changed).view(seat) == view:
                record = changed
        except TrioError:
            continue
    return None if record == start else record


def judged(record, move, seat):
    """What the review says of that one reveal, apart from the card that it turned up."""
    turn = review(replace(record, moves=(*record.moves, move)), seat)["turns"][-1]
    said = {key: turn[key] for key in ("played", "best", "mistake")}
    if turn["mistake"]:
        said |= {key: turn[key] for key in ("kind", "reason", "better", "move")}
    return said, turn["reveals"][-1]["value"]


@pytest.mark.parametrize(
    "rules", [rules for rules in SETUPS if rules.players < 5 or rules.teams] + HOUSE, ids=str
)
def test_hidden_cards_change_no_hint_and_no_verdict(rules):
    rng, whole = random.Random(1), played(rules, 5, "novice").record()
    compared = differed = 0
    for upto in range(0, min(len(whole.moves), 30), 3 if rules.teams else 5):
        game = Game.from_record(whole, upto=upto)
        seat, record = game.to_act, game.record()
        if not (other := other_deal(record, seat, rng)):
            continue
        compared += 1
        assert advice(Game.from_record(other).view(seat)) == advice(game.view(seat))
        if not game.asked:
            twin = Game.from_record(other)
            changed = [m for m in game.legal_moves() if game.copy().play(m) != twin.copy().play(m)]
            for move in (whole.moves[upto], rng.choice(changed or game.legal_moves())):
                (said, card), (again, other_card) = (judged(r, move, seat) for r in (record, other))
                assert said == again
                differed += card != other_card
    assert compared >= 4
    assert differed


@pytest.mark.parametrize(
    "rules", [Rules(), Rules("spicy", 4, True), Rules("nana", 2), *HOUSE], ids=str
)
def test_following_the_hints_finishes_a_game_without_a_mistake(rules):
    for seed in range(3):
        game = Game.deal(rules, seed=seed)
        while not game.over:
            told = advice(game.view(game.to_act))
            check_documented(told)
            for hand, guesses in zip(game.hands, told["hands"], strict=True):
                assert all(str(n) in g["chances"] for n, g in zip(hand, guesses, strict=True))
            game.play(Move.parse(told["hint"]["move"]))
        for seat in range(rules.players):
            assert not any(turn["mistake"] for turn in review(game.record(), seat)["turns"])


def test_a_hint_gives_its_reason_and_waits_for_the_seats_turn():
    game = after("high 1, table 0, table 1, table 2, high 0, table 1", first=1)
    hint = advice(game.view(0))["hint"]
    assert (hint["move"], hint["chance"], hint["reason"]["code"]) == ("high 1", 1, "hint_shown")
    assert (hint["reason"]["params"]["value"], hint["reason"]["params"]["turn"]) == (12, 1)
    waiting = advice(game.view(2))
    assert waiting["hint"] is None
    assert waiting["table"][0] == {"low": 5, "high": 5, "chances": {"5": 1}}


def test_a_doubtful_card_is_not_called_the_best_try_while_a_sure_one_is_in_reach():
    # Seat 0 holds two 1s, and the third may be the next player's lowest.
    first, last = (advice(after(moves).view(0))["hint"] for moves in ("low 0", "low 0, low 0"))
    assert first["move"] == last["move"] == "low 1"
    assert (first["reason"]["code"], last["reason"]["code"]) == ("hint_doubtful", "hint_likeliest")
