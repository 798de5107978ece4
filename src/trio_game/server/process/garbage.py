"""Collecting cyclic garbage in pauses too short to notice.

Python collects when the number of objects has grown. Busy tables replace their objects without
adding to them, so the young ones pile up, and going through them all stops play for 0.1 s.
"""

import asyncio
import gc
import time
from typing import NoReturn

_YOUNG_SECONDS = 0.25
# With a thousand tables open, this one takes a few tenths of a second.
FULL_SECONDS = 600.0


async def collect_often() -> NoReturn:
    gc.freeze()
    gc.set_threshold(100_000)
    full = time.monotonic()
    while True:
        await asyncio.sleep(_YOUNG_SECONDS)
        if time.monotonic() - full < FULL_SECONDS:
            gc.collect(1)
        else:
            gc.collect()
            full = time.monotonic()
