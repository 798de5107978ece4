import pytest

from tests.bots.playthroughs import games_of, pinned, played, told
from tests.support import house_rules, positions
from trio_game import (
    SETUPS,
    Game,
    InvalidRecordError,
    Move,
    Rules,
    Trio,
    read_request,
    write_request,
)
from trio_game.bots import make_bot
from trio_game.bots.counter import self_play
from trio_game.kernel import dealt_game, new_games, new_seats, on_all_cores
from trio_game.odds import Odds

COUNTER = make_bot("counter")


def assert_same_in_the_kernel(game):
    rules, fast = game.rules, dealt_game(game.record())
    self_play(fast, new_seats(fast))
    board = fast[0]["board"]
    assert rules.sides[board["winner"]] == game.winners
    assert board["turns"] == game.view(None).memory.turn - 1
    assert list(board["trios"][: rules.players]) == [sum(1 << n for n in t) for t in game.trios]


@pytest.mark.parametrize("rules", SETUPS, ids=str)
def test_its_decisions_are_pinned_and_the_same_in_the_kernel(rules):
    games = games_of("counter", rules)
    assert told(games) == pinned("counter", rules)
    for game in games.values():
        assert_same_in_the_kernel(game)


@pytest.mark.parametrize("rules", house_rules(6, seed=9), ids=str)
def test_it_finishes_under_a_house_rule_and_the_same_in_the_kernel(rules):
    assert_same_in_the_kernel(played(COUNTER, rules, 0))


@pytest.mark.parametrize("rules", [Rules("spicy", 3), Rules("nana", 4)], ids=str)
def test_every_turn_takes_a_trio_or_shows_it_a_new_card(rules):
    for seed in range(10):
        game = Game.deal(rules, seed=seed)
        while not game.over:
            seat = game.turn
            known = len(game.view(seat).known)
            while game.turn == seat:
                events = game.play(COUNTER.choose(game.view(seat)))
            assert isinstance(events[1], Trio) or len(game.view(seat).known) > known


@pytest.mark.parametrize("count", [2, 3, 4])
def test_it_takes_the_best_chance_counting_a_win_three_times(count):
    for seed in range(6):
        for game in positions(Rules("nana", 3, trios_to_win=count), seed):
            if not game.over:
                view = game.view(game.turn)
                wins = view.winning_numbers(view.seat)
                worth = {
                    move: sum(chance * (3 if n in wins else 1) for n, chance in trios.items())
                    for move, trios in Odds.of(view).trios.items()
                }
                assert worth[COUNTER.choose(view)] == pytest.approx(max(worth.values()))


def test_of_two_certain_trios_it_takes_the_one_that_wins():
    hands = [[1, 1, 1, 2, 3, 4, 5, 7, 7, 7], [2, 3, 4, 5, 6, 6, 8, 8, 9, 10]]
    game = Game(Rules("nana", 2), hands, [2, 3, 4, 5, 6, 8, 9, 9, 10, 10])
    assert COUNTER.choose(game.view(0)) == Move("high", 0)


def test_it_swaps_away_the_card_that_covers_its_sevens():
    hands = [
        [2, 7, 7, 7, 8, 9, 10, 11, 12],
        [1, 2, 3, 4, 5, 6, 10, 11, 12],
        [1, 2, 3, 4, 5, 6, 8, 9, 10],
        [1, 3, 4, 5, 6, 8, 9, 11, 12],
    ]
    assert COUNTER.choose(Game(Rules("simple", 4, True), hands).view(0)) == Move("offer", 0, 2)


def test_it_answers_a_request_as_it_does_the_view():
    for game in positions(Rules("spicy", 4, teams=True), 2):
        if not game.over:
            view = game.view(game.to_act)
            assert COUNTER.choose(read_request(write_request(view))) == COUNTER.choose(view)


def test_it_refuses_a_request_that_no_deal_fits():
    request = write_request(Game.deal(Rules("simple", 3), seed=1, first=0).view(0))
    request["events"] = [{"type": "reveal", "seat": 0, "move": "low 1", "value": 12}]
    with pytest.raises(InvalidRecordError, match="no deal"):
        COUNTER.choose(read_request(request))


def test_no_seat_has_an_edge_in_self_play_on_all_cores():
    pytest.importorskip("numba")
    games = new_games(Rules("simple", 3), 3000, seed=1)
    on_all_cores(self_play, games, new_seats(games))
    wins = [(games["board"]["winner"] == seat).sum() for seat in range(3)]
    assert wins == pytest.approx([1000] * 3, abs=80)
    assert games["board"]["turns"].max() < 40
