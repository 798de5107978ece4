"""A review's codes in English, for the terminal."""

from typing import Any, NamedTuple

from trio_game.cli._shared import a_card

SENTENCES = {
    "slip_asked": "{card} had been shown as {a_value} on turn {turn}, so it could not match.",
    "slip_forgot": "{card} was shown as {a_value} on turn {turn}.",
    "own_cards": "The {value}s that you needed were in your own hand.",
    "own_mismatch": "{card} was {a_value}, which did not match.",
    "missed_certain": "The trio of {value}s could be worked out.",
    "ruled_out": "{card} could not be {a_value}: it was {span}.",
    "out_of_reach": "The trio of {value}s was out of reach.",
    "likelier": "{card} gave {chance}, against {played} for your choice.",
    "missed_win": "{card} gave a chance of {chance} to win the game with {value}s.",
    "gift": "That left {seat} a sure trio {chance} of the time; with {card} it was {safer}.",
    "quiet": "{card} had been shown, so it gave nothing away, but passed up a chance of {chance}.",
    "close": "{card} gave {chance} against {played}: too small a gap to call a mistake.",
    "estimated": "{card} looks better, at an estimated {chance} against {played}.",
    "long_shot": "A chance of {chance}, with nothing clearly better on offer.",
    "bad_luck": "Bad luck: when you chose the last card, the trio had a chance of {chance}.",
    "sure_trio": "You took a certain trio of {value}s.",
    "found_trio": "You found the {value}s, from a chance of {chance}.",
    "why_own": "{card} was {a_value}.",
    "why_shown": "{card} was shown as {a_value} on turn {turn}.",
    "why_gave": "{card} had to be the {value} that you gave.",
    "why_squeezed": "{card} had to be {span}{gone}: {a_value}.",
    "why_only_place": "{card} was the only place left for {a_value}.",
    "why_only_hand": "{card} had to be {a_value}, since no other hand or slot could hold it.",
    "why_counted": "{card} was {a_value} however the unseen cards were shared out.",
    "why_either": "{card} could be {values}, and each led to a trio.",
}


def percent(chance: float) -> str:
    """Rounded, but never to impossible or to certain."""
    return "<1%" if 0 < chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


class Words(NamedTuple):
    names: list[str]
    seat: int

    def card(self, card: dict[str, Any]) -> str:
        if card["seat"] is None:
            return f"table card {card['index'] + 1}"
        whose = "your" if card["seat"] == self.seat else f"{self.names[card['seat']]}'s"
        return f"{whose} {('', 'second ', 'third ')[card['depth']]}{card['end']}est"

    def say(self, phrase: dict[str, Any]) -> str:
        params = phrase["params"]
        words = dict(params)
        for key, value in params.items():
            if key == "card":
                words[key] = self.card(value)
            elif key in ("chance", "played", "safer"):
                words[key] = percent(value)
            elif key == "seat":
                words[key] = self.names[value]
            elif key == "value":
                words["a_value"] = a_card(value)
            elif key == "low":
                high = params["high"]
                words["span"] = f"exactly {high}" if value == high else f"from {value} to {high}"
            elif key == "values":
                words[key] = " or ".join(map(a_card, value))
            elif key == "gone":
                gone = ", ".join(map(str, value))
                words[key] = f", and every {gone} was accounted for" if gone else ""
        text = SENTENCES[phrase["code"]].format(**words)
        return text[0].upper() + text[1:] if text.startswith(("your ", "table card")) else text
