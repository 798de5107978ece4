"""The database as the newest migration leaves it. A test holds the two together."""

import sqlalchemy as sa

from trio_game.rules import Rules

metadata = sa.MetaData()

# A device's id is the hash of its token, and a player's is that of their first device.
players = sa.Table(
    "players",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
)

# A device with no row is its own player. One with no `player` has been signed out, for good.
devices = sa.Table(
    "devices",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("player", sa.Text, index=True),
    sa.Column("browser", sa.Text),
    sa.Column("system", sa.Text),
    sa.Column("added", sa.Double),
    sa.Column("seen", sa.Double, nullable=False),
)

# A player has one, and after a merge those of both.
recovery_keys = sa.Table(
    "recovery_keys",
    metadata,
    sa.Column("hash", sa.Text, primary_key=True),
    sa.Column("player", sa.Text, nullable=False, index=True),
    sa.Column("made", sa.Double, nullable=False),
)

barred = sa.Table("barred", metadata, sa.Column("player", sa.Text, primary_key=True))

scores = sa.Table(
    "scores",
    metadata,
    sa.Column("player", sa.Text, primary_key=True),
    sa.Column("scores", sa.JSON, nullable=False),
)

tables = sa.Table(
    "tables",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("code", sa.Text),
    sa.Column("phase", sa.Text, nullable=False, index=True),
    sa.Column("game", sa.Text, index=True),
    sa.Column("state", sa.Text, nullable=False),
    sa.Column("touched", sa.Double, nullable=False),
    # As in `Write`.
    sa.Column("opener", sa.Text),
    sa.Index("ix_tables_opener", "opener", "phase"),
)

table_players = sa.Table(
    "table_players",
    metadata,
    sa.Column("table_id", sa.Text, primary_key=True),
    sa.Column("player", sa.Text, primary_key=True, index=True),
)

# While a game runs, `record` is its deal and `moves` its log. At the end they are folded into one.
games = sa.Table(
    "games",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("record", sa.Text, nullable=False),
    sa.Column("finished", sa.Double),
    sa.Column("practice", sa.Boolean, nullable=False),
    # The record's setup, so that a history is counted without reading it: `setup_columns`.
    sa.Column("mode", sa.Text),
    sa.Column("players", sa.Integer),
    sa.Column("teams", sa.Boolean),
)

moves = sa.Table(
    "moves",
    metadata,
    sa.Column("game", sa.Text, primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("move", sa.Text, nullable=False),
    sqlite_with_rowid=False,
)

# Names stand here and not in the record, so that one player's can be erased.
game_seats = sa.Table(
    "game_seats",
    metadata,
    sa.Column("game", sa.Text, primary_key=True),
    sa.Column("seat", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("player", sa.Text),
    sa.Column("name", sa.Text),
    sa.Column("level", sa.Text),
    sa.Column("won", sa.Boolean, nullable=False),
    sa.Column("helped", sa.Boolean, nullable=False),
    # As in `Played`. Null in games from before it was kept.
    sa.Column("stood_in", sa.JSON),
)

# These two follow from `games` and `game_seats`, and change in the same transactions.
histories = sa.Table(
    "histories",
    metadata,
    sa.Column("player", sa.Text, primary_key=True),
    sa.Column("finished", sa.Double, primary_key=True),
    sa.Column("game", sa.Text, primary_key=True),
    sa.Column("unaided", sa.Boolean, nullable=False),
    sqlite_with_rowid=False,
)

totals = sa.Table(
    "totals",
    metadata,
    sa.Column("player", sa.Text, primary_key=True),
    sa.Column("level", sa.Text, primary_key=True),
    sa.Column("games", sa.Integer, nullable=False),
    sa.Column("wins", sa.Integer, nullable=False),
)

# Every change to a player's rating. The latest is their rating now.
rating_changes = sa.Table(
    "rating_changes",
    metadata,
    sa.Column("player", sa.Text, primary_key=True),
    sa.Column("game", sa.Text, primary_key=True),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("cause", sa.Text, nullable=False),
    sa.Column("before", sa.Double, nullable=False),
    sa.Column("mean", sa.Double, nullable=False),
    sa.Column("deviation", sa.Double, nullable=False),
    sa.Column("games", sa.Integer, nullable=False),
    sa.Index("ix_rating_changes_player", "player", "at"),
)

# Those who have asked to be on the leaderboard, with the low end of their rating's range.
leaders = sa.Table(
    "leaders",
    metadata,
    sa.Column("player", sa.Text, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("folded", sa.Text, nullable=False, unique=True),
    sa.Column("low", sa.Double, index=True),
)

tries = sa.Table(
    "tries",
    metadata,
    sa.Column("player", sa.Text, primary_key=True),
    sa.Column("deal", sa.Text, primary_key=True),
    sa.Column("table", sa.Text, nullable=False),
    sa.Column("game", sa.Text, nullable=False),
)

gatherings = sa.Table(
    "gatherings",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("code", sa.Text, nullable=False, unique=True),
    sa.Column("title", sa.Text),
    sa.Column("open", sa.Boolean, nullable=False),
    sa.Column("state", sa.JSON, nullable=False),
    sa.Column("touched", sa.Double, nullable=False),
    sa.Index("ix_gatherings_open", "open", "touched"),
)

gathering_players = sa.Table(
    "gathering_players",
    metadata,
    sa.Column("gathering", sa.Text, primary_key=True),
    sa.Column("player", sa.Text, primary_key=True, index=True),
)

# Apart from its night, so that it is stored in the transaction that ends the table's game.
night_scores = sa.Table(
    "night_scores",
    metadata,
    sa.Column("night", sa.Text, primary_key=True),
    sa.Column("table", sa.Text, primary_key=True),
    sa.Column("seats", sa.JSON, nullable=False),
)

# One row: when a server last ran, so that downtime does not count towards expiry.
uptime = sa.Table("uptime", metadata, sa.Column("last_seen", sa.Double, nullable=False))


def setup_columns(rules: Rules) -> dict[str, object]:
    """Null under house rules, as for a damaged record: neither counts against a level of bot."""
    usual = None if rules.house_rules else rules
    return {key: usual and getattr(usual, key) for key in ("mode", "players", "teams")}
