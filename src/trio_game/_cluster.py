"""Reaching a Dask cluster, for the arena and for training."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from trio_game._extras import require
from trio_game.rules.errors import TrioError, quoted

_CONNECT_SECONDS = 5
_WORKER_SECONDS = 60


@contextmanager
def cluster(address: str) -> Iterator[Any]:
    """A client of a cluster that has a worker."""
    dask = require("distributed", "dask")
    _check_address(address)
    try:
        client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise TrioError("no_scheduler", f"cannot reach the scheduler {address}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except TimeoutError:
            raise TrioError("no_workers", f"the scheduler {address} has no workers") from None
        yield client


@contextmanager
def cluster_errors() -> Iterator[None]:
    """Around the wait for a cluster's results."""
    try:
        yield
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
