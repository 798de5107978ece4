"""Moves as people type them. Whatever could mean two things is refused, with the reason."""

import re
import unicodedata
from dataclasses import replace
from typing import NoReturn

from trio_game.bots import LEVELS
from trio_game.rules import IllegalMoveError, InvalidSetupError, Move, Rules, TrioError, View
from trio_game.rules.errors import quoted
from trio_game.terminal import words
from trio_game.terminal.sitting import Choices

_FILLERS = (*words.FILLERS, *words.FILLERS_TOO)


def tokens(text: str) -> list[str]:
    """Words and numbers, without case, accents or punctuation.

    >>> tokens(" Zoë's LOWEST, t3!")
    ['zoe', 'lowest', 't', '3']
    """
    text = unicodedata.normalize("NFKD", text).casefold()
    text = "".join(char for char in text if not unicodedata.combining(char))
    return re.findall(r"(?<!\w)-\d+|\d+|[^\W\d_]+", re.sub(r"['\u2019]s\b", " ", text))


def read_move(text: str, view: View, names: words.Names, own_name: str = "") -> Move:
    """A legal move for seat 0, or a `TrioError` that says why not."""
    return _Reader(text, view, names, own_name).move()


def read_choices(said: list[str], choices: Choices) -> Choices:
    """What follows `new`. Naming any part of the setup names it afresh."""
    mode, players, teams = None, None, False
    for word in said:
        if word in LEVELS:
            choices = choices.changed(level=word)
        elif word in words.IN_TEAMS:
            teams = True
        elif word.isdecimal():
            players = int(word)
        elif word not in words.NEW_FILLERS:
            try:
                mode = Rules(word).mode
            except InvalidSetupError:
                message = words.REFUSALS["bad_new"].format(text=quoted(word))
                raise TrioError("bad_new", message) from None
    if mode is None and players is None and not teams:
        return choices
    try:
        rules = Rules(mode or "simple", (4 if teams else 3) if players is None else players, teams)
    except InvalidSetupError as error:
        raise TrioError(error.code, words.sentence(str(error))) from None
    return replace(choices, rules=rules)


class _Reader:
    def __init__(self, text: str, view: View, names: words.Names, own_name: str) -> None:
        self.text, self.view, self.names = text, view, names
        self.said = tokens(text)
        self.called = [tokens(name) for name in (own_name, *names[1:])]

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
        raise TrioError(code, words.REFUSALS[code].format_map(usual | details))

    def swap(self) -> Move:
        hand = self.view.hand
        said = [w for w in self.said if w not in (*_FILLERS, *words.MINE, *words.ARTICLES)]
        verb = said.pop(0) if said and said[0] in (*words.KEEP_WORDS, *words.OFFER_WORDS) else ""
        if verb in words.KEEP_WORDS:
            return Move("keep", 0) if said in ([], ["0"]) else self.refuse("swap_first")
        if verb and len(said) == 2 and said[0] == "0":  # A record's form: seat 0 is nobody else.
            said.pop(0)
        if len(said) != 1:
            self.refuse("swap_first")
        if verb and said[0] in words.ENDS:
            return Move("offer", 0, hand[0 if words.ENDS[said[0]] == "low" else -1])
        if not said[0].isdecimal():
            self.refuse("swap_first")
        if (number := int(said[0])) not in hand:
            self.refuse("card_not_held", number=number, hand=words.hand(self.view))
        return Move("offer", 0, number)

    def reveal(self) -> Move:
        said = self.said
        ends = [at for at, word in enumerate(said) if word in words.ENDS]
        # A name may itself hold a word for an end.
        meant = {
            Move.parse(f"{words.ENDS[said[at]]} {seat}")
            for at in ends
            for seat in self.seats(said[:at] + said[at + 1 :])
        }
        if len(meant) == 1:
            return meant.pop()
        if meant:
            options = sorted({self.names[move.target] for move in meant})
            self.refuse("which_player", names=words.listed(options, "or"))
        rest = [word for word in said if word not in _FILLERS and word not in words.ENDS]
        if len(ends) == 1:
            if not rest:
                self.refuse("whose")
            if rest[0].isdecimal():
                self.refuse("seat_number")
            self.refuse("no_such_player", text=quoted(" ".join(rest)))
        slot = [word for word in rest if word not in words.TABLE_WORDS]
        if not ends and len(slot) == 1 and slot[0].lstrip("-").isdecimal():
            return Move("table", int(slot[0]) - 1)
        if not ends and self.seats(said):
            self.refuse("which_end")
        if rest and rest[0] in (*words.KEEP_WORDS, *words.OFFER_WORDS):
            self.refuse("no_swap_round")
        return self.refuse("not_understood")

    def seats(self, said: list[str]) -> list[int]:
        """Everyone whom these words could mean."""
        rest = [word for word in said if word not in _FILLERS]
        if whole := [s for s, name in enumerate(self.called) if name and name in (said, rest)]:
            return whole
        if not rest:
            return []
        if rest == ["0"] or all(word in words.MINE for word in rest):
            return [0]
        if self.view.rules.teams and rest[-1] == words.PARTNER_WORD:
            return [self.view.rules.side(0)[1]]
        if len(rest) == 2 and rest[0] in words.SEAT_WORDS and rest[1].isdecimal():
            return [seat for seat in range(len(self.names)) if seat + 1 == int(rest[1])]
        start = " ".join(rest)
        return [
            seat
            for seat, name in enumerate(" ".join(name) for name in self.called)
            if name and (name.startswith(start) or start == name + "s")
        ]
