"""Sharing a match's deals among processes on this machine."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from multiprocessing.connection import Connection, wait
from typing import NoReturn, cast

from trio_game.arena.live import pack, unpack
from trio_game.arena.match import Contest
from trio_game.arena.playing import STRETCH, Rotations, check_bots, is_command, play_deals
from trio_game.rules import TrioError

# No job gets more deals ahead than this, since a file of records holds them back until their turn.
_LEAD = 8 * STRETCH
_UNBORN = (
    "a job of the match could not start. In Python, jobs above 1 need a notebook, "
    'or a script file with an `if __name__ == "__main__":` guard'
)
_DIED = (
    "a job of the match ended before its time: something killed it, as when memory runs out, "
    "or a bot crashed its process"
)


def on_this_machine(match: Contest, jobs: int, records: bool) -> Rotations:
    """Each deal's games, as they finish. A full pipe holds a job back, so nothing piles up."""
    check_bots(match)
    run = STRETCH if any(map(is_command, match.entrants)) else 1
    jobs = min(jobs, -(-match.deals // run))
    if jobs == 1:
        yield from play_deals(match, range(match.deals), records)
        return
    # Forking is unsafe beside threads, and Numba and the progress bar both have them.
    context, packed = multiprocessing.get_context("spawn"), pack(match)
    workers, pipes, have_started = [], [], False
    try:
        for job in range(jobs):
            pipe, end = context.Pipe()
            pipes.append(pipe)
            worker = context.Process(target=_work, args=(job, jobs, run, records, end))
            with end, _deaf_to_ctrl_c():
                worker.start()
                workers.append(worker)
        for pipe in pipes:
            pipe.recv_bytes()
        have_started = True
        # Not as an argument: a large one would block `start` for ever if the job died unborn.
        for pipe in pipes:
            pipe.send_bytes(packed)
        yield from _gather(pipes)
    except (EOFError, ConnectionError):
        raise TrioError("job_died", _DIED if have_started else _UNBORN) from None
    finally:
        for worker in workers:
            worker.terminate()
        # Before the wait, so that a job whose signal got lost ends as it sends its next deal.
        for pipe in pipes:
            pipe.close()
        for worker in workers:
            worker.join(10)
            worker.kill()


def _gather(pipes: list[Connection]) -> Rotations:
    done = dict.fromkeys(pipes, 0)
    while done:
        limit = min(done.values()) + _LEAD
        for ready in wait([pipe for pipe, deals in done.items() if deals < limit]):
            pipe = cast(Connection, ready)
            message = pipe.recv()
            if message is None:
                del done[pipe]
            elif isinstance(message, TrioError):
                raise message
            else:
                done[pipe] += 1
                yield message


def _work(job: int, jobs: int, run: int, records: bool, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, _stop)
    with suppress(EOFError, ConnectionError):
        pipe.send_bytes(b"started")
        last = None
        try:
            match = unpack(pipe.recv_bytes())
            deals = (deal for deal in range(match.deals) if deal // run % jobs == job)
            with closing(play_deals(match, deals, records)) as rotations:
                for rotation in rotations:
                    pipe.send(rotation)
        except TrioError as error:
            last = error
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        pipe.send(last)


def _stop(*_: object) -> NoReturn:
    """Leave by way of the `with` blocks, which end the outside bots' processes."""
    # In a finalizer, or in a callback while Numba loads, Python prints the exception and goes on.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    raise KeyboardInterrupt  # `SystemExit` would only be a live bot's forfeit.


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
