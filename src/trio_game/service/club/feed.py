"""A page that many watch live. Changes that come close together are sent as one."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from trio_game.service.audience import Client
from trio_game.service.replies import Message
from trio_game.service.store import StoreError
from trio_game.tables.errors import Refused

log = logging.getLogger("trio")

_GAP_SECONDS = 0.2
# A larger crowd waits longer between two sendings, which keeps the server's work level.
_SENT_A_SECOND = 200
_RETRY_SECONDS = 2.0


class Feed:
    def __init__(self, refresh: Callable[[], Awaitable[None]]) -> None:
        self.clients: set[Client] = set()
        self.task: asyncio.Task[None] | None = None
        self._refresh, self._stale = refresh, False

    @property
    def idle(self) -> bool:
        return not self.clients and self.task is None

    def touch(self) -> None:
        self._stale = True
        self.task = self.task or asyncio.create_task(self._run())

    async def _run(self) -> None:
        while self._stale:
            self._stale = False
            try:
                await self._refresh()
            except (StoreError, Refused):
                self._stale = bool(self.clients)
                await asyncio.sleep(_RETRY_SECONDS)
            except Exception:
                log.exception("A club page could not be drawn")
            await asyncio.sleep(_GAP_SECONDS + len(self.clients) / _SENT_A_SECOND)
        self.task = None


def send_if_changed(client: Client, message: Message) -> None:
    if message != client.last_screen:
        client.last_screen = message
        client.send(message)
