"""A merged player's history is the one that they would have had all along."""

import random

import pytest

from tests.storage.test_history import finish, history  # noqa: F401
from trio_game.bots import LEVELS


@pytest.mark.parametrize("history", ["sqlite", "postgresql"], indirect=True)
def test_it_is_as_if_one_player_had_played_them_all(history):  # noqa: F811
    rng = random.Random(0)
    for number in range(160):
        who = " ".join(rng.choices(["Old", "New", "Ben", *LEVELS], k=4))
        how = {key: rng.random() < 0.25 for key in ("teams", "practice", "helped")}
        how["winner"] = rng.randrange(4)
        finish(history, f"merged {number}", who, **how)
        one = who.replace("Old", "One").replace("New", "One").replace("Ben", "Bo")
        finish(history, f"always {number}", one, **how)
    assert history.count("Old") > 50
    history.merge("Old", "New")

    def summed(player):
        lists = (history.games_of(player, 200, unaided=only) for only in (False, True))
        numbers = [sorted(game.id.split()[1] for game in games) for games in lists]
        return history.count(player), history.against_bots(player), numbers

    assert summed("New") == summed("One")
    assert summed("Ben") == summed("Bo")
    assert summed("Old") == (0, [], [[], []])
