"""Whether a move could be saved, for `/healthz`."""

import asyncio
import time

from trio_game.storage.store import SqlStore

_ANSWER_SECONDS = 2.5
# Anyone may ask, as often as they like, so they share a trial.
_FRESH_SECONDS = 0.5


class Health:
    def __init__(self, store: SqlStore) -> None:
        self._store = store
        self._trial: asyncio.Task[bool] | None = None
        self._began = 0.0

    async def can_save(self) -> bool:
        now, trial = time.monotonic(), self._trial
        if trial is None or (trial.done() and now - self._began > _FRESH_SECONDS):
            self._trial = trial = asyncio.create_task(self._store.can_save())
            self._began = now
        await asyncio.wait([trial], timeout=_ANSWER_SECONDS)
        return trial.done() and trial.result()
