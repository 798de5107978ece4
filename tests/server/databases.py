"""Looking into a server's database from outside."""

from contextlib import contextmanager

import sqlalchemy as sa

from trio_game.storage import queries


@contextmanager
def opened(url, **options):
    url = url.replace("postgresql:", "postgresql+psycopg:")
    with sa.create_engine(url, poolclass=sa.NullPool, **options).begin() as db:
        yield db


def stored_moves(url, table):
    with opened(url) as db:
        return [str(move) for move in queries.table(db, table).read()[1].moves]
