"""When Numba takes over from plain Python and NumPy. The results are the same either way.

Whatever a player waits for prefers "never", and bulk work "always". Any other program is on "auto":
it starts at once without Numba, and switches when it has shown itself to be bulk work.
"""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from trio_game.rules.errors import TrioError, quoted

# The seconds of work that are done without Numba.
_PATIENCE = {"always": 0.0, "auto": 3.0, "never": float("inf")}


@dataclass
class Accelerator:
    on: bool = False
    """Whether compiled functions now run compiled, if Numba is installed."""
    preferred: str = "auto"
    required: bool = False
    spent: float = 0.0

    def prefer(self, mode: Literal["always", "never"]) -> None:
        """Choose for this process, unless the user has set `TRIO_COMPILE`."""
        self.preferred = mode
        self._decide()

    def require(self) -> None:
        """For work that cannot be done without Numba."""
        self.required = self.on = True

    @contextmanager
    def metered(self) -> Iterator[None]:
        """Around one piece of work that could run either way."""
        self._decide()
        start = time.perf_counter()
        yield
        self.spent += time.perf_counter() - start

    def _decide(self) -> None:
        mode = os.environ.get("TRIO_COMPILE") or self.preferred
        if mode not in _PATIENCE:
            message = f"TRIO_COMPILE must be always, auto or never, not {quoted(mode)}"
            raise TrioError("bad_choice", message)
        self.on = self.required or self.spent >= _PATIENCE[mode]


accelerator = Accelerator()
