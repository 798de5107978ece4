"""OpenSpiel's searches, from any game and with a bot's rollouts."""

import random

import numpy as np
import pytest
from open_spiel.python.algorithms import ismcts

from tests.envs.playing import GAMES, HANDS, TABLE, played, spiel_state
from tests.support import lively_move
from trio_game import Game, InvalidSetupError, Rules, TrioError
from trio_game.bots import make_bot
from trio_game.envs import openspiel_evaluator, openspiel_game, openspiel_state, to_action, to_move
from trio_game.odds import sample_deals

TEAMS = Rules("simple", 4, teams=True)


@pytest.mark.parametrize("rules", GAMES, ids=str)
def test_a_state_stands_where_the_game_does_and_plays_on_as_it_does(rules):
    game, rng = played(rules, 1, 40), random.Random(1)
    view = game.view(game.to_act)
    for each in (game, Game.from_view(view, *sample_deals(view, 1, seed=1))):
        state = openspiel_state(each, observation="face_up")
        assert state.game.view(view.seat).known == view.known
        assert (state.game.hands, state.game.table) == (each.hands, each.table)
        while not (onward := state.game).over:
            seat = onward.to_act
            move = rng.choice(onward.legal_moves(seat)) if onward.asked else None
            state.apply_action(to_action(move or lively_move(onward, rng), onward.view(seat)))
        assert [seat for seat, paid in enumerate(state.returns()) if paid == 1] == [*onward.winners]
    if not rules.teams:
        assert openspiel_state(game).history() == spiel_state(game).history()


@pytest.mark.parametrize(
    ("answers", "as_a_state"),
    [
        ("offer 3, offer 2, offer 1, offer 0", "offer 0, offer 1, offer 2, offer 3"),
        ("keep 3, offer 0, keep 2", "offer 0, keep 1, keep 2"),
        ("offer 2, keep 0, keep 1", "keep 0, keep 1"),
        ("offer 0, offer 2", "offer 0"),
        ("keep 1", ""),
    ],
)
def test_swap_answers_are_put_in_the_order_of_the_seats(answers, as_a_state):
    game = Game.deal(TEAMS, seed=1)
    for kind, seat in map(str.split, answers.split(", ")):
        game.play(f"{kind} {seat} {game.hands[int(seat)][0] if kind == 'offer' else ''}".strip())
    got = openspiel_state(game).game
    assert ", ".join(f"{move.kind} {move.target}" for move in got.moves) == as_a_state
    assert got.hands == game.hands


def test_the_cap_counts_from_the_deal_and_bad_input_is_named():
    game = Game(Rules(), HANDS, TABLE)
    for move in ("low 0", "high 0") * 2:
        game.play(move)
    assert [openspiel_state(game, max_turns=cap).is_terminal() for cap in (2, 3)] == [True, False]
    with pytest.raises(InvalidSetupError, match="max_turns must be above the turns"):
        openspiel_state(game, max_turns=1)
    with pytest.raises(InvalidSetupError, match="from_view"):
        openspiel_state(game.view(0))
    with pytest.raises(TrioError, match="no bot 'clever'"):
        openspiel_evaluator("clever")


def test_rollouts_vary_repeat_by_seed_and_leave_the_state_alone():
    state = openspiel_state(Game(Rules(), HANDS, TABLE))
    before = str(state)

    def rollouts(evaluator):
        return [tuple(evaluator.evaluate(state)) for _ in range(12)]

    returns = rollouts(openspiel_evaluator(seed=1))
    assert returns == rollouts(openspiel_evaluator(seed=1))
    assert {tuple(sorted(each)) for each in returns} == {(-0.5, -0.5, 1)}
    assert len(set(returns)) > 1
    assert str(state) == before


def test_the_evaluator_keeps_to_the_cap_and_takes_any_kind_of_state():
    bot = make_bot("casual", 1)
    evaluator, game = openspiel_evaluator(bot, 1), Game(Rules(), HANDS, TABLE)
    assert not evaluator.evaluate(openspiel_state(game, max_turns=1)).any()
    undealt = openspiel_game().new_initial_state()
    assert evaluator.evaluate(undealt).max() == 1
    assert evaluator.prior(undealt) == undealt.chance_outcomes()
    prior = dict(evaluator.prior(openspiel_state(game)))
    assert (len(prior), sum(prior.values())) == (15, pytest.approx(1))
    assert to_move(max(prior, key=prior.get), game.view(0)) == bot.choose(game.view(0))
    while not game.over:
        game.play(bot.choose(game.view(game.to_act)))
    assert evaluator.evaluate(openspiel_state(game)).argmax() == game.winners[0]


def test_ismcts_starts_on_a_win_that_is_three_reveals_away():
    hands = [[1, 1, 2, 2, 3, 3, 4, 4, 7, 7], [1, 2, 3, 4, 5, 5, 5, 6, 6, 7]]
    game = Game(Rules("nana", 2), hands, [6, 8, 8, 8, 9, 9, 9, 10, 10, 10])
    # Both have seen where every seven is, so any other move hands the rival the game.
    for move in ("high 0", "high 0", "low 0", "high 1", "low 1"):
        game.play(move)
    state, sampler = openspiel_state(game), random.Random(0).random
    bot = ismcts.ISMCTSBot(
        state.get_game(),
        openspiel_evaluator(seed=0),
        1.0,
        40,
        random_state=np.random.RandomState(0),
    )
    bot.set_resampler(lambda state, seat: state.resample_from_infostate(seat, sampler))
    assert state.action_to_string(bot.step(state)) in ("high 0", "high 1")
