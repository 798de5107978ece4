"""What Prometheus can read, on a port of its own."""

from prometheus_client import Counter, Gauge, Histogram

from trio_game.service.store import StoreError, Write
from trio_game.storage.store import SqlStore
from trio_game.tables.effects import Finished, Moved

MOVES = Counter("trio_moves", "Moves stored")
GAMES = Counter("trio_games_finished", "Games played to the end")
REFUSED = Counter("trio_refused", "Sockets and their commands refused", ["code"])
FAILED_WRITES = Counter("trio_failed_writes", "Changes undone because they could not be stored")
COMMIT_SECONDS = Histogram(
    "trio_commit_seconds",
    "Time that each commit took",
    buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.5, 2),
)
SOCKETS = Gauge("trio_sockets", "Open sockets")
TABLES = Gauge("trio_tables", "Tables that someone has open")
TASKS = Gauge("trio_tasks", "Tasks on the event loop")
READY = Gauge("trio_ready", "1 while this server holds the database, 0 on standby")


class CountingStore(SqlStore):
    async def write(self, write: Write) -> None:
        with FAILED_WRITES.count_exceptions(StoreError):
            await super().write(write)
        MOVES.inc(sum(isinstance(change, Moved) for change in write.changes))
        GAMES.inc(sum(isinstance(change, Finished) for change in write.changes))
