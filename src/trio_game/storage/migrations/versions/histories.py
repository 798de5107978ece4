"""Each player's games in order and their totals, and where a table was opened from."""

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"

# One row for each player in each game. `seat` means something only where `seats` is 1.
_PARTS = """(
    SELECT player, game, count(*) AS seats, min(seat) AS seat,
        max(CAST(won AS INTEGER)) AS won, max(CAST(helped AS INTEGER)) AS helped
    FROM game_seats WHERE player IS NOT NULL GROUP BY player, game
) AS own JOIN games ON games.id = own.game AND games.finished IS NOT NULL"""
# Frozen here as it is in every game that came before: partners sit half the table apart.
_RIVALS = f"""
    SELECT DISTINCT own.player, own.game, own.won, bot.level
    FROM {_PARTS} JOIN game_seats AS bot ON bot.game = own.game
    WHERE own.seats = 1 AND NOT games.practice AND games.players > 0 AND bot.level <> ''
        AND bot.seat <> own.seat
        AND NOT (games.teams AND 2 * abs(bot.seat - own.seat) = games.players)"""


def upgrade() -> None:
    op.create_table(
        "histories",
        sa.Column("player", sa.Text, primary_key=True),
        sa.Column("finished", sa.Double, primary_key=True),
        sa.Column("game", sa.Text, primary_key=True),
        sa.Column("unaided", sa.Boolean, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "totals",
        sa.Column("player", sa.Text, primary_key=True),
        sa.Column("level", sa.Text, primary_key=True),
        sa.Column("games", sa.Integer, nullable=False),
        sa.Column("wins", sa.Integer, nullable=False),
    )
    op.execute(
        "INSERT INTO histories SELECT own.player, games.finished, own.game, "
        f"own.seats = 1 AND own.helped = 0 AND NOT games.practice FROM {_PARTS}"
    )
    op.execute("INSERT INTO totals SELECT player, '', count(*), 0 FROM histories GROUP BY player")
    op.execute(
        "INSERT INTO totals SELECT player, level, count(*), sum(won) "
        f"FROM ({_RIVALS}) AS rivals GROUP BY player, level"
    )
    op.drop_index("ix_game_seats_player", "game_seats")
    op.add_column("tables", sa.Column("opener", sa.Text))
    op.create_index("ix_tables_opener", "tables", ["opener", "phase"])
    op.create_index("ix_tables_game", "tables", ["game"])
