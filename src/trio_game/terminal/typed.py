"""Moves as people type them. Whatever could mean two things is refused, with the reason."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NoReturn

from trio_game.bots import LEVELS
from trio_game.rules import (
    SETUPS,
    IllegalMoveError,
    InvalidSetupError,
    Move,
    Rules,
    TrioError,
    View,
)
from trio_game.rules.errors import quoted
from trio_game.terminal.sitting import AIDS, Choices, usual_rules
from trio_game.words import Teller, Words

_COMMANDS = ("help", "rules", "hand", "table", "trios", "look", "again", "quit")
_COACHING = ("notes", "hint", "chances", "review")
# These may be followed by more.
_VERBS = ("save", "new", "aid")
_ENGLISH = Words()


def tokens(text: str) -> list[str]:
    """Words and numbers, without case, accents or punctuation.

    >>> tokens(" Zoë's LOWEST, t3!")
    ['zoe', 'lowest', 't', '3']
    """
    text = unicodedata.normalize("NFKD", text).casefold()
    text = "".join(char for char in text if not unicodedata.combining(char))
    return re.findall(r"(?<!\w)-\d+|\d+|[^\W\d_]+", re.sub(r"['\u2019]s\b", " ", text))


def read_command(line: str, words: Words) -> tuple[str | None, str]:
    """The command that a line is, if any, and what follows it."""
    verb, _, rest = line.partition(" ")
    for command in (*_VERBS, *_COMMANDS, *_COACHING):
        said = verb if command in _VERBS else line
        key = f"command.{command}"
        for form in f"{words(key)}, {_ENGLISH(key)}".split(", "):
            if (tokens(form) or form) == (tokens(said) or said):
                return command, rest.strip() if command in _VERBS else ""
    return None, ""


def read_move(text: str, view: View, teller: Teller, own_name: str = "") -> Move:
    """A legal move for seat 0, or a `TrioError` that says why not."""
    return _Reader(text, view, teller, own_name).move()


def read_aid(text: str, words: Words) -> str:
    for aid in AIDS:
        if tokens(text) in (tokens(aid), tokens(words(f"aid.{aid}"))):
            return aid
    raise TrioError("bad_aid", words("refusal.bad_aid", aids=aid_names(words)))


def aid_names(words: Words) -> str:
    return words.listed((words.lower(f"aid.{aid}") for aid in AIDS), "or")


def read_choices(
    said: list[str], choices: Choices, words: Words, levels: Sequence[str] = LEVELS
) -> Choices:
    """What follows `new`. Naming any part of the setup names it afresh."""
    bots, said = _take_bots(said, words, levels)
    choices = replace(choices, rules=_read_rules(said, words) or choices.rules)
    try:
        return choices.seating(bots) if bots else choices
    except TrioError as error:
        message = words("refusal.too_many_bots", count=len(choices.levels))
        raise TrioError(error.code, message) from None


def _take_bots(said: list[str], words: Words, levels: Sequence[str]) -> tuple[list[str], list[str]]:
    """The bots that are named, and the other words. A name such as my-bot2 is several words."""
    names = {tuple(tokens(name)): level for level in levels for name in (level, words.level(level))}
    bots, others = [], []
    while said:
        name = max(
            (name for name in names if name == tuple(said[: len(name)])), key=len, default=()
        )
        if name:
            bots.append(names[name])
        else:
            others.append(said[0])
        said = said[len(name) or 1 :]
    return bots, others


def _read_rules(said: list[str], words: Words) -> Rules | None:
    mode, players, teams = None, None, False
    for word in said:
        if word in _known(words, "teams"):
            teams = True
        elif word.isdecimal():
            players = int(word)
        elif word not in _known(words, "new_fillers"):
            try:
                mode = Rules(word).mode
            except InvalidSetupError:
                raise TrioError("bad_new", words("refusal.bad_new", text=quoted(word))) from None
    if mode is None and players is None and not teams:
        return None
    mode = mode or "simple"
    try:
        return usual_rules(mode, players, teams)
    except InvalidSetupError as error:
        counts = (rules.players for rules in SETUPS if (rules.mode, rules.teams) == (mode, teams))
        message = words(f"refusal.{error.code}", counts=words.listed(counts, "or"))
        raise TrioError(error.code, message) from None


def _known(words: Words, *kinds: str) -> list[str]:
    """The words that are understood as these parts of a line. English ones always are."""
    keys = [f"typed.{kind}" for kind in kinds]
    return [word for key in keys for word in tokens(f"{words(key)} {_ENGLISH(key)}")]


class _Reader:
    def __init__(self, text: str, view: View, teller: Teller, own_name: str) -> None:
        self.text, self.view, self.names, self.words = text, view, teller.names, teller.words
        self.said = tokens(text)
        self.called = [tokens(name) for name in (own_name, *self.names[1:])]
        self.known = partial(_known, self.words)
        self.ends = {word: end for end in ("low", "high") for word in self.known(end)}

    def move(self) -> Move:
        if self.view.turn is None:
            self.refuse("game_over")
        if self.view.in_swap_round:
            return self.swap()
        move = self.reveal()
        try:
            self.view.place_of(move)
        except IllegalMoveError as error:
            self.refuse(error.code)
        return move

    def refuse(self, code: str, **details: object) -> NoReturn:
        usual = {
            "text": quoted(self.text.strip()),
            "name": self.names[1],
            "names": ", ".join(self.names[1:]),
            "last": len(self.view.slots),
        }
        raise TrioError(code, self.words(f"refusal.{code}", **usual | details))

    def swap(self) -> Move:
        hand = self.view.hand
        said = [w for w in self.said if w not in self.known("fillers", "mine", "articles")]
        if verb := next((word for word in said if word in self.known("keep", "offer")), ""):
            said.remove(verb)
        if verb in self.known("keep"):
            return Move("keep", 0) if said in ([], ["0"]) else self.refuse("swap_first")
        if verb and len(said) == 2 and said[0] == "0":  # A record's form: seat 0 is nobody else.
            said.pop(0)
        if len(said) != 1:
            self.refuse("swap_first")
        if verb and said[0] in self.ends:
            return Move("offer", 0, hand[0 if self.ends[said[0]] == "low" else -1])
        if not said[0].isdecimal():
            self.refuse("swap_first")
        if (number := int(said[0])) not in hand:
            held = self.words("plain.hand", numbers=", ".join(map(str, hand)))
            self.refuse("card_not_held", number=number, hand=held)
        return Move("offer", 0, number)

    def reveal(self) -> Move:
        said = self.said
        ends = [at for at, word in enumerate(said) if word in self.ends]
        # A name may itself hold a word for an end.
        meant = {
            Move.parse(f"{self.ends[said[at]]} {seat}")
            for at in ends
            for seat in self.seats(said[:at] + said[at + 1 :])
        }
        if len(meant) == 1:
            return meant.pop()
        if meant:
            options = sorted({self.names[move.target] for move in meant})
            self.refuse("which_player", names=self.words.listed(options, "or"))
        rest = [word for word in said if word not in self.known("fillers", "low", "high")]
        if len(ends) == 1:
            if not rest:
                self.refuse("whose")
            if rest[0].isdecimal():
                self.refuse("seat_number")
            self.refuse("no_such_player", text=quoted(" ".join(rest)))
        slot = [word for word in rest if word not in self.known("table")]
        if not ends and len(slot) == 1 and slot[0].lstrip("-").isdecimal():
            return Move("table", int(slot[0]) - 1)
        if not ends and self.seats(said):
            self.refuse("which_end")
        if rest and rest[0] in self.known("keep", "offer"):
            self.refuse("no_swap_round")
        return self.refuse("not_understood")

    def seats(self, said: list[str]) -> list[int]:
        """Everyone whom these words could mean."""
        # A small word that stands alone may be the start of a name, as in "a baja".
        rest = [word for word in said if word not in self.known("fillers")] or said
        if whole := [s for s, name in enumerate(self.called) if name and name in (said, rest)]:
            return whole
        if not rest:
            return []
        if rest == ["0"] or all(word in self.known("mine") for word in rest):
            return [0]
        if self.view.rules.teams and rest[-1] in self.known("partner"):
            return [self.view.rules.side(0)[1]]
        if len(rest) == 2 and rest[0] in self.known("player") and rest[1].isdecimal():
            return [seat for seat in range(len(self.names)) if seat + 1 == int(rest[1])]
        start = " ".join(rest)
        return [
            seat
            for seat, name in enumerate(" ".join(name) for name in self.called)
            if name and (name.startswith(start) or start == name + "s")
        ]
