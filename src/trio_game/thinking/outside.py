"""Bots of the host's own, offered at the tables with `--bot NAME=BOT`."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor

from trio_game.arena.outside import TIMEOUT, Player, load_bot, seat_bot
from trio_game.bots import NAMES
from trio_game.rules import Move, TrioError, View
from trio_game.rules.errors import quoted

BOT_NAME = re.compile(r"[\w-]{1,20}")


def read_outside_bots(texts: list[str]) -> dict[str, str]:
    """Each bot by its name. One that cannot be loaded stops the start, not a game."""
    specs: dict[str, str] = {}
    for text in texts:
        name, _, spec = text.partition("=")
        if not spec or not BOT_NAME.fullmatch(name):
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
        self._seats: dict[int | None, tuple[ThreadPoolExecutor, Player]] = {}

    async def choose(self, seed: int, view: View) -> Move:
        if view.seat not in self._seats:
            thread = ThreadPoolExecutor(1, thread_name_prefix="bot")
            self._seats[view.seat] = thread, seat_bot(self._spec, seed, TIMEOUT)
        thread, player = self._seats[view.seat]
        return await asyncio.get_running_loop().run_in_executor(thread, _choose, player, seed, view)

    def close(self) -> None:
        for thread, player in list(self._seats.values()):
            thread.shutdown(wait=False, cancel_futures=True)
            player.close()


def _choose(player: Player, seed: int, view: View) -> Move:
    player.seed = seed
    return player.choose(view)
