"""The analysis page, used as someone at a real table would."""

import json
import re
from itertools import count

import pytest
from playwright.sync_api import expect

from tests.coach.games import played
from tests.web.auditing import FAULTS, Audit
from tests.web.playing import BOT, button, open_table, person, saved
from tests.web.studying import NAMES, THINKING_MS, open_record, tap, target
from trio_game import Game, NoSwap, Reveal, Rules, Swap
from trio_game.coach import advice
from trio_game.odds import Odds, read_view, write_view

PHONE = (360, 640)
THREE = "#/analysis?mode=simple&players=3&first=0&seat=0&hand=1224589bc"


def choose(page, label, option):
    page.get_by_label(label).select_option(label=option)


def begin(page, url, game, seat):
    page.goto(url)
    page.get_by_role("link", name="Analysis").click()
    if game.rules.teams:
        page.get_by_label("Play in teams of two").click()
    for at in range(game.rules.players):
        page.get_by_label(f"Name for seat {at + 1}").fill(NAMES[at])
    choose(page, "Who starts", NAMES[game.first])
    choose(page, "Whose hand you know", "Nobody’s" if seat is None else NAMES[seat])  # noqa: RUF001
    for value in game.view(seat).dealt[::-1]:
        page.click(f".deck [data-number='{value}']")
    button(page, "Start").click()
    page.wait_for_selector(".analysis .seat", timeout=THINKING_MS)


def changing(page, act):
    before = page.url
    act()
    page.wait_for_function("(before) => location.href !== before", arg=before)


def offered(page):
    page.wait_for_selector("dialog .numbers")
    picks = page.locator("dialog [data-number]")
    return picks.evaluate_all("(picks) => picks.map((pick) => +pick.dataset.number)")


def reveal(page, move, value, can_be=None):
    """The number is asked for unless only one is possible."""

    def enter():
        tap(page, move)
        if can_be is None or len(can_be) > 1:
            assert offered(page) == (can_be or offered(page))
            page.click(f"dialog [data-number='{value}']")

    changing(page, enter)


def enter_game(page, record, seat):
    game = Game.from_record(record, upto=0)
    for move in record.moves:
        before = game.view(seat)
        game.play(move)
        news = game.view(seat).events[len(before.events) :]
        if news and isinstance(news[0], Reveal):
            reveal(page, str(move), news[0].value, [*Odds.of(before).at(before.place_of(move))])
        elif news:
            button(page, "Enter the swaps").click()
            for swap in (event for event in news if isinstance(event, Swap)):
                page.get_by_label(f"{NAMES[swap.seats[0]]} and").click()
                if swap.gave:
                    choose(page, "The card that you gave", str(swap.gave))
                    choose(page, "The card that you got", str(swap.got))
            changing(page, button(page, "Done").click)


def as_saved(page):
    button(page, "Analysis options").click()
    view = read_view(saved(page, "Save this position"))
    page.keyboard.press("Escape")
    return view


def test_a_whole_game_is_entered_on_a_phone_and_reviewed(visitor, host):
    game, page = played(Rules("simple", 3), 4, "sharp"), visitor(size=PHONE)
    begin(page, host.url, game, 1)
    enter_game(page, game.record(), 1)
    expect(page.locator(".caption")).to_contain_text("win")
    assert page.evaluate(FAULTS) == []
    assert as_saved(page) == game.view(1)
    link = page.url
    button(page, "Review").click()
    expect(page.locator(".moment")).to_have_count(3, timeout=THINKING_MS)
    expect(page.get_by_label("Player", exact=True).or_(button(page, "Try again"))).to_have_count(0)
    page.get_by_role("link", name="Replay", exact=True).click()
    page.wait_for_selector(".analysis .seat")
    assert page.url == link


def test_a_team_game_has_its_swaps(visitor, server):
    whole, page = played(Rules("simple", 4, teams=True), 1, "sharp"), visitor(size=PHONE)
    cuts = (Game.from_record(whole.record(), upto=n) for n in range(20, len(whole.moves)))
    game = next(game for game in cuts if any(game.trios) and game.face_up)
    begin(page, server.url, game, 0)
    enter_game(page, game.record(), 0)
    events = [NoSwap(e.seats) if isinstance(e, NoSwap) else e for e in game.view(0).events]
    assert any(isinstance(event, Swap) and event.gave for event in events)
    assert list(as_saved(page).events) == events
    while button(page, "Undo").get_attribute("aria-disabled") == "false":
        changing(page, button(page, "Undo").click)
    changing(page, button(page, "Redo").click)
    assert list(as_saved(page).events) == events[:2]


def test_undo_what_if_and_the_link(visitor, server):
    page = visitor(server.url + THREE, size=(360, 512))
    page.wait_for_selector(".analysis .seat", timeout=THINKING_MS)
    reveal(page, "low 1", 2)
    expect(page.locator(".line")).to_contain_text("No trio is possible")
    reveal(page, "table 3", 7)
    real = as_saved(page)
    changing(page, button(page, "What if").click)
    reveal(page, "high 2", 12)
    expect(page.locator(".caption")).to_contain_text("What if")
    supposed = as_saved(page)
    assert supposed.events[:-1] == real.events

    other = visitor(page.url)
    other.wait_for_selector(".analysis .seat")
    assert as_saved(other) == supposed
    for _ in range(2):
        changing(other, button(other, "Undo").click)
    changing(other, button(other, "What if").click)
    assert as_saved(other) == real
    changing(other, button(other, "Undo").click)
    changing(other, button(other, "Redo").click)
    assert as_saved(other) == real
    for _ in range(2):
        changing(other, button(other, "Undo").click)
    reveal(other, "low 1", 1)
    button(other, "Analysis options").click()
    other.get_by_role("link", name="Change the players").click()
    button(other, "Back to the table").click()
    changing(other, button(other, "Redo").click)
    assert [event.value for event in as_saved(other).events[:2]] == [1, 7]
    audit = Audit(other)
    audit("table", ".analysis")
    tap(other, "table 0")
    audit("numbers", "dialog")
    other.goto(f"{server.url}#/analysis/new")
    audit("form", ".numbers")
    other.get_by_role("link", name="last analysis").click()
    expect(other.locator(".caption")).to_contain_text("No match: 1, 7")
    assert not audit.found


def test_taps_ahead_of_a_slow_host_are_taken_in_order(visitor, server):
    page = visitor(server.url + THREE.replace("1224", "2234"))
    page.wait_for_selector(".analysis .seat", timeout=THINKING_MS)
    held = []
    page.route("**/api/analysis", lambda request: held.append(request), times=1)
    for _ in range(3):
        tap(page, "low 0")
    held[0].continue_()
    expect(page.locator(".caption")).to_contain_text("No match: 2, 2, 3")


def test_an_onlooker_gets_the_best_move_and_gives_a_hand_for_a_review(visitor, server, errors):
    game, page = played(Rules("simple", 3), 4, "sharp"), visitor()
    open_record(page, server.url, json.dumps(write_view(game.view(None), NAMES[:3])))
    button(page, "Undo").click(timeout=THINKING_MS)
    expect(page.locator(".line")).to_contain_text(f"the best for {NAMES[game.winners[0]]} is")
    changing(page, button(page, "Redo").click)
    button(page, "Review").click()
    page.get_by_role("link", name="Give a hand").click()
    choose(page, "Whose hand you know", "Cleo")
    for value in game.view(0).dealt:
        page.click(f".deck [data-number='{value}']")
    button(page, "Back to the table").click()
    expect(page.locator("#toast")).to_contain_text("do not fit")
    assert "status of 400" in errors.pop()
    choose(page, "Whose hand you know", "Ana")
    button(page, "Back to the table").click()
    button(page, "Review").click()
    expect(page.locator(".moment")).to_have_count(3)


@pytest.mark.parametrize("seat", [None, 2])
def test_a_replay_opens_at_its_move(visitor, server, seat):
    game, page = played(Rules("spicy", 3), 2), visitor(size=(1280, 800))
    open_record(page, server.url, game)
    page.wait_for_selector(".replay .seat")
    page.goto(f"{server.url}#/replay/file?move=9" + f"&seat={seat}" * bool(seat))
    expect(page.locator(".scrub")).to_contain_text("Move 9 ")
    page.get_by_role("link", name="Analyse").click()
    page.wait_for_selector(".analysis .seat", timeout=THINKING_MS)
    assert as_saved(page) == Game.from_record(game.record(), upto=9).view(seat)
    changing(page, button(page, "Redo").click)
    assert as_saved(page) == Game.from_record(game.record(), upto=10).view(seat)


@pytest.mark.parametrize("end", ["&game=l1", "&game=l1c", "1", "&highest=99", "&if=%3Cb%3E"])
def test_a_broken_link_says_so(visitor, server, errors, end):
    page = visitor(server.url + THREE + end)
    expect(page.locator("main")).to_contain_text("cut short or mistyped", timeout=THINKING_MS)
    errors[:] = [error for error in errors if "status of 4" not in error]


def test_a_running_game_has_no_way_to_it(visitor, server):
    page = visitor()
    open_table(page, server.url, [person("Ana"), BOT, BOT])
    button(page, "Menu").click()
    page.wait_for_selector("dialog")
    assert "analys" not in page.locator("body").inner_html().lower()


def test_the_experts_move_stands_beside_the_hint_where_they_differ(visitor, server):
    record = next(
        game.record()
        for seed in count()
        for game in [Game.from_record(played(Rules(), seed, "sharp").record(), upto=8)]
        if game.turn == 0 and advice(game.view(0))["expert"]
    )
    expert = advice(Game.from_record(record).view(0))["expert"]
    page = visitor(size=PHONE)
    begin(page, server.url, Game.from_record(record), 0)
    enter_game(page, record, 0)
    expect(page.locator(".prompt .opinion")).to_contain_text("The Expert would")
    expect(target(page, expert["move"])).to_have_accessible_name(re.compile("Expert"))
    button(page, "Chances").click()
    expect(page.locator("dialog .opinion")).to_contain_text(
        f"adds {100 * expert['gain']:.0f} points"
    )
