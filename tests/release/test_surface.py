"""A program written against the last release keeps working: its surface may only grow."""

import pytest

from tests.release.snapshot import SURFACES, file_of


@pytest.mark.parametrize("name", SURFACES)
def test_nothing_released_is_gone(name):
    released = file_of(name).read_text(encoding="utf-8").splitlines()
    gone = sorted(set(released) - set(SURFACES[name].facts()))
    assert not gone, "released, and no longer true:\n" + "\n".join(gone)
