"""What Prometheus can read, on a port of its own."""

from prometheus_client import Counter, Gauge, Histogram

MOVES = Counter("trio_moves", "Moves stored")
GAMES = Counter("trio_games_finished", "Games played to the end")
REFUSED = Counter("trio_refused", "Socket commands refused", ["code"])
FAILED_WRITES = Counter("trio_failed_writes", "Changes undone because they could not be stored")
COMMIT_SECONDS = Histogram(
    "trio_commit_seconds",
    "Time that each commit took",
    buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.5, 2),
)
SOCKETS = Gauge("trio_sockets", "Open sockets")
TABLES = Gauge("trio_tables", "Tables that someone has open")
READY = Gauge("trio_ready", "1 while this server holds the database, 0 on standby")
