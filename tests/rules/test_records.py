"""Records as people save and edit them."""

import json

import pytest

from trio_game import Game, InvalidRecordError, Record, read_request, write_request

CLEAN = {
    "format": "trio-record",
    "version": 1,
    "rules": {"mode": "spicy", "players": 3, "teams": False},
    "names": ["Zoë", "Ben", "Cy"],
    "first": 0,
    "hands": [
        [1, 2, 2, 4, 5, 8, 9, 11, 12],
        [1, 3, 3, 5, 6, 7, 9, 10, 12],
        [2, 4, 4, 6, 7, 8, 10, 11, 11],
    ],
    "table": [7, 1, 10, 3, 12, 5, 8, 6, 9],
    "moves": ["low 1", "table 1", "low 0"],
}
TEXT = json.dumps(CLEAN, indent=1, ensure_ascii=False)


def edited(**keys):
    return json.dumps(CLEAN | keys).encode()


@pytest.mark.parametrize(
    "data",
    [
        *(
            TEXT.encode(name)
            for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
        ),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        edited(moves=[" LOW   1", "Table\t1 ", "low\u00a00"]),
        edited(moves=["low1", "table 01", "low 0"]),
        *(edited(rules={"mode": mode, "players": 3}) for mode in (" SPICY ", "Pikant", "picante")),
        edited(hands=[hand[::-1] for hand in CLEAN["hands"]]),
        edited(comment="keys that we do not know are ignored"),
    ],
    ids=range(14),
)
def test_an_edited_record_reads_like_a_clean_one(data):
    assert Record.from_json(data).to_dict() == CLEAN


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (TEXT[:-9].encode(), "line 64"),
        (TEXT.encode("cp1252"), "save the file as UTF-8"),
        (TEXT.replace('"first": 0', '"first": 0, "first": 1').encode(), "'first' is given twice"),
        (b"[" * 100_000, "nested too deeply"),
        (b"9" * 5000, "too long"),
        (b"[]", "must be an object"),
        (b" " * (4 * 2**20 + 1), "4 MiB"),
        (edited(moves=["low 1"] * 100_001), "limit is 100,000"),
        (edited(moves=["low 1", 7]), "move 2: 7 is not a move"),
        (edited(moves=["\x1b[2J"]), r"'\x1b[2J'"),
        (edited(names=["Ana"]), "1 names for 3 players"),
        (edited(first=True), "whole number"),
        (edited(table=[7.0, *CLEAN["table"][1:]]), "the table has 7.0"),
        (edited(rules={"mode": "simple", "players": 3, "teams": "no"}), "true or false"),
        (edited(version=3), "upgrade"),
    ],
    ids=range(16),
)
def test_a_refusal_names_the_file_and_the_cause(tmp_path, data, cause):
    file = tmp_path / "game.json"
    file.write_bytes(data)
    with pytest.raises(InvalidRecordError) as refusal:
        Record.load(file)
    assert str(refusal.value).startswith(f"{file}: ")
    assert cause in str(refusal.value)


def test_any_name_survives_saving(tmp_path):
    record = Record.from_json(edited(names=["\ud800", "七", '"\\']))
    record.save(tmp_path / "game.json")
    assert Record.load(tmp_path / "game.json") == record


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda r: r["events"].pop(), "stop short of a trio"),
        (lambda r: r["events"][0].update(seat=2), "event 1"),
        (lambda r: r["events"][2].update(value=5), "event 4"),
        (lambda r: r["legal"].append("table 1"), "see table 1"),
        (lambda r: r.pop("dealt"), '"dealt" is missing'),
        (lambda r: r.update(dealt=[1, 2, 2, 2, 2, 7, 9, 10, 12]), "more than three"),
    ],
)
def test_a_request_that_no_game_leads_to_is_refused(change, cause):
    request = write_request(Game.from_record(Record.from_dict(CLEAN)).view(1))
    change(request)
    with pytest.raises(InvalidRecordError, match=cause):
        read_request(request)
