"""Players, tables and games."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "players",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
    )
    op.create_table(
        "tables",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("code", sa.Text),
        sa.Column("phase", sa.Text, nullable=False, index=True),
        sa.Column("game", sa.Text),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("touched", sa.Double, nullable=False),
    )
    op.create_table(
        "table_players",
        sa.Column("table_id", sa.Text, primary_key=True),
        sa.Column("player", sa.Text, primary_key=True, index=True),
    )
    op.create_table(
        "games",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("record", sa.Text, nullable=False),
        sa.Column("finished", sa.Double),
        sa.Column("practice", sa.Boolean, nullable=False),
    )
    op.create_table(
        "moves",
        sa.Column("game", sa.Text, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("move", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "game_seats",
        sa.Column("game", sa.Text, primary_key=True),
        sa.Column("seat", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("player", sa.Text, index=True),
        sa.Column("name", sa.Text),
        sa.Column("level", sa.Text),
        sa.Column("won", sa.Boolean, nullable=False),
        sa.Column("helped", sa.Boolean, nullable=False),
    )
    op.create_table("uptime", sa.Column("last_seen", sa.Double, nullable=False))
