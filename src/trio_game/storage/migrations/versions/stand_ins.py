"""The reveals that somebody else made for a seat's person."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.add_column("game_seats", sa.Column("stood_in", sa.JSON))
