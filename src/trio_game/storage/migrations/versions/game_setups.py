"""Each game's setup in columns of its own."""

import json
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

from trio_game.rules import Rules

revision = "2"
down_revision = "1"


def upgrade() -> None:
    for name, kind in (("mode", sa.Text), ("players", sa.Integer), ("teams", sa.Boolean)):
        op.add_column("games", sa.Column(name, kind))
    db, last = op.get_bind(), ""
    page = sa.text("SELECT id, record FROM games WHERE id > :last ORDER BY id LIMIT 1000")
    fill = sa.text(
        "UPDATE games SET mode = :mode, players = :players, teams = :teams WHERE id = :id"
    )
    while rows := db.execute(page, {"last": last}).all():
        for last, record in rows:
            # A damaged game is left as it is, and must not keep the others from opening.
            with suppress(ValueError, LookupError, TypeError):
                db.execute(fill, {"id": last, **Rules(**json.loads(record)["rules"]).to_dict()})
