"""The routes for lessons, replay, review, puzzles and history: `docs/protocol-learning.md`."""

from fastapi import APIRouter

from trio_game.server.learning import history, lessons, puzzles, records

__all__ = ["router"]

router = APIRouter()
for _part in (lessons, records, puzzles, history):
    router.include_router(_part.router)
