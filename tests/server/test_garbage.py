"""The collector's settings belong to the whole process, so this runs in one of its own."""

import subprocess
import sys

SCRIPT = """
import asyncio, gc, sys, weakref
from trio_game.server.process import garbage

async def main(rest_ratio, growth):
    garbage._REST_RATIO = rest_ratio
    collecting = asyncio.create_task(garbage.collect_often())
    await asyncio.sleep(0.3)
    class Cycle:
        load = [object() for _ in range(round(growth * sys.getallocatedblocks()))]
    gc.collect()  # Now it is old, as a socket is by the time that it closes.
    gone = asyncio.Event()
    weakref.finalize(Cycle, gone.set)
    del Cycle
    await asyncio.wait_for(gone.wait(), 30)

asyncio.run(main(*map(float, sys.argv[1:])))
"""


def frees_an_old_cycle(rest_ratio, growth):
    command = [sys.executable, "-c", SCRIPT, str(rest_ratio), str(growth)]
    return subprocess.run(command, check=False).returncode == 0


def test_a_quiet_server_soon_frees_old_cycles():
    assert frees_an_old_cycle(rest_ratio=50, growth=0)


def test_a_growing_heap_does_not_wait_for_its_time():
    assert frees_an_old_cycle(rest_ratio=10**6, growth=0.2)
