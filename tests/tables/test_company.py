"""People who come, go, lose their device, or agree to stop."""

import json

import pytest

from tests.tables.scene import GRACE, MISS, Scene
from tests.tables.test_seating import win
from tests.tables.test_time import refused
from trio_game import Rules
from trio_game.tables.commands import Person
from trio_game.tables.effects import Abandoned, Dealt, Told
from trio_game.tables.presence import Presence
from trio_game.tables.saving import restore, save


def names(seats):
    return [seat["name"] for seat in seats]


def asking(scene, player, name=None):
    scene.back(player)
    scene(player).ask(name or player)


def reloaded(scene):
    table, state = scene.table, json.loads(json.dumps(save(scene.table)))
    record = table.play and table.play.game.record()
    scene.table = restore(table.id, state, record, table.presence, scene.now)


def shared(scene, seat, player):
    scene.table.seating.seats[seat].player = player
    return scene


def test_a_result_is_about_those_who_played():
    scene = Scene(start=False, show_ms=0)
    win(scene)
    scene("Ana").leave()
    scene.back("Di")
    scene("Di").sit("Di")
    reloaded(scene)
    screen = scene.screen("Di")
    result = screen["game"]["result"]
    assert names(screen["table"]["seats"]) == ["Di", "Ben", "Cy"]
    assert (names(result["seats"]), result["seats"][0]["wins"]) == (["Ana", "Ben", "Cy"], 1)
    assert [scene.screen(p)["you"]["played"] for p in ("Di", "Ben")] == [[], [1]]


def test_a_result_follows_a_hand_over_and_forgets_a_deleted_name():
    scene = Scene(start=False, show_ms=0)
    win(scene)
    scene("Tablet").take_over("Ben")
    scene("Ana").leave()
    scene("Ana").be_forgotten(())
    assert scene.screen("Tablet")["you"]["played"] == [1]
    assert names(scene.game["result"]["seats"]) == [None, "Ben", "Cy"]
    assert '"name": "Ana"' not in json.dumps(save(scene.table))


def test_whoever_leaves_and_returns_has_their_wins_and_nobody_else_does():
    scene = Scene(start=False, show_ms=0)
    win(scene)
    scene("Ana").leave()
    reloaded(scene)
    for player, wins in ("Di", 0), ("Ana", 1), ("Ana", 1):
        scene(player).sit("ana")
        assert scene.table.seating.seats[0].wins == wins
        scene(player).leave()


def test_a_latecomer_gets_a_bots_seat_but_only_between_games():
    scene = Scene("Ana Ben casual", show_ms=0)
    asking(scene, "Di")
    assert (scene.screen("Ana")["table"]["asking"], scene.screen("Di")["you"]["asking"]) == (
        ["Di"],
        "Di",
    )
    assert refused(scene("Ana").admit, "Di", 2) == "game_under_way"
    assert refused(scene("Ana").admit, "Di") == "game_under_way"
    win(scene)
    assert refused(scene("Ben").admit, "Di", 2) == "not_host"
    assert refused(scene("Ana").admit, "Di", 1) == "seat_taken"
    scene("Ana").admit("Di", 2)
    table = scene.screen("Di")["table"]
    assert (names(table["seats"]), table["asking"]) == (["Ana", "Ben", "Di"], [])


@pytest.mark.parametrize(
    ("seats", "teams", "grown"),
    [("Ana Ben Cy", False, 4), ("Ana Ben Cy Ed", True, 6), ("Ana Ben -", False, 3)],
)
def test_a_new_seat_comes_from_the_next_larger_game(seats, teams, grown):
    scene = Scene(seats, teams=teams, start=False)
    asking(scene, "Di")
    scene("Ana").admit("Di")
    assert scene.table.seating.rules == Rules("simple", grown, teams)
    assert scene.table.seating.seats_of("Di")


def test_a_request_that_cannot_be_met_changes_nothing():
    scene = Scene("Ana Ben Cy Ed Flo Gil", start=False)
    asking(scene, "Di")
    before = save(scene.table)
    assert refused(scene("Ana").admit, "Di") == "table_full"
    assert refused(scene("Ana").admit, "Jo") == "not_asking"
    assert refused(scene("Ben").ask, "Ben") == "seat_taken"
    assert refused(scene("Di").ask, " ") == "bad_name"
    assert save(scene.table) == before


def test_only_those_present_are_listed_and_the_list_has_an_end():
    scene = Scene()
    for number in range(12):
        asking(scene, f"guest {number}", "Di")
    assert len(set(scene.screen("Ana")["table"]["asking"])) == 12
    assert refused(asking, scene, "Jo") == "too_many_spectators"
    scene.drop("guest 0")
    assert "Di" not in scene.screen("Ana")["table"]["asking"]
    scene("Jo").ask("Jo")
    scene("Jo").ask(None)
    assert len(scene.screen("Ana")["table"]["asking"]) == 11


@pytest.mark.parametrize(("name", "wins", "not_theirs"), [("ben", 2, []), ("Di", 0, [2, 3])])
def test_the_host_gives_an_absent_persons_seat_away_and_all_are_told(name, wins, not_theirs):
    scene = Scene(show_ms=0)
    scene.table.seating.seats[1].wins = 2
    for player in ("Ana", "Ben", "Cy", "Ana"):
        scene.play(player, *MISS)
    scene.drop("Ben")
    asking(scene, "New", name)
    effects = scene("Ana").admit(name, 1)
    given = {"seat": 1, "name": name, "was": "Ben", "same": name == "ben", "others": []}
    assert Told("seat_given", given) in effects
    screen = scene.screen("New")
    assert screen["you"]["seats"][0]["prompt"]
    assert (screen["wait"]["seats"], screen["table"]["seats"][1]["wins"]) == ([], wins)
    assert scene.table.play.stood_in[1] == not_theirs
    assert scene.screen("Ben")["you"] == {"host": False, "seats": [], "given_away": given}
    scene.back("Ben")
    scene.drop("Ben")
    assert "given_away" not in scene.screen("Ben")["you"]


@pytest.mark.parametrize(("whole", "seats", "others"), [(False, [2], []), (True, [1, 2], ["Ben"])])
def test_a_shared_phones_other_seats_move_only_if_the_host_says_so(whole, seats, others):
    scene = shared(Scene("Ana Ben Kid"), 2, "Ben")
    scene.drop("Ben")
    asking(scene, "New", "Kid")
    scene("Ana").admit("Kid", 2, whole=whole)
    assert scene.table.seating.seats_of("New") == seats
    assert scene.screen("Ben")["you"]["given_away"]["others"] == others


def test_a_newcomer_in_the_hosts_seat_is_not_the_host_and_a_lock_lets_the_host_back():
    scene = Scene()
    asking(scene, "Di")
    scene("Ana").lock(True)
    scene.drop("Ana")
    scene.wait(GRACE)
    scene("Ben").admit("Di", 0)
    assert scene.table.host == "Ben"
    scene.table.seating.check_entry("Ana")


def test_whoever_moves_to_a_device_of_their_own_is_its_first_person():
    scene = Scene("Ana - -", start=False)
    scene("Ana").sit("Kid")
    scene("Tablet").take_over("Ana", Person("Kid", 1))
    scene("Ana").leave()
    scene("Tablet").sit("Di")
    assert [seat["host"] for seat in scene.screen(None)["table"]["seats"]] == [False, True, False]


def test_a_name_is_kept_for_one_who_asked_and_dropped():
    scene = Scene()
    asking(scene, "Di")
    scene.drop("Di")
    asking(scene, "Other", "Di")
    scene.back("Di")
    assert scene.screen("Ana")["table"]["asking"] == ["Di", "Di 2"]


def test_a_host_who_moves_off_a_shared_phone_is_still_the_host():
    scene = shared(Scene("Ana Kid Cy"), 1, "Ana")
    scene("Tablet").take_over("Ana", Person("Ana", 0))
    assert scene.table.host == "Tablet"


def test_removing_one_person_leaves_the_other_on_that_device():
    scene = shared(Scene("Ana Ben Kid", start=False), 2, "Ben")
    assert [seat["shared"] for seat in scene.screen(None)["table"]["seats"]] == [False, True, True]
    scene("Ana").remove(2)
    assert (scene.table.seating.seats_of("Ben"), scene.table.seating.removed) == ([1], [])
    scene("Ana").remove(1)
    assert scene.table.seating.removed == ["Ben"]


def test_a_hand_over_moves_the_person_named_wherever_they_sit_by_then():
    scene = Scene("Ana - Cy", start=False)
    scene("Ana").sit("Kid")
    scene("Ana").exchange((0, 1))
    reloaded(scene)
    assert [seat["host"] for seat in scene.screen(None)["table"]["seats"]] == [False, True, False]
    scene("Tablet").take_over("Ana", Person("Kid", 1))
    seating = scene.table.seating
    assert [(s.name, s.player) for s in seating.seats[:2]] == [("Kid", "Tablet"), ("Ana", "Ana")]
    assert seating.host == "Ana"
    assert refused(scene("Phone").take_over, "Ana", Person("Kid", 1)) == "no_such_code"


def test_a_lock_keeps_out_newcomers_only():
    scene = Scene("Ana Ben -", start=False)
    scene("Ana").lock(True, ["Ana", "Ben", "Television"])
    reloaded(scene)
    scene.table.seating.check_entry("Television")
    assert refused(scene("Television").sit, "Di") == "table_locked"
    assert refused(scene.table.seating.check_entry, "Di") == "table_locked"


def test_a_television_is_not_a_person_watching_and_two_tabs_are_one():
    scene = Scene()
    for player in (None, "Di", "Di"):
        scene.back(player)
    assert scene.screen("Ana")["table"]["spectators"] == 1


def test_a_redeal_needs_everyone_and_keeps_the_starter():
    scene = Scene("Ana Ben Cy")
    old = scene.table.play.id
    scene("Ben").propose("redeal")
    scene("Ben").propose("redeal")
    scene("Ana").propose("redeal")
    table = scene.screen(None)["table"]
    assert (table["paused"], table["proposal"]) == (
        True,
        {"to": "redeal", "by": [1], "undecided": [2]},
    )
    effects = scene("Cy").propose("redeal")
    assert [type(e) for e in effects if type(e) in (Abandoned, Told, Dealt)] == [
        Abandoned,
        Told,
        Dealt,
    ]
    table = scene.screen(None)["table"]
    assert (table["paused"], table["proposal"], table["scored"]) == (False, None, 0)
    assert (scene.table.play.id != old, scene.game["turn"]) == (True, 0)


@pytest.mark.parametrize("paused", [False, True])
def test_one_no_ends_a_proposal_and_leaves_the_table_as_it_was(paused):
    scene = Scene()
    if paused:
        scene("Ana").pause()
    scene("Ben").propose("abandon")
    scene("Ana").propose("redeal")
    assert scene.screen(None)["table"]["proposal"]["undecided"] == [1, 2]
    assert refused(scene("Di").decline) == "not_seated"
    scene("Cy").decline()
    assert (scene.table.paused, scene.screen(None)["table"]["proposal"]) == (paused, None)


@pytest.mark.parametrize("how", ["drops", "leaves"])
def test_a_proposal_does_not_wait_for_one_who_has_gone(how):
    scene = Scene()
    scene("Ana").propose("abandon")
    scene("Ben").propose("abandon")
    if how == "drops":
        scene.drop("Cy")
        scene.wait(GRACE - 1)
        assert scene.table.phase == "playing"
        scene.wait(1)
    else:
        scene("Cy").leave()
    assert (scene.table.phase, scene.table.seating.open_seats) == ("lobby", [2] * (how == "leaves"))


def test_a_proposal_outlasts_a_restart_and_a_hand_over_but_not_its_maker():
    scene = Scene()
    scene("Ben").propose("redeal")
    reloaded(scene)
    scene("Tablet").take_over("Ben")
    assert scene.screen(None)["table"]["proposal"] == {
        "to": "redeal",
        "by": [1],
        "undecided": [0, 2],
    }
    scene("Cy").propose("redeal")
    scene("Tablet").leave()
    assert (scene.table.paused, scene.screen(None)["table"]["proposal"]) == (False, None)


def test_a_game_that_is_won_cannot_be_abandoned_while_its_trio_is_on_show():
    scene = Scene(start=False)
    win(scene)
    assert refused(scene("Ben").propose, "abandon") == "no_game"


def test_a_table_of_an_earlier_release_has_none_of_the_newer_keys():
    scene = Scene(start=False, show_ms=0)
    win(scene)
    state = save(scene.table)
    for key in ("let_in", "scores", "scored", "began", "progress"):
        del state[key]
    for key in ("stood_in", "cast", "spent", "proposal"):
        del state["play"][key]
    scene.table = restore("t", state, scene.table.play.game.record(), Presence(GRACE), scene.now)
    assert (names(scene.game["result"]["seats"]), scene.table.scored) == (["Ana", "Ben", "Cy"], 1)


def test_one_who_is_turned_away_may_ask_again_after_a_game():
    scene = Scene(show_ms=0)
    asking(scene, "Di")
    assert refused(scene("Ben").turn_away, "Di") == "not_host"
    assert scene("Ana").turn_away("Di") == [Told("turned_away", {"name": "Di"})]
    assert (refused(scene("Di").ask, "Diana"), scene.table.presence.asking) == ("turned_away", {})
    win(scene)
    scene("Di").ask("Di")
    assert scene.screen("Ana")["table"]["asking"] == ["Di"]
