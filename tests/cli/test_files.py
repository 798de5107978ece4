"""Views, JSON Lines, and the choice of a seat and a moment, in the commands that read games."""

import json
from dataclasses import replace

import pytest

from tests.cli.running import trio_here
from tests.coach.games import played
from trio_game import Game, Rules
from trio_game.coach import review
from trio_game.odds import write_view

NAMES = ["Ana", "Ben Li", "Cy", "Dev"]
GAME = played(Rules("simple", 3, trios_to_win=4), 1)
TEAMS = played(Rules("spicy", 4, teams=True), 1)


@pytest.fixture
def run(capsys, tmp_path):
    def run(command, content, *flags):
        path = tmp_path / "file.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        status, out, err = trio_here(capsys, command, path, *flags)
        assert (status == 0) == (not err)
        return json.loads(out) if "--json" in flags and out.count("\n") == 1 else out or err

    return run


def record(game):
    return game.record(NAMES[: game.rules.players]).to_dict()


def view(game, seat):
    return write_view(game.view(seat), NAMES[: game.rules.players])


@pytest.mark.parametrize("game", [GAME, TEAMS], ids=["house", "teams"])
@pytest.mark.parametrize("moment", [(), ("--turn", 1), ("--turn", 6)], ids=str)
def test_a_view_gives_all_that_its_record_gives_that_seat(run, game, moment):
    for command, *flags in (("odds", "--json"), ("odds",), ("replay", "--json"), ("replay",)):
        told = run(command, view(game, 1), *flags, *moment)
        assert told == run(command, record(game), "--seat", " ben LI", *flags, *moment)
        assert "trio:" not in told
    verdicts = [
        [(turn["turn"], turn["reason"], turn["best"]) for turn in found["turns"]]
        for file in (view(game, 1), record(game))
        for found in [run("review", file, "--seat", 1, "--json", *moment)]
    ]
    assert verdicts[0] == verdicts[1]


def test_a_moment_is_a_count_of_moves_or_a_turn(run):
    early = Game.from_record(GAME.record(), upto=7)
    wanted = run("odds", record(early), "--seat", 2, "--json")
    assert run("odds", record(GAME), "--move", 7, "--seat", "cy", "--json") == wanted
    assert run("odds", view(GAME, 2), "--move", 7, "--json") == wanted
    story = run("replay", record(TEAMS), "--turn", 3)
    assert "Turn 2:" in story
    assert "Turn 3" not in story
    assert run("replay", record(TEAMS), "--turn", 3, "--json")["face_up"] == []
    third = review(GAME.record(), 0)["turns"][:3]
    found = run("review", record(GAME), "--turn", third[-1]["turn"], "--json")
    assert found["turns"] == json.loads(json.dumps(third))


def test_a_views_story_shows_no_card_that_was_not_seen(run):
    early = Game.from_record(replace(GAME.record(), moves=()))
    [shown] = early.play("table 2")
    state = run("replay", view(early, 0), "--json")
    assert state["hands"] == [list(early.hands[0]), [0] * 9, [0] * 9]
    assert state["table"] == [0, 0, shown.value, *[0] * 6]
    assert f"Table cards: ? ? {shown.value} ? ?" in run("replay", view(early, None))
    assert "offers" not in run("replay", view(TEAMS, None))


@pytest.mark.parametrize(
    ("command", "file", "flags", "why"),
    [
        ("odds", view(GAME, 1), ("--seat", 0), "seat 1's view, which has no cards of seat 0"),
        ("review", view(GAME, None), (), "a review needs a hand"),
        ("odds", record(GAME), ("--seat", "Zoe"), "or one of 'Ana', 'Ben Li', 'Cy'"),
        ("odds", record(GAME) | {"names": ["A", "a", ""]}, ("--seat", "A"), "several seats"),
        ("replay", record(GAME), ("--move", 9999), f"no move 9999: it has {len(GAME.moves)}"),
        ("replay", record(GAME), ("--turn", 9999), "there is no turn 9999"),
        ("replay", record(GAME), ("--turn", 1, "--move", 1), "not both"),
        ("odds", view(GAME, 0) | {"first": 5}, (), 'file.json: "first" must be from 0 to 2'),
    ],
)
def test_a_refusal_names_the_way_out(run, command, file, flags, why):
    assert why in run(command, file, *flags)


@pytest.mark.parametrize(
    ("encoding", "end"), [("utf-8", "\n"), ("utf-8-sig", "\r"), ("utf-16", "\r\n")]
)
def test_json_lines_are_read_game_by_game(run, encoding, end):
    lines = [json.dumps(record(game) | {"winners": game.winners}) for game in (GAME, TEAMS)]
    data = end.join([*lines, "", ""]).encode(encoding)
    states = map(json.loads, run("replay", data, "--json").splitlines())
    assert [state["winners"] for state in states] == [[*GAME.winners], [*TEAMS.winners]]
    assert run("review", data, "--game", 2, "--json") == run("review", record(TEAMS), "--json")
    assert run("odds", data).count("file.json, game ") == 2


def test_a_name_picks_its_games_and_a_damaged_line_spares_the_others(run):
    lines = ["{", *(json.dumps(record(game)) for game in (GAME, TEAMS))]
    data = "\n".join(lines[1:]).encode()
    assert run("review", data, "--seat", "dev", "--json")["seat"] == 3
    assert "no seat is named 'Zoe'" in run("review", data, "--seat", "Zoe")
    assert run("replay", "\n".join(lines).encode(), "--game", 3) == run("replay", record(TEAMS))


def test_a_views_review_counts_moves_as_its_other_commands_do(run):
    last = run("review", view(TEAMS, 1), "--json")["turns"][-1]
    reveals = [move for move in TEAMS.moves if move.kind in ("low", "high")]
    assert str(reveals[last["start"]]) == last["reveals"][0]["move"]


def test_an_onlooker_is_told_the_best_reveals(run):
    assert "by next reveal" in run("odds", view(GAME, None), "--turn", 4)


def test_a_bad_line_is_named(capsys, tmp_path):
    (tmp_path / "games.jsonl").write_text(json.dumps(record(GAME)) + '\n\n{"format": "trio-r')
    status, out, err = trio_here(capsys, "replay", tmp_path / "games.jsonl", "--json")
    assert (status, out.count("\n")) == (2, 1)
    assert "games.jsonl: line 3: it is not JSON" in err
