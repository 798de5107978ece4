"""The players whom the operator has barred."""

import sqlalchemy as sa
from alembic import op

revision = "6"
down_revision = "5"


def upgrade() -> None:
    op.create_table("barred", sa.Column("player", sa.Text, primary_key=True))
