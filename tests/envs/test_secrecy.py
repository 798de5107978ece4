"""Two games that a seat cannot tell apart give it the same bytes, in every environment."""

import random
from dataclasses import replace

import numpy as np
import pytest

from tests.envs.playing import GAMES, same, spiel_state
from trio_game import Game, Move, TrioError
from trio_game.bots import make_bot
from trio_game.envs import aec_env, gym_env, to_action, vector_env
from trio_game.kernel import dealt_game, new_seats


def a_few_turns(rules):
    """A game stopped at a move of seat 0, with every team's swap and a trio behind it."""
    # Where the first trio wins, a move will have to do.
    begun = (lambda game: game.moves) if rules.trios_to_win == 1 else (lambda g: any(g.trios))
    for seed in range(100):
        game, bot = Game.deal(rules, seed=seed), make_bot("sharp")
        while not game.over and (game.to_act or game.asked or not begun(game)):
            seat = game.to_act
            game.play(game.legal_moves(seat)[-1] if game.asked else bot.choose(game.view(seat)))
        if not game.over and len(game.moves) < 28:
            return game
    raise AssertionError("no game had an early trio")


def twin_of(game):
    """The game with as many hidden cards and rivals' offers changed as seat 0 would not notice."""
    rules, rng, twin, view = game.rules, random.Random(0), game, game.view(0)
    for _ in range(150):
        record = twin.record()
        piles, moves = [*map(list, record.hands), list(record.table)], list(record.moves)
        one, two = rng.choices([pile for pile in piles[1:] if pile], k=2)
        a, b = rng.randrange(len(one)), rng.randrange(len(two))
        one[a], two[b] = two[b], one[a]
        if rules.teams and moves[at := rng.randrange(rules.players)].target % len(rules.sides):
            moves[at] = Move("offer", moves[at].target, rng.choice(piles[moves[at].target]))
        try:
            other = Game.from_record(
                replace(record, hands=piles[:-1], table=piles[-1], moves=moves)
            )
        except TrioError:
            continue
        twin = other if other.view(0) == view else twin
    assert (twin.hands, twin.table) != (game.hands, game.table)
    return twin


def all_that_seat_0_is_given(game, observation):
    options = {**game.rules.to_dict(), "observation": observation}
    aec, batch = aec_env(**options, render_mode="ansi"), vector_env(1, **options, bots=None)
    replay, given = Game.from_record(game.record(), upto=0), []
    aec.reset(options={"game": replay})
    batch.reset(seed=0)
    games, seats, episodes = batch._tables
    games[:] = dealt_game(game.record())
    if game.rules.teams:
        seats[:] = new_seats(games)
    seats["board"] = games["board"][:, None]
    episodes["recent"]["last"] = (game.first - 1) % game.rules.players
    for move in game.moves:
        action = to_action(move, replay.view(replay.to_act))
        replay.play(move), aec.step(action)
        seen, *outcome, info = batch.step([action])
        given += [aec.observe("player_0"), {"text": aec.render(), "info": repr(aec.infos)}]
        given += [info, dict(enumerate(outcome)), seen if info["seat"][0] == 0 else {}]
    assert same({key: array[0] for key, array in seen.items()}, aec.observe("player_0"))
    single = gym_env(**options, render_mode="ansi")
    seen, info = single.reset(seed=0, options={"game": game})
    state = spiel_state(game, observation=observation)
    spiel = state.information_state_string(0), state.observation_string(0), state.legal_actions()
    filmed = gym_env(**options, render_mode="rgb_array")
    filmed.reset(seed=0, options={"game": game})
    rest = (*spiel, np.array(state.observation_tensor(0)), single.render(), filmed.render())
    return [*given, seen, info, dict(enumerate(rest))]


@pytest.mark.parametrize("rules", GAMES, ids=str)
def test_no_observation_or_info_depends_on_a_hidden_card(rules):
    game = a_few_turns(rules)
    twin = twin_of(game)
    for observation in ("seen", "face_up"):
        ours, theirs = (all_that_seat_0_is_given(each, observation) for each in (game, twin))
        assert all(same(one, other) for one, other in zip(ours, theirs, strict=True))
