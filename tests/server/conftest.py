import pytest

from tests.server.club import LIMITS
from tests.server.databases import opened
from tests.server.parts import postgres
from tests.support import Server


@pytest.fixture(scope="module")
def server():
    with Server("--limit=messages_per_second=100000", "--grace=0.5") as running:
        yield running
        assert "Traceback" not in running.log


@pytest.fixture(scope="module")
def cluster():
    with postgres() as url:
        yield url


@pytest.fixture
def postgresql(cluster):
    with opened(cluster) as db:
        db.exec_driver_sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    return cluster


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/games.db"
    return request.getfixturevalue("postgresql")


@pytest.fixture
def club(database):
    with Server(*LIMITS, "--database", database) as running:
        yield running
        assert "Traceback" not in running.log
