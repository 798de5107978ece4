"""Tables of simulated people: flat out, or at the pace of a real game."""

import asyncio
import random
import re
import time
from dataclasses import dataclass, field
from typing import Any

from pages import Page, new_token

from trio_game.bots import LEVELS

_SHOW = re.compile(rb'"show":\{"id":(\d+)')
_STEP = re.compile(rb'"step":(\d+)')
_BEAT = 1.0
_THINKING = (1.0, 3.0)


class Table:
    """Four people and no showing time. It moves when told to."""

    def __init__(self, people: int = 4) -> None:
        self.id, self.pages = "", [Page(self, new_token()) for _ in range(people)]
        self.games = 0
        self.fault: str | None = None
        self._owed = 0
        self._done: asyncio.Future[None] | None = None

    def setup(self) -> dict[str, Any]:
        seats = [{"kind": "person", "name": "Host"}, *[{"kind": "open"}] * (len(self.pages) - 1)]
        return {
            "rules": {"mode": "simple", "players": 4},
            "seats": seats,
            "options": {"show_ms": 0},
        }

    async def open(self, port: int, *, seat_guests: bool = True) -> None:
        for count, page in enumerate(self.pages, 1):
            # Each arrival changes the count of spectators on every screen.
            done = self._expect(count if seat_guests else 1)
            await page.connect(port)
            await done
        if seat_guests:
            for page in self.pages[1:]:
                await self._ask(page, '{"type":"sit","id":1,"name":"Guest"}')
            await self._ask(self.pages[0], '{"type":"start","id":1}')

    async def step(self) -> bool:
        """Make a move, or else start the rematch, and wait for its `ok` and every screen."""
        seats = [page.seat() for page in self.pages]
        mover = next((seat for seat in seats if seat["prompt"]), None)
        if mover is None:
            self.games += 1
            await self._ask(self.pages[0], '{"type":"start","id":1}')
            return False
        page = self.pages[mover["seat"]]
        move = _choose(page.screen, seats, mover["legal"])
        await self._ask(
            page, f'{{"type":"move","id":1,"prompt":"{mover["prompt"]}","move":"{move}"}}'
        )
        return True

    def heard(self, page: Page, *, screen: bool) -> None:
        self._owed -= 1
        if not self._owed and self._done and not self._done.done():
            self._done.set_result(None)

    def fail(self, why: str) -> None:
        self.fault = self.fault or why
        if self._done and not self._done.done():
            self._done.set_exception(RuntimeError(why))

    def close(self) -> None:
        for page in self.pages:
            if page.screen:
                page.transport.abort()

    def _expect(self, messages: int) -> asyncio.Future[None]:
        if self.fault:
            raise RuntimeError(self.fault)
        self._owed, self._done = messages, asyncio.get_running_loop().create_future()
        return self._done

    def _ask(self, page: Page, message: str) -> asyncio.Future[None]:
        done = self._expect(len(self.pages) + 1)
        page.send(message)
        return done


@dataclass
class Delays:
    """In seconds. Each is counted from when the move was due, so that a stall cannot hide."""

    people: list[float] = field(default_factory=list)
    bots: list[float] = field(default_factory=list)
    stand_ins: int = 0


class RealTable(Table):
    """The default options, people who think and send `seen`, and bots in a third of the seats."""

    def __init__(self, number: int, delays: Delays) -> None:
        super().__init__(people=2 if number % 3 == 0 else 3)
        self._levels = [LEVELS[(number + at) % len(LEVELS)] for at in range(4 - len(self.pages))]
        self._delays = delays
        self._seen: dict[Page, bytes] = {}
        self._moment, self._since = (b"", False), 0.0
        self._moving: asyncio.Task[None] | None = None

    def setup(self) -> dict[str, Any]:
        usual = super().setup()
        bots = [{"kind": "bot", "level": level} for level in self._levels]
        return {"rules": usual["rules"], "seats": usual["seats"] + bots}

    def heard(self, page: Page, *, screen: bool) -> None:
        super().heard(page, screen=screen)
        if not screen or not (step := _STEP.search(page.screen)):
            return
        if (show := _SHOW.search(page.screen)) and self._seen.get(page) != show[1]:
            self._seen[page] = show[1]
            page.send(f'{{"type":"seen","show":{show[1].decode()}}}')
        if page is self.pages[0] and (moment := (step[1], bool(show))) != self._moment:
            self._follow(page.screen, moment)

    def close(self) -> None:
        super().close()
        if self._moving:
            self._moving.cancel()

    def _follow(self, screen: bytes, moment: tuple[bytes, bool]) -> None:
        now, cue = time.perf_counter(), screen.rpartition(b',"cue":')[2]
        if (mover := re.search(rb'"reveal","seat":(\d)', cue)) and int(mover[1]) >= len(self.pages):
            self._delays.bots.append(now - self._since - _BEAT)
            self._delays.stand_ins += b"stand_in" in cue
        self._moment, self._since = moment, now
        turn = re.search(rb'"turn":(\d)', screen)
        if not moment[1] and (not turn or int(turn[1]) < len(self.pages)):
            self._moving = asyncio.create_task(self._move(now + random.uniform(*_THINKING)))

    async def _move(self, due: float) -> None:
        await asyncio.sleep(due - time.perf_counter())
        if not await self.step():
            self._seen.clear()
        self._delays.people.append(time.perf_counter() - due)


def _choose(screen: bytes, seats: list[dict[str, Any]], legal: list[str]) -> str:
    """The pages pool their hands, so that games end and rematches are part of the load."""
    chasing = screen.partition(b'"chasing":')[2].partition(b",")[0]
    if chasing != b"null":
        for seat in seats:
            for end, depth in (("low", 1), ("high", -1)):
                move = f"{end} {seat['seat']}"
                rest = seat["hand"][::depth][screen.partition(b'"you":')[0].count(move.encode()) :]
                if move in legal and rest and rest[0] == int(chasing):
                    return move
        legal = [move for move in legal if move.startswith("table")] or legal
    return random.choice(legal)


async def saturate(tables: list[Table], seconds: float) -> float:
    """Moves a second, with every table moving again as soon as it has heard."""
    began = time.perf_counter()

    async def play(table: Table) -> int:
        moves = 0
        while time.perf_counter() < began + seconds:
            moves += await table.step()
        return moves

    return sum(await asyncio.gather(*map(play, tables))) / (time.perf_counter() - began)
