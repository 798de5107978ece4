"""Collecting cyclic garbage in pauses too short to notice.

Python collects when the number of objects has grown. Busy tables replace their objects without
adding to them, so the young ones pile up, and going through them all stops play for 0.1 s.
"""

import asyncio
import gc
import sys
import time
from typing import NoReturn

_YOUNG_SECONDS = 0.25
# Closed sockets wait for a full collection, which takes a few tenths of a second with a thousand
# tables open. So the wait for the next is this many times the last, and a quiet server's is short.
_REST_RATIO = 2000
# Some clocks are too coarse to time a short one.
_SHORTEST_SECONDS = 0.02
# It comes sooner if the heap grows by this much, since the allocator keeps the most that it needed.
_GROWTH = 1.1


async def collect_often() -> NoReturn:
    gc.freeze()
    gc.set_threshold(100_000)
    due, least = time.monotonic(), 0
    while True:
        await asyncio.sleep(_YOUNG_SECONDS)
        gc.collect(1)
        least = min(least, blocks := sys.getallocatedblocks())
        if time.monotonic() >= due or blocks > _GROWTH * least:
            began = time.thread_time()
            gc.collect()
            took = max(time.thread_time() - began, _SHORTEST_SECONDS)
            due, least = time.monotonic() + _REST_RATIO * took, sys.getallocatedblocks()
