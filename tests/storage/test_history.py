"""One history, in each kind of store."""

import asyncio
import json
import threading
from contextlib import ExitStack

import pytest
import sqlalchemy as sa

from tests.release.stored import STORED, cut_to
from tests.server.parts import postgres
from trio_game import Game, Rules
from trio_game.service import backup
from trio_game.service import history as pages
from trio_game.service.hall import Hall
from trio_game.service.memory import MemoryStore
from trio_game.service.store import StoredGame, Write
from trio_game.storage.database import Database
from trio_game.storage.store import SqlStore
from trio_game.tables.effects import Dealt, Finished, Named, Played


class Awaited:
    def __init__(self, store):
        self.store = store

    def __getattr__(self, name):
        return lambda *args, **kwargs: asyncio.run(getattr(self.store, name)(*args, **kwargs))


@pytest.fixture(params=["memory", "sqlite", "postgresql"])
def history(request, tmp_path):
    with ExitStack() as stack:
        if request.param == "memory":
            yield Awaited(MemoryStore())
            return
        url = stack.enter_context(postgres()) if request.param == "postgresql" else None
        database = Database(url, tmp_path)
        database.acquire()
        store = Awaited(SqlStore(database, lambda seconds: None))
        stack.callback(store.close)
        yield store


def finish(history, id, who, *, winner=0, teams=False, practice=False, helped=False):
    """People are capitalised, and bots are not."""
    names = who.split()
    rules = Rules("simple", len(names), teams)
    seats = tuple(
        Played(name, name, None, at in rules.side(winner), helped)
        if name.istitle()
        else Played(None, "Kiwi", name, at in rules.side(winner), False)
        for at, name in enumerate(names)
    )
    record = Game.deal(rules, seed=0).record()
    history.write(Write("table", [Dealt(id, record), Finished(id, record, seats, practice)]))


def test_what_counts_and_what_is_erased(history):
    finish(history, "won", "Ana casual casual")
    finish(history, "aided", "Ana casual sharp", winner=1, helped=True)
    finish(history, "teams", "Ana novice counter novice", teams=True, winner=2)
    finish(history, "practice", "Ana sharp sharp", practice=True)
    finish(history, "one device", "Ana Ana sharp")
    finish(history, "shared", "Ben Ana sharp")
    finish(history, "not hers", "Ben sharp sharp")
    history.write(Write("table", [Dealt("running", Game.deal(Rules(), seed=0).record())]))

    assert history.game("running") is None
    assert history.count("Ana") == len(history.ids_of("Ana")) == 6
    pages = [history.games_of("Ana", 4, skip=skip) for skip in (0, 4)]
    assert [game.id for page in pages for game in page] == history.ids_of("Ana")
    unaided = history.games_of("Ana", 9, unaided=True)
    assert {game.id for game in unaided} == {"won", "teams", "shared"}
    assert history.against_bots("Ana") == [("casual", 2, 1), ("novice", 1, 1), ("sharp", 2, 0)]
    assert history.tables_with("Ana") == []

    assert history.erase("Ana") == (5, 1)
    assert history.game("won") is None
    assert [seat.name for seat in history.game("shared").seats] == ["Ben", None, "Kiwi"]
    assert (history.count("Ana"), history.count("Ben")) == (0, 2)


def test_a_released_download_loads_whole_and_once_for_each_player(history):
    hall, data = Hall(history.store), (STORED / "history_download.json").read_bytes()
    then = json.loads(data)

    async def downloaded(player):
        return json.loads("".join([piece async for piece in await backup.download(hall, player)]))

    async def load_and_download():
        count = len(then["games"])
        twice = await asyncio.gather(*(backup.load(hall, "", "Ana", data) for _ in range(2)))
        assert sorted(reply["added"] for reply in twice) == [0, count]
        assert await backup.load(hall, "", "Ben", data) == {"added": count, "known": 0}
        again = json.dumps(await downloaded("Ben")).encode()
        assert await backup.load(hall, "", "Ana", again) == {"added": 0, "known": count}
        return await downloaded("Ana")

    now = asyncio.run(load_and_download())
    for game in (*now["games"], *then["games"]):
        del game["id"]
    assert cut_to(now, then) == then
    assert history.erase("Ben") == (len(then["games"]), 0)
    assert history.count("Ana") == len(then["games"])


def many_games(player, count):
    record = Game.deal(Rules(), seed=0).record().to_json()
    seats = (
        Played(player, player, None, True, False),
        *[Played(None, "K", "sharp", False, False)] * 2,
    )
    return [StoredGame(f"{player}{n}", n, False, record, seats) for n in range(count)]


@pytest.fixture
def sqlite(tmp_path):
    database = Database(None, tmp_path)
    database.acquire()
    store = SqlStore(database, lambda seconds: None)
    yield store
    asyncio.run(store.close())


def test_a_page_takes_as_many_steps_at_10000_games_as_at_100(sqlite):
    steps = []

    def count_steps(driver, _):
        driver.set_progress_handler(lambda: steps.append(1), 1)

    async def cost(player, count):
        await sqlite.add_games(many_games(player, count))
        await pages.games(Hall(sqlite), player)
        steps.clear()
        page = await pages.games(Hall(sqlite), player)
        await sqlite.games_of(player, 30, unaided=True)
        assert (page["total"], page["games"][0]["finished"]) == (count, count - 1)
        assert page["levels"] == [{"level": "sharp", "games": count, "wins": count}]
        return len(steps)

    sa.event.listen(sa.pool.Pool, "connect", count_steps)
    try:
        few, many = asyncio.run(cost("Ana", 100)), asyncio.run(cost("Ben", 10_000))
    finally:
        sa.event.remove(sa.pool.Pool, "connect", count_steps)
    assert 0 < many < 1.1 * few


def test_moves_are_stored_while_a_history_is_erased_and_it_adds_up_meanwhile(sqlite):
    async def erase_and_write():
        await sqlite.add_games(many_games("Ana", 1000))
        erasing, left = asyncio.create_task(sqlite.erase("Ana")), []
        while not erasing.done():
            await sqlite.write(Write("", [Named("Ben", "Ben")]))
            left.append(await sqlite.count("Ana"))
        assert await erasing == (1000, 0)
        assert (await sqlite.against_bots("Ana"), await sqlite.ids_of("Ana")) == ([], [])
        return left

    assert len(set(asyncio.run(erase_and_write()))) > 10


def test_a_read_does_not_wait_for_a_write(sqlite):
    async def read_meanwhile():
        await sqlite.add_games(many_games("Ana", 3))
        read = threading.Event()
        sa.event.listen(sqlite.database.connection, "commit", lambda _: read.wait(8))
        writing = asyncio.create_task(sqlite.write(Write("", [Named("Ana", "Ana")])))
        await asyncio.sleep(0.05)
        assert (await sqlite.count("Ana"), await sqlite.name_of("Ana")) == (3, None)
        read.set()
        await writing
        assert await sqlite.name_of("Ana") == "Ana"

    asyncio.run(read_meanwhile())
