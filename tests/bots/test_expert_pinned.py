"""The shipped weights make the same moves until they are retrained: a game per setup."""

import pytest

from tests.bots.playthroughs import games_of, pinned, told
from trio_game import SETUPS


@pytest.mark.parametrize("rules", SETUPS, ids=str)
def test_its_decisions_are_pinned(rules):
    assert told(games_of("expert", rules)) == pinned("expert", rules)
