"""What a player has done in lessons and puzzles. The page counts, and the service adds up."""

import re
from typing import Any

from trio_game.rules.errors import quoted
from trio_game.rules.reading import expect, optional_list, refuse
from trio_game.service.replies.play import Scores

MAX_BYTES = 16 << 10
# The latest of each list that are kept.
_KEPT = {"lessons": 50, "dailies": 10, "misses": 200}
_LONGEST_STREAK = 10**6


def read_scores(given: object) -> Scores:
    """From a page or a download. Raises `InvalidRecordError`."""
    scores = expect(given, dict, "the scores")
    return {
        "lessons": _words(scores, "lessons"),
        "dailies": _words(scores, "dailies"),
        "misses": _words(scores, "misses"),
        "run": None if scores.get("run") is None else _word(scores["run"], "run"),
        "streak": _count(scores, "streak"),
        "best": _count(scores, "best"),
        "newcomer": scores.get("newcomer") is not False,
    }


def combined(older: Scores | None, newer: Scores) -> Scores:
    """Nothing that either has done is lost. Only one run can go on, which is the newer's."""
    older = older or newer
    return {
        **newer,
        "lessons": _latest("lessons", [*older["lessons"], *newer["lessons"]]),
        "dailies": _latest("dailies", [*older["dailies"], *newer["dailies"]]),
        "misses": _latest("misses", [*older["misses"], *newer["misses"]]),
        "best": max(older["best"], newer["best"]),
        "newcomer": older["newcomer"] and newer["newcomer"],
    }


def brought_in(own: Scores | None, other: Scores) -> Scores:
    """With those of a file or of another device, whose run goes on only if there is no other."""
    return combined(other, own) if own and (own["streak"] or own["run"]) else combined(own, other)


def _latest(key: str, words: list[str]) -> list[str]:
    return [*dict.fromkeys(words)][-_KEPT[key] :]


def _words(scores: dict[str, Any], key: str) -> list[str]:
    return _latest(key, [_word(word, key) for word in optional_list(scores, key)])


def _word(word: object, key: str) -> str:
    if not isinstance(word, str) or not re.fullmatch(r"[a-z0-9_:-]{1,40}", word):
        refuse(f'"{key}" cannot hold {quoted(word)}')
    return word


def _count(scores: dict[str, Any], key: str) -> int:
    count = expect(scores.get(key, 0), int, f'"{key}"')
    if not 0 <= count <= _LONGEST_STREAK:
        refuse(f'"{key}" must be from 0 to {_LONGEST_STREAK}')
    return count
