"""Replaying and reviewing a record, and records that cannot be."""

import json
import re
from itertools import count

from playwright.sync_api import expect

from tests.web.playing import button, numbers
from tests.web.studying import THINKING_MS, as_file, forgetful_game, marks, open_record, target
from trio_game import Game, Rules
from trio_game.coach import review

GAME = forgetful_game()
RECORD = GAME.record()

DROP = """(text) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "game.json"));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def expect_move(page, move, moves=None):
    moves = len(RECORD.moves) if moves is None else moves
    expect(page.locator(".scrub small")).to_have_text(f"Move {move} of {moves}")


def test_a_dropped_record_is_stepped_scrubbed_and_played(visitor, host):
    page = visitor(host.url, size=(1280, 800))
    expect(button(page, "Play now")).to_be_visible()
    page.evaluate(DROP, as_file(GAME)["buffer"].decode())
    expect_move(page, 0)
    for seat, hand in enumerate(RECORD.hands):
        assert numbers(page.locator(f"[data-seat='{seat}']")) == list(hand)

    button(page, "One move on").click()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowLeft")
    expect_move(page, 1)
    expect(page.locator("[data-up]")).to_have_count(1)
    button(page, "Play", exact=True).click()
    expect_move(page, 3)
    page.keyboard.press("End")
    expect(page.locator(".caption strong")).to_contain_text("wins")
    expect(button(page, "Play", exact=True)).to_be_visible()

    page.get_by_role("slider").fill("31")
    page.get_by_label("Seen by").select_option(label="Cleo")
    page.get_by_role("switch").check()
    view = Game.from_record(RECORD, upto=31).view(2)
    seen = {
        tuple(place): sighting.value
        for place, sighting in view.memory.seen.items()
        if place.seat != 2 and place not in [card.place for card in view.face_up]
    }
    expect(page).to_have_url(f"{host.url}#/replay/file?move=31&seat=2&notes=1")
    page.reload()
    expect_move(page, 31)
    assert numbers(page.locator("[data-own]")) == list(view.hand)
    assert marks(page) == seen != {}
    expect(page.locator("[data-spot=top] .place:not([data-up]) .face")).to_have_count(0)


def test_a_replay_leaves_the_next_page_its_address(visitor, server):
    page, held = visitor(), []
    open_record(page, server.url, GAME)
    expect_move(page, 0)
    page.route("**/api/me", lambda route: held.append(route))
    page.evaluate("document.querySelector('.transport .round + * + *').click()")
    page.evaluate("location.hash = '#/games'")
    page.wait_for_timeout(400)
    assert page.url.endswith("#/games")
    held[0].continue_()
    expect(page.get_by_role("heading", name="Your games")).to_be_visible()


def test_a_long_team_record_that_stops_is_paged(visitor, host):
    game = Game.deal(Rules("simple", 4, teams=True), seed=1)
    while len(game.moves) < 320:
        moves = game.legal_moves()
        game.play(moves[-1] if game.face_up else moves[0])
    page = visitor()
    open_record(page, host.url, game)
    button(page, "One move on").click()
    expect(page.locator(".caption")).to_contain_text("Ana keeps their hand")
    page.keyboard.press("End")
    expect_move(page, 320, 320)
    expect(page.locator(".caption")).to_have_text("The record stops here")


def test_a_bad_or_oversized_record_gets_a_clear_message(visitor, host, errors):
    whole = json.loads(RECORD.to_json())
    moves = whole["moves"]
    page = visitor(f"{host.url}#/replay/file")
    expect(page.locator(".fault")).to_contain_text("No record is open")
    for content, message in [
        (RECORD.to_json()[:90], "it is not JSON, or it is cut short"),
        ('{"format": "trio-save"}', "not the record of one Trio game"),
        ('{"format": "trio-history"}', "not a download of Trio games"),
        (json.dumps(whole | {"version": 99}), "version of the format"),
        (json.dumps(whole | {"table": whole["table"][1:]}), "not a deal that its rules allow"),
        (json.dumps(whole | {"moves": [moves[0], "table 11"]}), "Move 2 of that record"),
        (json.dumps(whole | {"rules": whole["rules"] | {"players": 9}}), "rules do not allow"),
        (" " * (4 * 2**20 + 1), "too large: a record has at most 4 MB"),
    ]:
        page.locator("input[type=file]").set_input_files(as_file(content))
        expect(page.locator(".fault")).to_contain_text(message)
    page.goto(f"{host.url}#/replay/nothing")
    expect(page.get_by_text("That game does not exist, or is not finished.")).to_be_visible()
    errors[:] = [line for line in errors if "status of 40" not in line]


def test_a_review_tells_each_turn_and_lets_a_mistake_be_tried_again(visitor, host):
    found = review(RECORD, 0)
    worst = found["turns"][found["moments"][0]]
    assert worst["reason"]["code"] == "slip_forgot"
    page = visitor(size=(1280, 800))
    open_record(page, host.url, GAME)
    page.get_by_role("link", name="Review").click()
    expect(page.locator(".moment")).to_have_count(3, timeout=THINKING_MS)
    expect(page.locator(".chart ol a")).to_have_count(len(found["turns"]))
    outlook, dots = found["outlook"], page.locator(".outlook a")
    expect(dots).to_have_count(len(found["turns"]))
    after = f"After turn {worst['turn']}: {outlook['chances'][worst['turn']]:.0%}"
    cost = f"added {100 * worst['cost']:.0f} points"
    expect(dots.nth(found["moments"][0])).to_have_attribute("title", re.compile(f"{after}.*{cost}"))
    expect(page.locator(".balance dd").nth(1)).to_have_text(
        f"\u2212{100 * outlook['cost']:.0f} points"
    )
    expect(page.locator(".moment .opinion").first).to_contain_text(cost)
    expect(page.locator(".taken")).to_have_count(sum(map(len, GAME.trios)))
    moment = page.locator(".moment").first
    expect(moment).to_contain_text("Memory slip")
    expect(moment).to_contain_text("Cleo\u2019s highest was shown as a 10 on turn 10")
    expect(moment.locator(".odds dd")).to_have_text(["0%", "100%"])

    moment.get_by_role("link", name="See the table").click()
    expect(page.locator("[data-highlight]")).to_have_attribute("data-move", worst["better"]["move"])
    button(page, "Previous turn").click()
    expect(page.locator(".words")).to_contain_text("Well played")
    button(page, "Next turn").click()
    button(page, "Try again from here").click()
    expect(page.locator("trio-room .caption strong")).to_have_text("Your turn")
    hand = Game.from_record(RECORD, upto=worst["move"]).hands[0]
    assert numbers(page.locator("[data-own]")) == list(hand)
    assert 10 in marks(page).values()


def test_the_table_of_a_costly_turn_is_at_the_card_that_the_expert_would_change(visitor, host):
    game, turn = next(
        (game, turn)
        for seed in count()
        for game in [forgetful_game(seed=seed)]
        for turn in review(game.record(), 0)["turns"]
        if turn["expert"] and turn["reason"]["code"] == "no_mistake"
    )
    page = visitor()
    open_record(page, host.url, game)
    page.wait_for_url("**/replay/**")
    page.goto(f"{host.url}#/review/file?seat=0&turn={turn['turn']}")
    expect(page.locator(".judged [data-move]").first).to_be_visible(timeout=THINKING_MS)
    expect(page.locator("[data-up]")).to_have_count(turn["expert_at"])
    ordinal = ("first", "second", "third")[turn["expert_at"]]
    expect(page.get_by_text("At the turn")).to_contain_text(f"{ordinal} card")
    for move, mark in (turn["expert"], "Expert"), (turn["reveals"][turn["expert_at"]], "Played"):
        expect(target(page, move["move"])).to_have_accessible_name(re.compile(mark))
