"""Cards, events and the coach's phrases as sentences, as `web/learn/phrases.js` words them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from trio_game.rules import Move
from trio_game.words.catalogue import Words, capital

Json = Mapping[str, Any]


class Teller(NamedTuple):
    """Tells of a table with these `names`, to the `seat` that it calls "you", if any.

    A review of somebody else is `about` their seat.
    """

    words: Words
    names: Sequence[str]
    seat: int | None = None
    about: int | None = None

    def personal(self, key: str) -> str:
        """The form of a sentence that names the player, if it has one and that is wanted."""
        named = f"{key}.named"
        return named if self.about is not None and named in self.words else key

    @property
    def player(self) -> str:
        return "" if self.about is None else self.names[self.about]

    def person(self, seat: int) -> str:
        return "you" if seat == self.seat else "other"

    def company(self, seats: Iterable[int]) -> str:
        return self.words.listed(self.names[seat] for seat in seats)

    def card(self, card: Json) -> str:
        if (seat := card["seat"]) is None:
            return self.words("card.table", slot=card["index"] + 1)
        key = f"card.{self.person(seat)}.{card['end']}.{card['depth']}"
        return self.words(key, name=self.names[seat])

    def asked(self, move: Move, asker: int | None) -> str:
        """The card that a reveal asks for."""
        if move.kind == "table":
            return self.card({"seat": None, "index": move.target})
        if move.target == asker != self.seat:
            return self.words(f"card.own.{move.kind}")
        return self.card({"seat": move.target, "end": move.kind, "depth": 0})

    def starts(self, seat: int) -> str:
        return self.words(f"told.starts.{self.person(seat)}", name=self.names[seat])

    def teams(self, sides: Iterable[Iterable[int]]) -> str:
        return self.words("told.teams", teams="; ".join(map(self.company, sides)))

    def outcome(self, event: Json) -> str:
        """A miss, a trio, a swap or a `no_swap`, as the bot protocol writes it."""
        if event["type"] == "miss":
            return self.words("told.miss")
        if event["type"] == "trio":
            key = f"told.trio.{self.person(event['seat'])}"
            return self.words(key, name=self.names[event["seat"]], value=event["value"])
        key = "story.swapped" if event["type"] == "swap" else "story.kept"
        return self.words(key, names=self.company(event["seats"])) + "."

    def win(self, result: Json) -> str:
        """A screen's `result`."""
        words, winners = self.words, result["winners"]
        numbers = words.listed(words.trios(result["numbers"]))
        trios = words(f"told.by.{result['by']}", numbers=numbers, count=len(result["numbers"]))
        others = [seat for seat in winners if seat != self.seat]
        who = "other" if self.seat not in winners else "team" if others else "you"
        return words(f"told.win.{who}", names=self.company(others), trios=trios, count=len(others))

    def points(self, chance: float) -> str:
        """A difference between two chances."""
        return self.words("review.points", count=round(100 * chance))

    def expert(self, move: Json) -> str:
        """The expert's move in a piece of advice."""
        gain = self.words("coach.expert_gain", points=self.points(move["gain"]))
        return f"{self.say(move['reason'])} {gain}"

    def say(self, phrase: Json) -> str:
        """One of the coach's codes."""
        words, given = self.words, phrase["params"]
        params = {**given, "player": self.player}
        params["kinds"] = words.listed(words.trios(given.get("kinds", ())))
        params["gone"] = words.listed(words.trios(given.get("gone", ())))
        params["numbers"] = words.listed(map(words.number, given.get("values", ())), "or")
        for key in given.keys() & {"chance", "played", "safer"}:
            params[key] = words.percent(given[key])
        if "value" in given:
            params["number"] = words.number(given["value"])
        if "low" in given:
            params["only"] = words.number(given["low"])
        if "seat" in given:
            params["name"] = self.names[given["seat"]]
        if "card" in given:
            params["card"] = self.card(given["card"])
            params["Card"] = capital(params["card"])
        key = self.personal(_key(phrase))
        # Each language decides where the card stands, and a sentence may begin with it.
        template = re.sub(r"(^|[.!?] )\{card\}", r"\1{Card}", words.template(key))
        return " ".join([template.format_map(params), *map(self.say, given.get("because", ()))])


def _key(phrase: Json) -> str:
    """Two codes have a second wording, for a range of one number and for numbers that are gone."""
    code, params = phrase["code"], phrase["params"]
    if code == "ruled_out" and params["low"] == params["high"]:
        return "say.ruled_out_exactly"
    if code == "why_squeezed" and params["gone"]:
        return "say.why_squeezed_gone"
    return f"say.{code}"
