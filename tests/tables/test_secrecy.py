"""What screens hold, in every setup, and that a stored table comes back the same."""

import itertools
import json
import random

import pytest

from tests.rules.test_properties import twins
from tests.support import positions
from tests.tables.scene import MISS, TRIO, Scene
from trio_game import SETUPS, Game, Move
from trio_game.service.audience import Audience
from trio_game.tables.play import Answer
from trio_game.tables.saving import restore, save

NAMES = ["Ana", "Ben", "Cy", "Di", "Ed", "Flo"]


class Tap:
    def __init__(self, viewer):
        self.player = self.viewer = viewer
        self.last_screen, self.sent = None, []

    def send(self, message):
        self.sent.append(json.dumps(message))


def steps(record, aid="none", **options):
    """Play a record at a table of people, yielding it after each thing that happens."""
    scene = Scene(
        " ".join(NAMES[: record.rules.players]), Game.from_record(record, upto=0), **options
    )
    for seat in scene.table.seating.seats:
        seat.aid = aid
    yield scene
    for move in record.moves:
        answer = move.kind in ("offer", "keep")
        scene.play(NAMES[move.target if answer else scene.table.play.game.turn], str(move))
        yield scene
        if scene.table.play.show:
            scene.see()
            scene.wait(31)
            yield scene


def sent_to(seat, record, aid="none"):
    audience = Audience()
    audience.clients.append(tap := Tap(None if seat is None else NAMES[seat]))
    for scene in steps(record, aid):
        scene.tell(audience)
    return tap.sent


@pytest.mark.parametrize("rules", SETUPS, ids=str)
def test_changing_only_what_a_seat_cannot_know_changes_no_byte_sent_to_it(rules):
    rng, compared = random.Random(1), 0
    for game in itertools.islice(positions(rules, 5), 8, 33, 12):
        for seat, aid in ((None, "none"), (0, "none"), (1, "coach")):
            for twin in itertools.islice(twins(game, seat, rng), 0 if game.over else 2):
                assert sent_to(seat, twin.record(), aid) == sent_to(seat, game.record(), aid)
                compared += 1
    assert compared >= 6


def test_rivals_learn_neither_the_cards_offered_nor_whether_any_was():
    game = Game.deal(SETUPS[8], seed=1, first=0)
    low, high = game.hands[0][0], game.hands[0][-1]
    heard = set()
    for offer in ([], [f"offer 0 {low}"], [f"offer 0 {high}"]):
        twin = game.copy()
        for move in (*offer, "keep 2", "keep 1", "low 1"):
            twin.play(move)
        heard.add(tuple(tuple(sent_to(seat, twin.record())) for seat in (None, 1, 2, 3)))
    assert len(heard) == 1


def test_a_spectator_does_not_learn_whether_a_lone_person_offered():
    def heard(answer):
        scene, audience = Scene("Ana sharp sharp sharp", teams=True), Audience()
        audience.clients.append(tap := Tap(None))
        scene.wait(5)
        scene.table.answer(scene.table.prompts()[2], Answer(Move("keep", 2)))
        scene.tell(audience)
        scene.play("Ana", scene.screen("Ana")["you"]["seats"][0]["legal"][answer])
        scene.tell(audience)
        scene.wait(0)
        scene.tell(audience)
        return tap.sent

    assert heard(0) == heard(1)


@pytest.mark.parametrize("rules", SETUPS, ids=str)
def test_a_restored_table_draws_the_same_screens(rules):
    *_, game = positions(rules, 6)
    for scene in itertools.islice(steps(game.record(), "notes"), 0, None, 3):
        table, screens = scene.table, [scene.screen(player) for player in (None, "Ana", "Ben")]
        stored = json.loads(json.dumps(save(table)))
        scene.table = restore("t", stored, table.play.game.record(), table.presence, scene.now)
        assert [scene.screen(player) for player in (None, "Ana", "Ben")] == screens
        scene.table = table


@pytest.mark.parametrize("rules", SETUPS, ids=str)
def test_notes_mark_true_numbers_in_their_places(rules):
    *_, game = positions(rules, 7)
    before = None
    for scene in steps(game.record(), "notes"):
        now, screen = scene.table.play.game, scene.screen("Ana")
        show = screen["game"]["show"]
        hands, table = before if show and show["kind"] == "trio" else (now.hands, now.table)
        for mark in (screen["you"]["seats"][0]["aid"] or {}).get("marks", ()):
            row = table if mark["seat"] is None else hands[mark["seat"]]
            assert row[mark["index"]] == mark["value"]
        before = now.hands, now.table


@pytest.mark.parametrize(("aid", "marked"), [("last_turn", [3, 10]), ("notes", [1, 3, 7, 10])])
def test_each_aid_sends_only_what_it_allows(aid, marked):
    scene = Scene(show_ms=0)
    scene("Ana").aid(2, aid)
    scene.play("Ana", *MISS)
    scene.play("Ben", "table 2", "table 3")
    marks = scene.screen("Cy")["you"]["seats"][0]["aid"]["marks"]
    assert sorted(mark["value"] for mark in marks) == marked
    assert scene.screen("Ana")["you"]["seats"][0]["aid"] is None
    assert scene.screen("Ana")["table"]["seats"][2]["aid"] == aid


def test_without_an_aid_a_screen_holds_nothing_of_earlier_turns():
    screens = []
    for miss in (MISS, ("high 1", "low 2")):
        scene = Scene(show_ms=0)
        scene.play("Ana", *miss)
        scene.play("Ben", *TRIO)
        screens.append(scene.screen("Cy"))
    assert screens[0] == screens[1]


@pytest.mark.parametrize("rules", SETUPS[::3], ids=str)
@pytest.mark.parametrize("show_ms", [0, None])
def test_a_fresh_connection_gets_the_same_screen_as_one_that_never_left(rules, show_ms):
    *_, game = positions(rules, 8)
    audience = Audience()
    audience.clients += [Tap(viewer) for viewer in (None, *NAMES[: rules.players])]
    for scene in steps(game.record(), show_ms=show_ms):
        scene.table.seating.seats[1].aid = "last_turn"
        scene.tell(audience)
        for tap in audience.clients:
            last, fresh = json.loads(tap.sent[-1]), scene.screen(tap.viewer)
            assert all(last[part] == fresh[part] for part in ("table", "game", "you"))
