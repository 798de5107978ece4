"""Positions with a certain trio, found in games that seeded bots play."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from functools import lru_cache
from hashlib import blake2b
from itertools import count
from typing import NamedTuple

from trio_game.bots import make_bot
from trio_game.coach.phrases import phrase, rounded
from trio_game.coach.reasoning import SureTrio, sure_trios, why
from trio_game.coach.shapes import Phrase
from trio_game.odds import Odds
from trio_game.rules import Game, Move, Record, Rules, TrioError, View

KINDS = ("recall", "reach", "deduction", "counting")
"""Easiest first."""

_SETUPS = (Rules("simple", 3), Rules("spicy", 3), Rules("simple", 4), Rules("spicy", 4))
# Every earlier turn has to be watched, so an easy puzzle comes early in its game.
_LAST_TURN = {"recall": 10, "reach": 16, "deduction": 24, "counting": 30}
_WEEK = ("recall", "recall", "reach", "reach", "deduction", "deduction", "counting")


class Puzzle(NamedTuple):
    kind: str
    record: Record
    """The game up to the solver's turn. It holds the whole deal."""


class Attempt(NamedTuple):
    moves: tuple[Move, ...]
    """Those that keep the trio certain, up to the first that does not."""
    wrong: Phrase | None


def daily_id(day: date) -> str:
    return f"{_WEEK[day.weekday()]}-{day.toordinal()}"


def kind_for(streak: int) -> str:
    """An endless run steps up after every third puzzle solved."""
    return KINDS[min(streak // 3, len(KINDS) - 1)]


def read_id(id: str) -> tuple[str, int]:
    match = re.fullmatch(r"([a-z]+)-([0-9]{1,12})", id)
    if not match or match[1] not in KINDS:
        raise TrioError("no_such_puzzle", "there is no such puzzle")
    return match[1], int(match[2])


@lru_cache(maxsize=512)
def puzzle(id: str) -> Puzzle:
    """The same on every machine: the bots use no generator, and certainty is exact."""
    kind, _ = read_id(id)
    digests = (blake2b(f"{id} {tries}".encode(), digest_size=6).digest() for tries in count())
    games = (puzzles_in(int.from_bytes(digest), _LAST_TURN[kind]) for digest in digests)
    return next(found for game in games for found in game if found.kind == kind)


def puzzles_in(seed: int, turns: int) -> Iterator[Puzzle]:
    """The puzzles in the first turns of one game. Forgetful bots leave trios lying."""
    game, bot = Game.deal(_SETUPS[seed % len(_SETUPS)], seed=seed), make_bot("casual", seed)
    for _ in range(turns):
        if (seat := game.turn) is None:
            return
        view = game.view(seat)
        if kind := _kind(view, sure_trios(view, Odds.of(view))):
            yield Puzzle(kind, game.record())
        while game.turn == seat:
            game.play(bot.choose(game.view(seat)))


def _kind(view: View, trios: list[SureTrio]) -> str | None:
    """A position is as hard as its easiest trio, and no puzzle if that is in the seat's hand."""
    if not trios or any(not trio.effort and not trio.shown for trio in trios):
        return None
    if effort := trios[0].effort:
        return KINDS[1 + effort]
    whole = sum(copies == 3 for copies in Counter(view.known.values()).values())
    stacked = all(any(shown["card"]["depth"] for shown in trio.shown) for trio in trios)
    return "reach" if stacked or whole > len(trios) else "recall"


def attempt(puzzle: Puzzle, moves: Sequence[Move]) -> Attempt:
    """Any reveal is right that keeps a trio certain. A guess is wrong even if it would match."""
    game = Game.from_record(puzzle.record)
    for at, move in enumerate(moves[:3]):
        view = game.view(game.turn)
        view.place_of(move)
        chance = Odds.of(view).finish[move]
        if chance < 1:
            guess = phrase("puzzle_guess", chance=rounded(chance))
            return Attempt(tuple(moves[:at]), guess if chance else phrase("puzzle_no_trio"))
        game.play(move)
    return Attempt(tuple(moves[:3]), None)


def solution(puzzle: Puzzle, begun: Sequence[Move]) -> SureTrio:
    """The right moves made so far, carried on to the trio, and explained from the start."""
    game = Game.from_record(puzzle.record)
    seat = game.turn
    basis, moves, steps = game.view(seat), list(begun), list[Phrase]()
    odds = Odds.of(basis)
    for at in range(3):
        view = game.view(seat)
        if at == len(moves):
            moves += sure_trios(view, Odds.of(view))[0].moves
        # Where the first card decides the number, the others are certain only once it is up.
        if at == 1 and steps[0]["code"] == "why_either":
            basis, odds = view, Odds.of(view)
        place, (reveal, *_) = view.place_of(moves[at]), game.play(moves[at])
        value = reveal.to_dict()["value"]
        steps.append(why(basis, odds, moves[at], place, value))
    return SureTrio(value, tuple(moves), steps)
