"""What the worker does with each message from its page. `web/device/host.js` is the other end."""

import asyncio
import json
import logging
import math
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any, Protocol, TypeVar, TypeVarTuple

from trio_game.bots import COMPILED
from trio_game.offline import routes
from trio_game.offline.store import BrowserStore
from trio_game.rules import TrioError
from trio_game.service.audience import Client
from trio_game.service.connection import connect
from trio_game.service.hall import Hall, TableLimits
from trio_game.service.host import Effort, Thinker
from trio_game.service.store import StoreError
from trio_game.tables.errors import Refused
from trio_game.tables.table import Table

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

log = logging.getLogger("trio")

# Nothing expires on a device, so there is room for many games that were never finished.
_LIMITS = TableLimits(tables_per_player=500)
_RETRY_SECONDS = 3


class Browser(Protocol):
    """What `web/device/worker.js` hands over."""

    def post(self, message: str) -> None: ...
    def exchange(self, asked: str) -> Awaitable[str]: ...
    def install_numpy(self) -> Awaitable[bool]: ...


class _Thinker(Thinker):
    """NumPy is a second download, made when a job first needs it."""

    def __init__(self, browser: Browser) -> None:
        self._browser = browser

    async def play(self, job: Callable[[*Ts], T], *args: *Ts) -> T:
        # A game waits for the network, rather than have a weaker bot stand in.
        while True:
            try:
                return await self.study("", "quick", job, *args)
            except Refused as error:
                if error.code != "not_downloaded":
                    raise
            self._browser.post(json.dumps({"type": "fault", "code": "not_downloaded"}))
            await asyncio.sleep(_RETRY_SECONDS)

    async def study(self, asker: str, effort: Effort, job: Callable[[*Ts], T], *args: *Ts) -> T:
        await asyncio.sleep(0)  # Messages that came during the last job go first.
        try:
            return job(*args)
        except ModuleNotFoundError as error:
            if error.name != "numpy":
                raise
        if not await self._browser.install_numpy():
            raise Refused("not_downloaded")
        return job(*args)


class Host:
    def __init__(self, browser: Browser, build: str) -> None:
        self._browser = browser
        self._store = BrowserStore(browser.exchange, self._on_fault)
        self._hall = Hall(self._store, thinker=_Thinker(browser), grace=math.inf, limits=_LIMITS)
        self._hall.build, self._hall.guests = build, False
        self._fault = "not_saved"
        # By the page's id for each open table: its messages, and `None` when it closes.
        self._inboxes: dict[int, asyncio.Queue[dict[str, Any] | None]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._progress: asyncio.Task[None] | None = None

    def receive(self, text: str, body: bytes = b"") -> None:
        match json.loads(text):
            case {"type": "request", "id": id, "method": method, "path": path, "query": query}:
                task = self._spawn(self._request(id, method, path, query, bytes(body)))
                # Each page asks for `me`, and must not wait for the last one's thirty reviews.
                if path == "me" and self._progress:
                    self._progress.cancel()
                elif path == "history/progress":
                    self._progress = task
            case {"type": "open", "id": id, "table": table, "watch": watch}:
                self._inboxes[id] = asyncio.Queue()
                self._spawn(self._sit_at(id, table, watch))
            case {"type": "message", "id": id, "message": message} if id in self._inboxes:
                self._inboxes[id].put_nowait(message)
            case {"type": "written_elsewhere"}:
                self._spawn(self._give_up_lost_tables())

    def _spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def _post(self, type: str, **keys: object) -> None:
        self._browser.post(json.dumps({"type": type, **keys}))

    def _on_fault(self, code: str) -> None:
        self._fault = code
        if code == "open_elsewhere":
            self._spawn(self._give_up_lost_tables())
        elif self._inboxes:
            # It may be a bot's move, which nobody is waiting to hear about.
            self._post("fault", code=code)

    def _error(self, error: Exception) -> TrioError:
        """With the reason why nothing was saved, which the player may be able to mend."""
        if isinstance(error, StoreError) or getattr(error, "code", None) == "not_saved":
            return Refused(self._fault)
        if isinstance(error, TrioError):
            return error
        log.error("A request failed", exc_info=error)
        return Refused("server_error")

    async def _request(
        self, id: int, method: str, path: str, query: dict[str, Any], body: bytes
    ) -> None:
        try:
            try:
                await self._store.catch_up()
            except StoreError:
                # Lessons, puzzles and records work without a store.
                if path.startswith(("games", "history", "deals", "rating")):
                    raise
            reply = await routes.answer(self._hall, method, path, query, body)
        except Exception as raised:
            error = self._error(raised)
            refusal = {"error": {"code": error.code, "params": error.params}}
            self._post("reply", id=id, status=400, text=json.dumps(refusal))
        else:
            text = reply if isinstance(reply, str) else json.dumps(reply)
            self._post("reply", id=id, status=200, text=text)

    async def _sit_at(self, id: int, table: str, watch: bool) -> None:
        inbox = self._inboxes[id]

        def send(message: Any) -> None:
            if message.get("code") == "not_saved":
                message = message | {"code": self._fault}
            self._post("message", id=id, text=json.dumps(message))

        client = Client(routes.PLAYER, send, lambda: inbox.put_nowait(None), watching=watch)
        try:
            async with self._hall.visit(table) as room:
                # Before the first screen, so that no move has to wait for it.
                if _needs_odds(room.table):
                    await self._hall.thinker.study("", "quick", _import_odds)
                async with connect(self._hall, table, client) as connection:
                    while message := await inbox.get():
                        await connection.handle(message)
        except Exception as error:
            client.send_error(self._error(error))
        finally:
            del self._inboxes[id]
            self._post("closed", id=id)

    async def _give_up_lost_tables(self) -> None:
        if not self._inboxes:
            return
        with suppress(StoreError):
            await self._store.catch_up()
        for table, door in self._hall.doors.items():
            if door.room and (code := self._store.why_lost(table)):
                for client in door.room.audience.clients:
                    client.refuse(Refused(code))


def _needs_odds(table: Table) -> bool:
    return any(seat.level in COMPILED or seat.aid == "coach" for seat in table.seating.seats)


def _import_odds() -> None:
    import trio_game.bots.expert  # noqa: F401
