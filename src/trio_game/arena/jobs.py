"""Sharing a match's deals among processes on this machine."""

import multiprocessing
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from multiprocessing.connection import Connection, wait
from typing import cast

from trio_game.arena.match import Match
from trio_game.arena.playing import STRETCH, Rotations, check_bots, play_deals
from trio_game.rules import TrioError


def on_this_machine(match: Match, jobs: int, records: bool) -> Rotations:
    """Each deal's games, as they finish. A full pipe holds a job back, so nothing piles up."""
    check_bots(match)
    run = STRETCH if any(spec.startswith("cmd:") for spec in match.bots) else 1
    jobs = min(jobs, -(-match.deals // run))
    if jobs == 1:
        yield from play_deals(match, range(match.deals), records)
        return
    # Forking is unsafe beside threads, and Numba and the progress bar both have them.
    context = multiprocessing.get_context("spawn")
    workers, pipes = [], []
    try:
        for job in range(jobs):
            pipe, end = context.Pipe(duplex=False)
            pipes.append(pipe)
            worker = context.Process(target=_work, args=(match, job, jobs, run, records, end))
            with end, _deaf_to_ctrl_c():
                worker.start()
                workers.append(worker)
        busy = pipes[:]
        while busy:
            for ready in wait(busy):
                pipe = cast(Connection, ready)
                try:
                    rotation = pipe.recv()
                except EOFError:
                    raise TrioError(
                        "job_died", "a job of the match ended before its time"
                    ) from None
                if rotation is None:
                    busy.remove(pipe)
                else:
                    yield rotation
    finally:
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join(10)
            worker.kill()
        for pipe in pipes:
            pipe.close()


def _work(match: Match, job: int, jobs: int, run: int, records: bool, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Leave by way of the `with` blocks, which end the outside bots' processes.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    deals = (deal for deal in range(match.deals) if deal // run % jobs == job)
    with suppress(BrokenPipeError), closing(play_deals(match, deals, records)) as rotations:
        for rotation in rotations:
            pipe.send(rotation)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        pipe.send(None)


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A child started in here ignores Ctrl-C from its first instruction, and leaves it to us."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
