"""Sharing a match's deals among the workers of a Dask cluster."""

from itertools import islice

from trio_game._cluster import cluster, cluster_errors
from trio_game._extras import require
from trio_game.arena.live import pack, unpack
from trio_game.arena.match import Contest
from trio_game.arena.playing import STRETCH, Rotations, check_bots, play_deals
from trio_game.arena.tally import Outcome


def on_a_cluster(match: Contest, address: str, records: bool) -> Rotations:
    """Each deal's games, as they finish. Only a few tasks per worker exist at any time."""
    dask = require("distributed", "dask")
    packed = pack(match)
    with cluster(address) as client, cluster_errors():
        # Sent once, since a live bot may hold a whole network.
        sent = client.submit(bytes, packed, pure=False)
        tasks = (
            client.submit(_stretch, sent, start, records, pure=False)
            for start in range(0, match.deals, STRETCH)
        )
        client.submit(_check, sent, pure=False).result()
        running = dask.as_completed(loop=client.loop)
        running.update(islice(tasks, 2 * sum(client.nthreads().values()) or 1))
        for task in running:
            rotations = task.result()
            running.update(islice(tasks, 1))
            yield from rotations


def _check(packed: bytes) -> None:
    check_bots(unpack(packed))


def _stretch(packed: bytes, start: int, records: bool) -> list[list[Outcome]]:
    match = unpack(packed)
    return list(play_deals(match, range(start, min(start + STRETCH, match.deals)), records))
