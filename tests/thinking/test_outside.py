import asyncio
import json
from contextlib import closing

import psutil
import pytest

from tests.support import ROOT
from trio_game import Game, Rules, TrioError
from trio_game.thinking import outside, worker
from trio_game.thinking.outside import OutsideBot, Recipe

GAME = Game.deal(Rules(), seed=0, first=0)
VIEW = GAME.view(0)
SLOW = """
import pathlib, time

class Loader:
    def __init__(self):
        time.sleep(1.5)

    def choose(self, view):
        return view.legal[0]

class Counter:
    moves = -1

    def choose(self, view):
        self.moves += 1
        return view.legal[self.moves]

class Waiter:
    def __init__(self, seed):
        self.seed = seed

    def choose(self, view):
        while self.seed == 1 and not pathlib.Path(__file__).with_name("go").exists():
            time.sleep(0.01)
        return view.legal[0]
"""


@pytest.fixture
def slow(tmp_path):
    (tmp_path / "slow.py").write_text(SLOW)
    return tmp_path / "slow.py"


def with_bot(script, spec, load_seconds=60, per_seat=2):
    async def run():
        with closing(OutsideBot(Recipe(spec, load_seconds), per_seat)) as bot:
            await script(bot)

    asyncio.run(run())


def test_loading_has_its_own_time_in_each_game(slow, monkeypatch):
    async def script(bot):
        for seed in (1, 1, 2):
            assert await bot.choose("table", seed, VIEW) == VIEW.legal[0]

    monkeypatch.setattr(outside, "TIMEOUT", 0.4)
    with_bot(script, f"{slow}:Loader")
    with pytest.raises(TrioError, match=r"no answer in 1.4 s|takes over 1 s"):
        with_bot(script, f"{slow}:Loader", load_seconds=1)


def test_one_tables_slow_bot_holds_up_no_other(slow):
    async def script(bot):
        stuck = asyncio.create_task(bot.choose("first", 1, VIEW))
        await asyncio.sleep(0)
        assert await bot.choose("second", 2, VIEW) == VIEW.legal[0]
        assert not stuck.done()
        slow.with_name("go").touch()
        assert await stuck == VIEW.legal[0]

    with_bot(script, f"{slow}:Waiter")


def test_a_bot_that_hangs_gets_its_loading_time_only_once(slow, monkeypatch):
    async def script(bot):
        for seconds in ("3.2", "0.2", "0.2"):
            with pytest.raises(TrioError, match=f"no answer in {seconds} s"):
                await bot.choose("table", 1, VIEW)

    monkeypatch.setattr(outside, "TIMEOUT", 0.2)
    with_bot(script, f"{slow}:Waiter", load_seconds=3)


def test_tables_that_share_a_process_keep_an_instance_for_each_game(slow):
    async def script(bot):
        games = [("a", 1), ("b", 2), ("a", 1), ("b", 2), ("a", 3), ("b", 2)]
        moves = [VIEW.legal.index(await bot.choose(*game, VIEW)) for game in games]
        assert moves == [0, 0, 1, 1, 0, 2]

    with_bot(script, f"{slow}:Counter", per_seat=1)


def test_processes_are_limited_keep_to_a_seat_and_go_to_the_next_table(tmp_path, monkeypatch):
    log, other = tmp_path / "log", Game.deal(Rules(), seed=0, first=1).view(1)

    async def script(bot):
        async def process(table, view=VIEW):
            await bot.choose(table, 0, view)
            return json.loads(log.read_text().splitlines()[-1])[0]

        first = await process("gone")
        bot.table_closed("gone")
        a, b, c = [await process(table) for table in "abc"]
        other_seat = await process("a", other)
        assert (a, c, await process("b"), len({a, b, other_seat})) == (first, first, b, 3)
        monkeypatch.setattr(worker, "IDLE_SECONDS", 0.1)
        ending = psutil.Process(b)
        for table in "ab":
            bot.table_closed(table)
        await asyncio.to_thread(ending.wait, 20)
        assert await process("c") == first

    monkeypatch.setenv("SPY_LOG", str(log))
    with_bot(script, f"{ROOT}/tests/arena/entrants.py:Spy")
