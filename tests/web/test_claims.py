"""What the page says and shows must follow from the game."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.server.parts import eventually
from tests.tables.scene import Scene
from tests.tables.test_claims import shortest_wins, standings
from tests.tables.test_seating import win
from tests.web.playing import BOT, button, listen, numbers, open_table, person
from tests.web.staging import ended, staged
from trio_game import LINKS, SETUPS, Game, Rules
from trio_game.tables.screens import game_screen, result_screen
from trio_game.words import LANGUAGES

TELL = """async ([name, each]) => {
  const story = await import("./table/story.js");
  return each.map(story[name]);
}"""


def screen_of(scene, player):
    return {"type": "screen", **scene.screen(player), "cue": []}


def ways_in(sentence, view, seat):
    """The sets of trios that a reader would take to win."""
    _, left = shortest_wins(view, seat)
    ways = [{int(number)} for number in re.findall(r"(\d+)s\b", sentence)]
    if "linked" in sentence:
        pairs = [{a, b} for a in left for b in LINKS[a] if b in left]
        assert pairs, sentence
        ways += pairs
    counted = re.search(r"(\d) trios", sentence)
    count = 1 if sentence == "Any trio wins!" else counted and int(counted[1])
    assert not count or count < len(left), sentence
    return lambda trios: len(trios) == count or any(way <= trios for way in ways), ways


def test_plates_and_results_are_true_in_many_games(visitor, server):
    views = [view for rules in SETUPS for view in standings(rules, range(12))]
    seats = [(v, seat) for v in views if not v.winners for seat in range(v.rules.players)]
    page = visitor(server.url)
    expect(button(page, "Play now")).to_be_visible()
    said = page.evaluate(TELL, ["tellNeeds", [game_screen(v)["needs"][seat] for v, seat in seats]])
    assert {"Needs 7s", "Needs 3 trios, 2 linked, or 7s"} <= set(said)
    for sentence, (view, seat) in zip(said, seats, strict=True):
        wins, (allows, named) = shortest_wins(view, seat)[0], ways_in(sentence, view, seat)
        assert all(map(allows, wins)), sentence
        assert all(any(win <= way for win in wins) for way in named), sentence
    results = [result_screen(view) for view in views if view.winners]
    for sentence in page.evaluate(TELL, ["tellWhy", results]):
        trios = [int(number) for number in re.findall(r"\d+", sentence)]
        assert len(trios) == {"The": 0, "Two": 2, "Three": 3}[sentence.split()[0]]
        assert len(trios) != 2 or trios[1] in LINKS[trios[0]]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_cards_link_only_to_numbers_in_the_deck(stage, players):
    rules = Rules("nana", players)
    scene = Scene(
        "Ana" + " sharp" * (players - 1), Game.deal(rules, seed=1), show_ms=0, turn_seconds=5
    )
    scene.wait(9999)
    page = stage(screen_of(scene, "Ana")).page
    faces = page.locator(".card.face").evaluate_all(
        "(cards) => cards.map((c) => [...c.querySelectorAll('text')].map((t) => +t.textContent))"
    )
    assert {4, 5} & {value for value, *_ in faces}
    for value, *links in faces:
        assert set(links) == set(LINKS[value]) & set(rules.numbers)


def test_whoever_takes_the_winners_seat_has_not_won(stage):
    scene = Scene(start=False, show_ms=0)
    win(scene)
    scene("Ana").leave()
    table = stage(screen_of(scene, "Ben"))
    expect(table.page.locator(".verdict h2")).to_have_text("Ana wins")
    scene("Di").sit("Di")
    table.show(screen_of(scene, "Di"))
    expect(table.page.get_by_text("Seated now: Di, Ben and Cy.")).to_be_visible()
    expect(table.page.locator(".verdict h2, .caption strong")).to_have_text(["Ana wins"] * 2)
    expect(table.page.locator(".reveal [data-seat='0']")).to_contain_text(re.compile("Ana.*1 win"))


def test_a_practice_game_shows_no_score(stage):
    screen = ended(3)
    screen["table"]["practice"] = True
    page = stage(screen).page
    expect(page.locator(".reveal")).to_contain_text("A practice game is not scored")
    expect(page.locator(".wins")).to_have_count(0)


def test_the_timers_reveals_are_not_called_yours(stage):
    scene = Scene(turn_seconds=10)
    table, other = (stage(screen_of(scene, player)) for player in ("Ana", "Ben"))
    heard = listen(table.page)
    for seconds in (10, 1):
        scene.wait(seconds)
        table.show(screen_of(scene, "Ana") | {"cue": scene.cue})
        other.show(screen_of(scene, "Ben"))
        scene.cue = []
        expect(table.page.locator(".caption span")).to_contain_text("A stand-in ")
        if len(scene.game["face_up"]) < 3:
            expect(table.page.locator(".caption strong")).to_have_text("Your time ran out")
            expect(other.page.locator(".caption strong")).to_have_text("Time ran out for Ana")
    assert "Your time ran out" in heard()
    assert not [line for line in heard() if re.match("You (ask|turn|show)", line)]


ENDS = {
    "the game's end": lambda table: (table.show(ended(3)), table.page.mouse.up()),
    "an end that is never reported": lambda table: table.show(ended(3)),
    "sliding off": lambda table: table.page.mouse.move(200, 5),
    "a cancelled touch": "dispatchEvent(new PointerEvent('pointercancel', { pointerId: 1 }))",
    "another window": "dispatchEvent(new Event('blur'))",
    "another tab": "document.dispatchEvent(new Event('visibilitychange'))",
}


@pytest.mark.parametrize("end", ENDS)
def test_a_held_hand_closes_however_the_press_ends(stage, end):
    screen = staged(3, own=(0, 1))
    table = stage(screen)
    button(table.page, "Hold to see Ana").hover()
    table.page.mouse.down()
    assert len(numbers(table.page.locator("[data-own]"))) == 9
    table.page.evaluate("dispatchEvent(new PointerEvent('pointerup', { pointerId: 7 }))")
    expect(table.page.locator("[data-own]")).to_have_count(1)
    ENDS[end](table) if callable(ENDS[end]) else table.page.evaluate(ENDS[end])
    table.show(screen)
    expect(table.page.locator(".peek")).to_have_count(2)
    expect(table.page.locator("[data-own]")).to_have_count(0)


def test_a_hand_held_by_key_closes_though_a_pause_covers_the_plate(stage):
    screen, paused = staged(3, own=(0, 1)), staged(3, own=(0, 1))
    paused["table"]["paused"] = True
    table = stage(screen)
    button(table.page, "Hold to see Ben").focus()
    table.page.keyboard.down(" ")
    expect(table.page.locator("[data-own]")).to_have_count(1)
    table.show(paused)
    table.page.keyboard.up(" ")
    expect(table.page.locator("[data-own]")).to_have_count(0)


def test_a_double_tap_on_go_on_leaves_a_bots_miss_up(visitor, host):
    page = visitor()
    open_table(page, host.url, [person("Ana"), BOT, BOT], first=1, pace="slow", show_ms=20000)
    page.evaluate("""async () => {
      const tap = () => document.querySelector(".go-on").click();
      while (!document.querySelector("[data-show]")) {
        tap();
        await new Promise((go) => setTimeout(go, 5));
      }
      tap();
    }""")
    page.wait_for_timeout(500)
    expect(page.locator("[data-phase=show]")).to_be_visible()
    button(page, "Go on").click()
    expect(page.locator("[data-phase=show]")).to_have_count(0)


def test_alone_with_bots_play_stands_still_behind_the_menu_and_the_rules(visitor, host):
    page = visitor()
    open_table(page, host.url, [person("Ana"), *[BOT] * 5], first=1, show_ms=600)
    button(page, "Menu").click()
    button(page, "How to play").click()
    expect(page.locator("dialog .rules")).to_be_visible()
    page.wait_for_timeout(600)
    before = page.inner_html(".felt")
    page.wait_for_timeout(1300)
    assert page.inner_html(".felt") == before
    heard = listen(page)
    page.keyboard.press("Escape")
    eventually(heard)


def test_among_friends_the_menu_pauses_nothing(stage):
    screen = staged(3)
    screen["table"]["seats"][1].update(kind="person", level=None)
    table = stage(screen)
    button(table.page, "Menu").click()
    button(table.page, "Leave the table").click()
    expect(table.page.get_by_role("dialog")).to_contain_text("A bot will play your cards")
    assert not table.of_type("look")


@pytest.mark.parametrize("language", LANGUAGES)
def test_news_at_a_table_covers_no_card_and_no_number(stage, language):
    table = stage(staged(6), size=(360, 512), locale=language)
    params = {"seat": 1, "name": "Esmeralda-Wilhelmina", "was": "Ben"}
    table.sockets[0].send(json.dumps({"type": "news", "code": "seat_given", "params": params}))
    expect(table.page.locator("#toast")).to_contain_text("Esmeralda")
    toast, chase, felt = (
        table.page.locator(s).bounding_box() for s in ("#toast", ".chase", ".felt")
    )
    assert toast["x"] >= chase["x"] + chase["width"]
    assert toast["y"] + toast["height"] <= felt["y"]


def test_a_slow_start_is_not_called_a_failure_at_once(visitor, server):
    page = visitor()
    page.route("**/main.js", lambda route: route.fulfill(body="", content_type="text/javascript"))
    page.goto(server.url)
    expect(page.locator(".unstarted")).to_have_css("visibility", "hidden", timeout=1000)


def test_a_phone_that_lost_a_seat_keeps_its_hand_closed_for_that_game_only(stage):
    screen = staged(3)
    given = {"seat": 1, "name": "Di", "was": "Kid", "same": False, "others": []}
    screen["you"]["given_away"] = given
    table = stage(screen)
    expect(table.page.locator(".peek")).to_be_visible()
    expect(table.page.locator("[data-own]")).to_have_count(0)
    screen["game"]["number"] += 1
    table.show(screen)
    expect(table.page.locator("[data-own]")).to_be_visible()
