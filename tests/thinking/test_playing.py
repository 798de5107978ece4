import asyncio
import os
import time
from contextlib import closing

import pytest

from trio_game import Game, Rules
from trio_game._accelerator import accelerator
from trio_game.bots import make_bot
from trio_game.thinking import playing


def think():
    time.sleep(0.05)
    move = make_bot("counter").choose(Game.deal(Rules(), seed=1, first=0).view(0))
    return os.getpid(), accelerator.on, move


def test_only_a_worker_that_gets_no_rest_moves_to_numba(monkeypatch, caplog):
    pytest.importorskip("numba")
    monkeypatch.delenv("TRIO_COMPILE", raising=False)
    monkeypatch.setattr(playing, "BEHIND_SECONDS", 0.2)

    async def run():
        with closing(playing.PlayingWorker()) as worker:
            tasks = len(asyncio.all_tasks())
            [(process, compiled, move)] = {await worker.run(think) for _ in range(10)}
            assert (compiled, len(asyncio.all_tasks())) == (False, tasks)

            await asyncio.gather(*(worker.run(time.sleep, 0.3) for _ in range(2)), late(worker))
            async with asyncio.timeout(600):
                while await worker.run(os.getpid) == process:
                    await worker.run(time.sleep, 0.2)
            assert (await worker.run(think))[1:] == (True, move)

    async def late(worker):
        await asyncio.sleep(0.4)
        await worker.run(think)

    asyncio.run(run())
    assert "now run on Numba" in caplog.text
