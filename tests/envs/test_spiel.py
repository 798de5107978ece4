import pickle
import random
import subprocess
import sys
from collections import Counter

import numpy as np
import pyspiel
import pytest
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import ismcts, mcts

from tests.envs.playing import GAMES, spiel_state
from tests.support import lively_move, positions
from trio_game import Game, InvalidSetupError, Rules, TrioError
from trio_game.envs import observe, openspiel_game, register, to_action

SOLO = [rules for rules in GAMES if not rules.teams]


@pytest.mark.parametrize("rules", GAMES, ids=str)
def test_it_passes_openspiels_own_test(rules):
    game = openspiel_game(**rules.to_dict(), max_turns=10)
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize(
    "rules", [Rules("nana", 2), Rules("spicy", 6, teams=True), Rules(trios_to_win=2)], ids=str
)
def test_a_whole_game_has_perfect_recall_and_pays_its_winners(rules):
    game, rng = Game.deal(rules, seed=2), random.Random(2)
    state = spiel_state(game)
    asked, before = [set() for _ in game.hands], [""] * rules.players
    while not game.over:
        seat, view = game.to_act, game.view(game.to_act)
        now = [state.information_state_string(other) for other in range(rules.players)]
        # What a seat knew, it still knows; and it never faces the same state twice.
        assert all(map(str.startswith, now, before))
        assert now[seat] not in asked[seat]
        asked[seat].add(now[seat])
        assert state.current_player() == seat
        assert state.observation_tensor(seat) == observe(view)["observation"].tolist()
        assert {state.action_to_string(a) for a in state.legal_actions()} == {*map(str, view.legal)}
        if game.asked or len(game.moves) < 12:
            # It knows what it did, too.
            children = {
                state.child(a).information_state_string(seat) for a in state.legal_actions()
            }
            assert len(children) == len(view.legal)
        move, before = rng.choice(view.legal) if game.asked else lively_move(game, rng), now
        state.apply_action(to_action(move, view))
        game.play(move)
    assert state.is_terminal()
    assert state.game.record() == game.record()
    assert [seat for seat, paid in enumerate(state.returns()) if paid == 1] == list(game.winners)
    assert sum(state.returns()) == pytest.approx(0)


def test_a_seat_recalls_whether_it_kept_or_was_never_asked():
    states = []
    for moves in (["keep 0", "keep 1"], ["offer 0 {}", "keep 1", "keep 2"]):
        game = Game.deal(Rules("simple", 4, teams=True), seed=1)
        for move in moves:
            game.play(move.format(game.hands[0][0]))
        states.append(spiel_state(game))
    alike = [len({s.information_state_string(seat) for s in states}) == 1 for seat in range(4)]
    assert alike == [False, True, False, True]


@pytest.mark.parametrize("rules", SOLO, ids=str)
def test_a_resampled_state_is_a_real_history_that_the_seat_cannot_tell_apart(rules):
    sampler, games = random.Random(0).random, [game.copy() for game in positions(rules, 1)]
    for seat, game in enumerate([games[0], games[len(games) // 2], games[-1]]):
        seat, state = seat % rules.players, spiel_state(game)
        other = state.resample_from_infostate(seat, sampler)
        assert other.information_state_string(seat) == state.information_state_string(seat)
        assert other.game.view(seat) == game.view(seat)
        assert (other.current_player(), other.returns()) == (
            state.current_player(),
            state.returns(),
        )
        assert len(other.history()) == len(state.history())
        assert game.moves or other.game.hands != game.hands


def test_resampling_draws_deals_as_shuffling_does():
    rules, rng = Rules("nana", 2), random.Random(0)
    mine = [1, 1, 2, 4, 5, 6, 7, 8, 9, 10]
    game = Game(rules, [mine, [1, 3, 4, 5, 6, 7, 8, 9, 9, 10]], [3, 3, 2, 2, 4, 5, 6, 7, 8, 10])
    for move in ("low 0", "low 0", "low 1", "low 1", "high 1"):
        game.play(move)
    rest, kept = [*game.record().hands[1], *game.table], []
    while len(kept) < 4000:
        rng.shuffle(rest)
        hand = sorted(rest[:10])
        if hand[:2] == [1, 3] and hand[-1] == 10:
            kept.append(hand[1:] + rest[10:])
    state, drawn = spiel_state(game), []
    for _ in range(600):
        other = state.resample_from_infostate(0, rng.random).game
        drawn.append([*other.hands[1], *other.table])
    for wanted, got in zip(zip(*kept, strict=True), zip(*drawn, strict=True), strict=True):
        wanted, got = Counter(wanted), Counter(got)
        for number in rules.numbers:
            chance = wanted[number] / len(kept)
            spread = 4.5 * (chance * (1 - chance) * (1 / len(drawn) + 1 / len(kept))) ** 0.5
            assert abs(got[number] / len(drawn) - chance) <= spread + 0.003


def test_resampling_works_during_the_deal_and_is_refused_in_teams():
    state = openspiel_game().new_initial_state().child(0).child(0)
    sampler = pyspiel.UniformProbabilitySampler(1, 0.0, 1.0)
    assert len({tuple(state.resample_from_infostate(1, sampler).history()) for _ in range(9)}) > 1
    assert dict(state.chance_outcomes())[0] == 1 / 34
    with pytest.raises(TrioError, match="no 1 left"):
        state.child(0).child(0)
    with pytest.raises(NotImplementedError, match="team game"):
        spiel_state(Game.deal(Rules("simple", 4, True))).resample_from_infostate(0, sampler)


def test_openspiels_python_ismcts_plays_a_game_and_finds_a_win():
    hands = [[1, 1, 2, 2, 3, 3, 4, 7, 7, 7], [1, 2, 3, 4, 4, 5, 5, 5, 6, 6]]
    game = Game(Rules("nana", 2), hands, [6, 8, 8, 8, 9, 9, 9, 10, 10, 10])
    rng, sampler = np.random.RandomState(0), random.Random(0).random

    def searcher(state, simulations):
        rollouts = mcts.RandomRolloutEvaluator(1, rng)
        return ismcts.ISMCTSBot(state.get_game(), rollouts, 1.0, simulations, random_state=rng)

    state = spiel_state(game, max_turns=4)
    bot = searcher(state, 5)
    while not state.is_terminal():
        state.apply_action(bot.step(state))
    game.play("high 0"), game.play("high 0")
    state = spiel_state(game, max_turns=2)
    bot = searcher(state, 60)
    bot.set_resampler(lambda state, seat: state.resample_from_infostate(seat, sampler))
    assert state.child(bot.step(state)).returns() == [1, -1]


def test_it_loads_by_name_and_survives_pickling():
    register()
    game = pyspiel.load_game("python_trio(mode=spicy,players=4,teams=true,max_turns=9)")
    assert str(game) == str(openspiel_game("picante", 4, True, max_turns=9))
    state = spiel_state(Game.deal(Rules(), seed=1)).child(0)
    assert str(pickle.loads(pickle.dumps(state)).child(1)) == str(state.child(1))
    assert pickle.loads(pickle.dumps(game)).new_initial_state().is_chance_node()
    step = rl_environment.Environment(game).reset()
    assert len(step.observations["info_state"][0]) == game.observation_tensor_size()
    with pytest.raises(InvalidSetupError, match="3 to 6 players"):
        pyspiel.load_game("python_trio(players=9)")


def test_house_rules_are_parameters_that_the_published_games_leave_out():
    register()
    published = "python_trio(max_turns=1000,mode=simple,observation=seen,players=3,teams=False)"
    for name in ("python_trio", "python_trio(trios_to_win=3,highest=0,first=-1)"):
        assert str(pyspiel.load_game(name)) == published
    game = pyspiel.load_game("python_trio(players=2,trios_to_win=2,highest=4,hand_size=3,first=1)")
    assert game == openspiel_game("simple", 2, trios_to_win=2, highest=4, hand_size=3, first=1)
    state = pickle.loads(pickle.dumps(game)).new_initial_state()
    for action in [0, 1, 2, 3] * 3:
        state.apply_action(action)
    assert state.chance_outcomes() == [(1, 1.0)]
    assert state.child(1).game.rules == Rules("simple", 2, trios_to_win=2, highest=4, hand_size=3)
    with pytest.raises(TrioError, match="seat 1 starts"):
        state.child(0)
    with pytest.raises(InvalidSetupError, match="first seat must be from 0 to 2"):
        openspiel_game(first=3)
    with pytest.raises(InvalidSetupError, match="Spicy has no trios_to_win"):
        pyspiel.load_game("python_trio(mode=spicy,trios_to_win=4)")


MCCFR = """
import numpy as np
from open_spiel.python.algorithms.outcome_sampling_mccfr import OutcomeSamplingSolver
from trio_game.envs import openspiel_game

game, states = openspiel_game(), []
new = game.new_initial_state
game.new_initial_state = lambda: states.append(new()) or states[-1]
np.random.seed(0)
OutcomeSamplingSolver(game).iteration()
print(max(len(state.history()) for state in states))
"""


def test_outcome_sampling_runs_at_the_default_cap():
    # In a process of its own, where nothing else has raised the recursion limit.
    assert int(subprocess.check_output([sys.executable, "-W", "ignore", "-c", MCCFR])) > 2000
