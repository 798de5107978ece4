"""Lessons. They need no odds, so a first visit never waits."""

from collections.abc import Iterable

from trio_game.coach.lessons import follow
from trio_game.coach.phrases import card
from trio_game.coach.scripts import LESSONS
from trio_game.service.frames import frames, made_up_cast, position, read_taps
from trio_game.service.replies.study import Lesson, Lessons

_NEXT = dict(zip(LESSONS, list(LESSONS)[1:], strict=False))


def listed() -> Lessons:
    return {"lessons": [{"id": id, "optional": each.optional} for id, each in LESSONS.items()]}


def lesson(id: str, taps: Iterable[str]) -> Lesson:
    now = follow(id, read_taps(taps))
    news, view = [] if now.wrong else frames(now.game.record(), 0, now.news), now.game.view(0)
    return {
        **made_up_cast(now.game.rules, 0),
        "moves": [str(move) for move in now.accepted],
        "frames": [{**frame, "say": now.remarks.get(frame["move"])} for frame in news],
        "position": position(now.game, 0, ask=bool(now.right)),
        "say": now.say,
        "point": [str(move) for move in now.right],
        "card": card(view, now.right[0]) if now.right and not view.in_swap_round else None,
        "wrong": now.wrong,
        "step": len(now.accepted),
        "steps": now.steps,
        "done": not now.right,
        "next": _NEXT.get(id),
    }
