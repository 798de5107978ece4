"""A screen from the service, and what both the full screen and `--plain` say of it."""

from collections.abc import Sequence

from trio_game.rules import LINKS, Move, Rules
from trio_game.tables.shapes import Cue, FaceUp, RevealCue, Screen
from trio_game.words import Teller, Words


class Scene:
    def __init__(self, screen: Screen, teller: Teller) -> None:
        assert screen["game"]
        self.screen, self.game, self.own = screen, screen["game"], screen["you"]["seats"][0]
        self.rules = Rules(**screen["table"]["rules"])
        self.teller, self.words, self.names = teller, teller.words, teller.names

    @property
    def phase(self) -> str:
        """`turn` or `swap` when the player is to move, and otherwise `watch` or `over`."""
        return self.game["phase"] if self.own["prompt"] or self.game["result"] else "watch"

    def news(self) -> str:
        """What has just happened. A win is left to `question`."""
        return " ".join(self._told(cue) for cue in self.screen["cue"] if cue["type"] != "win")

    def face_up(self) -> list[str]:
        return [self._reveal(self.game["turn"] or 0, card) for card in self.game["face_up"]]

    def question(self) -> str:
        """The result, or what the player is to do, unless that is to begin a turn."""
        game, words, rules = self.game, self.words, self.rules
        if game["result"]:
            return self.teller.win(game["result"])
        if game["phase"] == "swap":
            return words("told.your_swap", name=self.names[rules.side(0)[1]])
        if not (value := game["chasing"]):
            return ""
        find = words(f"told.find.{len(game['face_up'])}", value=value)
        if links := [n for n in LINKS[value] if n in rules.numbers and rules.mode != "simple"]:
            find = words("told.links", find=find, numbers=words.listed(links))
        return f"{find}."

    def _told(self, cue: Cue) -> str:
        if cue["type"] == "reveal":
            return self._reveal(cue["seat"], cue)
        note = self.own["note"]
        if cue["type"] == "swap" and 0 in cue["seats"] and note:
            return self.words("swap.note", **note) + "."
        return self.teller.outcome(cue)

    def _reveal(self, seat: int, card: FaceUp | RevealCue) -> str:
        move = Move.parse(card["move"])
        own = seat and move.kind != "table" and move.target == seat
        key = f"told.reveal.{'own' if own else self.teller.person(seat)}"
        asked = self.teller.asked(move, seat)
        return self.words(key, name=self.names[seat], card=asked, value=card["value"])


def needs(words: Words, width: int, trios: int | None, linked: bool, numbers: Sequence[int]) -> str:
    """What a side lacks, in as many words as the edge of its box holds.

    >>> from functools import partial
    >>> needs = partial(needs, Words())
    >>> needs(40, 2, False, [4, 7, 11]), needs(22, 2, False, [4, 7, 11])
    ('needs 2 trios, 4s, 7s or 11s', '2 trios or 4s/7s/11s')
    >>> needs(22, None, True, [7]), needs(22, None, False, [7]), needs(22, 3, True, [7])
    ('needs a link or 7s', 'needs 7s', '3 trios, a link or 7s')
    """
    if trios == 1:
        return words("needs.any")
    other = [words("told.needs_trios", count=trios)] * bool(trios)
    other += [words("told.needs_link")] * linked
    wins = [words("told.needs_number", value=number) for number in numbers]
    if not (other or wins):
        return words("needs.nothing")
    forms = (
        words("told.needs", wins=words.listed([*other, *wins], "or")),
        words.listed(filter(None, [*other, "/".join(wins)]), "or"),
        "/".join([*other[:1], *map(str, numbers)]),
    )
    return next(
        (form for form in forms if len(form) <= width), "/".join(map(str, numbers)) or other[0]
    )


def rules_lines(words: Words, rules: Rules) -> list[str]:
    lines = [words("rules.turn.text"), words("rules.turn.miss"), words("rules.turn.trio")]
    lines.append(words.goal(rules))
    pairs = ", ".join(f"{a}-{b}" for a in LINKS for b in LINKS[a] if a < b <= rules.highest)
    if pairs and rules.mode != "simple":
        lines.append(words("told.linked", pairs=pairs))
    if rules.teams:
        lines += [words("rules.teams.text"), f"{words('rules.teams.swap')} {words('swap.help')}"]
    return lines
