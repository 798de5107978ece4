"""Who may write at a table, and who reads it."""

import asyncio
from contextlib import AsyncExitStack

from tests.service.host import new_hall, page_at
from trio_game.service import lobby


def evening(story, *, teams=False, **terms):
    """Ana hosts, Ben sits, Cy and Di watch, and so does a TV."""

    async def run():
        hall, bot = new_hall(), {"kind": "bot", "level": "casual"}
        seats = [{"kind": "person", "name": "Ana"}, {"kind": "open"}, bot, bot]
        asked = {"rules": {"mode": "simple", "players": 4, "teams": teams}, "seats": seats}
        table = (await lobby.new_table(hall, "Ana", asked | terms))["id"]
        async with AsyncExitStack() as stack:
            pages = [
                await stack.enter_async_context(page_at(hall, table, name, watching=name == "TV"))
                for name in ("Ana", "Ben", "Cy", "Di", "TV")
            ]
            await pages[1].ask("sit", name="Ben")
            await story(*pages)
        assert "hello" not in repr(hall.store._rows)

    asyncio.run(run())


def read(page):
    return [(line["name"], line["text"]) for line in page.heard if line["type"] == "chat"]


async def refusal(page, text="hello", **keys):
    return (await page.ask("chat", text=text, **keys)).get("code")


def test_spectators_write_only_to_each_other_during_a_game():
    async def story(ana, ben, cy, di, tv):
        assert await refusal(cy, name="Cy") is None
        await ana.ask("start")
        assert await refusal(cy, "he has the sevens", name="Cy") is None
        assert await refusal(ben, " good\n\u202eluck ", name="Ana") is None
        assert await refusal(tv, name="TV") == "not_seated"
        public = [("Cy", "hello"), ("Ben", "good luck")]
        assert read(ana) == read(ben) == read(tv) == public
        assert read(di) == [public[0], ("Cy", "he has the sevens"), public[1]]

    evening(story)


def test_a_team_game_has_no_chat():
    async def story(ana, ben, *_):
        assert await refusal(ben) is None
        await ana.ask("start")
        assert await refusal(ben) == "no_signals"

    evening(story, teams=True)


def test_a_listed_table_has_chat_only_if_its_host_says_so():
    async def story(ana, ben, *_):
        assert await refusal(ben) == "no_chat"
        assert (await ben.ask("terms", chat=True))["code"] == "not_host"
        await ana.ask("terms", chat=True)
        assert await refusal(ben) is None
        await ana.ask("terms", listed=False)
        await ana.ask("terms", listed=True)
        assert await refusal(ben) == "no_chat"

    evening(story, listed=True)


def test_lines_are_short_and_few_and_a_new_name_sheds_no_mute():
    async def story(ana, ben, *_):
        assert [await refusal(ben, text) for text in ("x" * 201, " \u200b")] == ["bad_line"] * 2
        assert [await refusal(ben, "x" * 200) for _ in range(6)] == [None] * 5 + ["too_fast"]
        assert await refusal(ana) is None
        ben.hall.clock.time += 10.1
        await ben.ask("rename", seat=1, name="Bob")
        assert await refusal(ben) is None
        senders = [line["sender"] for line in ana.heard if line["type"] == "chat"]
        assert senders.count(senders[0]) == len(senders) - 1 == 6

    evening(story)
