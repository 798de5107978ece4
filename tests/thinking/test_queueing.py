import asyncio
import time
from contextlib import closing

from trio_game.thinking.queueing import FairQueue
from trio_game.thinking.worker import Worker


def test_an_address_that_fills_its_queue_keeps_another_waiting_for_one_job():
    async def ask(queue, addresses):
        jobs = (queue.run(address, time.perf_counter_ns) for address in addresses)
        return await asyncio.gather(*jobs, return_exceptions=True)

    with closing(Worker("test", job_seconds=60, wait_seconds=60)) as worker:
        queue = FairQueue(worker, per_address=20)
        *eager, refused, other = asyncio.run(ask(queue, "a" * 21 + "b"))
    assert refused.code == "busy"
    assert eager[0] < other < eager[1]
    assert eager == sorted(eager)
