"""Bots of the host's own, offered at the tables with `--bot NAME=BOT`."""

import asyncio
import re
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from trio_game.arena.outside import TIMEOUT, check_loads, seat_bot
from trio_game.bots import NAMES
from trio_game.rules import Move, TrioError, View
from trio_game.rules.errors import quoted
from trio_game.thinking import worker

BOT_NAME = re.compile(r"[\w-]{1,20}")


class Recipe(NamedTuple):
    spec: str
    load_seconds: float


def read_outside_bots(texts: list[str], load_seconds: float) -> dict[str, Recipe]:
    """Each bot by its name. One that cannot be loaded stops the start, not a game."""
    recipes: dict[str, Recipe] = {}
    for text in texts:
        name, _, spec = text.partition("=")
        if not spec or not BOT_NAME.fullmatch(name):
            raise TrioError(
                "bad_bot", f"write --bot NAME=BOT, as in mine=bot.py:MyBot, not {quoted(text)}"
            )
        if name in NAMES or name in recipes or spec in NAMES:
            raise TrioError("bad_bot", f"there is a bot {spec if spec in NAMES else name} already")
        check_loads(seat_bot(spec, 0, TIMEOUT, load_seconds)).close()
        recipes[name] = Recipe(spec, load_seconds)
    return recipes


class _Seated:
    """One process of a bot, and the thread that waits for it."""

    def __init__(self, recipe: Recipe) -> None:
        self.player = seat_bot(recipe.spec, 0, TIMEOUT, recipe.load_seconds)
        self.thread = ThreadPoolExecutor(1, thread_name_prefix="bot")
        self.table: str | None = None
        # Set while it is idle.
        self.retirement: asyncio.TimerHandle | None = None

    def choose(self, seed: int, view: View) -> Move:
        self.player.seed = seed
        return self.player.choose(view)


class OutsideBot:
    """A process for each table, while there are enough. Each keeps to one seat number, so that
    none of them sees two hands of one game."""

    def __init__(self, recipe: Recipe, per_seat: int) -> None:
        self._recipe, self._most = recipe, per_seat
        # By seat number, the one used longest ago first.
        self._processes: defaultdict[int | None, list[_Seated]] = defaultdict(list)
        self._free = defaultdict[int | None, asyncio.Semaphore](lambda: asyncio.Semaphore(per_seat))

    async def choose(self, table: str, seed: int, view: View) -> Move:
        free, processes = self._free[view.seat], self._processes[view.seat]
        await worker.take_turn(free, TIMEOUT)
        seated = self._pick(processes, table)

        def retire() -> None:
            processes.remove(seated)
            seated.thread.submit(seated.player.close)
            seated.thread.shutdown(wait=False)

        def rest(done: asyncio.Future[Move]) -> None:
            if not done.cancelled():
                done.exception()  # Or asyncio would log that of a table which has closed.
            seated.retirement = done.get_loop().call_later(worker.IDLE_SECONDS, retire)
            free.release()

        # A table may stop waiting, but the process is not free until it has answered.
        thinking = asyncio.wrap_future(seated.thread.submit(seated.choose, seed, view))
        thinking.add_done_callback(rest)
        await asyncio.wait([thinking])
        return thinking.result()

    def close(self) -> None:
        for processes in self._processes.values():
            for seated in processes:
                seated.thread.shutdown(wait=False, cancel_futures=True)
                seated.player.close()

    def _pick(self, processes: list[_Seated], table: str) -> _Seated:
        idle = [each for each in processes if each.retirement]
        seated = next((each for each in idle if each.table == table), None)
        if seated is None and len(processes) < self._most:
            seated = _Seated(self._recipe)
        else:
            processes.remove(seated := seated or idle[0])
        if seated.retirement:
            seated.retirement.cancel()
        seated.table, seated.retirement = table, None
        processes.append(seated)
        return seated
