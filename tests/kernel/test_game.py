import random
from collections import Counter

import numpy as np
import pytest

from tests.support import cases, house_rules, positions
from trio_game import SETUPS, Game, Move, Record, Rules
from trio_game.kernel import (
    ACTIONS,
    WON_BY,
    action_of,
    dealt_game,
    knowledge_of,
    legal,
    move_of,
    new_games,
    new_seats,
    on_all_cores,
    play,
    play_randomly,
    random_action,
    seen_at,
    to_act,
)

GAMES = [*SETUPS, *house_rules(6)]


def bits(mask):
    return [bit for bit in range(ACTIONS) if int(mask) >> bit & 1]


def assert_same_position(fast, game):
    board, rules = fast["board"], game.rules
    seats = range(rules.players)
    assert board["turn"] == (-1 if game.over else game.turn)
    assert to_act(fast) == (-1 if game.over else game.to_act)
    assert tuple(bits(fast["asked"])) == game.asked
    assert tuple(tuple(fast["hands"][s, : board["sizes"][s]]) for s in seats) == game.hands
    assert (board["chased"],) * board["shown"] == game.face_up
    assert [bits(board["trios"][s]) for s in seats] == [sorted(trios) for trios in game.trios]
    assert (rules.sides[board["winner"]] if board["winner"] >= 0 else ()) == game.winners
    assert WON_BY[board["won_by"]] == game.won_by
    moves = {move_of(action, game.to_act) for action in bits(legal(fast))}
    assert moves == set(game.legal_moves(game.to_act))


def in_step(record):
    """Both engines after each move, with swap answers put in the kernel's order, lowest first."""
    source = Game.from_record(record, upto=0)
    game, games = source.copy(), dealt_game(record)
    seats, answers = new_seats(games)[0], {}
    yield game, games[0], seats
    for move in record.moves:
        source.play(move)
        answers[move.target] = move
        while not source.asked and game.asked:
            answer = answers.get(game.to_act, Move("keep", game.to_act))
            game.play(answer)
            play(games[0], seats, action_of(answer))
            yield game, games[0], seats
        if move.kind not in ("offer", "keep"):
            answers = {}
            game.play(move)
            play(games[0], seats, action_of(move))
            yield game, games[0], seats
    assert game.hands == source.hands


def played(rules, seed):
    *_, game = positions(rules, seed)
    return game.record()


@pytest.mark.parametrize("rules", GAMES, ids=str)
def test_it_agrees_with_the_rules_move_for_move(rules):
    for seed in range(12):
        for game, fast, _ in in_step(played(rules, seed)):
            assert_same_position(fast, game)
        assert game.over


@pytest.mark.parametrize("case", [*cases("games"), *cases("house")])
def test_it_agrees_on_the_published_games(case):
    for game, fast, _ in in_step(Record.from_dict(case["record"])):
        assert_same_position(fast, game)


@pytest.mark.parametrize("rules", GAMES, ids=str)
def test_a_view_converts_to_the_knowledge_that_the_kernel_keeps(rules):
    rng = random.Random(1)
    for seed in range(3):
        for game, _, seats in in_step(played(rules, seed)):
            seat = rng.randrange(rules.players)
            view = game.view(seat)
            assert knowledge_of(view)[0] == seats[seat]
            for move in () if game.asked else game.legal_moves():
                hand, at = place = view.place_of(move)
                truth = game.table[at] if hand is None else game.hands[hand][at]
                allowed = (truth,) if place in view.known else (0, truth)
                assert seen_at(seats[seat], action_of(move)) in allowed


@pytest.mark.parametrize("rules", GAMES, ids=str)
def test_it_deals_whole_decks_and_plays_them_out(rules):
    games = new_games(rules, 20, seed=1)
    for fast in games:
        hands = fast["hands"][: rules.players, : rules.hand_size].tolist()
        table = fast["table"][: rules.table_size].tolist()
        assert_same_position(fast, Game(rules, hands, table, first=int(fast["board"]["turn"])))
    assert play_randomly(games, 10**6) >= 2 * games["board"]["turns"].sum()
    assert (games["board"]["winner"] >= 0).all()


def test_the_shuffle_and_the_first_seat_are_fair():
    games = new_games(Rules("simple", 4), 24_000, seed=2)
    for slot in (0, 7):
        assert np.bincount(games["table"][:, slot])[1:] == pytest.approx(2000, abs=170)
    assert np.bincount(games["hands"][:, 0].ravel())[1:] == pytest.approx(14_000, abs=400)
    assert np.bincount(games["board"]["turn"]) == pytest.approx(6000, abs=270)


@pytest.mark.parametrize("teams", [False, True])
def test_random_actions_are_the_legal_ones_equally_often(teams):
    game = new_games(Rules("simple", 4, teams), 1, seed=3)[0]
    actions = bits(legal(game))
    drawn = Counter(random_action(game) for _ in range(400 * len(actions)))
    assert drawn == pytest.approx(dict.fromkeys(actions, 400), abs=80)


def test_the_cap_leaves_games_unfinished():
    games = new_games(Rules("simple", 4), 10, seed=4)
    play_randomly(games, 2)
    assert games["board"][["turns", "winner"]].tolist() == [(2, -1)] * 10


def test_one_seed_gives_one_result_on_any_number_of_cores():
    alone, shared = (new_games(Rules("spicy", 4, True), 50, seed=5) for _ in range(2))
    counts = on_all_cores(lambda games: play_randomly(games, 10_000), shared, jobs=3)
    assert sum(counts) == play_randomly(alone, 10_000)
    assert (alone == shared).all()


def test_knowledge_does_not_depend_on_the_views_that_came_before():
    one, other = (Game.deal(Rules(), seed=0) for _ in range(2))
    start = one.view(0)
    one.play("table 0")
    other.play("table 1")
    views = [start, one.view(0), one.view(0), other.view(0), start, one.view(0)]
    for view, seen in zip(views, ([], [0], [0], [1], [], [0]), strict=True):
        know = knowledge_of(view)[0]
        assert know["table"].nonzero()[0].tolist() == seen
        know["table"] = 1  # It is the caller's to change.
