import pytest

from tests.support import Server


@pytest.fixture(scope="module")
def server():
    with Server("--limit=messages_per_second=100000", "--grace=0.5") as running:
        yield running
        assert "Traceback" not in running.log
