"""Bots of the host's own, offered at the tables with `--bot NAME=BOT`."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor

from trio_game.arena import Player, load_bot
from trio_game.bots import NAMES
from trio_game.rules import Move, TrioError, View
from trio_game.rules.errors import quoted


def read_outside_bots(texts: list[str]) -> dict[str, str]:
    """Each bot by its name. One that cannot be loaded stops the start, not a game."""
    specs: dict[str, str] = {}
    for text in texts:
        name, _, spec = text.partition("=")
        if not spec or not re.fullmatch(r"[\w-]{1,20}", name):
            raise TrioError(
                "bad_bot", f"write --bot NAME=BOT, as in mine=bot.py:MyBot, not {quoted(text)}"
            )
        if name in NAMES or name in specs or spec in NAMES:
            raise TrioError("bad_bot", f"there is a bot {spec if spec in NAMES else name} already")
        load_bot(spec).close()
        specs[name] = spec
    return specs


class OutsideBot:
    """A process for each seat number, so that none of them sees two hands of one game."""

    def __init__(self, spec: str) -> None:
        self._spec = spec
        self._threads: dict[int | None, ThreadPoolExecutor] = {}
        self._players: dict[int | None, Player] = {}

    async def choose(self, seed: int, view: View) -> Move:
        if view.seat not in self._threads:
            self._threads[view.seat] = ThreadPoolExecutor(1, thread_name_prefix="bot")
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._threads[view.seat], self._choose, seed, view)

    def close(self) -> None:
        for thread in self._threads.values():
            thread.shutdown(wait=False, cancel_futures=True)
        for player in list(self._players.values()):
            player.close()

    def _choose(self, seed: int, view: View) -> Move:
        if view.seat not in self._players:
            self._players[view.seat] = load_bot(self._spec)
        player = self._players[view.seat]
        player.seed = seed
        return player.choose(view)
