import asyncio
import time
from contextlib import closing

from trio_game.thinking.queueing import MAX_WAITING, in_turn
from trio_game.thinking.worker import Worker


def test_an_address_that_fills_its_queue_keeps_another_waiting_for_one_job():
    async def ask(worker, addresses):
        jobs = (in_turn(worker, address, time.perf_counter_ns) for address in addresses)
        return await asyncio.gather(*jobs, return_exceptions=True)

    with closing(Worker(backlog=MAX_WAITING)) as worker:
        *eager, refused, other = asyncio.run(ask(worker, "a" * (MAX_WAITING + 1) + "b"))
    assert refused.code == "busy"
    assert eager[0] < other < eager[1]
    assert eager == sorted(eager)
