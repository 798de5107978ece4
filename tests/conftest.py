import pytest

from trio_game._accelerator import accelerator


@pytest.fixture(autouse=True)
def compiled_if_possible():
    """Left alone, the path would depend on the tests before. CI also runs without Numba."""
    accelerator.required = False
    accelerator.prefer("always")
