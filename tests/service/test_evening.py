"""What must outlast a table's leaving memory, and a game's leaving its table."""

import asyncio
import json
import random

import pytest

from tests.service.host import Full, first_legal, new_hall, new_table, page_at
from trio_game.service import backup, lobby, records
from trio_game.tables.errors import Refused


def test_a_reload_gains_no_time():
    async def evening():
        hall = new_hall()
        table = await new_table(hall, "casual", "casual", turn_seconds=15)
        for left in (15_000, 9000):
            async with page_at(hall, table) as page:
                assert page.screen["wait"]["turn_ms"] == left
                hall.clock.time += 6
            assert not hall.doors
            hall.clock.time += 100

    asyncio.run(evening())


def test_a_failed_write_loses_neither_a_request_nor_a_proposal():
    async def evening():
        hall = new_hall(Full())
        seats = [{"kind": "person", "name": "Ana"}, {"kind": "open"}, {"kind": "open"}]
        asked = {"rules": {"mode": "simple", "players": 3}, "seats": seats}
        table = (await lobby.new_table(hall, "Ana", asked))["id"]
        async with page_at(hall, table) as ana, page_at(hall, table, "Ben") as ben:
            await ben.ask("ask", name="Ben")
            hall.store.full = True
            assert (await ana.ask("admit", name="Ben"))["code"] == "not_saved"
            hall.store.full = False
            assert (await ana.ask("admit", name="Ben"))["type"] == "ok"
            await ana.ask("fill", seat=2, level="casual")
            await ana.ask("start")
            await ana.ask("propose", to="abandon")
            hall.store.full = True
            assert (await ben.ask("propose", to="abandon"))["code"] == "not_saved"
            assert ben.screen["table"]["proposal"]["undecided"] == [1]

    asyncio.run(evening())


def test_a_stand_ins_turn_is_known_to_replay_and_review_even_from_a_download():
    async def evening():
        hall = new_hall()
        table = await new_table(hall, "sharp", "sharp", turn_seconds=15)
        async with page_at(hall, table) as page:
            while not page.screen["game"]["show"]:
                await hall.clock.jump()
            result = await page.play_out(first_legal)
        file = "".join([piece async for piece in await backup.download(hall, "Ana")]).encode()
        other = new_hall()
        await backup.load(other, "", "Ana", file)
        (id,) = await other.store.ids_of("Ana")
        for source in (
            await records.finished(hall, result["id"], "Ana"),
            await records.finished(other, id, "Ana"),
            records.Source(file),
        ):
            review = await records.review(hall, "", source)
            assert (review["yours"], review["stood_in"]) == ((0,), [1])
            assert 1 not in [turn["turn"] for turn in review["turns"]]
            for frame in (await records.replay(hall, "", source, 0))["frames"][1:]:
                for reveal in (*frame["game"]["face_up"], frame["cue"][0]):
                    assert reveal.get("stand_in", False) == (frame["turn"] == 1)
        assert (
            json.loads(await backup.contents(hall, "", file))["games"][0]["record"]["names"][0]
            == "Ana"
        )
        record = json.dumps(json.loads(file)["games"][0]["record"]).encode()
        assert json.loads(await backup.contents(hall, "", record)) == {"games": None}

    asyncio.run(evening())


def test_the_front_page_tells_tables_apart_and_discards_one():
    async def evening():
        hall = new_hall()
        table = await new_table(hall, "sharp", "novice")
        async with page_at(hall, table) as page:
            while sum(map(len, page.screen["game"]["trios"])) < 1:
                if page.seat["prompt"]:
                    await page.ask("move", prompt=page.seat["prompt"], move=page.seat["legal"][0])
                    continue
                await page.ask("go_on")
                await hall.clock.jump()
            cues = [cue["type"] for message in page.heard for cue in message.get("cue", ())]
            trios = [len(held) for held in page.screen["game"]["trios"]]
        (listed,) = (await lobby.me(hall, "Ana"))["tables"]
        assert listed["progress"] == {"turn": cues.count("miss") + 2, "trios": trios}
        assert [seat["level"] for seat in listed["seats"]] == [None, "sharp", "novice"]
        assert listed["began"] == pytest.approx(hall.clock.unix_time(), abs=300)
        with pytest.raises(Refused, match="not_seated"):
            await lobby.leave(hall, "Ben", table)
        await lobby.leave(hall, "Ana", table)
        assert (await lobby.me(hall, "Ana"))["tables"] == []

    asyncio.run(evening())


def test_play_waits_while_every_page_of_the_only_device_looks_away():
    async def evening():
        hall = new_hall()
        table = await new_table(hall, "casual", "casual", turn_seconds=15)
        async with page_at(hall, table) as page:
            await page.ask("look", away=True)
            await page.ask("look", away=True)
            hall.clock.time += 100
            assert page.screen["wait"]["turn_ms"] is None
            async with page_at(hall, table) as tab:
                assert tab.screen["wait"]["turn_ms"] == 15_000
                hall.clock.time += 5
                await tab.ask("look", away=True)
            hall.clock.time += 100
            await page.ask("look", away=False)
            assert page.screen["wait"]["turn_ms"] == 10_000

    asyncio.run(evening())


@pytest.mark.parametrize("confirm", [False, True])
def test_no_page_is_out_of_date_after_a_show_is_seen(confirm):
    async def evening():
        hall, rng, seen = new_hall(), random.Random(1), 0
        seats = [{"kind": "person", "name": "Ana"}, {"kind": "open"}, {"kind": "bot"}]
        asked = {"rules": {"mode": "simple", "players": 3}, "seats": seats}
        asked["options"] = {"confirm": confirm}
        table = (await lobby.new_table(hall, "Ana", asked))["id"]
        async with page_at(hall, table) as ana, page_at(hall, table, "Ben") as ben:
            await ben.ask("sit", name="Ben")
            await ana.ask("start")
            while seen < 200:
                page = rng.choice([ana, ben])
                if page.screen["game"]["result"]:
                    await ana.ask("start")
                elif page.seat["prompt"]:
                    await page.ask("move", prompt=page.seat["prompt"], move=await first_legal(page))
                elif (show := page.screen["game"]["show"]) and rng.random() < 0.6:
                    await page.ask(rng.choice(["seen", "go_on"]), show=show["id"])
                    seen += 1
                    for each in (ana, ben):
                        before = each.screen | {"cue": []}
                        await each.ask("sync")
                        assert each.screen == before
                elif any(not handle.cancelled() for _, handle, _ in hall.clock.timers):
                    await hall.clock.jump()

    asyncio.run(evening())
