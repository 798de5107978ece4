"""Shared deals and ratings on a host with no database, as the static site is."""

import asyncio
import datetime
import json
import random

import pytest

from tests.service.host import new_hall, new_table, page_at
from tests.support import house_rules
from trio_game import SETUPS, Game, Record
from trio_game.bots import make_bot
from trio_game.service import backup, history, lobby
from trio_game.service.club import bayes, deals, ratings
from trio_game.tables.errors import Refused

DAY = "2026-12-24"


def as_bot(level, seed=0):
    async def choose(page):
        [door] = page.hall.doors.values()
        return str(make_bot(level, seed).choose(door.room.table.play.game.view(page.seat["seat"])))

    return choose


async def play(hall, table, choose=None, player="Ana"):
    async with page_at(hall, table, player) as page:
        game = (await page.play_out(choose or as_bot("sharp")))["id"]
    return await hall.store.game(game)


async def code(work):
    with pytest.raises(Refused) as refusal:
        await work
    return refusal.value.code


def test_the_days_deal_is_the_same_on_every_host_and_in_every_release():
    start = deals._read(new_hall(), DAY).start
    assert (start.hands[0], start.table, start.first) == (
        (1, 3, 4, 4, 5, 6, 6, 11, 12),
        (7, 5, 2, 9, 10, 2, 12, 4, 1),
        2,
    )


def test_only_the_first_try_counts_and_it_can_be_taken_up_again():
    async def day():
        hall = new_hall()
        assert (await deals.about(hall, "Ana", DAY))["tried"] is False
        table = (await deals.play(hall, "Ana", DAY))["id"]
        assert (await deals.play(hall, "Ana", DAY))["id"] == table
        assert (await deals.about(hall, "Ana", DAY))["table"] == table
        async with page_at(hall, table) as page:
            assert (await page.ask("aid", seat=0, aid="coach"))["code"] == "game_counts"
        first = await play(hall, table)
        counted = await deals.about(hall, "Ana", DAY)
        assert (counted["game"], counted["result"]["won"]) == (first.id, first.seats[0].won)
        again = await play(hall, (await deals.play(hall, "Ana", DAY))["id"])
        assert (first.practice, again.practice, again.record) == (False, True, first.record)
        assert await deals.about(hall, "Ana", DAY) == counted
        # A link to the same cards is no second try.
        link = (await deals.link_to(hall, "Ana", first.id))["id"]
        assert (await deals.about(hall, "Ana", link))["tried"]
        assert (await ratings.own(hall, "Ana"))["games"] == 0

        await lobby.leave(hall, "Ben", (await deals.play(hall, "Ben", DAY))["id"])
        left = await deals.about(hall, "Ben", DAY)
        assert (left["tried"], left["table"], left["result"]) == (True, None, None)

    asyncio.run(day())


def test_the_experts_result_is_what_it_gets_at_a_table():
    async def compare(day):
        hall = new_hall()
        choose = as_bot("expert", deals._read(hall, day).seed)
        await play(hall, (await deals.play(hall, "Ana", day))["id"], choose)
        assert (await deals.about(hall, "Ana", day))["result"] == await deals.expert(hall, "", day)

    for day in range(1, 6):
        asyncio.run(compare(f"2026-11-0{day}"))


def test_a_link_carries_the_deal_and_its_result_to_another_host():
    async def share():
        here, there = new_hall(), new_hall()
        game = await play(here, await new_table(here, "novice", "sharp", "casual", teams=True))
        assert await code(deals.link_to(here, "Ben", game.id)) == "no_such_game"
        link = (await deals.link_to(here, "Ana", game.id))["id"]
        deal = await deals.about(there, "Ben", link)
        assert list(deal["levels"]) == [None, "novice", "sharp", "casual"]
        assert deal["challenge"]["won"] == game.seats[0].won
        theirs = await play(there, (await deals.play(there, "Ben", link))["id"], player="Ben")
        one, other = (Record.from_json(each.record) for each in (game, theirs))
        assert (one.hands, one.table, one.first) == (other.hands, other.table, other.first)

    asyncio.run(share())


@pytest.mark.parametrize("rules", [*SETUPS, *house_rules(4)], ids=str)
def test_a_link_reads_back_whole_or_not_at_all(rules):
    rng = random.Random(str(rules))
    for turns in (None, 0, 7, 8, 99):
        result = (
            None if turns is None else {"won": True, "turns": rng.choices([True, False], k=turns)}
        )
        levels = ("expert", None, *["casual"] * (rules.players - 2))
        deal = deals.Shared(Game.deal(rules, seed=rng.getrandbits(32)).record(), levels, result)
        link = deals._encoded(deal)
        assert deals._decoded(link) == deal
        for damaged in (link[:-2], link[1:], link.swapcase(), "", "é"):
            with pytest.raises(Refused, match="no_such_deal"):
                deals._decoded(damaged)


def test_a_day_that_has_begun_nowhere_has_no_deal():
    hall = new_hall()
    day = [str(hall.clock.today() + datetime.timedelta(ahead)) for ahead in (1, 2)]
    assert asyncio.run(deals.about(hall, "Ana", day[0]))["date"] == day[0]
    for id in (day[1], "2026-02-30"):
        assert asyncio.run(code(deals.about(hall, "Ana", id))) == "no_such_deal"


def test_a_lone_player_gets_a_rating_which_is_downloaded_and_erased():
    seats = [{"kind": "person", "name": "Ana"}, *[{"kind": "bot", "level": "casual"}] * 2]
    asked = {
        "rules": {"mode": "simple", "players": 3},
        "seats": seats,
        "rated": True,
        "start": True,
    }

    async def climb():
        hall, expected = new_hall(), bayes.START
        bots = [bayes.Rating(bayes.ANCHORS["casual"], 0)] * 2
        for _ in range(3):
            table = (await lobby.new_table(hall, "Ana", asked))["id"]
            assert await code(lobby.new_table(hall, "Ana", asked)) == "rated_unfinished"
            game = Game.from_record(Record.from_json((await play(hall, table)).record))
            expected = bayes.updated(game.rules, [expected, *bots], game.winners[0])[0]
            assert await ratings.current(hall, "Ana") == expected
        await lobby.leave(hall, "Ana", (await lobby.new_table(hall, "Ana", asked))["id"])
        own = await ratings.own(hall, "Ana")
        assert (own["games"], own["changes"][-1]["cause"]) == (4, "forfeited")
        assert own["rating"] < expected.mean
        saved = json.loads("".join([piece async for piece in await backup.download(hall, "Ana")]))
        assert saved["ratings"] == own["changes"]
        await deals.play(hall, "Ana", DAY)
        await history.erase(hall, "Ana")
        assert (await hall.store.rating_changes("Ana", None), await hall.store.tries("Ana")) == (
            [],
            [],
        )

    asyncio.run(climb())


def test_todays_deal_is_shared_under_its_own_name():
    async def share():
        hall = new_hall()
        today = str(hall.clock.today())
        game = await play(hall, (await deals.play(hall, "Ana", today))["id"])
        assert await deals.link_to(hall, "Ana", game.id) == {"id": today}

    asyncio.run(share())
