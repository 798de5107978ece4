"""The games that can be set up, as data, so that no client needs the rules to offer them."""

from contextlib import suppress
from functools import cache
from itertools import product
from typing import Any

from trio_game.rules import SETUPS, InvalidSetupError, Rules
from trio_game.rules.setups import HOUSE_RULES, PLAYERS, TABLE_SIZES
from trio_game.service.replies.play import HouseRules, Setup
from trio_game.tables.errors import Refused
from trio_game.tables.screens import rules_screen

_READY = (
    Rules("simple", 3, trios_to_win=4),
    Rules("simple", 2, highest=10, hand_size=10),
    Rules("spicy", 2, highest=10, hand_size=10),
)


def rules_from(given: dict[str, Any]) -> Rules:
    try:
        return Rules(**given)
    except InvalidSetupError as error:
        raise Refused("bad_setup", reason=error.code) from None


def setups() -> list[Setup]:
    return [
        {
            **rules_screen(rules),
            "hand": rules.hand_size,
            "table": rules.table_size,
            "numbers": rules.highest,
            "sides": rules.sides,
            "trios": rules.trios_to_win,
        }
        for rules in SETUPS
    ]


@cache
def house_rules() -> HouseRules:
    counts, decks = HOUSE_RULES["trios_to_win"], []
    for players, highest, size in product(
        PLAYERS, HOUSE_RULES["highest"], HOUSE_RULES["hand_size"]
    ):
        if 3 * highest - players * size in TABLE_SIZES:
            most = max(n for n in counts if _allowed("simple", players, n, highest, size))
            spicy = _allowed("spicy", players, None, highest, size)
            decks.append((players, highest, size, most, int(spicy)))
    return {"ready": [*map(rules_screen, _READY)], "most_trios": counts[-1], "decks": decks}


def _allowed(mode: str, players: int, trios: int | None, highest: int, size: int) -> bool:
    with suppress(InvalidSetupError):
        return bool(Rules(mode, players, trios_to_win=trios, highest=highest, hand_size=size))
    return False
