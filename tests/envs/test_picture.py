"""The `rgb_array` picture shows the game."""

import numpy as np
import pytest

from tests.envs.playing import HANDS, HOUSE, TABLE
from tests.support import positions
from trio_game import Game, Rules
from trio_game.envs import gym_env, to_action
from trio_game.envs.picture import draw

GOLD, BACK = (0xFF, 0xC9, 0x33), (0x33, 0x40, 0x7F)


def rows_with(colour, picture):
    """The bands, from the top, with at least half a card of that colour."""
    found = (picture == colour).all(-1).reshape(-1, 64 * picture.shape[1]).sum(1)
    return np.flatnonzero(found > 600).tolist()


def test_a_seven_turns_gold_where_it_lies_and_is_then_remembered():
    env = gym_env(render_mode="rgb_array")
    env.reset(seed=0, options={"game": Game(Rules(), HANDS, TABLE)})
    before = env.render()
    assert (before.shape, before.dtype) == ((320, 704, 3), np.uint8)
    assert (rows_with(GOLD, before), rows_with(BACK, before)) == ([], [1, 2, 3])
    env.step(to_action("table 0", env.game.view(0)))
    assert rows_with(GOLD, env.render()) == [3]
    game = env.game
    game.play("low 0")
    after = draw(game.view(0))
    assert rows_with(GOLD, after) == [4]
    changed = np.flatnonzero((before != after)[192:256].any((0, 2)))
    assert 72 < changed.min() < changed.max() < 106


def test_remembered_cards_can_be_told_apart():
    figures = set()
    for slot in range(9):
        game = Game(Rules(), HANDS, TABLE)
        game.play(f"table {slot}"), game.play("low 0" if TABLE[slot] > 1 else "high 0")
        figures.add(draw(game.view(None))[192:256, 72 + 40 * slot :][:, :40].tobytes())
    assert len(figures) == 9


@pytest.mark.parametrize("rules", [Rules("spicy", 6, teams=True), *HOUSE[:5]], ids=str)
def test_a_whole_game_keeps_one_size_of_frame(rules):
    frames = [draw(game.view(0)) for game in positions(rules, 1) if game.over or not game.face_up]
    assert len({frame.shape for frame in frames}) == 1
    assert not np.array_equal(frames[0], frames[-1])
