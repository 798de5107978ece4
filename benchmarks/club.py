"""What listing, matching and the leaderboard cost in a club of 1,000 players and of 10,000.

Every player is rated and on the leaderboard, and a quarter of them host a listed table. The cost is
processor time, on SQLite, since matching mostly waits for more players and for the disk.
"""

import asyncio
import random
import statistics
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from trio_game import Rules
from trio_game.service import lobby
from trio_game.service.audience import Client
from trio_game.service.club.house import Clubhouse
from trio_game.service.connection import connect
from trio_game.service.hall import Hall
from trio_game.service.replies import Message
from trio_game.service.store import Write
from trio_game.storage.database import Database
from trio_game.storage.store import SqlStore
from trio_game.tables.effects import Named, Rated, Stake

SIZES, ROUNDS, GAMES_EACH = (1000, 10_000), 25, 5
LISTED = {
    "rules": {"mode": "simple", "players": 3},
    "seats": [{"kind": "person", "name": "Ana"}, {"kind": "open"}, {"kind": "open"}],
    "listed": True,
}
Work = Callable[[], Awaitable[object]]


async def rate_everyone(store: SqlStore, players: list[str]) -> None:
    rng = random.Random(0)
    await store.write(Write("", [Named(player, player) for player in players]))
    for round in range(GAMES_EACH):
        order = [Stake(player, None) for player in rng.sample(players, len(players))]
        games = (tuple(order[at : at + 4]) for at in range(0, len(order), 4))
        rated = [Rated(f"{round} {at}", Rules("simple", 4), g, 0) for at, g in enumerate(games)]
        for start in range(0, len(rated), 100):
            await store.write(Write("", [*rated[start : start + 100]]))
    for player in players:
        await store.set_listed(player, player)


@asynccontextmanager
async def club_of(size: int) -> AsyncIterator[dict[str, Work]]:
    async with AsyncExitStack() as stack:
        database = Database(None, Path(stack.enter_context(TemporaryDirectory())))
        database.acquire()
        store = SqlStore(database, lambda seconds: None)
        stack.push_async_callback(store.close)
        hall, players = Hall(store), [f"player {number}" for number in range(size)]
        club = Clubhouse(hall, store)
        stack.push_async_callback(club.close)
        await rate_everyone(store, players)
        for player in players[: size // 4]:
            table = (await lobby.new_table(hall, player, LISTED))["id"]
            host = await stack.enter_async_context(
                connect(hall, table, Client(player, lambda _: None))
            )

        async def listing() -> None:
            for locked in (True, False):
                await host.handle({"type": "lock", "locked": locked})
                async with club.connect(None, Client("visitor", lambda _: None)):
                    pass

        async def seek(player: str) -> None:
            matched = asyncio.Event()

            def hear(message: Message) -> None:
                assert message["type"] != "error", message
                if message["type"] == "matched":
                    matched.set()

            async with club.connect(None, Client(player, hear)) as handle:
                await handle({"type": "seek", "name": player})
                await matched.wait()

        yield {
            "a listed table changes twice, and is seen": listing,
            "four who look are seated": lambda: asyncio.gather(
                *(seek(players.pop()) for _ in range(4))
            ),
            "the leaderboard is read": lambda: club.leaderboard("visitor"),
        }


async def cost(work: Work) -> float:
    start = time.process_time()
    await work()
    return 1000 * (time.process_time() - start)


async def main() -> None:
    async with club_of(SIZES[0]) as small, club_of(SIZES[1]) as large:
        print(f"{'ms':<44}{SIZES[0]:>8,}{SIZES[1]:>8,}{'ratio':>8}")
        for name in small:
            rounds = [(await cost(small[name]), await cost(large[name])) for _ in range(ROUNDS)]
            one, other = map(statistics.median, zip(*rounds, strict=True))
            print(f"{name:<44}{one:>8.1f}{other:>8.1f}{other / one:>8.2f}")


if __name__ == "__main__":
    asyncio.run(main())
