"""Sharing a match's deals among the workers of a Dask cluster."""

from itertools import islice

from trio_game._extras import require
from trio_game.arena.live import pack, unpack
from trio_game.arena.match import Contest
from trio_game.arena.playing import STRETCH, Rotations, check_bots, play_deals
from trio_game.arena.tally import Outcome
from trio_game.rules.errors import TrioError, quoted

_CONNECT_SECONDS = 5
_WORKER_SECONDS = 60


def on_a_cluster(match: Contest, address: str, records: bool) -> Rotations:
    """Each deal's games, as they finish. Only a few tasks per worker exist at any time."""
    dask = require("distributed", "dask")
    _check_address(address)
    packed = pack(match)
    try:
        client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise TrioError("no_scheduler", f"cannot reach the scheduler {address}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except TimeoutError:
            raise TrioError("no_workers", f"the scheduler {address} has no workers") from None
        # Sent once, since a live bot may hold a whole network.
        sent = client.submit(bytes, packed, pure=False)
        tasks = (
            client.submit(_stretch, sent, start, records, pure=False)
            for start in range(0, match.deals, STRETCH)
        )
        try:
            client.submit(_check, sent, pure=False).result()
            running = dask.as_completed(loop=client.loop)
            running.update(islice(tasks, 2 * sum(client.nthreads().values()) or 1))
            for task in running:
                rotations = task.result()
                running.update(islice(tasks, 1))
                yield from rotations
        except TrioError:
            raise
        except Exception as error:
            raise TrioError(
                "cluster_failed",
                f"the cluster could not play ({type(error).__name__}: {error}). The scheduler and "
                "every worker need this version of trio-game",
            ) from error


def _check_address(address: str) -> None:
    """A client that is given a malformed address hangs as it closes, and prints a traceback."""
    try:
        host, port = require("distributed.comm", "dask").get_address_host_port(address)
    except (ValueError, NotImplementedError):
        host, port = "", 0
    if not host or not 0 < port < 2**16:
        raise TrioError(
            "no_scheduler",
            f"{quoted(address, 80)} is not a scheduler's address, such as tcp://127.0.0.1:8786",
        )


def _check(packed: bytes) -> None:
    check_bots(unpack(packed))


def _stretch(packed: bytes, start: int, records: bool) -> list[list[Outcome]]:
    match = unpack(packed)
    return list(play_deals(match, range(start, min(start + STRETCH, match.deals)), records))
