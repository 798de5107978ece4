"""The collector's settings belong to the whole process, so this runs in one of its own."""

import subprocess
import sys

SCRIPT = """
import asyncio, gc, weakref
from trio_game.server.process import garbage

async def main():
    garbage._REST_RATIO = 50
    collecting = asyncio.create_task(garbage.collect_often())
    await asyncio.sleep(0.3)
    class Cycle: pass
    gc.collect()  # Now it is old, as a socket is by the time that it closes.
    gone = asyncio.Event()
    weakref.finalize(Cycle, gone.set)
    del Cycle
    await asyncio.wait_for(gone.wait(), 30)

asyncio.run(main())
"""


def test_a_quiet_server_soon_frees_old_cycles():
    assert subprocess.run([sys.executable, "-c", SCRIPT], check=False).returncode == 0
