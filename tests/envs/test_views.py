"""Each part of the observation says what the docs say that it does."""

import re

import numpy as np
import pytest

from tests.envs.playing import GAMES, HANDS, TABLE
from tests.support import ROOT, positions
from trio_game import Game, IllegalMoveError, InvalidMoveError, Place, Rules, TrioError
from trio_game.envs import observe, parts, to_action, to_move


def after(moves, game=None):
    game = game or Game(Rules(), HANDS, TABLE)
    for move in moves.split(", "):
        game.play(move)
    return game


def look(game, seat, observation="seen"):
    return parts(observe(game.view(seat), observation)["observation"])


def numbers(row):
    return [at + 1 for at, copies in enumerate(row) for _ in range(copies)]


@pytest.mark.parametrize("rules", GAMES, ids=str)
def test_the_parts_agree_with_the_view_and_the_cards(rules):
    for count, game in enumerate(positions(rules, 3)):
        if count % 7 and not game.over:
            continue
        seat = game.to_act if count % 2 and not game.over else count % rules.players
        view, seen = game.view(seat), look(game, seat)
        seats = [(seat + row) % rules.players for row in range(rules.players)]
        count_wins = {None: 0, 3: 1, 1: 2, 2: 3, 4: 5, 5: 6, 6: 7}[rules.trios_to_win]
        assert list(seen["rules"]) == [count_wins, rules.mode != "simple", rules.teams]
        assert (seen["seats"].sum(), seen["swap_round"][0]) == (rules.players, view.in_swap_round)
        assert numbers(seen["hand"]) == list(view.hand)
        assert numbers(seen["winning"]) == ([] if game.over else list(view.winning_numbers(seat)))
        assert set(numbers(seen["unclaimed"])) == set(rules.numbers) - set(sum(view.trios, ()))
        assert numbers(seen["chased"]) == list(game.face_up[:1])
        assert seen["face_up"].sum() == len(view.face_up)
        assert game.over or tuple(seen["slots"][: rules.table_size]) == view.slots
        for row, other in enumerate(seats):
            assert seen["turn"][row] == (other == view.turn)
            assert seen["sizes"][row] == view.hand_sizes[other]
            assert numbers(seen["trios"][row]) == sorted(view.trios[other])
            held = np.bincount(np.array(game.hands[other], int), minlength=13)[1:]
            assert (seen["at_least"][row] <= held).all()
            assert (held <= seen["at_most"][row]).all()
        mask = observe(view)["action_mask"]
        assert sorted(to_move(a, view) for a in np.flatnonzero(mask)) == sorted(view.legal)
        for move in () if view.in_swap_round else view.legal:
            hand, at = place = view.place_of(move)
            shows = numbers(seen["shows"][to_action(move, view)])
            card = game.table[at] if hand is None else game.hands[hand][at]
            assert shows == [card] or (not shows and Place(*place) not in view.known)


def test_without_memory_a_card_is_shown_until_the_seat_starts_its_turn():
    game = after("low 1, table 0, high 0, table 4, high 2")
    seen = look(game, 2, "face_up")
    # Seat 2 sits before seat 0, and two before seat 1.
    assert np.argwhere(seen["reveals"]).tolist() == [
        *([1, 0, 4], [1, 1, 12]),
        *([2, 0, 3], [2, 1, 16], [2, 2, 1]),
    ]
    assert (np.argwhere(seen["numbers"])[:, 2] + 1).tolist() == [1, 7, 12, 12, 11]
    game.play("low 2")
    seen = look(game, 2, "face_up")
    assert np.argwhere(seen["numbers"]).tolist() == [[0, 0, 1]]
    assert "shows" not in seen
    assert numbers(look(game, 2)["shows"][12]) == [7]


def test_without_memory_older_turns_leave_no_trace():
    games = [
        after(f"{turn}, low 1, high 1, low 2, high 2, low 0, high 0")
        for turn in ("table 0, table 1", "table 2, table 3")
    ]
    for kind, alike in (("face_up", True), ("seen", False)):
        one, other = (observe(game.view(1), kind)["observation"] for game in games)
        assert np.array_equal(one, other) == alike


def test_a_swap_shows_its_numbers_to_the_partners_alone():
    game = Game.deal(Rules("simple", 4, teams=True), seed=1, first=0)
    gave, got = game.hands[0][0], game.hands[2][-1]
    after(f"offer 0 {gave}, keep 1, offer 2 {got}", game)
    ours, theirs = look(game, 0), look(game, 1)
    assert (numbers(ours["gave"]), numbers(ours["got"])) == ([gave], [got])
    assert gave in numbers(ours["at_least"][2])
    assert np.argwhere(ours["swaps"]).tolist() == [[3, 0]]
    assert np.argwhere(theirs["swaps"]).tolist() == [[2, 1]]
    assert not any(part.any() for part in (theirs["gave"], theirs["got"], theirs["at_least"][1:]))


def test_the_docs_give_the_layout():
    rows = re.findall(
        r"^\| (\d+) \| `(\w+)` \| ([\d, ]+) \|", (ROOT / "docs/environments.md").read_text(), re.M
    )
    size = len(observe(Game.deal(Rules()).view(0))["observation"])
    assert rows == [
        (str(part.flat[0]), name, ", ".join(map(str, part.shape)))
        for name, part in parts(np.arange(size)).items()
    ]


def test_bad_input_is_named():
    game = Game(Rules(), HANDS, TABLE)
    view = game.view(0)
    for action in (-1, 35, 1.0, None, "3"):
        with pytest.raises(InvalidMoveError, match="not an action"):
            to_move(action, view)
    with pytest.raises(IllegalMoveError, match="low 3 is not open"):
        to_move(6, view)
    with pytest.raises(IllegalMoveError, match="keep 0 is not open"):
        to_action("keep 0", view)
    with pytest.raises(TrioError, match="spectator"):
        observe(game.view(None))
    with pytest.raises(TrioError, match="'seen' or 'face_up'"):
        observe(view, "all")
    with pytest.raises(TrioError, match='under "observation"'):
        parts(observe(view))
