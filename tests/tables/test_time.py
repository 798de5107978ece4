"""Shows, pace, timers, pauses and absences."""

import math
import random

import pytest

from tests.tables.scene import GRACE, MISS, TRIO, Scene
from trio_game.tables.errors import Refused
from trio_game.tables.presence import Presence
from trio_game.tables.saving import restore, save


def refused(command, *args, **kwargs):
    with pytest.raises(Refused) as refusal:
        command(*args, **kwargs)
    return refusal.value.code


@pytest.mark.parametrize(("pace", "seconds"), [("slow", 5), ("normal", 2.5), ("fast", 1.25)])
def test_a_miss_stays_up_for_its_time_and_takes_no_reveal(pace, seconds):
    scene = Scene(pace=pace)
    scene.play("Ana", *MISS)
    scene.see()
    scene("Ana").go_on()
    scene.wait(seconds - 0.01)
    assert scene.game["table"][:3] == [7, 1, None]
    assert refused(scene("Ben").move, "1.3", "low 0") == "on_show"
    scene.wait(0.02)
    assert (scene.game["table"][:2], scene.game["turn"]) == ([None, None], 1)


def test_a_trio_on_show_lies_where_it_was_found():
    scene = Scene()
    scene.play("Ana", *TRIO)
    screen = scene.screen("Ana")
    assert screen["game"]["hands"][1] == [1, *[None] * 8]
    assert (screen["game"]["trios"], screen["you"]["seats"][0]["hand"][0]) == ([[], [], []], 1)
    scene.see()
    scene.wait(2.5)
    assert (scene.game["trios"][0], scene.game["table"][1], len(scene.game["hands"][1])) == (
        [1],
        0,
        8,
    )


def test_lag_costs_no_reveal():
    scene = Scene()
    scene.play("Ana", *MISS)
    scene.see("Ana", "Ben")
    scene.wait(6)
    assert scene.screen("Ana")["wait"]["seats"] == [2]
    scene.see("Cy")
    scene.wait(2.4)
    assert scene.game["phase"] == "show"
    scene.wait(0.2)
    assert scene.game["phase"] == "turn"


def test_one_who_drops_during_a_show_gets_all_of_it_on_return():
    scene = Scene()
    scene.play("Ana", *MISS)
    scene.see()
    scene.wait(1)
    scene.drop("Cy")
    scene.wait(20)
    assert scene.screen("Ana")["wait"] == {
        "seats": [2],
        "stand_in_ms": 40_000,
        "turn_ms": None,
        "timed_out": False,
    }
    scene.back("Cy")
    scene.see("Cy")
    scene.wait(2.4)
    assert scene.game["phase"] == "show"


def test_the_active_player_cannot_hang_a_show_by_leaving():
    scene = Scene()
    scene.play("Ana", *MISS)
    scene.see("Ben", "Cy")
    scene.drop("Ana")
    scene.wait(GRACE + 0.1)
    assert scene.game["phase"] == "turn"


def test_a_page_that_never_draws_is_waited_for_only_once():
    scene = Scene()
    scene.play("Ana", *MISS)
    scene.see("Ana", "Ben")
    scene.wait(GRACE + 0.1)
    scene.play("Ben", *MISS)
    scene.see("Ana", "Ben")
    scene.wait(2.6)
    assert scene.game["turn"] == 2


def test_a_stand_in_has_the_seats_history_and_gives_the_seat_back():
    scene = Scene(show_ms=0)
    scene.drop("Ben")
    scene.play("Ana", *MISS)
    scene.wait(GRACE - 1)
    assert (len(scene.moves), scene.table.questions()) == (2, [])
    scene.now += 1
    scene.table.tick(scene.now)
    [question] = scene.table.questions()
    assert question.view == scene.table.play.game.view(1)
    assert len(question.view.events) == 3
    scene.wait(0.5)
    assert (len(scene.moves), scene.screen("Ana")["table"]["seats"][1]["status"]) == (3, "stand_in")
    scene.back("Ben")
    scene.wait(30)
    assert len(scene.moves) == 3
    assert scene.screen("Ben")["you"]["seats"][0]["prompt"]


def test_a_table_with_nobody_connected_waits_and_charges_nobody():
    scene = Scene("Ana Ben sharp", turn_seconds=10)
    scene.back(None)
    scene.drop("Ana")
    scene.drop("Ben")
    assert scene.table.due() == math.inf
    scene.wait(9999)
    scene.back("Ben")
    assert scene.screen("Ben")["wait"] == {
        "seats": [0],
        "stand_in_ms": 60_000,
        "turn_ms": 10_000,
        "timed_out": False,
    }


def test_a_move_and_its_timeout_never_both_count():
    scene = Scene(turn_seconds=10)
    scene.wait(10)
    assert len(scene.moves) == 1
    assert refused(scene("Ana").move, "1.0", "low 0") == "stale"
    assert refused(scene("Ana").move, "1.1", "high 0") == "stale"


def test_a_timer_set_for_one_turn_does_not_fire_in_the_next():
    scene = Scene(turn_seconds=10, show_ms=0)
    scene.wait(9.9)
    scene.play("Ana", *MISS)
    scene.table.tick(scene.now + 0.2)
    scene.wait(9)
    assert len(scene.moves) == 2


def test_the_timer_fires_for_an_absent_player():
    scene = Scene(turn_seconds=10)
    scene.drop("Ana")
    scene.wait(13)
    assert scene.game["phase"] == "show"


def test_anyone_pauses_and_the_host_resumes():
    scene = Scene(turn_seconds=10)
    scene("Cy").pause()
    scene.wait(500)
    assert refused(scene("Ana").move, "1.0", "low 0") == "paused"
    assert refused(scene("Cy").resume) == "not_host"
    scene("Ana").resume()
    assert (scene.moves, scene.screen("Ana")["wait"]["turn_ms"]) == ([], 10_000)


def test_hosting_passes_on_while_the_host_is_gone():
    scene = Scene()
    scene("Ana").pause()
    scene.drop("Ana")
    scene.wait(GRACE)
    scene("Ben").resume()
    scene.back("Ana")
    assert [scene.screen(p)["you"]["host"] for p in ("Ana", "Ben")] == [True, False]


def test_bots_keep_the_pace_and_a_lone_person_may_tap_to_go_on():
    scene = Scene("Ana sharp sharp")
    scene.play("Ana", *MISS)
    scene("Ana").go_on()
    scene.wait(0.99)
    assert (scene.game["turn"], len(scene.moves)) == (1, 2)
    scene.wait(0.02)
    assert len(scene.moves) == 3
    scene("Ana").go_on()
    scene.wait(0)
    assert len(scene.moves) == 4


def test_under_confirm_cards_stay_until_everyone_confirms_or_the_cap():
    scene = Scene(confirm=True)
    scene.play("Ana", *MISS)
    scene.see()
    scene("Ana").go_on()
    scene("Ben").go_on()
    scene.wait(59)
    assert scene.game["phase"] == "show"
    scene.wait(1)
    scene.play("Ben", *MISS)
    for player in ("Ana", "Ben", "Cy"):
        scene(player).go_on()
    scene.wait(2.5)
    assert scene.game["turn"] == 2


def test_six_offers_at_once_all_count_and_a_repeat_does_not():
    scene = Scene("Ana Ben Cy Di Ed Flo", teams=True)
    asked = {p: scene.screen(p)["you"]["seats"][0] for p in scene.table.seating.people}
    for player, seat in reversed(asked.items()):
        scene(player).move(seat["prompt"], seat["legal"][1])
        assert refused(scene(player).move, seat["prompt"], seat["legal"][2]) == "stale"
    assert [swap["swapped"] for swap in scene.game["show"]["swaps"]] == [True] * 3
    note = {"gave": asked["Ana"]["hand"][0], "got": asked["Di"]["hand"][0]}
    assert scene.screen("Ana")["you"]["seats"][0]["note"] == note


def test_a_bot_lets_its_person_offer_first_and_play_waits_for_the_note():
    scene = Scene("Ana sharp sharp sharp", teams=True)
    scene.wait(100)
    scene.play("Ana", scene.screen("Ana")["you"]["seats"][0]["legal"][1])
    scene.wait(0)
    scene.see()
    scene.wait(100)
    assert scene.game["show"]["kind"] == "swap"
    scene("Ana").dismiss(0)
    scene.wait(0)
    assert (scene.game["phase"], scene.screen("Ana")["you"]["seats"][0]["note"]) == ("turn", None)


def test_an_offer_that_came_to_nothing_is_told_to_its_seat_alone():
    scene = Scene("Ana Ben Cy Di", teams=True)
    card = scene.table.play.game.hands[0][0]
    assert refused(scene("Ana").move, "1.0.0", "keep 1") == "not_your_move"
    scene.play("Ana", f"offer 0 {card}")
    scene.play("Cy", "keep 2")
    scene.play("Ben", "keep 1")
    notes = [scene.screen(p)["you"]["seats"][0]["note"] for p in ("Ana", "Ben", "Cy", "Di")]
    assert notes == [{"offered": card}, None, None, None]


def test_timing_does_not_tell_rivals_of_an_offer_that_came_to_nothing():
    def seen_by_ben(offers):
        scene, screens = Scene("Ana Ben Cy sharp", teams=True, turn_seconds=30), []
        scene.play("Ben", "keep 1")
        if offers:
            scene.play("Ana", scene.screen("Ana")["you"]["seats"][0]["legal"][1])
        screens.append(scene.screen("Ben"))
        scene.play("Cy", "keep 2")
        scene.see()
        scene.wait(3)
        return [*screens, scene.screen("Ben")]

    assert seen_by_ben(offers=True) == seen_by_ben(offers=False)


def test_the_timer_does_not_tell_that_a_bots_partner_has_offered():
    scene = Scene("Ana Ben sharp Di", teams=True, turn_seconds=30)
    scene.play("Ben", "keep 1")
    before = scene.screen("Ben")
    scene.play("Ana", scene.screen("Ana")["you"]["seats"][0]["legal"][1])
    assert scene.screen("Ben") == before


def test_those_who_have_not_confirmed_are_named():
    scene = Scene(confirm=True)
    scene.play("Ana", *MISS)
    scene.see()
    scene("Ben").go_on()
    scene.wait(3)
    assert scene.screen("Ben")["wait"]["seats"] == [0, 2]


def test_a_bot_moves_for_a_page_that_has_stopped_drawing():
    scene = Scene()
    scene.play("Ana", *MISS)
    scene.see("Ana", "Cy")
    scene.wait(2 * GRACE + 0.5)
    assert len(scene.moves) == 3


def _pausing(scene, rng):
    scene("Cy").pause()
    scene.wait(rng.uniform(0, 50))
    scene("Ana").resume()


def _proposing(scene, rng):
    scene("Ana").propose("redeal")
    scene.wait(rng.uniform(0, 50))
    scene("Ben").decline()


def _all_dropping(scene, rng):
    """The table leaves memory meanwhile."""
    table = scene.table
    for player in table.seating.people:
        scene.drop(player)
    scene.wait(rng.uniform(0, 500))
    scene.table = restore("t", save(table), table.play.game.record(), Presence(GRACE), scene.now)
    for player in table.seating.people:
        scene.back(player)


def _switching_the_timer(scene, rng):
    scene("Ana").options(turn_seconds=rng.choice([0, 60]))
    scene("Ana").options(turn_seconds=15)


def _changing_device(scene, _):
    for new, old in ("Tablet", "Ana"), ("Ana", "Tablet"):
        scene(new).take_over(old)


@pytest.mark.parametrize("seed", range(30))
def test_the_clock_keeps_what_was_spent_whatever_interrupts_it(seed):
    rng, scene, left = random.Random(seed), Scene(turn_seconds=15), 15.0
    breaks = [_pausing, _proposing, _all_dropping, _switching_the_timer, _changing_device]
    for interrupt in rng.choices(breaks, k=6):
        scene.wait(thinking := rng.uniform(0, 2.4))
        left -= thinking
        interrupt(scene, rng)
        assert scene.screen("Ana")["wait"]["turn_ms"] == pytest.approx(left * 1000, abs=1)
    scene.wait(left + 0.001)
    interrupt(scene, rng)
    scene.wait(0)
    assert scene.screen("Ana")["wait"]["timed_out"]


def test_a_screen_says_which_cards_the_timer_asked_for():
    scene = Scene(turn_seconds=10)
    scene.play("Ana", "table 0")
    assert not scene.screen("Ana")["wait"]["timed_out"]
    scene.wait(12)
    flags = [card.get("stand_in") for card in scene.game["face_up"]]
    assert (flags[:2], scene.screen("Ana")["wait"]["timed_out"]) == ([None, True], True)
    assert [cue.get("stand_in") for cue in scene.cue if cue["type"] == "reveal"] == flags
    scene.see()
    scene.wait(3)
    scene.play("Ben", "table 0")
    assert "stand_in" not in scene.game["face_up"][0]
    assert not scene.screen("Ana")["wait"]["timed_out"]


def test_a_tap_that_was_meant_to_hurry_a_bot_does_not_end_the_show_that_overtook_it():
    scene = Scene("Ana random random", show_ms=9000)
    scene.play("Ana", *MISS)
    scene("Ana").go_on()
    scene.wait(0)
    while not scene.game["show"]:
        step = scene.game["step"]
        scene("Ana").go_on(step=step)
        scene.wait(0)
    scene("Ana").go_on(step=step)
    scene.wait(1)
    assert scene.game["show"]
