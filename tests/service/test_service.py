"""The whole product with no server, database or terminal."""

import asyncio
import gc
import json
import subprocess
import sys
import weakref

import pytest

from tests.service.host import Full, first_legal, new_hall, new_table, page_at, settle
from tests.support import ROOT
from trio_game import Game, Record, Rules
from trio_game.bots import make_bot
from trio_game.service import backup, history, lobby, puzzles, records
from trio_game.service.host import Clock, Thinker
from trio_game.tables.errors import Refused
from trio_game.tables.options import Options
from trio_game.tables.seating import Seat, Seating


async def as_the_coach_says(page):
    return (await page.ask("advice", seat=0))["advice"]["hint"]["move"]


def test_a_game_its_review_and_a_puzzle():
    async def evening():
        hall = new_hall()
        table = await new_table(hall, "casual", "counter", aid="coach")
        assert [t["id"] for t in (await lobby.me(hall, "Ana"))["tables"]] == [table]
        async with page_at(hall, table) as page:
            result = await page.play_out(as_the_coach_says)
        game = Game.from_record(await records.named_record(hall, result["id"]))
        assert list(game.winners) == result["winners"]
        events = game.view(None).events
        cued = [event for message in page.heard for event in message.get("cue", ())]
        assert cued == [{"n": n, **event.to_dict()} for n, event in enumerate(events)]
        # A second for each bot's reveal, and 2.5 for each miss or trio.
        reveals = sum(event.type == "reveal" and event.seat != 0 for event in events)
        shows = sum(event.type in ("miss", "trio") for event in events)
        assert hall.clock.now() == reveals + 2.5 * shows

        review = await records.review(hall, "", await records.finished(hall, result["id"], "Ana"))
        own = sum(event.type in ("miss", "trio") and event.seat == 0 for event in events)
        assert (len(review["turns"]), review["yours"]) == (own, (0,))
        assert [turn for turn in review["turns"] if turn["mistake"]] == []
        (past,) = (await history.games(hall, "Ana"))["games"]
        assert (past["id"], past["helped"]) == (result["id"], True)

        posed = await puzzles.pose(hall, "", "reach-1")
        shown = await puzzles.answer(hall, "", posed["id"], [], give_up=True)
        solved = await puzzles.answer(hall, "", posed["id"], shown["solution"]["moves"])
        assert (solved["state"], solved["position"]["game"]["show"]["kind"]) == ("solved", "trio")

    asyncio.run(evening())


WITHOUT_LIBRARIES = """
import asyncio, importlib, pkgutil
import trio_game.service
from tests.service.host import Full, first_legal, new_hall, new_table, page_at
from trio_game.service import lessons, records

for module in pkgutil.iter_modules(trio_game.service.__path__):
    importlib.import_module(f"trio_game.service.{module.name}")

async def main():
    hall = new_hall()
    async with page_at(hall, await new_table(hall, "sharp", "sharp", "casual", teams=True)) as page:
        result = await page.play_out(first_legal)
    replay = await records.replay(hall, "", await records.finished(hall, result["id"]), None)
    print(len(result["winners"]), replay["frames"][0]["move"], lessons.lesson("ends", [])["point"])

asyncio.run(main())
"""


def test_it_loads_and_plays_on_the_standard_library_alone():
    paths = f"import sys; sys.path[:0] = {[str(ROOT), str(ROOT / 'src')]}"
    # -S leaves out every installed package.
    command = [sys.executable, "-I", "-S", "-c", paths + WITHOUT_LIBRARIES]
    assert subprocess.check_output(command, text=True) == "2 0 ['low 0']\n"


def test_a_table_left_in_mid_game_comes_back_the_same_and_then_is_erased():
    async def visit():
        hall = new_hall()
        table = await new_table(hall, "sharp", "sharp")
        async with page_at(hall, table) as page:
            await page.ask("move", prompt=page.seat["prompt"], move="table 3")
        later = new_hall(hall.store)
        async with page_at(later, table) as again:
            assert again.screen == page.screen | {"cue": []}
            result = await again.play_out(first_legal)
        text = "".join([piece async for piece in await backup.download(later, "Ana")])
        (game,) = json.loads(text)["games"]
        assert Record.from_dict(game["record"]) == await records.named_record(later, result["id"])
        assert await history.erase(later, "Ana") == {"deleted": 1, "nameless": 0}
        with pytest.raises(Refused, match="no_such_table"):
            await page_at(later, table).__aenter__()

    asyncio.run(visit())


def test_a_move_that_the_store_refuses_is_undone_and_not_cued():
    async def visit():
        hall = new_hall(Full())
        async with page_at(hall, await new_table(hall, "sharp", "sharp")) as page:
            before, hall.store.full = page.screen, True
            refusal = await page.ask("move", prompt=page.seat["prompt"], move="table 3")
            assert refusal["code"] == "not_saved"
            assert all(m == before for m in page.heard if m["type"] == "screen")

    asyncio.run(visit())


def test_a_stand_in_moves_for_a_bot_that_fails_and_is_shown_as_one():
    failed = set()

    class Fickle(Thinker):
        outside_bots = ("mine",)

        async def ask_outside(self, name, table, seed, view):
            if len(view.events) % 3 == 0:
                failed.add(len(view.events))
                raise TimeoutError
            return make_bot("sharp").choose(view)

    async def visit():
        hall = new_hall(thinker=Fickle())
        async with page_at(hall, await new_table(hall, "mine", "mine")) as page:
            await settle()
            assert (await page.play_out(first_legal))["winners"]
        return [message for message in page.heard if message["type"] == "screen"]

    marked = set()
    for screen in asyncio.run(visit()):
        for cue in (cue for cue in screen["cue"] if cue["type"] == "reveal"):
            status = screen["table"]["seats"][cue["seat"]]["status"]
            assert cue.get("stand_in", False) == (cue["n"] in failed) == (status == "stand_in")
            marked.add(cue["n"] in failed)
    assert marked == {True, False}
    assert {seat["status"] for seat in screen["table"]["seats"]} == {"here"}


def test_advice_that_fails_is_still_answered():
    class Broken(Thinker):
        async def play(self, job, *args):
            raise ImportError

    async def visit():
        hall = new_hall(thinker=Broken())
        async with page_at(hall, await new_table(hall, "sharp", "sharp", aid="coach")) as page:
            assert (await page.ask("advice", seat=0))["code"] == "server_error"

    asyncio.run(visit())


def test_a_seed_gives_one_record_however_long_the_person_takes_over_a_swap():
    async def played(dawdle):
        hall, rules = new_hall(), Rules("simple", 4, teams=True)
        seating = Seating(rules, [Seat("Ana"), *(Seat(level="casual") for _ in range(3))], "Ana")
        game = Game.deal(rules, seed=3)
        table = await hall.open_table(seating, Options(), lambda t, now: t.deal(game, now, seed=5))

        async def choose(page):
            while dawdle and any(not handle.cancelled() for _, handle, _ in hall.clock.timers):
                await hall.clock.jump()
            return await first_legal(page)

        async with page_at(hall, table) as page:
            await page.play_out(choose)
        return game.record()

    assert asyncio.run(played(dawdle=True)) == asyncio.run(played(dawdle=False))


def test_no_timer_keeps_a_closed_table_alive():
    async def visit():
        hall = new_hall()
        hall.clock = Clock()
        id = await new_table(hall, "sharp", "sharp", turn_seconds=600)
        async with hall.visit(id) as room:
            await room.run(lambda table, now: table.connect("Ana", now))
            assert room._timer
            table = weakref.ref(room.table)
        del room
        gc.collect()
        assert table() is None

    asyncio.run(visit())
