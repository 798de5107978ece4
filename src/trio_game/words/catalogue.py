"""Looking words up, as `web/lib/words.js` does on the page."""

import json
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path
from typing import Literal

from trio_game.rules import Rules

FOLDER = Path(__file__).parent / "lang"
LANGUAGES = tuple(sorted(file.stem for file in FOLDER.glob("*.json")))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def per_cent(chance: float) -> str:
    """Rounded, but never to impossible or to certain."""
    number = (Decimal(str(chance)) * 100).quantize(1, ROUND_HALF_UP)
    return "<1" if 0 < chance < 0.01 else ">99" if 0.99 < chance < 1 else str(number)


class Words:
    """One of `LANGUAGES`, with the plain apostrophe that every terminal has.

    >>> Words("de")("hand.closed", count=1), Words()("story.turn.other", name="Ana")
    ('1 Karte', "Ana's turn")
    """

    def __init__(self, language: str = "en") -> None:
        self.language = language
        text = (FOLDER / f"{language}.json").read_text("utf-8").replace("\u2019", "'")
        self._entries: dict[str, str | dict[str, str]] = json.loads(text)

    def __call__(self, key: str, /, **params: object) -> str:
        return self.template(key, params.get("count")).format_map(params)

    def __contains__(self, key: str) -> bool:
        return key in self._entries

    def template(self, key: str, count: object = None) -> str:
        """An entry with forms is chosen by `count`, which it may name outright, as for "an 8"."""
        entry = self._entries[key]
        if isinstance(entry, str):
            return entry
        one = count == 1 or (count == 0 and self.language == "fr")
        return entry.get(str(count)) or entry.get("one" if one else "other", entry["other"])

    def listed(self, items: Iterable[object], joint: Literal["and", "or"] = "and") -> str:
        *others, last = [str(item) for item in items] or [""]
        if not others:
            return last
        return self(f"common.{joint}", others=", ".join(others), last=last, count=last)

    def labelled(self, label: object, text: object) -> str:
        return self("common.labelled", label=label, text=text)

    def lower(self, key: str, /, **params: object) -> str:
        """A label for use inside a sentence, where only German nouns keep their capital."""
        text = self(key, **params)
        return text if self.language == "de" else text.lower()

    def percent(self, chance: float) -> str:
        number = per_cent(chance)
        text = self("chance.percent", number=number.lstrip("<>"))
        key = {"<1": "chance.under", ">99": "chance.over"}.get(number)
        return self(key, chance=text) if key else text

    def number(self, value: int) -> str:
        """As in "a 4" and "an 8"."""
        return self("card.number", count=value)

    def trios(self, values: Iterable[int]) -> list[str]:
        """As in "4s"."""
        return [self("needs.trio", value=value) for value in values]

    def level(self, name: str) -> str:
        """A bot's level, or an outside bot's own name."""
        return self(f"level.{name}") if f"level.{name}" in self else name

    def rules(self, rules: Rules, *, short: bool = False) -> str:
        key = "rules_name.teams" if rules.teams else "rules_name.solo"
        setup = self(key, mode=self(f"mode.{rules.mode}"), count=rules.players)
        house = rules.house_rules
        if house and short:
            return f"{setup} · {self('house.title')}"
        parts = [self(f"house.{key}", count=value) for key, value in house.items()]
        return self("rules_name.house", setup=setup, rules=", ".join(parts)) if house else setup

    def goal(self, rules: Rules) -> str:
        """How the game is won."""
        if not (rules.house_rules and rules.trios_to_win):
            return self(f"mode.{rules.mode}.goal")
        key = f"house.goal.{rules.mode}" if 7 in rules.numbers else f"house.no_sevens.{rules.mode}"
        return self(key, count=rules.trios_to_win)
