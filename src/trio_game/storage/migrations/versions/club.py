"""Ratings, tries at shared deals, club nights and the results of real games."""

import sqlalchemy as sa
from alembic import op

revision = "7"
down_revision = "6"


def upgrade() -> None:
    op.create_table(
        "rating_changes",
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
    op.create_table(
        "leaders",
        sa.Column("player", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("folded", sa.Text, nullable=False, unique=True),
        sa.Column("low", sa.Double, index=True),
    )
    op.create_table(
        "tries",
        sa.Column("player", sa.Text, primary_key=True),
        sa.Column("deal", sa.Text, primary_key=True),
        sa.Column("table", sa.Text, nullable=False),
        sa.Column("game", sa.Text, nullable=False),
    )
    op.create_table(
        "gatherings",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("code", sa.Text, nullable=False, unique=True),
        sa.Column("title", sa.Text),
        sa.Column("open", sa.Boolean, nullable=False),
        sa.Column("state", sa.JSON, nullable=False),
        sa.Column("touched", sa.Double, nullable=False),
        sa.Index("ix_gatherings_open", "open", "touched"),
    )
    op.create_table(
        "gathering_players",
        sa.Column("gathering", sa.Text, primary_key=True),
        sa.Column("player", sa.Text, primary_key=True, index=True),
    )
    op.create_table(
        "night_scores",
        sa.Column("night", sa.Text, primary_key=True),
        sa.Column("table", sa.Text, primary_key=True),
        sa.Column("seats", sa.JSON, nullable=False),
    )
