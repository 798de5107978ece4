import asyncio
import os
import time
from contextlib import closing

import psutil
import pytest

from trio_game import Rules, TrioError
from trio_game.thinking import worker as module
from trio_game.thinking.worker import Worker


def with_worker(script, job_seconds=60, wait_seconds=60):
    """Runs the script with a worker that has started, and its process."""

    async def run():
        with closing(Worker("test", job_seconds=job_seconds, wait_seconds=wait_seconds)) as worker:
            await script(worker, psutil.Process(await worker.run(os.getpid)))

    asyncio.run(run())


async def refusal(work):
    with pytest.raises(TrioError) as caught:
        await work
    return caught.value.code


async def ends(process):
    async with asyncio.timeout(20):
        await asyncio.to_thread(process.wait, 20)


def test_a_late_worker_is_replaced_and_the_next_in_line_is_served(caplog):
    async def script(worker, process):
        process.suspend()
        late, after = await asyncio.gather(refusal(worker.run(os.getpid)), worker.run(os.getpid))
        assert (late, after == process.pid) == ("busy", False)
        await ends(process)

    with_worker(script, job_seconds=0.3)
    assert "took over 0.3 s" in caplog.text


def test_a_worker_that_died_idle_costs_no_request():
    async def script(worker, process):
        process.kill()
        assert await worker.run(os.getpid) != process.pid

    with_worker(script)


def test_each_failure_of_a_job_is_a_code(caplog):
    async def script(worker, process):
        assert await refusal(worker.run(Rules, "chess")) == "unknown_mode"
        assert await refusal(worker.run(int, "seven")) == "server_error"
        assert await worker.run(os.getpid) == process.pid
        assert await refusal(worker.run(os._exit, 1)) == "server_error"
        assert await worker.run(int, "7") == 7

    with_worker(script)
    assert "ValueError" in caplog.text


def test_work_that_nobody_waits_for_is_dropped(tmp_path):
    async def script(worker, process):
        jobs = [worker.run(time.sleep, 600), worker.run(os.mkdir, tmp_path / "queued")]
        tasks = [asyncio.create_task(job) for job in jobs]
        await asyncio.sleep(0.1)
        for task in tasks:
            task.cancel()
        assert await worker.run(os.getpid) != process.pid
        assert not (tmp_path / "queued").exists()

    with_worker(script, job_seconds=600)


def test_the_wait_for_a_turn_has_an_end():
    async def script(worker, _):
        first = asyncio.create_task(worker.run(time.sleep, 600))
        await asyncio.sleep(0)
        assert await refusal(worker.run(os.getpid)) == "busy"
        first.cancel()

    with_worker(script, wait_seconds=0.1)


def test_an_idle_worker_gives_its_memory_back(monkeypatch):
    async def script(worker, process):
        await ends(process)
        assert await worker.run(os.getpid) != process.pid

    monkeypatch.setattr(module, "IDLE_SECONDS", 0.1)
    with_worker(script)
