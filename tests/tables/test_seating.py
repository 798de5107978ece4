"""Roles, phases, names and rematches."""

import pytest

from tests.tables.scene import Scene
from tests.tables.test_time import refused
from trio_game import Game, Rules
from trio_game.tables.saving import save
from trio_game.tables.seating import clean_name

ARRANGING = {
    "start": (),
    "lobby": (),
    "setup": (Rules("spicy", 4),),
    "fill": (2, "sharp"),
    "exchange": ((0, 1),),
}
HOSTING = ARRANGING | {"lock": (True,), "remove": (0,), "options": (), "aid": (1, "notes")}


def win(scene):
    """The first seat takes the sevens from the table."""
    rest = [1, 2, 3, 4, 5, 6, 8, 9, 10]
    game = Game(Rules(), [rest] * 3, [7, 7, 7, 11, 11, 11, 12, 12, 12])
    scene.table.deal(game, scene.now)
    scene.play("Ana", "table 0", "table 1", "table 2")


@pytest.mark.parametrize("command", HOSTING)
def test_only_the_host_arranges_and_never_in_mid_game(command):
    for start in (False, True):
        scene = Scene("Ana Ben casual", start=start)
        before = save(scene.table)
        for player in ("Ben", "Stranger"):
            assert refused(getattr(scene(player), command), *HOSTING[command]) == "not_host"
        if start and command in ARRANGING:
            assert refused(getattr(scene("Ana"), command), *HOSTING[command]) == "game_under_way"
        assert save(scene.table) == before


def test_the_end_shows_every_card_but_only_after_the_last_show():
    scene = Scene(start=False)
    win(scene)
    assert (scene.game["result"], scene.game["hands"][1]) == (None, [None] * 9)
    scene.see()
    scene.wait(2.5)
    assert scene.game["hands"][1] == [1, 2, 3, 4, 5, 6, 8, 9, 10]
    assert scene.game["table"] == [0, 0, 0, 11, 11, 11, 12, 12, 12]
    result = scene.game["result"]
    assert (result["winners"], result["by"], result["numbers"]) == ([0], "sevens", [7])


def test_a_rematch_keeps_the_score_rotates_the_start_and_offers_the_next_level():
    scene = Scene("Ana casual novice", start=False, show_ms=0)
    win(scene)
    assert scene.game["result"]["next_level"] == "sharp"
    scene("Ana").start("sharp")
    seats = scene.screen("Ana")["table"]["seats"]
    assert [(s["wins"], s["level"]) for s in seats] == [(1, None), (0, "sharp"), (0, "sharp")]
    assert (scene.game["number"], scene.game["turn"]) == (2, 1)


def test_a_leaver_is_played_to_the_end_and_a_spectator_takes_the_seat():
    scene = Scene(show_ms=0)
    assert refused(scene("Di").sit, "Di") == "game_under_way"
    scene("Ben").leave()
    assert scene.screen(None)["table"]["seats"][1]["kind"] == "bot"
    win(scene)
    scene("Di").sit("ana")
    assert [seat.name for seat in scene.table.seating.seats] == ["Ana", "ana 2", "Cy"]


def test_hosting_passes_on_when_the_host_leaves():
    scene = Scene()
    scene("Ana").leave()
    assert scene.screen("Ben")["you"]["host"]


def test_the_locked_out_and_the_removed_cannot_sit():
    scene = Scene("Ana Ben -", start=False)
    scene("Ana").remove(1)
    assert refused(scene("Ben").sit, "Ben") == "removed"
    scene("Ana").lock(True)
    assert refused(scene("Cy").sit, "Cy") == "table_locked"
    assert refused(scene("Ana").start) == "seats_open"


def test_fewer_seats_drop_open_ones_then_bots_and_never_a_person():
    scene = Scene("Ana - casual Ben sharp Cy", start=False)
    scene("Ana").setup(Rules("spicy", 4, teams=True))
    assert [s.name or s.level for s in scene.table.seating.seats] == ["Ana", "casual", "Ben", "Cy"]
    assert refused(scene("Ana").setup, Rules("nana", 2)) == "too_many_people"


def test_no_reactions_between_the_deal_and_the_end_of_a_team_game():
    scene = Scene("Ana Ben Cy Di", teams=True, start=False)
    assert scene("Ben").reacting_seat(None) == 1
    scene("Ana").start()
    assert refused(scene("Ben").reacting_seat, None) == "no_signals"


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Zoe\u0308 \n B ", "Zoë B"),
        ("\u202eAna\x1b\x00", "Ana"),
        ("<b>&", "<b>&"),
        ("👩\u200d🚀", "👩\u200d🚀"),
    ],
)
def test_names_are_kept_as_plain_text(typed, name):
    assert clean_name(typed) == name


@pytest.mark.parametrize("typed", ["", " \t", "\u200d", "\u3164", "x" * 21])
def test_a_blank_or_long_name_is_refused(typed):
    assert refused(clean_name, typed) == "bad_name"


def test_a_new_name_is_no_way_to_signal():
    scene = Scene("Ana Ben Cy Di", teams=True)
    assert refused(scene("Ana").rename, 0, "1 1 2") == "no_signals"


def test_whoever_hosts_in_the_hosts_absence_cannot_bar_them():
    scene = Scene(start=False)
    scene.drop("Ana")
    scene.wait(61)
    scene("Ben").remove(0)
    scene("Ana").sit("Ana")
    assert scene.table.seating.people == ["Ana", "Ben", "Cy"]


def test_a_rival_cannot_take_a_hand_over():
    assert refused(Scene()("Ben").take_over, "Ana") == "seat_taken"
