"""Bots of the host's own, offered at the tables with `--bot NAME=BOT`."""

import asyncio
import re
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from trio_game.arena.outside import TIMEOUT, outside_player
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
        with outside_player(spec, 0, TIMEOUT, load_seconds) as player:
            player.check()
        recipes[name] = Recipe(spec, load_seconds)
    return recipes


class _Seated:
    """One process of a bot, and the thread that waits for it."""

    def __init__(self, recipe: Recipe) -> None:
        self.player = outside_player(recipe.spec, 0, TIMEOUT, recipe.load_seconds)
        self.thread = ThreadPoolExecutor(1, thread_name_prefix="bot")
        self.turn = asyncio.Lock()
        # The seed of the game at each of its tables.
        self.tables: dict[str, int] = {}
        self.retirement: asyncio.TimerHandle | None = None

    async def choose(self, seed: int, view: View) -> Move:
        def think() -> Move:
            self.player.seed, self.player.games = seed, games
            return self.player.choose(view)

        def rest(done: asyncio.Future[Move]) -> None:
            if not done.cancelled():
                done.exception()  # Or asyncio would log that of a table which has closed.
            self.turn.release()

        # A table may stop waiting, but the process is not free until it has answered.
        games = {*self.tables.values()}
        thinking = asyncio.wrap_future(self.thread.submit(think))
        thinking.add_done_callback(rest)
        await asyncio.wait([thinking])
        return thinking.result()


class OutsideBot:
    """A process for each table, while there are enough. Each keeps to one seat number, so that
    none of them sees two hands of one game, and a table keeps to its own, which has loaded."""

    def __init__(self, recipe: Recipe, per_seat: int) -> None:
        self._recipe, self._most = recipe, per_seat
        self._processes: defaultdict[int | None, list[_Seated]] = defaultdict(list)
        self._open: set[str] = set()

    async def choose(self, table: str, seed: int, view: View) -> Move:
        processes = self._processes[view.seat]
        seated = next((p for p in processes if table in p.tables), None) or self._pick(processes)
        self._open.add(table)
        seated.tables[table] = seed
        if seated.retirement:
            seated.retirement.cancel()
        # Alone, it can only be waiting for its own move from before a reload of the page.
        loading = self._recipe.load_seconds if len(seated.tables) == 1 else 0
        await worker.take_turn(seated.turn, TIMEOUT + loading)
        return await seated.choose(seed, view)

    def table_closed(self, table: str) -> None:
        """Its processes are free for another table, or for this one again, until they retire."""
        if table not in self._open:
            return
        self._open.remove(table)
        for processes in self._processes.values():
            for seated in processes:
                if table in seated.tables and self._open.isdisjoint(seated.tables):
                    if seated.retirement:
                        seated.retirement.cancel()
                    later = asyncio.get_running_loop().call_later
                    seated.retirement = later(worker.IDLE_SECONDS, _retire, seated, processes)

    def close(self) -> None:
        for processes in self._processes.values():
            for seated in processes:
                seated.thread.shutdown(wait=False, cancel_futures=True)
                seated.player.close()

    def _pick(self, processes: list[_Seated]) -> _Seated:
        def load(seated: _Seated) -> int:
            return len(self._open & seated.tables.keys()) + seated.turn.locked()

        if len(processes) < self._most and all(map(load, processes)):
            processes.append(_Seated(self._recipe))
        seated = min(processes, key=load)
        seated.tables = {id: seed for id, seed in seated.tables.items() if id in self._open}
        return seated


def _retire(seated: _Seated, processes: list[_Seated]) -> None:
    processes.remove(seated)
    seated.thread.submit(seated.player.close)
    seated.thread.shutdown(wait=False)
