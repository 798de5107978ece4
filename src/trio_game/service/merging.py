"""Making one player of two. If it is cut short, nothing is lost, and it can be done again."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from trio_game.service.club.house import Clubhouse
from trio_game.service.club.ratings import while_free
from trio_game.service.devices import DeviceStore
from trio_game.service.downloads import identity, is_loaded
from trio_game.service.hall import Hall
from trio_game.tables.commands import Sender
from trio_game.tables.errors import Refused

# Games to a query, so that other work gets its turn.
_BATCH = 50


class Writing:
    """Keeps requests and merges apart. What is stored for a merged player would be lost."""

    def __init__(self) -> None:
        self._requests: Counter[str] = Counter()
        self._paused: set[str] = set()

    @contextmanager
    def by(self, device: str) -> Iterator[None]:
        if device in self._paused:
            raise Refused("busy")
        self._requests[device] += 1
        try:
            yield
        finally:
            self._requests -= Counter([device])

    @contextmanager
    def paused(self, devices: list[str]) -> Iterator[None]:
        if any(self._requests[device] for device in devices):
            raise Refused("busy")
        self._paused.update(devices)
        try:
            yield
        finally:
            self._paused.difference_update(devices)


async def merge(hall: Hall, store: DeviceStore, club: Clubhouse, old: str, new: str) -> None:
    await club.check_apart(old, new)
    await hall.at_tables_of(old, lambda table, now: Sender(table, new, now).check_apart(old))
    # Or a rated game could be brought in only when it is going well.
    async with while_free(hall, old, [old]):
        await club.replace(old, new)
        # Tables before games, so that a game that ends meanwhile goes to the new player.
        await hall.at_tables_of(old, lambda table, now: Sender(table, new, now).absorb(old))
    await _drop_copies(hall, store, old, new)
    await store.merge(old, new)


async def _drop_copies(hall: Hall, store: DeviceStore, old: str, new: str) -> None:
    """A download that went from one device to the other has left its games on both."""
    if not (olds := await _by_identity(hall, old)):
        return
    news = await _by_identity(hall, new)
    twins = [(olds[key], news[key]) for key in olds.keys() & news.keys()]
    await store.drop_games(old, [one for one, _ in twins if is_loaded(one)])
    await store.drop_games(
        new, [two for one, two in twins if is_loaded(two) and not is_loaded(one)]
    )


async def _by_identity(hall: Hall, player: str) -> dict[str, str]:
    ids, found = await hall.store.ids_of(player), {}
    for start in range(0, len(ids), _BATCH):
        for game in await hall.store.games(ids[start : start + _BATCH]):
            found[identity(game)] = game.id
    return found
