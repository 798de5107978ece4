"""What a run of reviews says of a player: how recall is changing, and what keeps going wrong."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from trio_game.coach.phrases import rounded
from trio_game.coach.reviewing import verdicts
from trio_game.coach.shapes import Recurring, Trend
from trio_game.rules import Record

_ENOUGH_TESTS = 3
# Gifts and oversights have no puzzle that would train them.
_PUZZLE_FOR = {
    "slip_asked": "recall",
    "slip_forgot": "recall",
    "out_of_reach": "reach",
    "missed_certain": "deduction",
    "ruled_out": "deduction",
    "missed_win": "deduction",
    "likelier": "counting",
}


class Tally(NamedTuple):
    tested: int
    recalled: int
    mistakes: tuple[tuple[str, str], ...]
    """The kind of each, and the kind of puzzle for it."""


@lru_cache(maxsize=1024)
def tally(record: Record, seat: int) -> Tally:
    found, recall = verdicts(record, seat)
    codes = [(verdict.kind, verdict.reason["code"]) for verdict in found]
    mistakes = tuple((kind, _PUZZLE_FOR[code]) for kind, code in codes if code in _PUZZLE_FOR)
    return Tally(recall["tested"], recall["recalled"], mistakes)


def trend(games: list[Tally]) -> Trend | None:
    """The share recalled in the older and the newer half of the games, given oldest first."""
    games = [game for game in games if game.tested]
    middle, shares = len(games) // 2, []
    for half in (games[:middle], games[middle:]):
        tested = sum(game.tested for game in half)
        if tested < _ENOUGH_TESTS:
            return None
        shares.append(rounded(sum(game.recalled for game in half) / tested))
    return {"earlier": shares[0], "lately": shares[1]}


def recurring(games: list[Tally]) -> Recurring | None:
    """The commonest kind of mistake among those made in more than one game."""
    mistakes = [mistake for game in games for mistake in game.mistakes]
    for kind, times in Counter(kind for kind, _ in mistakes).most_common():
        spread = sum(kind in dict(game.mistakes) for game in games)
        if spread > 1:
            puzzles = Counter(puzzle for made, puzzle in mistakes if made == kind)
            puzzle = puzzles.most_common(1)[0][0]
            return {"kind": kind, "times": times, "games": spread, "puzzle": puzzle}
    return None
