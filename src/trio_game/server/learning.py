"""The routes for lessons, replay, review, puzzles and history."""

from fastapi import APIRouter

router = APIRouter()
