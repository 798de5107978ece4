"""Loading a history download: as people save it, and damaged."""

import asyncio
import json

import pytest

from tests.release.stored import read
from tests.service.host import first_legal, new_hall, new_table, page_at
from trio_game.service import backup, history
from trio_game.tables.errors import Refused

FILE = read("history_download.json")
GOOD, OTHER = FILE["games"][:2]


def loaded(content):
    """The history afterwards, and the refusal if there was one."""
    hall, refusal = new_hall(), None
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    try:
        asyncio.run(backup.load(hall, "", "Ana", data))
    except Refused as error:
        refusal = error.code, error.params.get("game")
    return asyncio.run(history.games(hall, "Ana")), refusal


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_reads_the_same_after_an_editor_has_saved_it(encoding):
    text = json.dumps(FILE, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert loaded(text.encode(encoding)) == loaded(FILE)
    assert loaded(FILE)[0]["total"] == len(FILE["games"])


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"", "not_a_history"),
        (json.dumps(FILE).encode()[:-50], "not_a_history"),
        ([], "not_a_history"),
        (GOOD["record"], "not_a_history"),
        (FILE | {"games": {}}, "not_a_history"),
        (FILE | {"version": 2, "games": None}, "newer_history"),
    ],
    ids=range(6),
)
def test_another_kind_of_file_is_refused(content, code):
    assert loaded(content)[1] == (code, None)


@pytest.mark.parametrize(
    "damage",
    [
        {"record": None},
        {"record": OTHER["record"] | {"moves": OTHER["record"]["moves"][:-1]}},
        {"record": OTHER["record"] | {"moves": ["table 11"]}},
        {"finished": "yesterday"},
        {"finished": float("nan")},
        {"finished": 1e300},
        {"yours": []},
        {"yours": [[0], 9]},
        {"seats": OTHER["seats"][1:]},
        {"seats": [{"name": 5}] * len(OTHER["seats"])},
    ],
    ids=lambda damage: next(iter(damage)),
)
def test_one_damaged_game_is_named_and_none_is_added(damage):
    after, refusal = loaded(FILE | {"games": [GOOD, OTHER | damage]})
    assert (after["total"], refusal) == (0, ("bad_history", 2))


def test_the_record_says_who_won_and_names_are_cleaned():
    seats = [{"name": "\x1b[31mAna\u202e" + "a" * 99}] * len(GOOD["seats"])
    forged = GOOD | {"seats": seats, "won": not GOOD["won"], "winners": []}
    [game] = loaded(FILE | {"games": [forged, forged]})[0]["games"]
    assert (game["won"], game["winners"]) == (GOOD["won"], GOOD["winners"])
    assert game["seats"][0]["name"] == "[31mAna" + "a" * 11


def test_a_game_that_was_played_here_is_not_added_again():
    async def evening():
        hall = new_hall()
        async with page_at(hall, await new_table(hall, "sharp", "sharp")) as page:
            await page.play_out(first_legal)
        text = "".join([piece async for piece in await backup.download(hall, "Ana")])
        return await backup.load(hall, "", "Ana", text.encode())

    assert asyncio.run(evening()) == {"added": 0, "known": 1}
