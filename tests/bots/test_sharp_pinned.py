"""`sharp` is a yardstick, so its decisions never change: every move of three games per setup."""

import pytest

from tests.bots.playthroughs import games_of, pinned, told
from trio_game import SETUPS


@pytest.mark.parametrize("rules", SETUPS, ids=str)
def test_its_decisions_are_pinned(rules):
    assert told(games_of("sharp", rules)) == pinned("sharp", rules)
