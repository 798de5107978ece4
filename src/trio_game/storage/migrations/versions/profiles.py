"""Players' devices, recovery keys and scores. A cookie with no row here stays its own player."""

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"


def upgrade() -> None:
    op.create_table(
        "devices",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("player", sa.Text, index=True),
        sa.Column("browser", sa.Text),
        sa.Column("system", sa.Text),
        sa.Column("added", sa.Double),
        sa.Column("seen", sa.Double, nullable=False),
    )
    op.create_table(
        "recovery_keys",
        sa.Column("hash", sa.Text, primary_key=True),
        sa.Column("player", sa.Text, nullable=False, index=True),
        sa.Column("made", sa.Double, nullable=False),
    )
    op.create_table(
        "scores",
        sa.Column("player", sa.Text, primary_key=True),
        sa.Column("scores", sa.JSON, nullable=False),
    )
