"""Games that count, at the table: what cannot change, and who forfeits."""

import json

import pytest

from tests.tables.scene import GRACE, HANDS, MISS, SLOTS, Scene
from trio_game import Game, Move, Rules
from trio_game.tables.effects import Abandoned, Finished, Rated, Scored
from trio_game.tables.errors import Refused
from trio_game.tables.options import Terms
from trio_game.tables.play import Answer, Occasion
from trio_game.tables.presence import Presence
from trio_game.tables.saving import concerned, restore, save

# With these, `WIN` takes the sevens.
SEVENS = [[1, 1, 1, 2, 2, 2, 3, 3, 3], [4, 4, 4, 5, 5, 5, 6, 6, 7], [7, 8, 8, 8, 9, 9, 9, 10, 10]]
REST = [7, 6, 10, 11, 11, 11, 12, 12, 12]
WIN = ("table 0", "high 1", "low 2")


class Counted(Scene):
    def __init__(self, seats="Ana Ben Cy", kind="rated", hands=SEVENS, slots=REST, **options):
        super().__init__(seats, start=False, **options)
        self.effects = []
        game, occasion = (
            Game(Rules(), hands, slots),
            Occasion(kind, None if kind == "rated" else "n"),
        )
        self.table.deal(game, self.now, occasion=occasion)

    def _keep_cues(self, effects):
        self.effects += effects

    def one(self, kind):
        [found] = [effect for effect in self.effects if isinstance(effect, kind)]
        return found

    @property
    def forfeits(self):
        return [stake.player for stake in self.one(Rated).seats if stake.forfeited]


def code(command, *args, **kwargs):
    with pytest.raises(Refused) as refusal:
        command(*args, **kwargs)
    return refusal.value.code


def test_a_rated_game_is_counted_with_its_record():
    scene = Counted(show_ms=0)
    scene.play("Ana", *WIN)
    assert (scene.one(Rated).winner, scene.forfeits) == (0, [])
    assert scene.one(Rated).game == scene.one(Finished).game


@pytest.mark.parametrize(
    ("seats", "change", "why"),
    [
        ("Ana Ben casual", lambda scene: scene("Ana").aid(1, "notes"), "rated_aid"),
        ("Ana Ana casual", lambda scene: None, "rated_shared"),
        ("Ana Ben random", lambda scene: None, "rated_bot"),
        ("Ana Ben casual", lambda scene: scene.drop("Ben"), "rated_away"),
    ],
)
def test_a_table_that_cannot_be_rated_is_not_dealt(seats, change, why):
    scene = Scene(seats, start=False)
    scene("Ana").terms(rated=True)
    change(scene)
    before = save(scene.table)
    assert code(scene("Ana").start, "random" if "random" in seats else "sharp") == why
    assert save(scene.table) == before


def test_nothing_that_matters_changes_during_a_rated_game():
    scene = Counted()
    scene.back("Di")
    assert code(scene("Di").ask, "7 is on top") == "game_under_way"
    scene.table.presence.ask("Di", "Di")
    scene.drop("Cy")
    ana = scene("Ana")
    for command, *args in [
        (ana.aid, 0, "coach"),
        (ana.remove, 1),
        (ana.admit, "Di", 2),
        (ana.propose, "redeal"),
        (ana.propose, "abandon"),
        (scene("Di").take_over, "Ben"),
    ]:
        assert code(command, *args) == "game_counts"
    assert code(ana.options, turn_seconds=5) == "game_counts"
    assert code(ana.terms, rated=False) == "game_under_way"
    ana.pause()
    scene("Ben").resume()
    record = scene.table.play.game.record()
    scene.table = restore("t", save(scene.table), record, scene.table.presence, scene.now)
    assert (scene.table.paused, code(scene("Ana").pause)) == (False, "paused_once")


def test_guests_get_notice_of_a_rated_game_and_nobody_can_sit_it_out():
    scene = Scene(start=False)
    scene("Ana").terms(rated=True)
    assert code(scene("Ana").start) == "rated_just_now"
    scene.wait(5)
    scene("Ana").start()
    assert scene.screen("Ben")["wait"]["turn_ms"] == 60_000
    assert scene.table.options.turn_seconds == 0


def test_coming_and_going_does_not_keep_a_miss_up_for_good():
    scene = Counted()
    scene.play("Ana", *MISS)
    scene.see("Ana", "Ben")
    for _ in range(3):
        scene.wait(50)
        scene.drop("Cy")
        scene.back("Cy")
    assert scene.game["show"] is None


def test_who_forfeits_at_a_club_night_has_no_trios():
    scene = Counted(kind="night", show_ms=0)
    scene.play("Ana", *WIN[:2])
    scene.table.play.stood_in[0] = [0, 1]
    scene.play("Ana", WIN[2])
    assert scene.one(Scored).seats[0] == (False, 0)
    assert code(scene("Ben").leave) == "round_under_way"


def test_a_leaver_loses_and_stays_in_the_game_even_if_their_bot_wins():
    scene = Counted(show_ms=0)
    scene.play("Ana", *WIN[:2])
    scene("Ana").leave()
    saved = json.loads(json.dumps(save(scene.table)))
    assert concerned(saved) == {"Ana", "Ben", "Cy"}
    scene.table = restore(
        "t", saved, scene.table.play.game.record(), scene.table.presence, scene.now
    )
    scene.table.answer(scene.table.prompts()[0], Answer(Move.parse(WIN[2])))
    scene.wait(2)
    assert (scene.one(Rated).winner, scene.forfeits) == (0, ["Ana"])
    assert scene.one(Finished).seats[0] == ("Ana", "Ana", None, False, True, [2])
    assert concerned(save(scene.table)) == {"Ben", "Cy"}
    result = scene.game["result"]
    assert (result["seats"][0]["name"], result["forfeited"]) == ("Ana", [0])


def test_when_all_leave_all_lose():
    scene = Counted("Ana Ben sharp")
    scene("Ben").leave()
    scene.effects = scene("Ana").leave()
    assert (scene.one(Rated).winner, scene.forfeits) == (None, ["Ana", "Ben"])
    assert scene.one(Rated).seats[2].level == "sharp"


def test_a_winner_who_leaves_or_drops_during_the_last_show_has_won():
    for go in (lambda s: s.effects.extend(s("Ana").leave()), lambda s: s.drop("Ana")):
        scene = Counted()
        scene.play("Ana", *WIN)
        scene.see("Ben", "Cy")
        go(scene)
        scene.wait(2 * GRACE)
        assert (scene.one(Rated).winner, scene.forfeits) == (0, [])


@pytest.mark.parametrize(
    ("by_bot", "lost"), [([], False), ([0], False), ([0, 1], False), ([0, 1, 6], True), ([8], True)]
)
def test_a_bot_may_make_some_reveals_but_not_the_last_or_most(by_bot, lost):
    scene = Counted(show_ms=0)
    for player in ("Ana", "Ben", "Cy"):
        scene.play(player, *MISS)
    scene.play("Ana", *WIN[:2])
    scene.table.play.stood_in[0] = by_bot
    scene.play("Ana", WIN[2])
    assert scene.forfeits == ["Ana"] * lost
    assert scene.table.seating.seats[0].wins == 1 - lost


def test_whoever_a_stand_in_plays_out_for_has_forfeited():
    scene = Counted("Ana Ben sharp", hands=HANDS, slots=SLOTS, show_ms=0, turn_seconds=5)
    scene.wait(5000)
    assert scene.forfeits == ["Ana", "Ben"]


def test_a_sealed_game_opens_no_card_and_stores_no_record_until_it_is_released():
    screens = []
    for slots in (REST, [REST[0], *REST[:0:-1]]):
        scene = Counted(kind="night", slots=slots, show_ms=0)
        scene.play("Ana", *WIN)
        screens.append([scene.screen(player) for player in ("Ana", "Ben", "Cy", None)])
    assert screens[0] == screens[1]
    assert (scene.game["result"]["winners"], scene.game["result"]["id"]) == ([0], None)
    assert scene.one(Scored).seats == ((True, 1), (False, 0), (False, 0))
    assert not any(isinstance(effect, Finished) for effect in scene.effects)
    record = scene.table.play.game.record()
    scene.table = restore("t", save(scene.table), record, Presence(GRACE), scene.now)
    scene.effects = scene.table.unseal() + scene.table.unseal()
    assert scene.one(Finished).record == record
    assert scene.game["table"][1:] == slots[1:]


def test_a_table_that_the_club_seated_has_no_host_and_takes_nobody():
    scene = Counted("Ana sharp sharp", kind="night", show_ms=0)
    scene.table.terms = Terms(hosted=False)
    assert code(scene("Ana").pause) == code(scene("Di").ask, "Di") == "not_hosted"
    scene.play("Ana", *WIN)
    assert code(scene("Ana").start) == code(scene("Ana").lobby) == "not_host"
    assert code(scene("Di").take_over, "Ana") == "not_hosted"
    assert code(scene("Ana").leave) == "round_under_way"
    scene.effects = scene("Ana").be_forgotten(())
    assert scene.one(Abandoned)
