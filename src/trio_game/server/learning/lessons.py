"""Lessons. They need no compiled code, so a first visit never waits."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from trio_game.coach.lessons import follow
from trio_game.coach.scripts import LESSONS
from trio_game.server.learning.asking import cast, taps
from trio_game.server.learning.frames import frames, position

router = APIRouter()

_NEXT = dict(zip(LESSONS, list(LESSONS)[1:], strict=False))


@router.get("/api/lessons")
async def lessons() -> Response:
    listed = [{"id": id, "optional": lesson.optional} for id, lesson in LESSONS.items()]
    return JSONResponse({"lessons": listed})


@router.post("/api/lessons/{id}")
async def lesson(request: Request, id: str) -> Response:
    moves, _ = await taps(request)
    now = follow(id, moves)
    news = [] if now.wrong else frames(now.game.record(), 0, now.news)
    return JSONResponse(
        {
            **cast(now.game.rules, 0),
            "moves": [str(move) for move in now.accepted],
            "frames": [frame | {"say": now.remarks.get(frame["move"])} for frame in news],
            "position": position(now.game, 0, ask=bool(now.right)),
            "say": now.say,
            "point": [str(move) for move in now.right],
            "wrong": now.wrong,
            "step": len(now.accepted),
            "steps": now.steps,
            "done": not now.right,
            "next": _NEXT.get(id),
        }
    )
